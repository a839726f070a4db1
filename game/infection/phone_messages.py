"""What a guest's phone can ask of Infection at the big screen. See `docs/reference/protocol.md`."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.infection.disease import MOST_BOARDS
from game.phones import Message, ShortText

Step = Annotated[int, Field(ge=-10, le=10)]
Letter = Annotated[str, Field(pattern="^[A-Z]$")]


class Run(Message):
    """Only the direction counts, and it holds until the next."""

    streamed: ClassVar[bool] = True
    type: Literal["run"] = "run"
    across: Step
    down: Step


class Tap(Message):
    streamed: ClassVar[bool] = True
    type: Literal["dash", "find_me"]


class Vote(Message):
    type: Literal["vote"] = "vote"
    letter: ShortText


class Predict(Message):
    type: Literal["predict"] = "predict"
    count: Annotated[int, Field(ge=1, le=MOST_BOARDS)]


class Trace(Message):
    """The stock board with this `letter` shows "INFECTED BY" and `shown`."""

    type: Literal["trace"] = "trace"
    letter: Letter
    shown: Letter


PHONE_MESSAGES = Run, Tap, Vote, Predict, Trace
