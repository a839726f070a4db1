"""The platform's own requests, and how any is parsed. See `docs/reference/protocol.md`."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from game.errors import PYDANTIC_MESSAGES, RefusedError
from game.names import MAX_NAME, one_line
from game.phones import Count, Message, Name, Request, ShortText
from game.phrases import joined, recognised
from game.safety import NamedEffect

VERSION = 1
SHORTEST_PASSWORD = 8
T = TypeVar("T")


class Credentials(Request):
    name: Name
    password: ShortText = ""


class Login(Credentials):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(one_line)]


class Join(Request):
    name: Name
    returning: bool = False  # they say that they are the absent guest of that name


class NewPassword(Request):
    password: ShortText
    new_password: ShortText


class Hello(Message):
    type: Literal["hello"]
    version: int
    token: ShortText = ""
    translations: bool = False  # whether it wants `German` messages
    party: bool = False  # whether it follows the big screen, and wants `Party` messages


class Ping(Message):
    type: Literal["ping"]


class SimpleOrder(Message):
    type: Literal["take_over", "stop", "reset", "disarm", "let_go", "start", "pause", "resume", "end"]


class Shutting(BaseModel):
    """An order that only shuts valves. Nothing else in the message can make it invalid."""

    type: Literal["stop", "disarm", "let_go"]


class Pair(Message):
    type: Literal["pair"]
    code: ShortText


class ArmOrHold(Message):
    type: Literal["arm", "hold"]
    press: Count = 0  # which press of the button this is
    frame: Count  # the latest that the console has seen, which shows that the order was not delayed


class OpenGame(Message):
    type: Literal["game"]
    game: ShortText


class AboutEffect(Message):
    type: Literal["touch", "out_of_service", "in_service"]
    effect: NamedEffect


CONSOLE_MESSAGES = SimpleOrder, Pair, ArmOrHold, OpenGame, AboutEffect
CREDENTIALS, LOGIN, NEW_PASSWORD = TypeAdapter(Credentials), TypeAdapter(Login), TypeAdapter(NewPassword)
JOIN = TypeAdapter(Join)


def parser(*models: type[Message]) -> TypeAdapter[Message]:
    """For these, `hello` and `ping`. Raises TypeError if two share a `type`."""
    union: Any = reduce(or_, models, Hello | Ping)
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


def read(form: TypeAdapter[T], text: str | bytes) -> T:
    try:
        return form.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"][-1:] == ("name",):
            raise RefusedError("invalid", "A name has 1 to 24 letters.") from error
        where, cause = (
            ".".join(map(str, first["loc"]))[:60],
            recognised(first["msg"][:200], PYDANTIC_MESSAGES),
        )
        raise RefusedError("invalid", joined(filter(None, (where, cause)), ": ")) from error


def id_in(text: str | bytes) -> int | None:
    """So that even a message that is refused as invalid gets its answer."""
    try:
        return Request.model_validate_json(text).id
    except ValidationError:
        return None


def shutting_order(text: str | bytes) -> str | None:
    try:
        return Shutting.model_validate_json(text).type
    except ValidationError:
        return None
