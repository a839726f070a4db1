"""What the settings screen can ask of the machine: its displays and ports, and a fresh start."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.commands import Port
from game.errors import SetupError
from game.shared_settings import Settings

Changes = Mapping[tuple[str, ...], object]  # by table and key


@dataclass(frozen=True)
class Restart:
    """The changes are saved only once everything has opened with them."""

    settings: Settings
    changes: Changes


class SystemDevices:
    """This one has no machine."""

    ports: tuple[Port, ...] = ()
    restart: Restart | None = None  # what the show ends for, if it is to open again

    def displays(self) -> list[tuple[int, int]]:
        return []

    def changed(self, settings: Settings, changes: Changes) -> Settings:
        """Raises SetupError, with what is wrong."""
        raise SetupError("The settings cannot be changed here.")
