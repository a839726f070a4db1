"""A file for each error that sent the show back to the launcher."""

import platform
import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.errors import SetupError
from hardware.store.exports import write_new

FOLDER = "reports"
KEPT = 100


def write_report(folder: Path, error: Exception, facts: Sequence[str]) -> Path | None:
    """Returns None if the disk refuses it."""
    path = folder / FOLDER / f"error-{datetime.now():%Y-%m-%d-%H%M%S-%f}.txt"
    system = f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    lines = ["Funfair error report, format 1", system, "", *facts, "", *traceback.format_exception(error)]
    try:
        write_new(path, "\n".join(line.rstrip("\n") for line in lines).encode(errors="replace") + b"\n")
    except SetupError:
        return None
    with suppress(OSError):
        for old in sorted(path.parent.glob("error-*.txt"))[:-KEPT]:
            old.unlink()
    return path
