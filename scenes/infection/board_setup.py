"""Puts Infection's programs on the boards that are plugged in, or saves them as files."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, LEFT, RIGHT, Command
from game.infection.disease import NAME
from game.infection.radio import Progress, Radios
from game.phrases import Phrase
from scenes.dialogs.question import Question
from scenes.infection import leds
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Menu, in_a_line
from scenes.kit.motion import breathe
from scenes.kit.palette import CREAM, GOLD, GREEN, INK, RED
from scenes.kit.theme import MIDDLE, SMALL, TITLE, L
from scenes.scene import Scene, Services

BOARD = Rect(80, 110, 1760, 800)
NEWS = Rect(BOARD.left + 380, BOARD.top + 300, 1290, 290)
FLASH_LABELS = {"player": Phrase("Make it a player"), "gateway": Phrase("Make it a gateway")}
WHAT_IT_TAKES = Phrase("Infection takes one gateway, and a board for each player.")
_FIRST_STEP = Phrase(
    "Plug in a micro:bit, and choose its program. Several can become players at once. "
    "Save the files if you would rather drag them onto a board yourself, or have a Calliope mini."
)
_COLOURS = {"busy": GOLD, "done": GREEN, "failed": RED}


class BoardSetup(Scene):
    name = "board_setup"
    game = NAME
    overlay = True

    def __init__(self, services: Services, gateway_answers: Callable[[], bool]) -> None:
        super().__init__(services)
        self._radios, self._gateway_answers = services.parts[Radios], gateway_answers
        self._earlier = self._radios.progress()
        self._radios.watch(True)
        buttons: list[tuple[str, Callable[[], object]]] = [
            (FLASH_LABELS["player"], self._make_players),
            (FLASH_LABELS["gateway"], partial(self._radios.flash, "gateway")),
            (Phrase("Save the files"), self._radios.save_programs),
            (Phrase("Done"), self._close),
        ]
        self._menu = Menu(in_a_line(buttons, BOARD.bottom - 160, 380, 76), services.sound)

    @property
    def progress(self) -> Progress | None:
        """Leaves out what had ended before this screen opened: it was about another board."""
        progress = self._radios.progress()
        return None if progress and progress is self._earlier and progress.state != "busy" else progress

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._close)

    def draw(self, canvas: Surface, alpha: float) -> None:
        time, progress = self.time(alpha), self.progress
        widgets.marquee(canvas, BOARD, time)
        paint.place(canvas, text.sign(say("Set up boards"), TITLE), (MIDDLE, BOARD.top + 116))
        text.write(canvas, say(WHAT_IT_TAKES), (MIDDLE, BOARD.top + 226))
        opacity = 0.5 + 0.5 * breathe(time, 2) if progress and progress.state == "busy" else 1
        paint.place(canvas, leds.board(None, 200), (BOARD.left + 220, NEWS.centery), opacity=opacity)
        colour = _COLOURS[progress.state] if progress else CREAM
        widgets.panel(canvas, NEWS, INK, colour)
        lines = text.wrap(say(progress.message if progress else _FIRST_STEP), SMALL + 4, NEWS.width - 2 * L)[
            :6
        ]
        for row, line in enumerate(lines):
            at = NEWS.left + L, NEWS.centery + 44 * (row - (len(lines) - 1) / 2)
            text.write(canvas, line, at, "midleft", SMALL + 4, width=NEWS.width - 2 * L)
        self._menu.draw(canvas)
        self.services.legend.bar(
            canvas, [((LEFT, RIGHT), say("Move")), (CONFIRM, say("Choose")), (BACK, say("Done"))]
        )

    def closed(self) -> None:
        self._radios.watch(False)

    def _make_players(self) -> None:
        flash = partial(self._radios.flash, "player")
        if self._gateway_answers():
            title, detail = (
                say("The gateway is plugged in"),
                say("Unplug it first, or it becomes a player too."),
            )
            self.services.stack.push(
                Question(self.services, title, detail, say("Cancel"), say("Copy anyway"), flash)
            )
        else:
            flash()

    def _close(self) -> None:
        self.services.stack.close(self)
