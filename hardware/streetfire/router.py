"""Works out which device a datagram is from. A sample does not say, so the sender's address must."""

from collections.abc import Mapping

from game.streetfire.gestures.devices import Device
from hardware.streetfire.packets import read_heartbeat
from hardware.streetfire.receiver import RateLimit, Receiver

Sender = tuple[str, int]
MOST_SENDERS = 256  # senders whose rate limit is remembered
MOST_STRANGERS = 8  # unknown senders that are named in warnings


class Router:
    def __init__(self, receivers: Mapping[Device, Receiver], fixed: Mapping[str, Device]) -> None:
        self.strangers: list[str] = []
        self.unclaimed = 0  # datagrams
        self._receivers, self._fixed = receivers, fixed
        self._learned: dict[Device, Sender] = {}  # the latest heartbeat's comes last
        self._limits: dict[Sender, RateLimit] = {}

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
        if sender not in self._limits and len(self._limits) >= MOST_SENDERS:
            del self._limits[next(iter(self._limits))]
        within_limit = self._limits.setdefault(sender, RateLimit()).spend(len(data), at)
        heartbeat = read_heartbeat(data) if within_limit else None
        if heartbeat and sender[0] not in self._fixed:
            if heartbeat.device in self._fixed.values():
                return self._refuse(sender, within_limit)
            others = {
                device: there
                for device, there in self._learned.items()
                if there != sender and device != heartbeat.device
            }
            self._learned = others | {heartbeat.device: sender}
        if not (device := self.device_at(sender)):
            return self._refuse(sender, within_limit)
        receiver = self._receivers[device]
        if heartbeat:
            receiver.status.source = sender[0]
            receiver.beat(heartbeat, at)
        elif within_limit:
            receiver.feed(data, at)
        else:
            receiver.status.skipped += 1
        return within_limit

    def _refuse(self, sender: Sender, within_limit: bool) -> bool:
        self.unclaimed += 1
        if sender[0] not in self.strangers and len(self.strangers) < MOST_STRANGERS:
            self.strangers.append(sender[0])
        return within_limit
