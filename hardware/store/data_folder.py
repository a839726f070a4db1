"""The folder that holds the settings and the log."""

import logging
import queue
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

import platformdirs

from game.errors import SetupError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

log = logging.getLogger(__name__)

LOG_BYTES = 2_000_000
OLD_LOGS = 4
BACKLOG = 1000  # lines


def data_folder(given: Path | None) -> Path:
    folder = given or platformdirs.user_data_path("funfair", appauthor=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        if given:
            raise SetupError(f"--data cannot use {folder} as a folder: {cause}.") from error
        log.warning("Nothing will be saved in %s: %s.", folder, cause)
    return folder


@contextmanager
def claimed(folder: Path, part: str = "show") -> Iterator[None]:
    """Raises SetupError if another Funfair has it. The system lets go however the program ends."""
    try:
        file = (folder / f".{part}.lock").open("ab")
    except OSError:  # then nothing else can be written there either
        yield
        return
    with file:
        try:
            if sys.platform == "win32":
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            raise SetupError(
                f"Another Funfair is already running with the data folder {folder}. Close it, or use --data."
            ) from error
        except OSError as error:
            log.info("A second copy would go unnoticed: %s.", error.strerror)
        yield


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk loses the line. Warnings still reach the terminal and the screen."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _Tray(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.queue.put_nowait(record)


@contextmanager
def patient_log(path: Path) -> Iterator[None]:
    """Logs to a file from a thread of its own, so that a slow disk holds up neither a frame nor a valve."""
    tray: queue.Queue[logging.LogRecord] = queue.Queue(BACKLOG)
    file, handler, root = _log_file(path), _Tray(tray), logging.getLogger()
    writer = QueueListener(tray, file)
    writer.start()
    root.setLevel(logging.INFO)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        with suppress(queue.Full):
            writer.stop()
            file.close()


def _log_file(path: Path) -> logging.Handler:
    handler = _Log(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8", delay=True)
    lines = logging.Formatter("%(asctime)s.%(msecs)03dZ %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S")
    lines.converter = time.gmtime
    handler.setFormatter(lines)
    return handler
