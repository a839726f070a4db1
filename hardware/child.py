"""A process of our own, and a private pair of sockets to it that never waits."""

import os
import pickle
import select
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

BACKLOG_BYTES = 1_000_000  # seconds of talk; a peer that far behind counts as gone
EXIT_SECONDS = 3.0


class Channel:
    def __init__(self, end: socket.socket) -> None:
        end.setblocking(False)
        self.socket = end
        self.closed = False
        self._incoming = self._outgoing = b""
        self._early: list[object] = []

    def send(self, message: object) -> None:
        body = pickle.dumps(message)
        self._outgoing += len(body).to_bytes(4, "big") + body
        self._flush()

    def receive(self) -> list[object]:
        data = b""
        try:
            data = self.socket.recv(BACKLOG_BYTES // 8)
            self.closed |= not data
        except BlockingIOError:
            pass
        except OSError:
            self.closed = True
        return self.unpack(data)

    def unpack(self, data: bytes) -> list[object]:
        """For a reader with its own way to wait."""
        if self._outgoing:
            self._flush()
        messages, self._early = self._early, []
        self._incoming += data
        while len(self._incoming) >= (end := 4 + int.from_bytes(self._incoming[:4], "big")):
            messages.append(pickle.loads(self._incoming[4:end]))
            self._incoming = self._incoming[end:]
        return messages

    def wait_for_one(self, seconds: float | None = None) -> object | None:
        while not self._early and not self.closed and select.select([self.socket], [], [], seconds)[0]:
            self._early = self.receive()
        return self._early.pop(0) if self._early else None

    def _flush(self) -> None:
        try:
            self._outgoing = self._outgoing[self.socket.send(self._outgoing) :]
        except BlockingIOError:
            self.closed |= len(self._outgoing) > BACKLOG_BYTES
        except OSError:
            self.closed, self._outgoing = True, b""


def to_parent() -> Channel:
    if sys.platform == "win32":
        return Channel(socket.fromshare(sys.stdin.buffer.read()))
    return Channel(socket.socket(fileno=os.dup(sys.stdin.fileno())))


class Child:
    def __init__(self, module: str) -> None:
        ours, theirs = socket.socketpair()
        root = str(Path(__file__).resolve().parents[1])
        path = os.pathsep.join(filter(None, (root, os.environ.get("PYTHONPATH"))))
        with theirs:
            # In a session of its own, so that Ctrl-C and Ctrl-Z at the terminal reach only the game.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", module],
                stdin=subprocess.PIPE if sys.platform == "win32" else theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": path},
                start_new_session=True,
            )
            if sys.platform == "win32":
                self.process.stdin.write(theirs.share(self.process.pid))
                self.process.stdin.close()
        self.channel = Channel(ours)

    def kill(self) -> None:
        self.process.kill()
        self.channel.socket.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(EXIT_SECONDS)

    def dismiss(self) -> None:
        """Does not wait. The child ends when its channel closes, or is killed a little later."""

        def reap() -> None:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(EXIT_SECONDS)
            self.kill()

        self.channel.socket.close()
        threading.Thread(target=reap, name="reaper").start()


def wait_for_the_dismissed() -> None:
    """Until they have let go of their ports and files."""
    for thread in threading.enumerate():
        if thread.name == "reaper":
            thread.join()
