"""Picking the name of someone who has played before."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, Command, Press
from game.streetfire.characters import MAX_NAME
from scenes.kit import paint, text, widgets
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.theme import LARGE, MIDDLE
from scenes.name_entry import NameEntry
from scenes.scene import Venue
from scenes.schafkopf.parlour import Parlour

BOARD = Rect(MIDDLE - 760, 130, 1520, 790)
COLUMNS, SHOWN = 4, 20


def ask_name(venue: Venue, current: str, known: Sequence[str], done: Callable[[str], None]) -> None:
    venue.stack.push(
        NamePicker(venue, current, known, done) if known else NameEntry(venue, current, MAX_NAME, done)
    )


class NamePicker(Parlour):
    name = "name_picker"
    overlay = True

    def __init__(self, venue: Venue, current: str, known: Sequence[str], done: Callable[[str], None]) -> None:
        super().__init__(venue)
        self._current, self._done = current, done
        new = Item(Rect(MIDDLE - 240, BOARD.top + 160, 480, 80), self._type, self.say("Type a name"))
        names = [
            Item(
                Rect(
                    BOARD.left + 68 + 350 * (index % COLUMNS),
                    BOARD.top + 280 + 90 * (index // COLUMNS),
                    334,
                    72,
                ),
                partial(self._pick, name),
                name,
            )
            for index, name in enumerate(known[:SHOWN])
        ]
        self._menu = Menu([new, *names], venue.sound)

    def handle(self, command: Command) -> None:
        if isinstance(command, Press) and command.means(BACK):
            self.leave()
        else:
            self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.marquee(canvas, BOARD, self.time(alpha))
        paint.place(canvas, text.sign(self.say("What is your name?"), LARGE + 8), (MIDDLE, BOARD.top + 92))
        self._menu.draw(canvas)
        self.hint_bar(canvas, [(ARROWS, "Move"), (CONFIRM, "Choose"), (BACK, "Cancel")])

    def _type(self) -> None:
        self.venue.stack.close(self)
        ask_name(self.venue, self._current, (), self._done)

    def _pick(self, name: str) -> None:
        self._done(name)
        self.venue.stack.close(self)
