"""The pause menu, which also offers a pulled gamepad its seat back."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, DOWN, PAUSE, RULES, UP, Command, Press
from game.seats import Seats
from game.streetfire.match import NAME
from game.streetfire.rules import Rules
from scenes.dialogs.controls import ControlsScene
from scenes.dialogs.pad_seating import PadSeating
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Item, Menu
from scenes.kit.palette import CREAM, DUSK, GOLD, GREEN, Colour
from scenes.kit.theme import MIDDLE, SMALL, TITLE
from scenes.scene import Scene, Services
from scenes.streetfire.move_list import MoveList
from scenes.streetfire.wording import shown_seat

BOARD = Rect(MIDDLE - 480, 250, 960, 700)


class PauseScene(Scene):
    name = "pause"
    overlay = True
    badge_on_floor = True

    def __init__(self, services: Services, rules: Rules, seats: Seats, end_match: Callable[[], None]) -> None:
        super().__init__(services)
        self._rules = rules
        self._seats = seats
        self._seating = PadSeating(self, seats, partial(shown_seat, rules))
        choices = (
            (say("Play on"), self._resume),
            (say("Move list"), self._open_moves),
            (say("Controls"), lambda: services.stack.push(ControlsScene(services, NAME))),
            (say("End practice" if rules.match.practice else "End the match"), end_match),
        )
        items = [
            Item(Rect(MIDDLE - 240, BOARD.top + 286 + row * 92, 480, 74), callback, label)
            for row, (label, callback) in enumerate(choices)
        ]
        self._menu = Menu(items, services.sound)

    def handle(self, command: Command) -> None:
        match command:
            case _ if self._seating.handle(command):
                pass
            case Press() if command.means(PAUSE) or command.means(BACK):
                self._resume()
            case Press() if command.means(RULES):
                self._open_moves()
            case _:
                self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.marquee(canvas, BOARD, self.time(alpha))
        paint.place(canvas, text.sign(say("Paused"), TITLE), (MIDDLE, BOARD.top + 100))
        headline, colour, advice = self.news()
        text.write(canvas, headline, (MIDDLE, BOARD.top + 192), colour=colour, width=BOARD.width - 110)
        text.write(canvas, advice, (MIDDLE, BOARD.top + 238), size=SMALL, colour=DUSK, width=BOARD.width - 90)
        self._menu.draw(canvas)
        self.services.legend.bar(
            canvas, [((UP, DOWN), say("Move")), (CONFIRM, say("Choose")), (PAUSE, say("Play on"))]
        )

    def news(self) -> tuple[str, Colour, str]:
        if news := self._seating.news():
            return news[0], GOLD if self._seats.waiting else GREEN, news[1]
        if self.services.rig:
            return say("Take a breath"), CREAM, say("The clock has stopped, and the rig is dark.")
        return say("Take a breath"), CREAM, say("The clock has stopped.")

    def _open_moves(self) -> None:
        self.services.stack.push(MoveList(self.services, self._rules, self._seats))

    def closed(self) -> None:
        self._seats.stop_waiting()

    def _resume(self) -> None:
        self.services.stack.close(self)
