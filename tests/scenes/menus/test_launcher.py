from game.commands import Pointer
from game.events import SceneOpened
from game.streetfire.events import Attack
from tests.ears import Ears
from tools.scripted_show import ScriptedShow


def test_enter_opens_a_game_and_escape_leads_back():
    show = ScriptedShow()
    show.press("return")
    assert show.scene == "fighter_select"
    show.press("escape")
    assert show.scene == "launcher"


def test_the_mouse_and_a_pad_open_a_game_too(plug):
    show = ScriptedShow()
    show.click((500, 500))
    assert show.scene == "fighter_select"
    show.press("escape")
    plug(show).press("a")
    assert show.scene == "fighter_select"


def test_quitting_takes_two_keys():
    show = ScriptedShow()
    show.press("escape escape")
    assert show.show.running
    show.press("return")
    assert not show.show.running


def test_left_alone_it_plays_a_demo_that_neither_speakers_nor_rig_hear_of():
    ears = Ears()
    show = ScriptedShow(sound=ears)
    show.wait(29)
    assert show.scene == "launcher"
    show.wait(12)
    assert show.events[-1] == SceneOpened("idle_demo")
    assert (ears.heard, show.seen(Attack), show.report.view) == ([], [], None)
    show.press("return")
    assert show.scene == "launcher"


def test_moving_the_mouse_keeps_the_demo_away():
    show = ScriptedShow()
    for _ in range(3):
        show.wait(20)
        show.send(Pointer((5, 5)))
    assert show.scene == "launcher"
