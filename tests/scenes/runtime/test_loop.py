import pytest

from scenes.runtime.loop import MAX_CATCH_UP, Loop, Timings
from tests.peers import SimulatedClock


class Counter:
    """A show whose frames cost simulated time."""

    pressed = False

    def __init__(self, frame_rate, ticks, costs=lambda frame: 0.001, fast=False):
        self.frame_rate, self._limit, self._costs = frame_rate, ticks, costs
        self.clock, self.timings, self.ticks, self.frames = SimulatedClock(), Timings(), 0, []
        Loop(self, self.clock, self.timings, fast=fast).run()

    @property
    def running(self):
        return self.ticks < self._limit

    def listen(self):
        pass

    def tick(self):
        self.ticks += 1

    def draw(self, alpha, meanwhile):
        self.frames.append((self.clock.now(), self.ticks + alpha))
        self.clock.sleep(self._costs(len(self.frames)))
        meanwhile()


@pytest.mark.parametrize("rate", [0, 50, 60, 144])
def test_the_game_runs_at_120_hz_whatever_the_display_does(rate):
    show = Counter(rate, 1200)
    assert show.clock.now() == pytest.approx(10, abs=0.02)
    assert len(show.frames) == pytest.approx(10 * rate, abs=2)


def test_a_frame_is_drawn_between_ticks_where_the_clock_stands():
    for time, drawn in Counter(144, 240).frames:
        assert drawn - 1 == pytest.approx(time * 120, abs=1e-3)


def test_slow_frames_do_not_slow_the_game():
    show = Counter(60, 1200, costs=lambda frame: 0.05)
    assert show.clock.now() == pytest.approx(10, abs=0.06)
    assert show.timings.dropped_ticks == 0


def test_a_tick_that_falls_due_in_a_frame_does_not_wait_for_its_end():
    class Slow(Counter):
        def draw(self, alpha, meanwhile):
            for _ in range(15):
                super().draw(alpha, meanwhile)

        def tick(self):
            assert self.clock.now() - self.ticks / 120 < 0.0011
            super().tick()

    assert Slow(60, 240).ticks == 240


def test_a_press_brings_its_tick_forward_but_never_speeds_up_the_game():
    class Hammered(Counter):
        pressed = True

        def tick(self):
            assert self.ticks < 2 or 0.006 < self.ticks / 120 - self.clock.now() < 1 / 120 + 1e-6
            super().tick()

    assert Hammered(60, 1200).clock.now() == pytest.approx(10, abs=0.02)


def test_after_a_stall_it_catches_up_a_little_and_drops_the_rest():
    show = Counter(60, 600, costs=lambda frame: 2 if frame == 10 else 0)
    assert show.timings.dropped_ticks == 240 - MAX_CATCH_UP


def test_fast_never_waits():
    assert Counter(0, 1200, fast=True).clock.now() == 0
