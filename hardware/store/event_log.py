"""Events as lines of JSON, written where a slow reader or a full disk cannot hold up the show."""

import json
import logging
import queue
import sys
import threading
from io import FileIO

from game.errors import SetupError
from game.events import Report

log = logging.getLogger(__name__)

BACKLOG = 10_000  # lines: about an hour of fighting
CLOSE_SECONDS = 2.0


class EventLog:
    def __init__(self, path: str, *, patient: bool = False) -> None:
        """`-` is standard output. A patient log waits for its reader rather than drop a line."""
        try:
            self._file = FileIO(sys.stdout.fileno(), "w", closefd=False) if path == "-" else FileIO(path, "w")
        except OSError as error:
            raise SetupError(f"--events cannot write {path}: {error.strerror}.") from error
        self._patient = patient
        self._lines: queue.Queue[bytes | None] = queue.Queue(BACKLOG)
        self.dropped = 0
        self._writer = threading.Thread(target=self._write, name="event log", daemon=True)
        self._writer.start()

    def publish(self, tick: int, report: Report) -> None:
        for event in report.events:
            line = json.dumps({"tick": tick, "event": event.kind, **event.details()}) + "\n"
            try:
                self._lines.put(line.encode(), block=self._patient)
            except queue.Full:
                self._drop("nobody is reading them")

    def close(self) -> None:
        wait = None if self._patient else CLOSE_SECONDS
        try:
            self._lines.put(None, timeout=wait)
        except queue.Full:
            return
        self._writer.join(wait)

    def _write(self) -> None:
        unwritten = b""  # the rest of a line that a full disk cut short
        with self._file:
            while (line := self._lines.get()) is not None:
                try:
                    while unwritten:
                        unwritten = unwritten[self._file.write(unwritten) :]
                    unwritten = line
                    while unwritten:
                        unwritten = unwritten[self._file.write(unwritten) :]
                except OSError as error:
                    self._drop(error.strerror or str(error))

    def _drop(self, cause: str) -> None:
        if not self.dropped:
            log.warning("Events are being lost: %s.", cause)
        self.dropped += 1
