"""A child process, and a non-blocking channel of pickled messages to it."""

import os
import pickle
import select
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

BACKLOG_BYTES = 1_000_000  # several seconds of messages; a peer that is this far behind counts as gone
EXIT_SECONDS = 3.0


class Channel:
    def __init__(self, end: socket.socket) -> None:
        end.setblocking(False)
        self.socket = end
        self.closed = False
        self._incoming = self._outgoing = b""
        self._unread: list[object] = []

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
        """The messages that `data` completes. For a caller that reads the socket itself."""
        if self._outgoing:
            self._flush()
        messages, self._unread = self._unread, []
        self._incoming += data
        while len(self._incoming) >= (end := 4 + int.from_bytes(self._incoming[:4], "big")):
            messages.append(pickle.loads(self._incoming[4:end]))
            self._incoming = self._incoming[end:]
        return messages

    def wait_for_one(self, seconds: float | None = None) -> object | None:
        while not self._unread and not self.closed and select.select([self.socket], [], [], seconds)[0]:
            self._unread = self.receive()
        return self._unread.pop(0) if self._unread else None

    def _flush(self) -> None:
        try:
            self._outgoing = self._outgoing[self.socket.send(self._outgoing) :]
        except BlockingIOError:
            self.closed |= len(self._outgoing) > BACKLOG_BYTES
        except OSError:
            self.closed, self._outgoing = True, b""


def to_parent() -> Channel:
    """In a child: its end of the channel, which it gets as standard input."""
    if sys.platform == "win32":
        return Channel(socket.fromshare(sys.stdin.buffer.read()))
    return Channel(socket.socket(fileno=os.dup(sys.stdin.fileno())))


class Child:
    def __init__(self, module: str) -> None:
        ours, theirs = socket.socketpair()
        # With -P and this path, the child finds Funfair's modules before any others of the same name.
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

    def close_later(self) -> None:
        """Does not wait. The child ends when its channel closes, or is killed a little later."""

        def reap() -> None:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(EXIT_SECONDS)
            self.kill()

        self.channel.socket.close()
        threading.Thread(target=reap, name="reaper").start()


def wait_for_closing_children() -> None:
    """After `close_later`: returns once those processes have released their ports and files."""
    for thread in threading.enumerate():
        if thread.name == "reaper":
            thread.join()
