"""What the writers share to try again, in the background, when a disk has refused."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import FileIO
from typing import TypeVar

from game.errors import SetupError

T = TypeVar("T")
RETRY_SECONDS = 1.0


def items_and_retries(source: queue.Queue[T | None]) -> Iterator[T | None]:
    """Each item, and None whenever it is time to try again. After the queue's own None, one last time."""
    due = time.monotonic() + RETRY_SECONDS
    while True:
        if time.monotonic() >= due:
            due = time.monotonic() + RETRY_SECONDS
            yield None
        with suppress(queue.Empty):
            item = source.get(timeout=RETRY_SECONDS)
            yield item
            if item is None:
                return


def write_out(file: FileIO, unwritten: bytearray) -> None:
    """Takes from `unwritten` what the file accepts, so that the rest can follow after an OSError."""
    while unwritten:
        del unwritten[: file.write(bytes(unwritten[:65_536]))]


class Retrier:
    """From `start` until `close`, a thread calls `save` again and again. `save` may raise SetupError."""

    def __init__(self, save: Callable[[], None]) -> None:
        self._save, self._closed = save, threading.Event()
        self._thread = threading.Thread(target=self._run, name="retry", daemon=True)

    def start(self) -> None:
        if not self._thread.ident:
            self._thread.start()

    def close(self) -> None:
        """Tries once more, and raises what that raises."""
        self._closed.set()
        self._save()

    def _run(self) -> None:
        while not self._closed.wait(RETRY_SECONDS):
            with suppress(SetupError):
                self._save()
