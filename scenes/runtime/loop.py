"""The fixed-step loop: 120 ticks a second, and a frame whenever the display can show one."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from game.ticks import TICK_RATE

# After a longer stall the other ticks are dropped: nobody can react to a game that fast-forwards.
MAX_CATCH_UP = 12
LISTEN_SECONDS = 0.002


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


class WallClock:
    def now(self) -> float:
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class Runnable(Protocol):
    @property
    def running(self) -> bool: ...

    @property
    def frame_rate(self) -> float:
        """Frames a second that are worth drawing; 0 when there is no window."""

    @property
    def pressed(self) -> bool:
        """Whether a key or button is waiting for the next tick."""

    def listen(self) -> None:
        """Polls the input between ticks, so that the safety controls act at once."""

    def tick(self) -> None: ...

    def draw(self, alpha: float, meanwhile: Callable[[], None]) -> None:
        """Calls `meanwhile` wherever a tick can no longer change the picture."""


@dataclass
class Timings:
    """How many seconds each of the latest ticks and frames took."""

    ticks: deque[float] = field(default_factory=lambda: deque(maxlen=2 * TICK_RATE))
    frames: deque[float] = field(default_factory=lambda: deque(maxlen=TICK_RATE))
    dropped_ticks: int = 0


class Loop:
    """Sleeps until the next tick instead of waiting for the display, so a key is never a frame late."""

    def __init__(self, show: Runnable, clock: Clock, timings: Timings, *, fast: bool = False) -> None:
        self._show = show
        self._clock = clock
        self._timings = timings
        self._fast = fast
        self._next_tick = self._next_frame = 0.0

    def run(self) -> None:
        self._next_tick = self._next_frame = self._clock.now()
        while self._show.running:
            self._catch_up()
            if self._show.running and self._show.frame_rate and self._clock.now() >= self._next_frame:
                self._draw()
            if not self._fast:
                self._keep_up()
                wake = min(self._next_tick, self._next_frame) if self._show.frame_rate else self._next_tick
                self._clock.sleep(max(0.0, min(LISTEN_SECONDS, wake - self._clock.now())))

    def _catch_up(self) -> None:
        # The 1e-6 keeps a wake-up that is exactly on time from rounding down to no tick.
        behind = (self._clock.now() - self._next_tick) * TICK_RATE + 1e-6
        if behind < 0 and self._show.pressed:
            behind += 1  # a waiting key press runs the next tick early, but only that one
        due = 1 if self._fast else int(behind) + 1 if behind >= 0 else 0
        self._next_tick += due / TICK_RATE
        self._timings.dropped_ticks += max(0, due - MAX_CATCH_UP)
        for _ in range(min(due, MAX_CATCH_UP)):
            if self._show.running:
                began = self._clock.now()
                self._show.tick()
                self._timings.ticks.append(self._clock.now() - began)

    def _keep_up(self) -> None:
        """Runs the ticks that fall due during a frame, so that a key does not wait for the frame's end."""
        self._show.listen()
        if not self._fast:
            self._catch_up()

    def _draw(self) -> None:
        began, period = self._clock.now(), 1 / self._show.frame_rate
        alpha = 1 - (self._next_tick - began) * TICK_RATE
        self._show.draw(0.0 if self._fast else max(0.0, min(1.0, alpha)), self._keep_up)
        self._timings.frames.append(self._clock.now() - began)
        # Whole periods, so that at 60 Hz a frame always starts just after a tick and not just before.
        self._next_frame += period * (1 + (began - self._next_frame) // period)
