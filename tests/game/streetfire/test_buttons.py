from itertools import product

from game.rig import Side
from game.streetfire.arena import Hand
from game.streetfire.buttons import GROUPS, Buttons, action_of
from game.streetfire.commands import Perform, Reading
from game.streetfire.moves import BASIC, BLOCK, MOVES
from game.streetfire.ringmaster import ACTS
from game.ticks import ticks


def press(names, buttons=None, seat="p1", now=0):
    buttons = buttons or Buttons()
    return [buttons.press(action_of(seat, name), now) for name in names.split()][-1]


def test_every_move_can_be_thrown_from_the_keys():
    ways = product(range(4), Hand, BASIC)
    assert {press("wind_up " * count + f"{hand}_{strike}").move for count, hand, strike in ways} == set(MOVES)


def test_every_act_has_a_key():
    assert {Buttons().press(action, 0).move for action in GROUPS[-1].actions} == set(ACTS)


def test_a_wind_up_is_spent_by_a_strike_or_a_block():
    assert press("wind_up left_jab") == Perform(Side.P1, "hadouken")
    assert press("wind_up block") == Perform(Side.P1, BLOCK)
    assert press("wind_up block left_jab") == press("wind_up left_jab left_jab") == press("left_jab")


def test_a_wind_up_lasts_a_second_and_is_one_fighters_alone():
    buttons = Buttons()
    press("wind_up", buttons)
    assert press("left_jab", buttons, seat="p2").move == "left_jab"
    assert press("left_jab", buttons, now=ticks(1)).move == "left_jab"


def test_keys_stand_in_for_a_headset():
    assert press("focus") == Reading(Side.P1, 100, 0)
    assert press("calm", seat="p2") == Reading(Side.P2, 0, 100)
