"""What the settings screen needs of the computer: its displays, its ports, and a restart of the show."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.commands import Port
from game.errors import SetupError
from game.shared_settings import Settings

Changes = Mapping[tuple[str, ...], object]  # by table and key


@dataclass(frozen=True)
class Restart:
    """A request to reopen the show. The changes are saved only once everything has opened with them."""

    settings: Settings
    changes: Changes


class SystemDevices:
    """This base class has no displays or ports, and refuses every change of the settings."""

    ports: tuple[Port, ...] = ()
    restart: Restart | None = None  # set when the show is ending in order to open again

    def displays(self) -> list[tuple[int, int]]:
        return []

    def changed(self, settings: Settings, changes: Changes) -> Settings:
        """Returns the settings with the changes applied. Raises SetupError if they are invalid."""
        raise SetupError("The settings cannot be changed here.")
