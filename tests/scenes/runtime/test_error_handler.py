from functools import partial

import pytest

from game.safety import Standing
from hardware.store.crash_reports import write_report
from scenes.menus.launcher import Launcher
from tools.scripted_show import ScriptedShow


def broken(*_):
    raise ZeroDivisionError("a fault in a scene")


@pytest.mark.parametrize("part", ["handle", "tick", "draw"])
def test_an_error_shuts_the_valves_is_written_down_and_leads_to_the_launcher(tmp_path, part):
    settings = "match.practice=true", "osc.send=127.0.0.1:9"
    show = ScriptedShow("street-fire", *settings, write_report=partial(write_report, tmp_path))
    show.press("f9 f9 space q")
    show.wait_for(lambda: show.rig.view.burning)
    setattr(show.stack.top, part, broken)
    show.stack.top.closed = broken
    show.press("a")
    show.frame()
    assert (show.scene, show.rig.guard.standing) == ("launcher", Standing.DISARMED)
    show.press("return")
    assert (show.scene, show.rig.view.burning) == ("arena", frozenset())
    [report] = (tmp_path / "reports").iterdir()
    assert all(words in report.read_text() for words in ("a fault in a scene", "scene  arena", "left_jab"))


def test_a_launcher_that_is_itself_broken_ends_the_program(tmp_path, monkeypatch):
    (tmp_path / "reports").write_text("not even a report can be written")
    show = ScriptedShow(write_report=partial(write_report, tmp_path))
    monkeypatch.setattr(Launcher, "tick", broken)
    with pytest.raises(ZeroDivisionError):
        show.wait(1)
