"""The menu over the card table, which also offers a pulled gamepad its place back."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, DOWN, PAUSE, UP, Command, Press
from game.schafkopf.table import NAME, Table
from game.seats import Seats
from scenes.controls import ControlsScene
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Item, Menu
from scenes.kit.theme import DUSK, GOLD, MIDDLE, SMALL, TITLE
from scenes.scene import Scene, Venue
from scenes.schafkopf.guide import Guide
from scenes.schafkopf.parlour import OTHER_LANGUAGE, Parlour
from scenes.schafkopf.sheet import ScoreSheet

BOARD = Rect(MIDDLE - 540, 150, 1080, 780)


class TableMenu(Parlour):
    name = "table_menu"
    overlay = True

    def __init__(self, venue: Venue, table: Table, seats: Seats, under: Scene) -> None:
        super().__init__(venue)
        self._table, self._seats, self._under = table, seats, under
        self._ending = False
        self._lay_out(0)

    def _lay_out(self, focus: int) -> None:
        venue = self.venue
        errands: tuple[tuple[str, Callable[[], object]], ...] = (
            (self.say("Play on"), self._resume),
            (self.say("Score sheet"), lambda: venue.stack.push(ScoreSheet(venue, self._table))),
            (self.say("How to play"), lambda: venue.stack.push(Guide(venue))),
            (self.say("Controls"), lambda: venue.stack.push(ControlsScene(venue, NAME))),
            (OTHER_LANGUAGE[self.language][1], self._switch),
            (self.say("Go on later"), lambda: venue.stack.close(self._under)),
            (self.say("Really end it?" if self._ending else "End the evening"), self._end),
        )
        spots = [
            (MIDDLE - 230, 0),
            *((MIDDLE - 472 + 484 * (index // 3), 1 + index % 3) for index in range(6)),
        ]
        items = [
            Item(Rect(x, BOARD.top + 296 + row * 104, 460, 80), errand, label)
            for (x, row), (label, errand) in zip(spots, errands, strict=True)
        ]
        self._menu = Menu(items, venue.sound)
        self._menu.focus = items[focus]

    def handle(self, command: Command) -> None:
        match command:
            case Press(pad=int(pad)) if self._seats.sit(pad, ()):
                self.venue.sound.play("choose")
            case Press() if command.means(PAUSE) or command.means(BACK):
                self._resume()
            case _:
                self._menu.handle(command)

    def news(self) -> tuple[str, str]:
        if self._seats.waiting:
            name = self._table.players[int(self._seats.waiting[0])].name
            return self.say("{name} has lost the gamepad", name=name), self.say(
                "Plug it in and press a button, or play on without it."
            )
        if self._ending:
            return self.say("The score sheet is closed for good"), self.say(
                "A deal that is not finished does not count."
            )
        return self.say("Deal {number}", number=self._table.number), self.say(
            "The disk is not taking the cards. Keep Funfair open."
            if self.venue.score_book.waits_for_disk
            else "Every card is saved. You can stop at any time."
        )

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.marquee(canvas, BOARD, self.time(alpha))
        paint.place(canvas, text.sign("Schafkopf", TITLE), (MIDDLE, BOARD.top + 100))
        headline, advice = self.news()
        text.write(canvas, headline, (MIDDLE, BOARD.top + 194), colour=GOLD, width=BOARD.width - 110)
        text.write(canvas, advice, (MIDDLE, BOARD.top + 242), size=SMALL, colour=DUSK, width=BOARD.width - 90)
        self._menu.draw(canvas)
        self.hint_bar(canvas, [((UP, DOWN), "Move"), (CONFIRM, "Choose"), (PAUSE, "Play on")])

    def _switch(self) -> None:
        self.switch_language()
        self._lay_out(4)

    def _resume(self) -> None:
        self._seats.stop_waiting()
        self.leave()

    def _end(self) -> None:
        if self._ending:
            self.venue.score_book.end(self._table)
            self.venue.stack.close(self._under)
            self.venue.stack.push(ScoreSheet(self.venue, self._table))
        else:
            self._ending = True
            self._lay_out(6)
