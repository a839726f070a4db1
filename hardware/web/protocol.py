"""What clients may say. `docs/protocol.md` describes it, and what they are told."""

from collections.abc import Container
from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
)

from game.errors import RefusedError
from game.names import printable
from game.rig import Side
from game.safety import NamedEffect
from game.schafkopf.actions import ACTIONS
from game.schafkopf.options import Options
from game.streetfire.characters import Entrant
from game.streetfire.gestures.take import LABELS

VERSION = 1
LONGEST_NAME, SHORTEST_PASSWORD = 24, 8
T = TypeVar("T")


def _one_of(known: Container[str], what: str) -> AfterValidator:
    def check(word: str) -> str:
        if word not in known:
            raise ValueError(f"there is no such {what}")
        return word

    return AfterValidator(check)


def _visible(name: object) -> object:
    return printable(printable(name.translate(_BLANKS))) if isinstance(name, str) else name


_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0))  # letters that look like nothing
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(_visible)]
Secret = Annotated[str, Field(max_length=200)]
Place = Annotated[int, Field(ge=0, le=3, strict=True)]
Count = Annotated[int, Field(ge=0, le=2**53, strict=True)]


class Said(BaseModel):
    model_config = ConfigDict(frozen=True)
    id: Count | None = None


class Credentials(Said):
    name: Name
    password: Secret = ""


class NewPassword(Said):
    password: Secret
    new_password: Secret


class Hello(Said):
    type: Literal["hello"]
    version: int
    token: Secret = ""


class Plain(Said):
    type: Literal["ping", "tables", "statistics", "leave", "start", "finish"]


class Create(Said):
    type: Literal["create"]
    name: Name
    private: bool = False


class Join(Said):
    type: Literal["join"]
    table: Secret = ""
    invitation: Secret = ""


class SetOptions(Said):
    type: Literal["options"]
    options: Options


class Swap(Said):
    type: Literal["swap"]
    places: tuple[Place, Place]


class AboutPlace(Said):
    type: Literal["first", "computer", "remove", "stand_in"]
    place: Place


class Act(Said):
    type: Literal["act"]
    step: Count
    action: Annotated[str, _one_of(ACTIONS, "action")]


class Next(Said):
    type: Literal["next"]
    step: Count


class ToCoach(Said):
    type: Literal["hint", "review"]
    step: Count


Wish = Hello | Plain | Create | Join | SetOptions | Swap | AboutPlace | Act | Next | ToCoach


class Order(Said):
    type: Literal[
        "ping", "take_over", "stop", "reset", "disarm", "let_go",
        "start", "pause", "resume", "end", "practice", "calibrate",
    ]  # fmt: skip


class Shutting(BaseModel):
    """An order that only shuts valves. Nothing else in the message can make it invalid."""

    type: Literal["stop", "disarm", "let_go"]


class Pair(Said):
    type: Literal["pair"]
    code: Secret


class Fresh(Said):
    type: Literal["arm", "hold"]
    press: Count = 0  # which press of the button this is
    frame: Count  # the latest that the console has seen, which shows that this was not held up


class OpenGame(Said):
    type: Literal["game"]
    game: Secret


class Fighter(Said):
    type: Literal["fighter"]
    who: Side
    entrant: Entrant


class FireMove(Said):
    type: Literal["move"]
    who: Side = Side.P1
    move: Annotated[str, _one_of(LABELS[1:], "move")]


class AboutEffect(Said):
    type: Literal["touch", "out_of_service", "in_service"]
    effect: NamedEffect


ConsoleWish = Hello | Order | Pair | Fresh | OpenGame | Fighter | FireMove | AboutEffect

WISH: TypeAdapter[Wish] = TypeAdapter(Annotated[Wish, Field(discriminator="type")])
CONSOLE_WISH: TypeAdapter[ConsoleWish] = TypeAdapter(Annotated[ConsoleWish, Field(discriminator="type")])
CREDENTIALS, NEW_PASSWORD, SAID = TypeAdapter(Credentials), TypeAdapter(NewPassword), TypeAdapter(Said)


def read(form: TypeAdapter[T], text: str | bytes) -> T:
    try:
        return form.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"][-1:] == ("name",):
            raise RefusedError("invalid", "A name has 1 to 24 letters.") from error
        where = ".".join(map(str, first["loc"]))
        raise RefusedError("invalid", f"{where[:60]}: {first['msg'][:200]}".lstrip(": ")) from error


def id_in(text: str | bytes) -> int | None:
    """So that even a message that is refused as invalid gets its answer."""
    try:
        return SAID.validate_json(text).id
    except ValidationError:
        return None


def shutting_order(text: str | bytes) -> str | None:
    try:
        return Shutting.model_validate_json(text).type
    except ValidationError:
        return None
