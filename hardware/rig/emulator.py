"""The installation in software: the same bytes, and the firmware's quirks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.wiring import BARS, TIMERS
from hardware.rig import frames

# How many bytes follow each command.
_FLAME_COMMANDS = {"1": 1, "2": 1, "3": 1, "4": 1, "A": 1, "E": 0, "?": 0}
_BOARD_COMMANDS = {"L": 1, "C": 1, "T": 1, "l": 3, "c": 3, "t": 3, "b": 3, "B": 0}
VALVES = {"1": "flame", "2": "p1", "3": "p2", "4": "spare"}


@dataclass
class FlameNode:
    """It has no timeout: its valves stay as they were last set, for ever."""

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

    def obey(self, command: str, value: bytes) -> None:
        if name := {"L": "life", "C": "energy", "T": "timer", "b": "block_ms", "B": "block_ms"}.get(command):
            setattr(self, name, int.from_bytes(value, "big"))


class EmulatedRig:
    def __init__(self, nodes: Iterable[int] = range(1, 33)) -> None:
        self.nodes = {number: FlameNode() for number in nodes}
        self.boards = {number: Scoreboard() for number in (*BARS["p1"], *BARS["p2"], *TIMERS)}
        self._deframer = frames.Deframer()

    @property
    def burning(self) -> set[int]:
        """The nodes with any valve open."""
        return {number for number, node in self.nodes.items() if node.open}

    def feed(self, data: bytes) -> bytes:
        """Returns the nodes' replies."""
        replies = b""
        for payload in self._deframer.feed(data):
            for number, node in self.nodes.items():
                if payload[0] in (number, frames.EVERYONE) and not node.hung:
                    commands, understood = _split(payload[1:], _FLAME_COMMANDS)
                    for command, value in commands:
                        node.obey(command, value)
                        replies += frames.status(number, armed=node.armed) * (command == "?")
                    node.hung = not understood
            for number, board in self.boards.items():
                if payload[0] in (number, frames.EVERYONE):
                    for command, value in _split(payload[1:], _BOARD_COMMANDS)[0]:
                        board.obey(command, value)
        return replies


def _split(data: bytes, lengths: dict[str, int]) -> tuple[list[tuple[str, bytes]], bool]:
    """The commands up to the first unknown one, and whether that was all of them."""
    commands = []
    while data and (length := lengths.get(chr(data[0]))) is not None and len(data) > length:
        commands.append((chr(data[0]), data[1 : 1 + length]))
        data = data[1 + length :]
    return commands, not data
