"""A file for each error that sent the show back to the launcher."""

import logging
import platform
import traceback
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.errors import SetupError
from hardware.store.exports import write_new
from hardware.store.retry import Retrier

log = logging.getLogger(__name__)

FOLDER = "reports"
KEPT = 100


def write_report(folder: Path, error: Exception, facts: Sequence[str]) -> Path | None:
    """Returns None if the disk refuses it."""
    with suppress(SetupError):
        return _save(*_report(folder, error, facts))
    return None


class CrashReports:
    """Writes reports, and saves later the last KEPT that the disk refuses."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved: deque[tuple[Path, bytes]] = deque(maxlen=KEPT)
        self._retrier = Retrier(self._save_the_unsaved)

    def write(self, error: Exception, facts: Sequence[str]) -> Path | None:
        """Returns None if it has to wait."""
        report = _report(self._folder, error, facts)
        try:
            return _save(*report)
        except SetupError:
            self._unsaved.append(report)
            self._retrier.start()
            return None

    def close(self) -> None:
        try:
            self._retrier.close()
        except SetupError as error:
            log.warning("An error report was never saved. %s", error)

    def _save_the_unsaved(self) -> None:
        for report in self._unsaved.copy():
            _save(*report)
            with suppress(ValueError):  # a newer one may have pushed it out
                self._unsaved.remove(report)


def _report(folder: Path, error: Exception, facts: Sequence[str]) -> tuple[Path, bytes]:
    path = folder / FOLDER / f"error-{datetime.now():%Y-%m-%d-%H%M%S-%f}.txt"
    system = f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    lines = ["Funfair error report, format 1", system, "", *facts, "", *traceback.format_exception(error)]
    return path, "\n".join(line.rstrip("\n") for line in lines).encode(errors="replace") + b"\n"


def _save(path: Path, content: bytes) -> Path:
    write_new(path, content)
    with suppress(OSError):
        for old in sorted(path.parent.glob("error-*.txt"))[:-KEPT]:
            old.unlink()
    return path
