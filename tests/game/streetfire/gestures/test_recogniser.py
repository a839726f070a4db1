from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from game.streetfire.gestures.recogniser import Recogniser
from game.streetfire.gestures.take import LABELS, NONE, Take, hands_of, role_of
from hardware.streetfire.model import load_model
from tests.recorded import validation
from tools.bench.streetfire.gestures import calibration_gain
from tools.streetfire.gloves.nonsense import KINDS, nonsense

MODEL = load_model()
RECOGNISER = Recogniser(MODEL.weights)


@pytest.mark.parametrize(("role", "target"), [("fighter", 0.92), ("ringmaster", 0.93)])
def test_it_recognises_sittings_that_it_has_not_seen(role, target):
    takes = [each for each in validation() if role_of(each.move) == role]
    assert fmean(RECOGNISER.judge(take, role).move == move for take, move, _ in takes) >= target


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("role", ["fighter", "ringmaster"])
def test_what_is_no_move_is_none(kind, role):
    dice = np.random.default_rng(7)
    assert fmean(RECOGNISER.judge(nonsense(KINDS[kind], dice), role).move == NONE for _ in range(200)) >= 0.95


def test_calibration_helps_and_costs_the_other_moves_nothing():
    gains = calibration_gain(RECOGNISER, validation())
    assert gains["calibration_basic_moves"]["gain"] >= 1
    assert gains["calibration_all_moves"]["gain"] > 0


@pytest.mark.parametrize("move", LABELS[1:])
def test_each_synthetic_motion_is_its_move_whichever_way_the_fighter_faces(move):
    for degrees in (0, 179, -95):
        left, right = MODEL.motions[move].left.copy(), MODEL.motions[move].right.copy()
        for hand in (left, right):
            hand[:, 3] = (hand[:, 3] + degrees + 180) % 360 - 180
        assert RECOGNISER.judge(Take(left, right), role_of(move)).move == move


HAND = arrays(np.float32, st.tuples(st.integers(0, 30), st.just(6)), elements=st.floats(-1e6, 1e6, width=32))


@given(HAND, HAND, st.sampled_from(["fighter", "ringmaster"]))
def test_any_samples_give_none_or_a_move_for_those_hands_and_that_role(left, right, role):
    verdict = RECOGNISER.judge(take := Take(left, right), role)
    assert verdict.move == NONE or (hands_of(verdict.move), role_of(verdict.move)) == (take.hands, role)
    assert 0 <= verdict.sureness <= 1


def test_a_still_hand_whose_sensor_is_off_its_zero_is_none():
    assert RECOGNISER.judge(Take(np.tile(np.float32([6000, -5000, 4000, 0, 20, 30]), (70, 1)))).move == NONE
