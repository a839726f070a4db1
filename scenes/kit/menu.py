"""A menu whose items can be anywhere on the screen. It takes keys, pads and the mouse."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, DOWN, LEFT, RIGHT, UP, Command, Pointer, Press
from game.phrases import Phrase
from scenes.kit import widgets
from scenes.kit.sound import Sound
from scenes.kit.theme import BODY, MIDDLE, M

N = TypeVar("N", bound=float)

_DIRECTIONS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
ARROWS = (LEFT, UP, DOWN, RIGHT)


@dataclass(frozen=True, eq=False)
class Item:
    rect: Rect
    choose: Callable[[], object]
    label: str = ""  # without one, the scene draws the item itself


def in_a_line(
    buttons: Sequence[tuple[str, Callable[[], object]]], top: int, width: int, height: int = 72
) -> list[Item]:
    """A centred row of buttons, from labels and their callbacks."""
    left = MIDDLE - ((width + M) * len(buttons) - M) // 2
    return [
        Item(Rect(left + index * (width + M), top, width, height), callback, label)
        for index, (label, callback) in enumerate(buttons)
    ]


def next_value(figures: Iterable[N], now: N, way: int) -> N:
    """The next value above or below `now`, which need not be one of them. At the end it stays at `now`."""
    return min((each for each in figures if (each - now) * way > 0), key=lambda each: each * way, default=now)


class Menu:
    def __init__(self, items: Sequence[Item], sound: Sound) -> None:
        self.items = items
        self.focus = items[0]
        self._sound = sound

    def handle(self, command: Command, back: Callable[[], object] | None = None) -> None:
        match command:
            case Press() if back and command.means(BACK):
                back()
            case Press() if command.means(CONFIRM):
                self._choose()
            case Press():
                for action in command.actions & _DIRECTIONS.keys():
                    self._move_to(self._neighbour(*_DIRECTIONS[action]))
            case Pointer(at, clicked):
                under = next((item for item in self.items if item.rect.collidepoint(at)), None)
                self._move_to(under)
                if under and clicked:
                    self._choose()

    def draw(self, canvas: Surface) -> None:
        for item in self.items:
            if item.label:
                size = max(BODY, item.rect.height // 2)
                label = say(item.label) if isinstance(item.label, Phrase) else item.label
                widgets.button(canvas, item.rect, label, focused=item is self.focus, size=size)

    def _choose(self) -> None:
        self._sound.play("choose")
        self.focus.choose()

    def _move_to(self, item: Item | None) -> None:
        if item and item is not self.focus:
            self.focus = item
            self._sound.play("move")

    def _neighbour(self, dx: int, dy: int) -> Item | None:
        """The nearest item that way, preferring those in line with this one."""
        here = self.focus.rect

        def gaps(item: Item) -> tuple[int, int]:
            there = item.rect
            across = max(there.left - here.right, here.left - there.right)
            down = max(there.top - here.bottom, here.top - there.bottom)
            return (across, down) if dx else (down, across)

        def offset(item: Item) -> tuple[int, int]:
            return item.rect.centerx - here.centerx, item.rect.centery - here.centery

        def distance(item: Item) -> float:
            ahead, aside = gaps(item)
            return ahead + 4 * max(0, aside) + abs(offset(item)[bool(dx)]) / 20

        beyond = [
            item
            for item in self.items
            if gaps(item)[0] >= 0 and offset(item)[0] * dx + offset(item)[1] * dy > 0
        ]
        return min(beyond, key=distance, default=None)
