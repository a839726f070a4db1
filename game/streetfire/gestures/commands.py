"""The commands that gloves send to a scene."""

from dataclasses import dataclass

from game.commands import DeviceCommand
from game.streetfire.gestures.recogniser import Verdict
from game.streetfire.gestures.take import Take


@dataclass(frozen=True)
class Gestured(DeviceCommand):
    """A gesture's move, as early as it could be recognised. The move may be none."""

    wearer: str
    verdict: Verdict


@dataclass(frozen=True)
class Performed(DeviceCommand):
    """The whole take of the same gesture, sent once it is surely over."""

    wearer: str
    take: Take
