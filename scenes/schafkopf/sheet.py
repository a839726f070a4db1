"""The score sheet: each deal's payout, and the running totals."""

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, DOWN, LEFT, RIGHT, UP, Command, Press
from game.errors import SetupError
from game.schafkopf.cards import SEATS
from game.schafkopf.hot_seat import SHEET
from game.schafkopf.table import ScoreStore, Table
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Item, Menu
from scenes.kit.theme import BODY, BRASS, CREAM, DUSK, GOLD, GREEN, LARGE, MIDDLE, PLUM, RED, SMALL, L, M, S
from scenes.scene import Services
from scenes.schafkopf.layout import PLACE_COLOURS
from scenes.schafkopf.scene import SchafkopfScene

BOARD = Rect(M, S, 1920 - 2 * M, 976)
ROWS, ROW, COLUMN = 10, 56, 270
TOP = BOARD.top + 196


class ScoreSheet(SchafkopfScene):
    name = "score_sheet"
    overlay = True

    def __init__(self, services: Services, table: Table) -> None:
        super().__init__(services)
        self._table = table
        self._rows = [
            (number, row)
            for number, row in enumerate(table.sheet, start=1)
            if row.contract or any(row.payout)
        ]
        self._first = self._last_page = max(0, len(self._rows) - ROWS)
        share = self.money(table.stock // 4)
        self.message = self.say(
            "If the evening ends now, each takes {share} back from the Stock.", share=share
        ) * bool(table.stock)
        close = Item(Rect(BOARD.right - 240 - L, BOARD.bottom - 84, 240, 60), self.leave, self.say("Close"))
        errands = (
            ("Export", self._export),
            ("Later", lambda: self._scroll(1)),
            ("Earlier", lambda: self._scroll(-1)),
        )
        others = [
            Item(close.rect.move(-260 * index, 0), errand, self.say(label))
            for index, (label, errand) in enumerate(errands[: 3 if self._last_page else 1], start=1)
        ]
        self._menu = Menu([close, *others], services.sound)

    def handle(self, command: Command) -> None:
        if isinstance(command, Press) and command.actions & {BACK, SHEET}:
            self.leave()
        elif isinstance(command, Press) and command.actions & {UP, DOWN}:
            self._scroll(1 if command.means(DOWN) else -1)
        else:
            self._menu.handle(command)

    def _scroll(self, pages: int) -> None:
        self._first = max(0, min(self._last_page, self._first + pages * ROWS))

    def _export(self) -> None:
        try:
            self.message = self.say(
                "Saved as {path}, with the deals beside it.",
                path=self.services.parts[ScoreStore].export(self._table),
            )
        except SetupError as error:
            self.message = str(error)

    def draw(self, canvas: Surface, alpha: float) -> None:
        table = self._table
        widgets.panel(canvas, BOARD)
        paint.place(canvas, text.sign(self.say("Score sheet"), LARGE + S), (MIDDLE, BOARD.top + 54))
        for place in SEATS:
            text.write(
                canvas,
                table.players[place].name,
                (_column(place), TOP - 40),
                "midright",
                44,
                PLACE_COLOURS[place],
                COLUMN - S,
            )
        for line, (number, row) in enumerate(self._rows[self._first :][:ROWS]):
            y = TOP + line * ROW + ROW // 2
            canvas.fill(PLUM, (BOARD.left + L, y - ROW // 2, BOARD.width - 2 * L, 2))
            text.write(canvas, str(number), (BOARD.left + 110, y), "midright", BODY, DUSK)
            game = row.contract.title if row.contract else "Stock"
            by = "" if row.declarer is None else f", {table.players[row.declarer].name}"
            text.write(canvas, game + by, (BOARD.left + 140, y), "midleft", BODY, width=610)
            self._draw_figures(canvas, row.payout, y, BODY)
        if not self._rows:
            text.write(canvas, self.say("No deal has been finished yet."), (MIDDLE, TOP + 240), colour=DUSK)
        y = TOP + ROWS * ROW
        canvas.fill(BRASS, (BOARD.left + L, y, BOARD.width - 2 * L, 4))
        total = self.say("Total") + (f" (Stock {self.money(table.stock)})" if table.stock else "")
        text.write(canvas, total, (BOARD.left + 140, y + 44), "midleft", LARGE, GOLD)
        self._draw_figures(canvas, table.totals, y + 44, LARGE)
        text.write(
            canvas,
            self.message,
            (BOARD.left + L, BOARD.bottom - 112),
            "midleft",
            SMALL,
            CREAM,
            BOARD.width - 2 * L,
        )
        self._menu.draw(canvas)
        scroll = [((UP, DOWN), "Turn the page")] * bool(self._last_page)
        self.hint_bar(canvas, [*scroll, ((LEFT, RIGHT), "Move"), (CONFIRM, "Choose"), (BACK, "Close")])

    def _draw_figures(self, canvas: Surface, cents: tuple[int, ...], y: int, size: int) -> None:
        for place, amount in enumerate(cents):
            colour = GREEN if amount > 0 else RED if amount else DUSK
            text.write(
                canvas,
                self.money(amount, signed=True),
                (_column(place), y),
                "midright",
                size,
                colour,
                COLUMN - S,
            )


def _column(place: int) -> int:
    return BOARD.right - L - S - (3 - place) * COLUMN
