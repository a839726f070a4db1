"""What fighters, the ringmaster and the operator can ask of a match."""

from dataclasses import dataclass
from typing import ClassVar

from game.commands import DeviceCommand
from game.rig import Effect, Side


@dataclass(frozen=True)
class Perform:
    """A fighter's attack or block, by the name that gloves give it."""

    who: Side
    move: str


@dataclass(frozen=True)
class Conduct:
    """One of the ringmaster's moves."""

    move: str


@dataclass(frozen=True)
class Reading(DeviceCommand):
    """What a headset measured, from 0 to 100. Quality runs from 0 (good) to 200 (off the head)."""

    shows_someone_is_there: ClassVar[bool] = False  # a headset sends even when nobody wears it

    who: Side
    attention: float
    meditation: float
    quality: int = 0


@dataclass(frozen=True)
class Touch:
    """The operator lights one effect for a moment. It hurts nobody."""

    effect: Effect


@dataclass(frozen=True)
class StartRound:
    pass


@dataclass(frozen=True)
class StartPractice:
    pass


@dataclass(frozen=True)
class StartCalibration:
    pass


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class EndMatch:
    pass


MatchCommand = (
    Perform
    | Conduct
    | Reading
    | Touch
    | StartRound
    | StartPractice
    | StartCalibration
    | Pause
    | Resume
    | EndMatch
)
