"""What the settings screen can ask of the machine: its displays and ports, and a fresh start."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.errors import SetupError

if TYPE_CHECKING:
    from game.settings import Settings

Changes = Mapping[tuple[str, ...], object]  # by table and key


@dataclass(frozen=True)
class Port:
    name: str
    description: str = ""
    is_board: bool = False  # a micro:bit or a Calliope


@dataclass(frozen=True)
class PortPlugged:
    port: Port


@dataclass(frozen=True)
class Reopening:
    """The changes are saved only once everything has opened with them."""

    settings: "Settings"
    changes: Changes


class Workshop:
    """This one has no machine."""

    ports: tuple[Port, ...] = ()
    reopening: Reopening | None = None  # what the show ends for, if it is to open again

    def displays(self) -> list[tuple[int, int]]:
        return []

    def changed(self, settings: "Settings", changes: Changes) -> "Settings":
        """Raises SetupError, with what is wrong."""
        raise SetupError("The settings cannot be changed here.")

    def flash(self, program: str) -> None:
        """Onto the plugged-in boards. It returns at once, and the outcome comes as a warning."""
