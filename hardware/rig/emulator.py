"""An emulator of the flame nodes and scoreboards, including their firmware's quirks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from game.wiring import BARS, TIMERS
from hardware.rig import frames

# How many bytes follow each command. The bars have no entry for `b`, so they read on into its three bytes.
_FLAME_COMMANDS = {"1": 1, "2": 1, "3": 1, "4": 1, "A": 1, "E": 0, "?": 0}
_BAR_COMMANDS = {"L": 1, "C": 1, "l": 3, "c": 3, "A": 1, "a": 1}
_TIMER_COMMANDS = {"T": 1, "t": 3}
_BOARD_FIELDS = {
    "L": "life", "C": "energy", "T": "timer", "b": "block_ms", "B": "block_ms",
    "l": "life_colour", "c": "energy_colour", "a": "animation_period",
}  # fmt: skip
VALVES = {"1": "flame", "2": "p1", "3": "p2", "4": "spare"}
DEAF_SECONDS = 0.0075  # after a status request, until the node has replied and listens again


@dataclass
class FlameNode:
    """One flame effect's controller. It has no timeout: its valves stay as they were last set."""

    open: set[str] = field(default_factory=set)
    igniter: bool = False
    armed: bool = True
    hung: bool = False

    def obey(self, command: str, value: bytes) -> None:
        if command in VALVES:
            (self.open.add if value != b"\0" else self.open.discard)(VALVES[command])
        elif command == "A":
            self.igniter = value == b"1"
        elif command == "E":
            self.open.clear()
            self.igniter = False


@dataclass
class Scoreboard:
    life: int = 0
    energy: int = 0
    timer: int = 0
    block_ms: int = 0
    life_colour: int = 0
    energy_colour: int = 0
    animation_period: int = 0
    animating: bool = False  # the idle animation has taken the place of the bars

    def obey(self, command: str, value: bytes) -> None:
        if command in _BOARD_FIELDS:
            setattr(self, _BOARD_FIELDS[command], int.from_bytes(value, "big"))
        if command in "ALlCc":
            self.animating = command == "A"


class _BoardReceiver:
    """A scoreboard stops reading a frame at another node's number, and looks for the next start in the rest.

    So a checksum of 0xAA passes for the first byte of the next frame, which is then lost.
    """

    def __init__(self, node: int) -> None:
        self._head = {frames.SYNC}, {frames.SYNC}, range(1, frames.LONGEST_PAYLOAD + 1), {node}
        self._held = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """The commands of each frame for this node that the data completes."""
        held = self._held
        for byte in data:
            at = len(held)
            held.append(byte)
            if at < len(self._head) and byte not in self._head[at]:
                held.clear()
            elif at > 3 and at == 3 + held[2]:
                payload = bytes(held[3:-1])
                held.clear()
                if byte == frames.checksum(payload):
                    yield payload[1:]


class EmulatedRig:
    def __init__(self, nodes: Iterable[int] = range(1, 33)) -> None:
        self.nodes = {number: FlameNode() for number in nodes}
        self.boards = {number: Scoreboard() for number in (*BARS["p1"], *BARS["p2"], *TIMERS)}
        self.talked_over = 0  # bytes that were lost because a node was replying
        self._deframer = frames.Deframer()
        self._receivers = {number: _BoardReceiver(number) for number in self.boards}
        self._deaf_until = -math.inf

    @property
    def burning(self) -> set[int]:
        """The nodes with any valve open."""
        return {number for number, node in self.nodes.items() if node.open}

    def feed(self, data: bytes, now: float | None = None, since: float | None = None) -> bytes:
        """Returns the nodes' replies. Bytes that are sent while a node replies are lost.

        The data arrived at `now`. A reader that may be late also gives `since`, the earliest that it can have
        arrived, so that its own delay loses nothing. With no time at all, nothing is lost.
        """
        replies, heard = b"", 0
        while heard < len(data) and (now is None or now >= self._deaf_until):
            for payload in self._deframer.feed(data[heard : heard + 1]):
                replies += (reply := self._tell_nodes(payload))
                if reply and now is not None:
                    self._deaf_until = (now if since is None else since) + DEAF_SECONDS
            heard += 1
        self.talked_over += len(data) - heard
        self._tell_boards(data[:heard])
        return replies

    def _tell_nodes(self, payload: bytes) -> bytes:
        replies = b""
        for number, node in self.nodes.items():
            if payload[0] in (number, frames.EVERYONE) and not node.hung:
                commands, understood = _split(payload[1:])
                for command, value in commands:
                    node.obey(command, value)
                    replies += frames.status(number, armed=node.armed) * (command == "?")
                node.hung = not understood
        return replies

    def _tell_boards(self, data: bytes) -> None:
        for number, board in self.boards.items():
            for commands in self._receivers[number].feed(data):
                for command, value in _board_commands(commands, is_bar=number not in TIMERS):
                    board.obey(command, value)


def _split(data: bytes) -> tuple[list[tuple[str, bytes]], bool]:
    """A flame node's commands up to the first unknown one, and whether that was all of them."""
    commands = []
    while data and (length := _FLAME_COMMANDS.get(chr(data[0]))) is not None and len(data) > length:
        commands.append((chr(data[0]), data[1 : 1 + length]))
        data = data[1 + length :]
    return commands, not data


def _board_commands(data: bytes, *, is_bar: bool) -> Iterator[tuple[str, bytes]]:
    """A scoreboard skips a byte that it does not know, and reads zeros past the end."""
    if is_bar and data[:1] in (b"b", b"B"):
        yield chr(data[0]), data[1:4]
    while data:
        command = chr(data[0])
        length = (_BAR_COMMANDS if is_bar else _TIMER_COMMANDS).get(command, 0)
        if length:
            yield command, data[1 : 1 + length].ljust(length, b"\0")
        data = data[1 + length :]
