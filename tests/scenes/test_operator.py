import pygame
import pytest

from game.commands import FocusGained, FocusLost, Release, Remote
from game.safety import RigStopped, Standing
from game.streetfire.arena import Effect, Place
from game.streetfire.events import RoundOver, RoundStarted
from game.streetfire.view import State
from hardware.rig.patch import Patch
from scenes.kit.theme import CRIMSON
from tools.moments import MOMENTS, RIG, Moment
from tools.rehearsal import Rehearsal


@pytest.fixture
def show():
    return Rehearsal("street-fire", "match.practice=true", *RIG)


def after(show, *commands):
    show.send(*commands)
    show.wait(0.05)
    return show.rig.view.standing


def test_arming_takes_two_presses_close_together_and_disarming_one(show):
    show.press("f9")
    show.wait(3.1)
    show.press("f9")
    assert after(show) is Standing.DISARMED
    show.press("f9")
    assert after(show) is Standing.ARMED
    show.press("f9")
    assert after(show) is Standing.DISARMED


@pytest.mark.parametrize("letting_go", [Release("space"), FocusLost()])
def test_fire_needs_the_key_held(show, letting_go):
    show.press("f9 f9 space q")
    assert after(show, Release("q"), Release("space", pad=3)) is Standing.LIVE
    assert show.rig.view.burning == {Effect(Place.LEFT, 1)}
    assert after(show, letting_go) is Standing.ARMED
    assert not show.rig.view.burning


@pytest.mark.parametrize("keys", ["space f9 f9", "f9 f9 space f12 f10 f9 f9"])
def test_a_key_that_was_down_before_arming_does_not_count(show, keys):
    show.press(keys)
    assert after(show) is Standing.ARMED


def test_a_key_that_is_down_when_the_focus_returns_does_not_count(show):
    show.press("f9 f9")
    show.send(FocusGained())
    show.press("space")
    assert after(show) is Standing.ARMED
    show.wait(0.5)
    show.press("space")
    assert after(show) is Standing.LIVE


def test_a_pads_stop_arrives_while_no_window_of_ours_has_the_focus(show, plug):
    window = pygame.Window(hidden=True)
    plug(show).press("back")
    window.destroy()
    assert after(show) is Standing.STOPPED


def test_a_spare_pads_trigger_holds_and_a_fighters_does_not(show, plug):
    fighter, operator = plug(show), plug(show)
    fighter.press("a")
    show.press("f9 f9")
    fighter.lean(5, 1)
    assert after(show) is Standing.ARMED
    operator.lean(5, 1)
    assert after(show, FocusLost()) is Standing.LIVE
    operator.lean(5, -1)
    assert after(show) is Standing.ARMED
    operator.lean(5, 1)
    operator.pull()
    assert after(show) is Standing.ARMED
    fighter.press("back")
    assert after(show) is Standing.STOPPED


@pytest.mark.parametrize("name", MOMENTS)
def test_the_stop_key_works_and_shows_in_every_scene(name):
    moment = MOMENTS[name]
    show = Moment(moment.game, (*moment.settings, *RIG), moment.reach).open()
    show.press("f12")
    assert after(show) is Standing.STOPPED
    assert show.seen(RigStopped) == [RigStopped("the F12 key")]
    assert show.frame().get_at((2, 500))[:3] == CRIMSON


def test_the_stop_key_works_while_a_key_is_being_rebound(show):
    show.press("f1")
    show.click((200, 195))
    show.press("f12")
    assert (after(show), show.saved) == (Standing.STOPPED, {})


def test_the_idle_demo_never_fires():
    show = Rehearsal(None, "display.idle_seconds=1", *RIG)
    show.press("f9 f9 space")
    for _ in range(150):
        show.wait(0.1)
        assert not show.rig.view.burning
    assert (show.scene, show.rig.view.standing) == ("idle_demo", Standing.LIVE)


def test_the_rig_check_fires_one_effect_at_a_time_and_only_under_the_dead_man(show):
    show.press("f8 f9 f9 return")
    assert not show.rig.view.burning
    assert "hold the dead-man" in show.stage.top.message
    show.wait(0.5)
    show.press("space right return down return")
    assert show.rig.view.burning == {Effect(Place.LEFT, 2)}
    show.wait(0.4)
    assert not show.rig.view.burning


def test_the_rig_check_takes_an_effect_out_of_service_for_good(show):
    show.press("f8")
    show.click((1650, 170))
    show.click((280, 400))
    assert show.saved == {("safety", "out_of_service"): ["left/1"]}
    show.press("f8 f9 f9 space c")
    assert show.rig.view.burning == {Effect(Place.RIGHT, 1)}


def test_a_console_runs_the_show_from_the_launcher_on():
    show = Rehearsal(None, "match.round_seconds=1")
    after_orders = []
    for order, then in (("start", None), ("start", RoundOver), ("pause", None), ("resume", None)):
        show.send(Remote(order))
        show.wait_for(then) if then else show.wait(3.1)
        after_orders.append(show.report.view.state)
    assert after_orders == [State.ROUND, State.ROUND_OVER, State.PAUSED, State.RINGMASTER]
    show.send(Remote("start"))
    show.wait_for(RoundStarted)
    show.send(Remote("pause"), Remote("end"))
    show.wait(0.1)
    assert show.scene == "fighter_select"


def test_a_link_lost_while_armed_says_shut_the_gas_until_it_is_back(show, caplog):
    show.press("f9 f9 space q")
    show.rig.guard.link("the serial link is down")
    assert after(show) is Standing.DISARMED
    assert "Shut the gas!" in caplog.text
    assert "Flames shut" not in caplog.text
    assert show.frame().get_at((2, 500))[:3] == CRIMSON
    assert not show.show.operator.is_at_rest
    show.rig.guard.link(None)
    after(show)
    assert (show.rig.view.unreached, show.rig.view.cause) == (False, "the link is back")
    assert show.frame().get_at((2, 500))[:3] != CRIMSON


@pytest.mark.parametrize(("later", "alarm"), [(1, True), (6, False)])
def test_a_break_that_is_found_just_after_the_stop_says_so_too(show, caplog, later, alarm):
    show.press("f9 f9 space q")
    assert after(show) is Standing.LIVE
    show.press("f12")
    show.wait(later)
    show.rig.guard.link("the flame nodes have stopped answering")
    after(show)
    assert (show.rig.view.unreached, caplog.text.count("Shut the gas!")) == (alarm, alarm)


def test_the_sign_never_hides_that_the_rig_is_armed(show):
    show.press("f9 f9")
    show.rig.guard.lose("desk")
    show.rig.guard.trip("OSC cannot reach the desk")
    assert (after(show), show.rig.view.unreached) == (Standing.DISARMED, True)
    show.press("f9 f9")
    assert (after(show), show.rig.view.unreached) == (Standing.ARMED, False)


def test_a_link_lost_while_disarmed_raises_no_alarm(show):
    show.rig.guard.link("the serial link is down")
    after(show)
    assert not show.rig.view.unreached


def test_with_only_lights_nothing_can_be_armed_and_the_sign_is_gone(caplog):
    lights, nothing = Rehearsal(None, "osc.send=127.0.0.1:9", "osc.flames=false"), Rehearsal()
    corner = pygame.Rect(0, 0, 400, 140)
    assert (
        len({pygame.image.tobytes(each.frame().subsurface(corner), "RGB") for each in (lights, nothing)}) == 1
    )
    lights.press("f9 f9")
    assert after(lights) is Standing.DISARMED
    assert "only lights are connected" in caplog.text
    settings = lights.venue.settings
    assert not Patch(settings.osc, settings.arena).valves


@pytest.mark.parametrize("key", ["f8", "f9"])
def test_with_no_rig_its_keys_point_to_the_settings(key):
    show = Rehearsal()
    show.press(key)
    [(_, notice)] = show.show.notices.showing
    assert "under Settings" in notice
