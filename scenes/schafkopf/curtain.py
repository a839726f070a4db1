"""The curtain over the hand, for when several people share the screen."""

from functools import cache

from pygame import Rect, Surface

from scenes.kit import paint, text
from scenes.kit.palette import CREAM, GOLD, Colour, css
from scenes.kit.theme import TITLE, L
from scenes.schafkopf.layout import TRAY

FOLDS = 20


def draw_curtain(canvas: Surface, parted: float, words: str, colour: Colour, hint: Surface | None) -> None:
    """`parted` runs from 0, shut, to 1."""
    half = TRAY.width // 2
    showing = round(half * (1 - parted))
    canvas.blit(_velvet(), TRAY, Rect(half - showing, 0, showing, TRAY.height))
    canvas.blit(_velvet(), (TRAY.right - showing, TRAY.top), Rect(half, 0, showing, TRAY.height))
    if not parted:
        paint.place(
            canvas,
            text.sign(words, TITLE - 12, colour, TRAY.width - 2 * L),
            (TRAY.centerx, TRAY.centery - 36 * bool(hint)),
        )
        if hint:
            paint.place(canvas, hint, (TRAY.centerx, TRAY.bottom - 68))


@cache
def _velvet() -> Surface:
    fold, (width, height) = TRAY.width // FOLDS, TRAY.size
    stops = "".join(
        f'<stop offset="{at}" stop-color="{tone}"/>'
        for at, tone in ((0, "#3c0a18"), (0.45, "#84182c"), (1, "#3c0a18"))
    )
    cloth = paint.svg(
        f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="{fold}" y2="0">'
        f"{stops}</linearGradient>"
        f'<rect width="{fold}" height="{height}" fill="url(#g)"/>'
        + paint.path(f"M0 8Q{fold / 2} 34 {fold} 8M0 {height - 8}H{fold}", stroke=css(GOLD), width=5)
        + paint.path(f"M0 3H{fold}", stroke=css(CREAM), width=6),
        (fold, height),
    )
    velvet = paint.opaque(TRAY.size)
    velvet.fblits([(cloth, (x, 0)) for x in range(0, width, fold)])
    return velvet
