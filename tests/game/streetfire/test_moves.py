from collections import Counter

import pytest

from game.rig import Effect, Place, Side
from game.streetfire.events import Attack, Hit, Refusal, Refused
from game.streetfire.moves import MOVES
from game.ticks import seconds, ticks
from tests.game.streetfire.duel import Duel

# Flames on p1's left and right rail, travel, damage, energy.
TABLE = {
    "left_jab": (1, 0, 1.75, 5, 20),
    "right_jab": (0, 1, 1.75, 5, 20),
    "left_hook": (1, 0, 2.25, 7, 20),
    "right_hook": (0, 1, 2.25, 7, 20),
    "left_uppercut": (1, 0, 2.25, 7, 20),
    "right_uppercut": (0, 1, 2.25, 7, 20),
    "left_chop": (1, 0, 2.25, 9, 20),
    "right_chop": (0, 1, 2.25, 9, 20),
    "sonic_boom": (1, 1, 2.0, 11, 40),
    "sumo_headbutt": (1, 1, 3.0, 13, 40),
    "hadouken": (1, 1, 2.8, 14, 40),
    "left_one_hundred_hand_slap": (3, 0, 3.0, 15, 55),
    "right_one_hundred_hand_slap": (0, 3, 3.0, 15, 55),
    "double_lariat": (2, 2, 4.0, 20, 55),
    "two_handed_one_hundred_hand_slap": (3, 3, 3.0, 21, 75),
    "left_shoryuken": (2, 1, 3.0, 24, 50),
    "right_shoryuken": (1, 2, 3.0, 24, 50),
    "psycho_crusher": (3, 3, 2.25, 24, 75),
    "suck_it": (1, 1, 1.5, 15, 60),
    "arm_windmill": (2, 1, 2.5, 27, 80),
    "ymca": (4, 4, 3.5, 28, 95),
    "nyan_cat": (6, 6, 3.33, 33.3, 95),
}
TIRELESS = "fighter.energy=1000"


def test_there_are_no_other_moves():
    assert MOVES.keys() == TABLE.keys()


@pytest.mark.parametrize("move", TABLE)
def test_a_move_has_its_flames_travel_damage_and_cost(duel, move):
    left, right, travel, damage, energy = TABLE[move]
    duel.p1.throws(move)
    thrown = duel.match.now
    assert duel.p1.energy == 100 - energy
    duel.run_until(Hit)
    assert seconds(duel.match.now - thrown) == pytest.approx(travel, abs=0.005)
    duel.wait(4)
    assert Counter(hit.rail for hit in duel.seen(Hit)) == Counter(left=left, right=right)
    assert duel.p2.life == pytest.approx(100 - damage)
    assert duel.p1.life == 100


def path_of(duel, seconds):
    path = {}
    for _ in range(ticks(seconds)):
        for effect in duel.view.fire:
            path.setdefault(effect, duel.match.now)
        duel.step()
    return path


@pytest.mark.parametrize("length", [2, 3, 8, 33, 64])
def test_a_jab_lights_every_effect_in_turn_in_the_same_time_on_any_rail(length):
    duel = Duel(f"arena.per_rail={length}")
    duel.p1.throws("left_jab")
    assert list(path_of(duel, 1.74)) == [Effect(Place.LEFT, number) for number in range(1, length + 1)]
    assert duel.p2.life == 100
    duel.step()
    assert duel.p2.life == 95


def test_p2s_left_hand_fires_the_right_rail_from_the_far_end(duel):
    duel.p2.throws("left_jab")
    assert duel.view.fire == {Effect(Place.RIGHT, 8): {Side.P2}}
    assert list(path_of(duel, 2)) == [Effect(Place.RIGHT, number) for number in range(8, 0, -1)]


def test_a_chop_speeds_up(duel):
    duel.p1.throws("left_chop")
    times = list(path_of(duel, 2.25).values())
    assert times[1] - times[0] > 2 * (times[-1] - times[-2])


def test_opposing_waves_pass_through_each_other():
    duel = Duel("arena.per_rail=7")
    duel.p1.throws("left_jab")
    duel.p2.throws("right_jab")
    duel.wait(0.85)
    assert duel.view.fire == {Effect(Place.LEFT, 4): {Side.P1, Side.P2}}
    duel.wait(1)
    assert (duel.p1.life, duel.p2.life) == (95, 95)


def test_a_hand_rests_for_three_quarters_of_a_second_while_the_other_is_free(duel):
    duel.p1.throws("left_jab")
    assert Attack(Side.P1, "right_jab") in duel.p1.throws("right_jab")
    duel.wait(0.75 - 3 / 120)
    assert Refused(Side.P1, "left_hook", Refusal.HAND_RESTING) in duel.p1.throws("left_hook")
    assert Attack(Side.P1, "left_hook") in duel.p1.throws("left_hook")


def test_a_two_handed_move_needs_both_hands(duel):
    duel.p1.throws("right_jab")
    assert Refused(Side.P1, "hadouken", Refusal.HAND_RESTING) in duel.p1.throws("hadouken")


def test_energy_is_needed_and_returns_at_eight_a_second(duel):
    duel.p1.throws("psycho_crusher")
    duel.wait(1)
    assert duel.p1.energy == pytest.approx(33)
    assert Refused(Side.P1, "hadouken", Refusal.NO_ENERGY) in duel.p1.throws("hadouken")
    duel.wait(20)
    assert duel.p1.energy == 100


@pytest.mark.parametrize(("move", "limit"), [("hadouken", 2), ("sonic_boom", 2), ("double_lariat", 1)])
def test_only_so_many_are_in_flight(move, limit):
    duel = Duel(TIRELESS)
    for _ in range(limit + 1):
        duel.p1.throws(move)
        duel.wait(0.75)
    assert duel.seen(Refused) == [Refused(Side.P1, move, Refusal.IN_FLIGHT)]
    duel.wait(4)
    assert Attack(Side.P1, move) in duel.p1.throws(move)


def test_both_hands_share_a_limit():
    duel = Duel(TIRELESS)
    duel.p1.throws("left_shoryuken")
    assert duel.p1.throws("right_shoryuken")[-1].reason is Refusal.IN_FLIGHT


@pytest.mark.parametrize("move", ["suck_it", "ymca", "nyan_cat"])
def test_once_a_round_comes_back_in_the_next_round(move):
    duel = Duel(TIRELESS, "match.round_seconds=10")
    duel.p1.throws(move)
    duel.wait(8)
    assert duel.p1.throws(move)[-1].reason is Refusal.USED_UP
    duel.wait(6)
    duel.next_round()
    assert Attack(Side.P1, move) in duel.p1.throws(move)


def test_an_unknown_move_is_ignored(duel):
    assert duel.p1.throws("moonwalk") == []


def test_a_character_changes_life_damage_speed_and_energy():
    traits = "{life=1.5, damage=2, speed=1.75, energy=0.5}"
    duel = Duel("p1.character=strongman", f"characters.strongman={traits}")
    duel.p1.throws("left_jab")
    duel.wait(1)
    assert (duel.p1.life, duel.p2.life, duel.p1.energy) == pytest.approx((150, 90, 84))
