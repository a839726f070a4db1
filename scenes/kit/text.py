"""Text in the two typefaces, fitted to a given width."""

from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface

from assets import ASSETS
from scenes.kit import paint
from scenes.kit.palette import CREAM, GOLD, INK, Colour, blend
from scenes.kit.theme import BODY, SMALL, TITLE, Point

DISPLAY, PLAIN = "Rye-Regular.ttf", "FiraSansCondensed-SemiBold.ttf"


@cache
def font(face: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(ASSETS / "fonts" / face, size)


def fit(text: str, face: str, size: int, width: int | None) -> tuple[str, int]:
    """Shrinks a line down to the smallest readable size, and only then cuts it short."""
    if width is None:
        return text, size
    while size > SMALL and (wide := font(face, size).size(text)[0]) > width:
        # Skips most sizes, because each size that is tried has to be loaded.
        excess = min(size - SMALL, size * (1 - width / wide))
        size -= 2 * max(1, round(excess / 2))
    while len(text) > 1 and font(face, size).size(text)[0] > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size


def wrap(text: str, size: int, width: int) -> list[str]:
    return list(_wrapped(text, size, width))


@lru_cache(maxsize=64)
def _wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and font(PLAIN, size).size(longer)[0] > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return tuple(lines)


def _letters(text: str, face: str, size: int, colour: Colour) -> Surface:
    text = text.replace("\0", "")
    # SDL refuses to draw a line that has no width, such as one joiner on its own.
    return font(face, size).render(text if font(face, size).size(text)[0] else " ", True, colour)


def _outlined(letters: Surface, shadow: Surface, edge: int, drop: int) -> Surface:
    image = paint.clear((letters.width + 2 * edge, letters.height + 2 * (edge + drop)))
    for x in (0, edge, 2 * edge):
        for y in (0, edge, 2 * edge + drop):
            image.blit(shadow, (x, y + drop))
    image.blit(letters, (edge, edge + drop))
    return image


@paint.kept
def line(text: str, size: int = BODY, colour: Colour = CREAM, width: int | None = None) -> Surface:
    text, size = fit(text, PLAIN, size, width)
    return _letters(text, PLAIN, size, colour)


@paint.kept
def caption(text: str, size: int = BODY, colour: Colour = CREAM, width: int | None = None) -> Surface:
    """A line with a dark edge, to be read over fire."""
    return _outlined(line(text, size, colour, width), line(text, size, INK, width), 2, 1)


@paint.kept
def sign(text: str, size: int = TITLE, colour: Colour = GOLD, width: int | None = None) -> Surface:
    """Painted fairground lettering: lit from above, with an edge and a drop shadow."""
    face = DISPLAY if None not in font(DISPLAY, size).metrics(text) else PLAIN
    text, size = fit(text, face, size, width)
    letters = _letters(text, face, size, (255, 255, 255))
    ramp = paint.opaque((1, 4))
    for row, tone in enumerate((CREAM, blend(colour, CREAM, 0.5), colour, blend(colour, INK, 0.2))):
        ramp.set_at((0, row), tone)
    letters.blit(pygame.transform.smoothscale(ramp, letters.size), special_flags=pygame.BLEND_RGB_MULT)
    return _outlined(letters, _letters(text, face, size, INK), max(2, size // 36), size // 28)


def write(
    canvas: Surface,
    text: str,
    at: Point,
    anchor: str = "center",
    size: int = BODY,
    colour: Colour = CREAM,
    width: int | None = None,
) -> Rect:
    return paint.place(canvas, line(text, size, colour, width), at, anchor)
