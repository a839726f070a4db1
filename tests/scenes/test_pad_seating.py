"""Two pads are pulled and plugged in again. In every game, neither ends up in the other's seat."""

import pytest

from game.infection.events import Started
from tests.scenes.infection.test_infection import lobby
from tools.scripted_show import ScriptedShow


def street_fire(plug, *, playing, game="street-fire"):
    show = ScriptedShow(game)
    seats, pads = show.stack.top.seats, [plug(show), plug(show)]
    for pad in pads:
        pad.press("a")
    show.press("return" * playing)
    return show, seats, pads


def schafkopf(plug, *, playing):
    return street_fire(plug, playing=playing, game="schafkopf")


def infection(plug, *, playing):
    show, scene = lobby("infection.death_seconds=60", "infection.players=6")
    pads = [plug(show), plug(show)]
    for pad in pads:
        pad.press("a")
    if playing:
        show.press("return")
        show.wait_for(Started)
    return show, scene.host.steering.seats, pads


@pytest.mark.parametrize("game", [street_fire, schafkopf, infection])
@pytest.mark.parametrize("when", ["in the lobby", "in play", "under the controls", "after playing on"])
def test_two_pulled_pads_each_get_their_own_seat_back(plug, game, when):
    show, seats, pads = game(plug, playing=when != "in the lobby")
    own = [seats.seat(pad.id) for pad in pads]
    show.press("f1" * (when == "under the controls"))
    for pad in pads:
        pad.pull()
    show.press("escape" * (when in ("under the controls", "after playing on")))
    show.wait(0.05)
    first, second = plug(show), plug(show)
    second.press("a a a a")
    assert seats.seat(second.id) is None, "hammering a button chooses nobody"
    second.press("a")
    first.press("dpad_right a")
    assert (seats.seat(first.id), seats.seat(second.id)) == (None, None), "only the pad that is asked answers"
    second.press("dpad_right dpad_right a")
    first.press("a")
    assert [seats.seat(first.id), seats.seat(second.id)] == own


def test_the_pause_names_everyone_who_is_missing_and_then_who_is_back(plug):
    show, _, pads = street_fire(plug, playing=True)
    for pad in pads:
        pad.pull()
    assert show.stack.top.news()[0] == "Player 1, Player 2 have lost their gamepads"
    plug(show).press("a dpad_right a")
    assert show.stack.top.news()[0] == "Player 2 has lost the gamepad"
    plug(show).press("a")
    assert show.stack.top.news()[0] == "Player 2 is back"


def test_a_pad_that_is_pulled_while_it_is_asked_gets_no_seat(plug):
    show, seats, pads = street_fire(plug, playing=True)
    for pad in pads:
        pad.pull()
    (again := plug(show)).press("a dpad_right")
    again.pull()
    assert (show.scene, seats.waiting) == ("pause", ["p1", "p2"])
