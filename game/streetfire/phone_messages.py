"""What a guest's phone can ask of Street Fire at the big screen. See `docs/reference/protocol.md`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.phones import Count, Message, one_of
from game.rig import Place, Side
from game.streetfire.arena import RAILS
from game.streetfire.audience.cheers import MOST_TAPS
from game.streetfire.buttons import SEQUENCES
from game.streetfire.characters import Character
from game.streetfire.moves import BASIC
from game.streetfire.ringmaster import ACTS

Rail = Annotated[Place, one_of(RAILS, "rail")]  # the left one is the upper on the screen
WindUps = Annotated[int, Field(ge=0, lt=len(SEQUENCES))]


class JoinLine(Message):
    type: Literal["line"] = "line"
    join: bool


class ChooseCharacter(Message):
    type: Literal["character"] = "character"
    character: Character


class Ready(Message):
    type: Literal["ready"] = "ready"
    ready: bool = True


class Strike(Message):
    streamed: ClassVar[bool] = True
    type: Literal["strike"] = "strike"
    strike: Annotated[str, one_of(BASIC, "strike")]
    rail: Rail
    wind_ups: WindUps = 0


class Guard(Message):
    streamed: ClassVar[bool] = True
    type: Literal["guard"] = "guard"
    rail: Rail | None = None  # None: both


class Pick(Message):
    type: Literal["pick"] = "pick"
    match: Count
    side: Side


class Cheer(Message):
    streamed: ClassVar[bool] = True
    type: Literal["cheer"] = "cheer"
    side: Side
    taps: Annotated[int, Field(ge=1, le=MOST_TAPS)] = 1


class WantTurn(Message):
    type: Literal["turn"] = "turn"
    join: bool


class Act(Message):
    type: Literal["act"] = "act"
    move: Annotated[str, one_of(ACTS, "move")]


PHONE_MESSAGES = JoinLine, ChooseCharacter, Ready, Strike, Guard, Pick, Cheer, WantTurn, Act
