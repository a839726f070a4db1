"""Sets the disease's range by holding two boards that far apart."""

from collections.abc import Callable

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from game.infection.disease import NAME
from game.infection.host import Host
from game.infection.orders import MeasureRange
from game.infection.range_meter import STRONGEST, WEAKEST
from game.phrases import Phrase
from scenes.infection import leds
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Menu, in_a_line
from scenes.kit.palette import DUSK, GOLD, GREEN
from scenes.kit.theme import BODY, MIDDLE, SMALL, TITLE
from scenes.scene import Scene, Services

BOARD = Rect(MIDDLE - 760, 130, 1520, 800)


class RangeScreen(Scene):
    name = "range"
    game = NAME
    overlay = True

    def __init__(self, services: Services, host: Host, use: Callable[[int], None]) -> None:
        super().__init__(services)
        self._host, self._use = host, use
        buttons = (Phrase("Use this distance"), self._accept), (Phrase("Cancel"), self._close)
        self._menu = Menu(in_a_line(buttons, BOARD.bottom - 150, 480, 80), services.sound)
        host.order(MeasureRange(on=True))

    def closed(self) -> None:
        self._host.order(MeasureRange(on=False))

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._close)

    def draw(self, canvas: Surface, alpha: float) -> None:
        master = self._host.master
        serials, dbm = master.range_meter.boards(master.now), master.range_meter.range_dbm(master.now)
        letters = [player.letter[0] for player in master.roster if player.serial in serials]
        widgets.marquee(canvas, BOARD, self.time(alpha))
        paint.place(canvas, text.sign(say("How close is too close?"), TITLE - 12), (MIDDLE, BOARD.top + 106))
        for x, shown in zip((MIDDLE - 470, MIDDLE + 470), [*letters, None, None], strict=False):
            paint.place(canvas, leds.board(shown, 220), (x, BOARD.top + 310), opacity=1 if shown else 0.4)
        signal = 0 if dbm is None else (dbm - WEAKEST) / (STRONGEST - WEAKEST)
        widgets.bar(canvas, Rect(MIDDLE - 280, BOARD.top + 290, 560, 40), signal, GREEN)
        text.write(canvas, say("Signal"), (MIDDLE, BOARD.top + 360), size=SMALL, colour=DUSK)
        advice = say(self._advice(len(letters), has_reading=dbm is not None))
        text.write_lines(canvas, advice, (MIDDLE, BOARD.top + 496), BODY, BOARD.width - 200, GOLD)
        note = say("It needs Funfair's player on both. Stock boards keep their own range.")
        text.write(canvas, note, (MIDDLE, BOARD.top + 590), size=SMALL, colour=DUSK, width=BOARD.width - 140)
        self._menu.draw(canvas)
        self.services.legend.bar(canvas, [(CONFIRM, say(self._menu.focus.label)), (BACK, say("Cancel"))])

    def _advice(self, boards: int, *, has_reading: bool) -> str:
        if boards > 2:
            return Phrase("More than two boards are measuring. Press B again on the others.")
        if boards < 2:
            return Phrase("Press B on two boards.")
        if not has_reading:
            return Phrase("Listening…")
        return Phrase(
            "Hold them as in the game, as far apart as the disease should reach. Keep still for 3 s."
        )

    def _accept(self) -> None:
        master = self._host.master
        if (dbm := master.range_meter.range_dbm(master.now)) is None:
            self.services.sound.play("refuse")
        else:
            self._close()
            self._use(dbm)

    def _close(self) -> None:
        self.services.stack.close(self)
