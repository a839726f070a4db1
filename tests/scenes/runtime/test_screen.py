import pygame
import pytest

from game.commands import Pointer
from scenes.kit.palette import GOLD
from scenes.kit.theme import CANVAS
from scenes.runtime import screen
from scenes.show import Show
from tools.scripted_show import ScriptedShow


@pytest.fixture
def window(monkeypatch):
    """The window that the next `Screen` opens, on a machine without a graphics card."""
    screen.start_video(headless=True)
    window = pygame.Window(resizable=True)
    monkeypatch.setattr(screen, "_has_graphics_card", lambda: False)
    monkeypatch.setattr(pygame, "Window", lambda *_, **__: window)
    yield window
    window.destroy()


@pytest.mark.parametrize(
    "size", [(1920, 1080), (1920, 1200), (1633, 919), (800, 1000), (2560, 1080), (2561, 1441)]
)
def test_the_canvas_fills_what_fits_and_the_rest_is_black(window, size):
    display, canvas = screen.Screen(0, fullscreen=False), screen.new_canvas()
    window.size = size
    pygame.event.pump()
    window.get_surface().fill("white")
    canvas.fill(GOLD)
    display.show(canvas, lambda: None)
    area = CANVAS.fit((0, 0), size)
    gold = pygame.mask.from_threshold(window.get_surface(), GOLD, (6, 6, 6))
    black = pygame.mask.from_threshold(window.get_surface(), "black", (1, 1, 1))
    assert gold.get_bounding_rects() == [area]
    assert gold.count() + black.count() == size[0] * size[1]


def test_the_window_may_shrink_while_a_frame_is_on_its_way(window):
    def shrink():
        window.size = 640, 360
        pygame.event.pump()

    display, canvas = screen.Screen(0, fullscreen=False), screen.new_canvas()
    window.size = CANVAS.size
    canvas.fill(GOLD)
    display.show(canvas, shrink)
    assert window.get_surface().get_at((320, 180))[:3] == GOLD


def test_a_click_lands_on_what_is_drawn_under_it(window):
    scripted = ScriptedShow()
    clicks = [Pointer((180, 230 + 300), clicked=True)]  # the booth, at half size under a bar
    show = Show(scripted.stack, scripted.services, [clicks.copy], screen=screen.Screen(0, fullscreen=False))
    window.size = 960, 1000
    show.tick()
    assert scripted.scene == "fighter_select"


def test_the_mouse_is_measured_from_the_corner_of_the_picture(window):
    display = screen.Screen(0, fullscreen=False)
    window.size = 960, 1000
    assert display.on_canvas((0, 230)) == (0, 0)
    assert display.on_canvas((480, 500)) == CANVAS.center
