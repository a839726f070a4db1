"""Phones and tablets: the QR codes, and a field for a console's pairing code that shows only dots."""

import logging
from collections.abc import Callable

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, LEFT, RIGHT, Command, Press, Typed
from game.web import CODE_DIGITS
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import Item, Menu
from scenes.kit.palette import BLUE, CREAM, CRIMSON, DUSK, GOLD, GREEN, INK, PLUM, RED
from scenes.kit.qr import qr_code
from scenes.kit.theme import BODY, LARGE, MIDDLE, SMALL, TITLE, L
from scenes.scene import Scene, Services
from scenes.settings.scene import NOT_BY_PAD

log = logging.getLogger(__name__)

PLAYERS, CONSOLE = Rect(L, 140, 900, 740), Rect(980, 140, 900, 740)


class PhonesScene(Scene):
    name = "phones"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._typed = ""
        self._lay_out()

    def _lay_out(self) -> None:
        web = self.services.web
        self._serving = web.url is not None
        back = "Back", lambda: self.services.stack.close(self)
        choices: list[tuple[str, Callable[[], object]]] = (
            [back, ("Forget all consoles", web.forget_consoles), ("Stop the server", web.stop)]
            if self._serving
            else [("Start the server", web.start), back]
        )
        left = MIDDLE + 12 - 222 * len(choices)
        items = [
            Item(Rect(left + 444 * index, 904, 420, 76), callback, label)
            for index, (label, callback) in enumerate(choices)
        ]
        self._menu = Menu(items, self.services.sound)

    def handle(self, command: Command) -> None:
        match command:
            case Typed(digits) if self._serving and digits.isdecimal():
                self._typed += digits
                if len(self._typed) >= CODE_DIGITS:
                    self.services.web.pair(self._typed[:CODE_DIGITS])
                    self._typed = ""
            case Press("backspace"):
                self._typed = self._typed[:-1]
            case Press() if command.means(BACK):
                self.services.stack.close(self)
            case Press(pad=int()) if (
                command.means(CONFIRM) and self._serving and self._menu.focus.label != "Back"
            ):
                log.warning(
                    NOT_BY_PAD
                )  # pads are in the crowd's hands, and both buttons take STOP from the tablets
            case _:
                self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        web = self.services.web
        if self._serving != (web.url is not None):
            self._lay_out()
        draw_fairground(canvas, self.time(alpha))
        paint.place(canvas, text.sign("Phones and tablets", TITLE), (MIDDLE, 70))
        for panel, title in ((PLAYERS, "Play on your phone"), (CONSOLE, "The operator's console")):
            widgets.panel(canvas, panel)
            text.write(canvas, title, (panel.centerx, panel.top + 50), size=LARGE, colour=GOLD)
        if web.url:
            paint.place(canvas, qr_code(web.url, 540), (PLAYERS.centerx, PLAYERS.top + 370))
            text.write(
                canvas, web.url, (PLAYERS.centerx, PLAYERS.bottom - 56), size=LARGE, width=PLAYERS.width - L
            )
            self._draw_pairing(canvas, f"{web.url}/console")
        else:
            _draw_devices(canvas)
            _paragraph(
                canvas,
                PLAYERS,
                "Join this laptop's Wi-Fi, scan a code and play. No app, no internet.",
            )
            _paragraph(
                canvas,
                CONSOLE,
                web.status or "A tablet runs the games, and has a stop for the flames.",
            )
        self._menu.draw(canvas)
        self.services.legend.bar(
            canvas, [((LEFT, RIGHT), "Move"), (CONFIRM, self._menu.focus.label), (BACK, "Back")]
        )

    def _draw_pairing(self, canvas: Surface, url: str) -> None:
        web, x = self.services.web, CONSOLE.centerx
        paint.place(canvas, qr_code(url, 280), (x, CONSOLE.top + 240))
        text.write(canvas, url, (x, CONSOLE.top + 410), width=CONSOLE.width - L)
        text.write(
            canvas,
            "Open it on the tablet, and type the code that it shows:",
            (x, CONSOLE.top + 476),
            size=SMALL + 4,
            colour=DUSK,
        )
        for digit in range(CODE_DIGITS):
            box = Rect(x - 48 * CODE_DIGITS + 96 * digit + 6, CONSOLE.top + 520, 84, 100)
            canvas.blit(widgets.plate(box.size, INK, GOLD if digit == len(self._typed) else DUSK), box)
            if digit < len(self._typed):
                paint.place(canvas, widgets.lamp(14, CREAM, CREAM), box.center)
        connected = f"{web.consoles} connected." if web.consoles else ""
        text.write(
            canvas,
            f"{web.status} {connected}",
            (x, CONSOLE.bottom - 56),
            colour=GREEN if web.consoles else GOLD,
        )


def _draw_devices(canvas: Surface) -> None:
    phone = paint.place(
        canvas, widgets.plate((250, 420), INK, DUSK, 34, 10), (PLAYERS.centerx, PLAYERS.top + 310)
    )
    for row, (label, colour) in enumerate((("Scan", PLUM), ("Join", PLUM), ("Play!", CRIMSON)), start=-1):
        at = phone.centerx, phone.centery + 108 * row
        paint.place(canvas, widgets.plate((190, 84), colour, GOLD), at)
        text.write(canvas, label, at, size=LARGE)
    tablet = paint.place(
        canvas, widgets.plate((580, 400), INK, DUSK, 34, 10), (CONSOLE.centerx, phone.centery)
    )
    for side, colour in enumerate((RED, BLUE)):
        bar = Rect(tablet.left + L + 260 * side, tablet.top + 50, 240, 40)
        widgets.bar(canvas, bar, 0.8 - 0.3 * side, colour, mirrored=bool(side))
    stop = paint.place(canvas, widgets.lamp(110, CRIMSON, CREAM), (tablet.centerx, tablet.centery + 44))
    text.write(canvas, "STOP", stop.center, size=LARGE + 8)


def _paragraph(canvas: Surface, panel: Rect, words: str) -> None:
    lines = text.wrap(words, BODY + 8, panel.width - 4 * L)
    for row, line in enumerate(lines):
        text.write(
            canvas, line, (panel.centerx, panel.bottom - 110 + 56 * row - 28 * len(lines)), size=BODY + 8
        )
