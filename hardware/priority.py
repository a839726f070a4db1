"""How the system shares out its time: the guard first, then the big screen, then the other children."""

import ctypes
import os
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_THIS_PROCESS, _THIS_THREAD = ctypes.c_void_p(-1), ctypes.c_void_p(-2)
_PROCESS_POWER_THROTTLING = 4
_NEVER_THROTTLE = struct.pack("III", 1, 0x1 | 0x4, 0)  # version; speed and timers; neither is throttled


def leave_a_core() -> None:
    """On two cores, the system would often make a frame wait behind us while the other core was idle."""
    if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) > 1:
        with suppress(OSError):
            os.sched_setaffinity(0, cores - {min(cores)})


def lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        # The next class down runs only on an idle laptop, so finer steps are the thread's.
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
        ctypes.windll.kernel32.SetThreadPriority(_THIS_THREAD, -1 if niceness >= 10 else 0)
        return
    os.nice(niceness)
    if sys.platform == "linux":
        with suppress(OSError):  # a batch process that wakes up does not interrupt a frame
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    # Linux weighs whole sessions against each other, and a child has one of its own.
    if os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(niceness))


def raise_priority() -> None:
    """Where the system allows it."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, subprocess.HIGH_PRIORITY_CLASS)
        return
    with suppress(OSError):
        os.nice(-10)


@contextmanager
def running_on_time() -> Iterator[None]:
    """Asks for waits that end on time, also with no window in sight. It also keeps a Mac awake."""
    if sys.platform == "darwin":
        import appnope

        options = appnope.NSActivityUserInitiated | appnope.NSActivityLatencyCritical
        with appnope.nope_scope(options, "Funfair is running a show"):
            yield
    elif sys.platform == "win32":
        # A wait otherwise ends on a tick of 15.6 ms, and Windows 11 ignores the request of an unseen process.
        ctypes.windll.kernel32.SetProcessInformation(
            _THIS_PROCESS, _PROCESS_POWER_THROTTLING, _NEVER_THROTTLE, len(_NEVER_THROTTLE)
        )
        ctypes.windll.winmm.timeBeginPeriod(1)
        try:
            yield
        finally:
            ctypes.windll.winmm.timeEndPeriod(1)
    else:
        yield
