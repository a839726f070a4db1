"""What gloves say to a scene."""

from dataclasses import dataclass

from game.commands import DeviceCommand
from game.streetfire.gestures.recogniser import Verdict
from game.streetfire.gestures.take import Take


@dataclass(frozen=True)
class Gestured(DeviceCommand):
    """A gesture was called, as early as it could be. Its move may be none."""

    wearer: str
    verdict: Verdict


@dataclass(frozen=True)
class Performed(DeviceCommand):
    """The same gesture, whole, once it is surely over."""

    wearer: str
    take: Take
