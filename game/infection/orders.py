"""The orders that a teacher, a player or the radio link gives to a round. A replay records them."""

from dataclasses import dataclass

from game.infection.disease import Disease
from game.infection.messages import Kit
from game.infection.radio import Button


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Stop:
    pass


@dataclass(frozen=True)
class NextRound:
    pass


@dataclass(frozen=True)
class Prescribe:
    disease: Disease


@dataclass(frozen=True)
class Equip:
    serial: int
    kit: Kit


@dataclass(frozen=True)
class Forget:
    serial: int


@dataclass(frozen=True)
class Rename:
    serial: int
    name: str


@dataclass(frozen=True)
class Link:
    up: bool


@dataclass(frozen=True)
class Sit:
    """A person takes over a runner in the playground, or hands it back."""

    who: int
    person: bool


@dataclass(frozen=True)
class Steer:
    who: int
    across: int
    down: int


@dataclass(frozen=True)
class Push:
    who: int
    button: Button


Order = Start | Stop | NextRound | Prescribe | Equip | Forget | Rename | Link | Sit | Steer | Push
