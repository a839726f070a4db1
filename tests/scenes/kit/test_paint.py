import pygame
import pytest
from pygame import Rect
from pygame.image import tobytes

from scenes.kit import paint
from scenes.kit.palette import GOLD


def test_pictures_in_use_are_kept_and_the_others_make_room():
    @paint.kept
    def picture(name, height=1000):
        return paint.opaque((1000, height))

    used, unused = picture("used"), picture("unused")
    assert picture("used", height=5) is not used
    for other in range(paint.KEPT_PIXELS // 1000**2):
        picture(other)
        assert picture("used") is used
    assert picture("unused") is not unused


@pytest.mark.parametrize(
    "rect", [(3, 5, 70, 75), (10, -40, 50, 64), (60, 90, 200, 200), (5, 5, 0, 9), (200, 5, 9, 9)]
)
def test_a_flood_covers_what_a_fill_would(rect):
    flooded, filled = paint.opaque((100, 100)), paint.opaque((100, 100))
    paint.flood(flooded, GOLD, Rect(rect))
    filled.fill(GOLD, Rect(rect).clip(filled.get_rect()))
    assert tobytes(flooded, "RGB") == tobytes(filled, "RGB")


def test_a_widened_shape_is_the_same_as_one_drawn_wide():
    def drawn(width):
        return paint.svg(
            f'<rect x="1" y="1" width="{width - 2}" height="38" rx="9" fill="#c84" opacity="0.5"/>',
            (width, 40),
        )

    for width in (30, 31, 300):
        wide = paint.widened(drawn(30), width, 15)
        for pixels in (pygame.surfarray.array_alpha, pygame.surfarray.array_red):
            seen = pygame.surfarray.array_alpha(wide) > 8
            assert abs(pixels(wide).astype(int) - pixels(drawn(width)))[seen].max() <= 2
