"""This machine's displays and serial ports, for the settings screen."""

from collections.abc import Callable, Sequence

import pygame

from game.commands import Group, Port
from game.shared_settings import Settings
from game.system_devices import Changes, SystemDevices
from hardware.port_watch import PortWatch, serial_ports
from hardware.store.settings.check import changed


class LocalDevices(PortWatch, SystemDevices):
    def __init__(self, groups: Sequence[Group], find_ports: Callable[[], list[Port]] = serial_ports) -> None:
        super().__init__(find_ports)
        self._groups = groups

    def displays(self) -> list[tuple[int, int]]:
        return pygame.display.get_desktop_sizes()

    def changed(self, settings: Settings, changes: Changes) -> Settings:
        return changed(settings, changes, self._groups)
