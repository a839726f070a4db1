"""What the game and its guard say to each other, over a private pair of sockets that never waits."""

import pickle
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from game.safety import Fire, RigEvent, RigView
from game.settings import Settings
from game.streetfire.arena import Effect
from hardware.rig.scoreboards import Boards

BACKLOG_BYTES = 1_000_000  # seconds of talk; a peer that far behind counts as gone


@dataclass(frozen=True)
class Briefing:
    """The first thing that a guard hears. Nothing later can change its limits."""

    settings: Settings
    folder: Path
    never_arm: str | None
    stopped_by: str | None = None


@dataclass(frozen=True)
class Wish:
    at: float  # on the system's monotonic clock, so that one that was held up does not pass for fresh
    fire: Fire | None
    held: bool
    boards: Boards | None  # None: as before


@dataclass(frozen=True)
class Order:
    name: Literal["arm", "disarm", "stop", "reset", "let_go", "quit"]
    by: str


@dataclass(frozen=True)
class OutOfService:
    effects: frozenset[Effect]


@dataclass(frozen=True)
class Answer:
    view: RigView | None  # None: as before
    events: list[RigEvent]
    warnings: list[str]
    show_orders: list[str]


class Channel:
    def __init__(self, end: socket.socket) -> None:
        end.setblocking(False)
        self.socket = end
        self.closed = False
        self._incoming = self._outgoing = b""

    def send(self, message: object) -> None:
        body = pickle.dumps(message)
        self._outgoing += len(body).to_bytes(4, "big") + body
        try:
            self._outgoing = self._outgoing[self.socket.send(self._outgoing) :]
        except BlockingIOError:
            self.closed |= len(self._outgoing) > BACKLOG_BYTES
        except OSError:
            self.closed, self._outgoing = True, b""

    def receive(self) -> list[object]:
        try:
            data = self.socket.recv(BACKLOG_BYTES // 8)
            self.closed |= not data
            self._incoming += data
        except BlockingIOError:
            pass
        except OSError:
            self.closed = True
        messages = []
        while len(self._incoming) >= (end := 4 + int.from_bytes(self._incoming[:4], "big")):
            messages.append(pickle.loads(self._incoming[4:end]))
            self._incoming = self._incoming[end:]
        return messages
