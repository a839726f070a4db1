"""The second panel of the Phones screen: the guests as they come, or the pairing of a tablet."""

from pygame import Rect, Surface

from assets.languages import say
from game.web import CODE_DIGITS, Web
from scenes.kit import paint, text, widgets
from scenes.kit.palette import BLUE, BRASS, CREAM, CRIMSON, DUSK, GOLD, GREEN, INK, PLUM, RED
from scenes.kit.qr import qr_code
from scenes.kit.theme import BODY, LARGE, SMALL, L, M

PANEL = Rect(980, 140, 900, 740)
SLOT = Rect(PANEL.left + M, PANEL.top + 100, 274, 66)
COLUMNS, ROWS = 3, 8


def draw_panel(canvas: Surface, panel: Rect, title: str) -> None:
    widgets.panel(canvas, panel)
    text.write(canvas, title, (panel.centerx, panel.top + 50), size=LARGE, colour=GOLD)


def draw_paragraph(canvas: Surface, panel: Rect, words: str) -> None:
    text.write_lines(canvas, words, (panel.centerx, panel.bottom - 138), BODY + 8, panel.width - 4 * L)


def draw_guests(canvas: Surface, web: Web) -> None:
    """The latest to come, so that each sees at once that they are in."""
    guests = [*web.party.guests.values()]
    draw_panel(canvas, PANEL, say("Guests: {count}", count=len(guests)))
    shown = guests[-COLUMNS * ROWS :]
    for index in range(COLUMNS * (ROWS if guests else ROWS - 3)):
        slot = SLOT.move(289 * (index % COLUMNS), 78 * (index // COLUMNS))
        if index < len(shown):
            canvas.blit(widgets.plate(slot.size, PLUM, GOLD if index == len(shown) - 1 else BRASS), slot)
            colour = CREAM if shown[index].online else DUSK
            text.write(canvas, shown[index].name, slot.center, colour=colour, width=slot.width - M)
        else:
            canvas.blit(widgets.plate(slot.size, INK, PLUM), slot)
    if not guests:
        draw_paragraph(
            canvas, PANEL, say(web.status or "Whoever joins appears here, and follows from game to game.")
        )


def draw_console(canvas: Surface, web: Web, typed: int) -> None:
    """Shows only a dot for each digit that was typed, because the crowd is watching."""
    draw_panel(canvas, PANEL, say("The operator's console"))
    if web.url:
        _draw_pairing(canvas, web, typed)
    else:
        _draw_tablet(canvas)
        draw_paragraph(
            canvas, PANEL, say(web.status or "A tablet runs the games, and has a stop for the flames.")
        )


def _draw_pairing(canvas: Surface, web: Web, typed: int) -> None:
    url, x = f"{web.url}/console", PANEL.centerx
    paint.place(canvas, qr_code(url, 280), (x, PANEL.top + 240))
    text.write(canvas, url, (x, PANEL.top + 410), width=PANEL.width - L)
    text.write(
        canvas,
        say("Open it on the tablet, and type the code that it shows:"),
        (x, PANEL.top + 476),
        size=SMALL + 4,
        colour=DUSK,
        width=PANEL.width - L,
    )
    for digit in range(CODE_DIGITS):
        box = Rect(x - 48 * CODE_DIGITS + 96 * digit + 6, PANEL.top + 520, 84, 100)
        canvas.blit(widgets.plate(box.size, INK, GOLD if digit == typed else DUSK), box)
        if digit < typed:
            paint.place(canvas, widgets.lamp(14, CREAM, CREAM), box.center)
    connected = say("{count} connected.", count=web.consoles) if web.consoles else ""
    text.write(
        canvas,
        f"{say(web.status)} {connected}",
        (x, PANEL.bottom - 56),
        colour=GREEN if web.consoles else GOLD,
        width=PANEL.width - L,
    )


def _draw_tablet(canvas: Surface) -> None:
    tablet = paint.place(
        canvas, widgets.plate((580, 400), INK, DUSK, 34, 10), (PANEL.centerx, PANEL.top + 310)
    )
    for side, colour in enumerate((RED, BLUE)):
        bar = Rect(tablet.left + L + 260 * side, tablet.top + 50, 240, 40)
        widgets.bar(canvas, bar, 0.8 - 0.3 * side, colour, mirrored=bool(side))
    stop = paint.place(canvas, widgets.lamp(110, CRIMSON, CREAM), (tablet.centerx, tablet.centery + 44))
    text.write(canvas, say("STOP"), stop.center, size=LARGE + 8, width=160)
