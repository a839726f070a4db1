"""Lowers a child process's priority, so that it delays neither the big screen nor the guard."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def leave_a_core() -> None:
    """On two cores, the system would often make a frame wait behind us while the other core was idle."""
    if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) > 1:
        with suppress(OSError):
            os.sched_setaffinity(0, cores - {min(cores)})


def lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        return
    os.nice(niceness)
    # Linux weighs whole sessions against each other, and a child has one of its own.
    if os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(niceness))
