"""Slow art is made ahead of time, a little after each frame, so that no frame has to wait for it."""

import time
from collections import deque
from collections.abc import Iterable, Iterator

from pygame import Surface

SLICE_SECONDS = 0.005  # no step starts later than this. A step should take less than twice as long
BUSY_FRAME_SECONDS = 0.008  # past this, a frame takes one step only, so that it can still end in time
SLOW_FRAME_SECONDS = 0.022
MOST_JOBS = 16  # past that the oldest is dropped, and its art is made when it is first drawn

_jobs: deque[Iterator[object]] = deque(maxlen=MOST_JOBS)
_DONE = object()


def make(steps: Iterable[object]) -> None:
    """Taking the next of `steps` must leave a piece of art in its cache."""
    _jobs.append(iter(steps))


def work_after(frame_began: float) -> None:
    """Takes steps for one slice of time, unless the frame has been slow already."""
    until = frame_began + SLOW_FRAME_SECONDS
    slice_ends = min(time.perf_counter() + SLICE_SECONDS, frame_began + BUSY_FRAME_SECONDS)
    while _jobs and time.perf_counter() < until:
        if next(_jobs[0], _DONE) is _DONE:
            _jobs.popleft()
        until = slice_ends


def is_done() -> bool:
    return not _jobs


class Stepwise:
    """A picture that is too slow for one step. `steps` gives it again after each."""

    def __init__(self, steps: Iterator[Surface]) -> None:
        self._steps = steps
        self._picture: Surface | None = None

    def __iter__(self) -> Iterator[Surface]:
        while picture := next(self._steps, None):
            self._picture = picture
            yield picture

    def finished(self) -> Surface:
        deque(self, maxlen=0)
        assert self._picture
        return self._picture
