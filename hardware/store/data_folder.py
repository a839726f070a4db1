"""The folder that holds the settings and the log."""

import logging
import time
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from game.errors import SetupError

log = logging.getLogger(__name__)

LOG_BYTES = 2_000_000
OLD_LOGS = 4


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


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk loses the line. Warnings still reach the terminal and the screen."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()


def log_file(folder: Path) -> logging.Handler:
    handler = _Log(
        folder / "funfair.log", maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8", delay=True
    )
    lines = logging.Formatter("%(asctime)s.%(msecs)03dZ %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%S")
    lines.converter = time.gmtime
    handler.setFormatter(lines)
    return handler
