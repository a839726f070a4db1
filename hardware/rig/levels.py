"""Keeps OSC values current at the receiver, over a network that loses packets."""

import math

from hardware.rig.osc import Argument, OscOut

REFRESH_SECONDS = 0.5

Levels = dict[str, tuple[Argument, ...]]


class LevelSender:
    """Sends a change at once, and everything again twice a second."""

    def __init__(self, out: OscOut, levels: Levels) -> None:
        self._out = out
        self._levels = dict(levels)
        self._addresses = list(levels)
        self._began: float | None = None
        self._refreshed = 0

    def set(self, levels: Levels) -> None:
        for address, level in levels.items():
            if self._levels[address] != level:
                self._levels[address] = level
                self.repeat(address)

    def repeat(self, address: str) -> None:
        self._out.send(address, *self._levels[address])

    def refresh(self, now: float) -> None:
        """Resends a few values at each call. All at once, a long rail would overflow a small receiver."""
        if self._began is None:
            self._began = now
        count = len(self._addresses)
        reached = math.floor((now - self._began) / REFRESH_SECONDS * count)
        for index in range(max(self._refreshed, reached - count), reached):
            self.repeat(self._addresses[index % count])
        self._refreshed = reached
