from game.streetfire.buttons import action_of
from game.streetfire.events import Attack
from tools.scripted_show import ScriptedShow

FIRST_ROW = 200, 195


def test_f1_pauses_a_fight_and_a_new_key_works_at_once():
    show = ScriptedShow("street-fire", "match.practice=true")
    show.press("f1")
    assert show.report.view.paused
    show.click(FIRST_ROW)
    show.press("z f1 q z")
    assert [attack.move for attack in show.seen(Attack)] == ["left_jab"]
    assert show.bindings.key(action_of("p1", "left_jab")) == "z"


def test_escape_keeps_the_old_key():
    show = ScriptedShow()
    show.press("f1")
    show.click(FIRST_ROW)
    show.press("escape")
    assert (show.scene, show.bindings.key(action_of("p1", "left_jab"))) == ("controls", "q")
