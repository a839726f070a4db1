import time
from types import SimpleNamespace

import pytest
from pygame.surfarray import array3d

from scenes.kit import ahead, paint
from scenes.kit.palette import GOLD
from tools.moments import MOMENTS
from tools.scripted_show import ScriptedShow


@pytest.fixture(autouse=True)
def _nothing_waits():
    ahead._jobs.clear()


def finish():
    while not ahead.is_done():
        ahead.work_after(time.perf_counter())


def test_a_slow_frame_is_given_no_more_work():
    made = []
    ahead.make(map(made.append, "ab"))
    ahead.work_after(time.perf_counter() - ahead.SLOW_FRAME_SECONDS)
    assert made == []
    finish()
    assert made == ["a", "b"]


def test_a_busy_frame_takes_one_step(monkeypatch):
    made = []
    ahead.make(map(made.append, "ab"))
    monkeypatch.setattr(ahead, "time", SimpleNamespace(perf_counter=lambda: ahead.BUSY_FRAME_SECONDS))
    ahead.work_after(0)
    assert made == ["a"]


def test_a_picture_that_is_wanted_early_is_finished_once():
    def steps():
        yield (picture := paint.opaque((1, 1)))
        picture.fill(GOLD)

    stepwise = ahead.Stepwise(steps())
    begun = next(iter(stepwise))
    assert stepwise.finished() is begun
    assert (begun.get_at((0, 0))[:3], list(stepwise)) == (GOLD, [])


def test_strips_give_the_same_picture_as_one_drawing():
    circle, whole, in_strips = (
        '<circle cx="400" cy="300" r="280" fill="#c84"/>',
        *map(paint.opaque, [(800, 600)] * 2),
    )
    whole.blit(paint.svg(circle, whole.size))
    assert len(list(paint.svg_in_strips(in_strips, circle, whole.get_rect()))) > 2
    assert abs(array3d(in_strips).astype(int) - array3d(whole)).max() <= 8


@pytest.mark.parametrize("moment", ["street-fire", "dealing", "playground"])
def test_no_game_draws_its_backdrop_once_the_art_is_made(moment, monkeypatch):
    ScriptedShow(None, *MOMENTS[moment].settings)
    finish()
    loaded, load = [], paint.load_svg
    monkeypatch.setattr(paint, "load_svg", lambda document: loaded.append(load(document)) or loaded[-1])
    MOMENTS[moment].open().frame()
    assert [image.size for image in loaded if image.width * image.height > 0.8 * paint.STRIP_PIXELS] == []
