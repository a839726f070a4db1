"""The threads that wait for gloves and headsets: one for the network, and one for each serial port."""

import select
import socket
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from game.address import Address
from hardware.ports import PORT_ERRORS, cannot_listen, open_serial, why
from hardware.rig.osc import resolve
from hardware.streetfire.receiver import Receiver
from hardware.streetfire.router import Router, Sender

WAIT_SECONDS, RETRY_SECONDS, SERIAL_SECONDS = 0.05, 1.0, 0.008
BUFFER_BYTES, LARGEST = 1 << 21, 65_535
BATCH = 64
MOST_PENS, PEN_BATCH = 16, 8


class Network:
    """Reads the UDP ports. A sender that floods gets a socket of its own, where the kernel drops the excess.

    Otherwise it would fill the shared queue, and keep this thread busy at the cost of frames.
    """

    def __init__(
        self, addresses: Mapping[str, Address], switchboard: Router, now: Callable[[], float]
    ) -> None:
        """`addresses` is keyed by setting name. The heartbeat's must come first, so that it is read first."""
        self._switchboard, self._now = switchboard, now
        self._doors: list[socket.socket] = []
        self._pens: dict[tuple[socket.socket, Sender], socket.socket] = {}
        self._closing = threading.Event()
        self.addresses: dict[str, Address] = {}
        for setting, address in addresses.items():
            if address not in self.addresses.values():
                self._doors.append(self._open(setting, address))
            self.addresses[setting] = Address(*self._doors[-1].getsockname()[:2])
        self._thread = threading.Thread(target=self._listen, name="gloves", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        for each in (*self._doors, *self._pens.values()):
            each.close()

    def _open(self, setting: str, address: Address) -> socket.socket:
        try:
            family, place = resolve(address)
            door = socket.socket(family, socket.SOCK_DGRAM)
            self._doors.append(door)
            door.bind(place)
        except OSError as error:
            for each in self._doors:
                each.close()
            raise cannot_listen(f"gloves.{setting}", address, error) from error
        with suppress(OSError):
            door.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        door.setblocking(False)
        return self._doors.pop()

    def _listen(self) -> None:
        penned_at = self._now()
        while not self._closing.is_set():
            for door in select.select(self._doors, [], [], WAIT_SECONDS)[0]:
                self._read(door, BATCH)
            if self._now() - penned_at >= WAIT_SECONDS:
                penned_at = self._now()
                for key, pen in [*self._pens.items()]:
                    if self._read(pen, PEN_BATCH) < PEN_BATCH:  # it has calmed down
                        self._pens.pop(key).close()

    def _read(self, door: socket.socket, most: int) -> int:
        for count in range(most):
            try:
                data, (host, port, *_) = door.recvfrom(LARGEST)
            except OSError:
                return count
            sender = host.removeprefix("::ffff:"), port
            if door is not self._doors[0] and not self._switchboard.device_at(sender):
                self._read(self._doors[0], PEN_BATCH)  # its first heartbeat may be just ahead of it
            if not self._switchboard.hear(data, sender, self._now()) and door in self._doors:
                self._pen(door, (host, port))
        return most

    def _pen(self, door: socket.socket, sender: Sender) -> None:
        if sys.platform != "linux" or (door, sender) in self._pens or len(self._pens) >= MOST_PENS:
            return
        pen = self._pens[door, sender] = socket.socket(door.family, socket.SOCK_DGRAM)
        pen.setblocking(False)
        with suppress(OSError):
            for each in (door, pen):
                each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            pen.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
            pen.bind(door.getsockname())
            pen.connect(sender)


class SerialLine:
    """Reads one device's serial port, and opens it again whenever it fails."""

    def __init__(self, inlet: Receiver, baud: int, now: Callable[[], float]) -> None:
        self._inlet, self._baud, self._now = inlet, baud, now
        self._closing = threading.Event()
        threading.Thread(target=self._listen, name=str(inlet.device), daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _listen(self) -> None:
        inlet, url = self._inlet, self._inlet.status.source
        while not self._closing.is_set():
            try:
                with open_serial(url, self._baud, 0, RETRY_SECONDS) as port:
                    inlet.unplugged, inlet.status.trouble = False, ""
                    # A read of this size at this pace is the limit for a port that floods.
                    while not self._closing.wait(SERIAL_SECONDS):
                        if data := port.read(1024):
                            inlet.feed(data, self._now())
            except PORT_ERRORS as error:
                inlet.unplugged, inlet.status.trouble = True, f"{url} cannot be used: {why(error)}."
                self._closing.wait(RETRY_SECONDS)
