"""What the dialogs for a table's and a tournament's rules share: switches on top, dials, and Done."""

from collections.abc import Callable

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from scenes.kit import paint, text, widgets
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.palette import GREEN
from scenes.kit.steppers import ROW
from scenes.kit.theme import LARGE, MIDDLE, SMALL, L, M, S
from scenes.scene import Services
from scenes.schafkopf.dials import ROWS, Dials
from scenes.schafkopf.scene import SchafkopfScene

BOARD = Rect(M, S, 1920 - 2 * M, 976)
FIRST_DIAL = Rect(BOARD.left + L, 314, 860, 62)
DONE = Rect(BOARD.right - 412 - L, FIRST_DIAL.top + ROW * (ROWS - 1) + 4, 410, 72)

Switches = dict[Item, tuple[str, Callable[[], bool]]]  # each with its translated label, and whether it is on


class RulesDialog(SchafkopfScene):
    overlay = True

    def __init__(self, services: Services, title: str, switches: Switches, dials: Dials) -> None:
        super().__init__(services)
        self._title, self._switches, self._dials = title, switches, dials
        self._menu = Menu([*switches, *dials.items, Item(DONE, self._done, say("Done"))], services.sound)

    def keep_rules(self) -> None:
        raise NotImplementedError

    def draw_note(self, canvas: Surface) -> None:
        raise NotImplementedError

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._done)

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.panel(canvas, BOARD)
        paint.place(canvas, text.sign(say(self._title), LARGE + S), (MIDDLE, BOARD.top + 58))
        for item, (label, is_on) in self._switches.items():
            focused, chosen = item is self._menu.focus, GREEN if is_on() else None
            widgets.button(canvas, item.rect, label, focused=focused, chosen=chosen, size=SMALL + 2)
        self._dials.draw(canvas)
        self.draw_note(canvas)
        self._menu.draw(canvas)
        self.hint_bar(canvas, [(ARROWS, "Move"), (CONFIRM, "Choose"), (BACK, "Done")])

    def _done(self) -> None:
        self.keep_rules()
        self.leave()
