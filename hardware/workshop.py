"""What the settings screen asks of the real machine, each handed to the part that knows."""

from collections.abc import Callable, Sequence

import pygame

from game.commands import Group
from game.settings import Settings
from game.workshop import Changes, Port, Workshop
from hardware.port_watch import BACKLOG, LOOK_SECONDS, PortWatch, serial_ports
from hardware.radio.flash import Flasher
from hardware.store.settings_check import changed

__all__ = ["BACKLOG", "LOOK_SECONDS", "Machine", "serial_ports"]


class Machine(PortWatch, Workshop):
    def __init__(self, groups: Sequence[Group], find_ports: Callable[[], list[Port]] = serial_ports) -> None:
        super().__init__(find_ports)
        self._groups, self._flasher = groups, Flasher()

    def displays(self) -> list[tuple[int, int]]:
        return pygame.display.get_desktop_sizes()

    def changed(self, settings: Settings, changes: Changes) -> Settings:
        return changed(settings, changes, self._groups)

    def flash(self, program: str) -> None:
        self._flasher.begin(program)
