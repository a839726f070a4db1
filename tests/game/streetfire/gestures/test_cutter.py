from statistics import fmean, median

import numpy as np
import pytest

from game.streetfire.gestures.commands import Gestured, Performed
from game.streetfire.gestures.cutter import Cutter
from game.streetfire.gestures.recogniser import Recogniser
from game.streetfire.gestures.take import NONE, Take, role_of
from hardware.streetfire.model import load_model
from tests.recorded import validation

MOTIONS = load_model().motions
RECOGNISER = Recogniser(load_model().weights)


class Stream:
    def __init__(self, role="fighter"):
        self.cutter = Cutter("p1", lambda take: RECOGNISER.judge(take, role))
        self.samples, self.ends, self.verdicts = [], 0, 0

    def perform(self, take, after=0.0, timing=None, right_late=0.0):
        take = MOTIONS.get(take, take)
        began = self.ends + after
        for hand, rows, late in (("left", take.left, 0), ("right", take.right, right_late)):
            self.samples += [
                (began + late + at, hand, tuple(row))
                for at, row in zip(timing or take.timing, rows.tolist(), strict=False)
            ]
        self.ends = max(at for at, *_ in self.samples)
        return self

    def play(self):
        """Each move that was called, and how long after the last sample."""
        calls, self.takes, waiting = [], [], sorted(self.samples, key=lambda sample: sample[0])
        for now in np.arange(0, self.ends + 0.7, 1 / 120):
            while waiting and waiting[0][0] <= now:
                at, hand, sample = waiting.pop(0)
                self.cutter.hear(hand, sample, at)
            for command in self.cutter.poll(now):
                self.verdicts += isinstance(command, Gestured)
                if isinstance(command, Gestured) and command.verdict.move != NONE:
                    calls.append((command.verdict.move, now - self.ends))
                elif isinstance(command, Performed):
                    self.takes.append(command.take)
        return calls

    def moves(self):
        return [move for move, _ in self.play()]


def test_with_recorded_timing_it_is_quick_and_nearly_as_right_as_offline():
    takes = validation()[::3]
    calls = [Stream(role_of(move)).perform(take).play() for take, move, _ in takes]
    offline = fmean(RECOGNISER.judge(take, role_of(move)).move == move for take, move, _ in takes)
    live = fmean([move for move, _ in each] == [take.move] for each, take in zip(calls, takes, strict=True))
    assert live >= offline - 0.03
    assert median(each[0][1] for each in calls if each) < 0.1


def test_a_block_is_called_once_while_the_hands_still_move():
    stream = Stream().perform("two_handed_block")
    [(move, delay)] = stream.play()
    assert (move, delay < -0.1) == ("two_handed_block", True)
    assert [take.length for take in stream.takes] == [MOTIONS[move].length]


@pytest.mark.parametrize("move", ["left_jab", "right_uppercut", "hadouken", "left_shoryuken", "ymca"])
@pytest.mark.parametrize("stall", [0.126, 0.264])
def test_a_stall_anywhere_fires_a_gesture_once(move, stall):
    timing = MOTIONS[move].timing
    for held_from in timing[2::3]:
        bursty = [held_from + stall if held_from < at < held_from + stall else at for at in timing]
        assert len(Stream().perform(move, timing=bursty).moves()) == 1


def test_a_gesture_in_one_datagram_is_whole():
    assert Stream().perform("hadouken", timing=[0] * 200).moves() == ["hadouken"]


def test_hands_that_start_apart_are_one_gesture_or_two():
    assert Stream().perform("ymca", right_late=0.5).moves() == ["ymca"]
    assert Stream().perform("left_jab").perform("right_hook", after=0.2).moves() == ["left_jab", "right_hook"]


def test_one_hand_can_strike_and_then_block_or_strike_again():
    stream = Stream().perform("left_chop").perform("two_handed_block", 0.3).perform("left_uppercut", 0.7)
    assert stream.moves() == ["left_chop", "two_handed_block", "left_uppercut"]


def test_a_button_that_sticks_fires_once_and_keeps_little():
    slaps = MOTIONS["left_one_hundred_hand_slap"].left
    stream = Stream().perform(Take(np.tile(slaps, (12, 1))))
    stream.play()
    assert (stream.verdicts, [take.length for take in stream.takes]) == (1, [200])


def test_a_brush_of_the_button_is_nothing():
    jab = MOTIONS["right_jab"].right
    assert Stream().perform(Take(jab[:3])).moves() == []
    assert Stream().perform(Take(jab[:2], jab)).moves() == ["right_jab"]


def test_a_block_hard_on_the_heels_of_a_punch_is_a_block():
    stream = Stream().perform("left_chop").perform("two_handed_block", 0.15).perform("left_uppercut", 0.15)
    assert stream.moves() == ["left_chop", "two_handed_block", "left_uppercut"]


def test_a_resting_hand_that_squeezes_its_button_is_no_part_of_the_move():
    resting = np.tile(np.float32([80, -60, 40, 10, 20, 30]), (50, 1))
    assert Stream().perform(Take(MOTIONS["left_jab"].left, resting)).moves() == ["left_jab"]
