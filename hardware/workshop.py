"""The machine behind the settings screen: serial ports that come and go, displays, and boards to flash."""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import pygame
from serial.tools import list_ports

from game.commands import Command, Group
from game.errors import SetupError
from game.settings import Settings
from game.workshop import Changes, Port, PortPlugged, Workshop
from hardware.ports import check_port
from hardware.radio.flash import flash
from hardware.radio.gateway import USB_IDS
from hardware.store.settings_check import Draft

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
BACKLOG = 64  # newly plugged ports


def serial_ports() -> list[Port]:
    """Not those built into the main board, which are there whether or not anything is on them."""
    return [
        Port(port.device, port.description * (port.description != "n/a"), (port.vid, port.pid) in USB_IDS)
        for port in sorted(list_ports.comports())
        if not port.device.startswith("/dev/ttyS")
    ]


def _devices_changed_at() -> int | None:
    """Listing ports takes milliseconds of Python's lock, so it is done only when there is news."""
    return Path("/dev").stat().st_mtime_ns if os.name == "posix" else None


class Machine(Workshop):
    def __init__(self, groups: Sequence[Group], find_ports: Callable[[], list[Port]] = serial_ports) -> None:
        self._groups, self._find_ports = groups, find_ports
        self._plugged: deque[Command] = deque(maxlen=BACKLOG)
        self._closing, self._flashing = threading.Event(), threading.Lock()
        self._looked = False

    def watch(self) -> None:
        threading.Thread(target=self._keep_looking, name="ports", daemon=True).start()

    def look(self) -> None:
        """What is there at the first look is no news."""
        with suppress(OSError, TypeError):  # pyserial trips over a port that is pulled while it looks
            ports = tuple(self._find_ports())
            self._plugged.extend(
                PortPlugged(port) for port in ports if self._looked and port not in self.ports
            )
            self.ports, self._looked = ports, True

    def poll(self) -> list[Command]:
        return [self._plugged.popleft() for _ in range(len(self._plugged))]

    def close(self) -> None:
        self._closing.set()

    def displays(self) -> list[tuple[int, int]]:
        return pygame.display.get_desktop_sizes()

    def changed(self, settings: Settings, changes: Changes) -> Settings:
        draft = Draft(self._groups)
        draft.merge(settings.model_dump(mode="json"), "")
        for (table, key), value in changes.items():
            draft.merge({table: {key: value}}, "--set")
        try:
            changed = draft.settings()
        except SetupError as error:
            raise SetupError(str(error).removeprefix("--set").removeprefix(": ")) from error
        for name, port in {"rig.serial": changed.rig.serial, "radio.port": changed.radio.port}.items():
            check_port(name, port)
        return changed

    def flash(self, program: str) -> None:
        if self._flashing.acquire(blocking=False):
            threading.Thread(target=self._flash, args=(program,), name="flash", daemon=True).start()

    def _flash(self, program: str) -> None:
        try:
            drives = flash(program, None)
            log.warning("Copied the %s onto %d. Unplug when the light stops blinking.", program, len(drives))
        except SetupError as error:
            log.warning("%s", error)
        finally:
            self._flashing.release()

    def _keep_looking(self) -> None:
        seen, again = None, 0
        while not self._closing.wait(LOOK_SECONDS if self._looked else LOOK_SECONDS / 4):
            now = _devices_changed_at()
            again = 2 if now is None or now != seen else again - 1  # a port's name comes before its details
            seen = now
            if again > 0:
                self.look()
