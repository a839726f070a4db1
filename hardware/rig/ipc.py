"""The messages between the game and the guard's process."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from game.rig import Effect, Fire
from game.safety import RigEvent, RigView
from game.shared_settings import Settings
from hardware.rig.scoreboards import Boards


@dataclass(frozen=True)
class GuardConfig:
    """The first message to a new guard. No later message can change its limits."""

    settings: Settings
    folder: Path
    never_arm: str | None
    stopped_by: str | None = None
    in_doubt: bool = False  # the previous guard may have left a valve open


@dataclass(frozen=True)
class FireRequest:
    at: float  # on the system's monotonic clock, so that a delayed request does not pass for fresh
    fire: Fire | None
    held: bool
    boards: Boards | None  # None: as before


@dataclass(frozen=True)
class Order:
    name: Literal["arm", "disarm", "stop", "reset", "let_go", "quit"]
    by: str


@dataclass(frozen=True)
class OutOfService:
    effects: frozenset[Effect]


@dataclass(frozen=True)
class GuardReport:
    view: RigView | None  # None: as before
    events: list[RigEvent]
    warnings: list[str]
    show_orders: list[str]
