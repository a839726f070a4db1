"""Emulated gloves and headsets: the bytes that real ones would send, and when."""

import heapq
from collections.abc import Iterator
from itertools import count

from game.streetfire.gestures.devices import Device
from game.streetfire.gestures.take import Take
from hardware.streetfire.packets import sample_line

DATAGRAM_BYTES = 1024


class Script:
    def __init__(self) -> None:
        self._due: list[tuple[float, int, Device, bytes]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._due)

    def say(self, device: Device, data: bytes, at: float) -> None:
        heapq.heappush(self._due, (at, next(self._order), device, data))

    def perform(self, wearer: str, take: Take, at: float, *, marked: bool = False) -> float:
        """Schedules a take with its own timing, and returns when it ends. `marked` adds start and end."""
        timing = take.timing
        for hand, samples in (("left", take.left), ("right", take.right)):
            datagrams: dict[float, bytes] = {}
            for delay, row in zip(timing, samples.tolist(), strict=False):
                datagrams[delay] = datagrams.get(delay, b"") + sample_line(tuple(row))
            if marked and datagrams:
                datagrams[timing[0]] = b"start|" + datagrams[timing[0]]
                datagrams[max(datagrams)] += b"end|"
            for delay, data in datagrams.items():
                for start in range(0, len(data), DATAGRAM_BYTES):
                    self.say(Device(wearer, hand), data[start : start + DATAGRAM_BYTES], at + delay)
        return at + max(timing, default=0)

    def due(self, now: float) -> Iterator[tuple[Device, bytes]]:
        while self._due and self._due[0][0] <= now:
            yield heapq.heappop(self._due)[2:]
