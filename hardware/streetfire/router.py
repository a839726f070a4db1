"""Works out which device a datagram is from. A sample does not say, so the sender's address must."""

from collections.abc import Mapping

from game.streetfire.gestures.devices import Device
from hardware.streetfire.packets import read_heartbeat
from hardware.streetfire.receiver import Allowance, Receiver

Sender = tuple[str, int]
MOST_SENDERS = 256  # senders whose rate limit is remembered
MOST_STRANGERS = 8  # unknown senders that are named in warnings


class Router:
    def __init__(self, inlets: Mapping[Device, Receiver], fixed: Mapping[str, Device]) -> None:
        self.strangers: list[str] = []
        self.unclaimed = 0  # datagrams
        self._inlets, self._fixed = inlets, fixed
        self._learned: dict[Device, Sender] = {}  # the latest heartbeat's comes last
        self._allowances: dict[Sender, Allowance] = {}

    def device_at(self, sender: Sender) -> Device | None:
        """Goes by the host. The port only tells apart devices on one host, such as emulated ones."""
        if device := self._fixed.get(sender[0]):
            return device
        there = [device for device, (host, _) in self._learned.items() if host == sender[0]]
        return next(
            (device for device in there if self._learned[device] == sender), there[-1] if there else None
        )

    def hear(self, data: bytes, sender: Sender, at: float) -> bool:
        """Returns False when the sender is flooding."""
        if sender not in self._allowances and len(self._allowances) >= MOST_SENDERS:
            del self._allowances[next(iter(self._allowances))]
        polite = self._allowances.setdefault(sender, Allowance()).spend(len(data), at)
        heartbeat = read_heartbeat(data) if polite else None
        if heartbeat and sender[0] not in self._fixed:
            if heartbeat.device in self._fixed.values():
                return self._turn_away(sender, polite)
            others = {
                device: there
                for device, there in self._learned.items()
                if there != sender and device != heartbeat.device
            }
            self._learned = others | {heartbeat.device: sender}
        if not (device := self.device_at(sender)):
            return self._turn_away(sender, polite)
        inlet = self._inlets[device]
        if heartbeat:
            inlet.status.source = sender[0]
            inlet.beat(heartbeat, at)
        elif polite:
            inlet.feed(data, at)
        else:
            inlet.status.skipped += 1
        return polite

    def _turn_away(self, sender: Sender, polite: bool) -> bool:
        self.unclaimed += 1
        if sender[0] not in self.strangers and len(self.strangers) < MOST_STRANGERS:
            self.strangers.append(sender[0])
        return polite
