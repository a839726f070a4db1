"""A list of any length, from which one row is chosen."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from pygame import Rect, Surface

from assets.languages import say
from game.commands import CONFIRM, DOWN, LEFT, RIGHT, UP, Command, Pointer, Press
from scenes.kit import paint, text, widgets
from scenes.kit.legend import Hint
from scenes.kit.menu import Item
from scenes.kit.palette import BRASS, CREAM, GOLD, INK, PLUM
from scenes.kit.theme import BODY, LARGE, SMALL, M
from scenes.maintenance.icons import icon
from scenes.maintenance.scroller import Scroller
from scenes.maintenance.tool_scene import CONTENT, Button, ToolScene, shortened_path
from scenes.scene import Services

T = TypeVar("T")

IN_VIEW, ICON_WIDTH = 8, 92


def rows(count: int) -> list[Rect]:
    step = CONTENT.height // count
    return [Rect(CONTENT.left, CONTENT.top + step * row, CONTENT.width, step - 10) for row in range(count)]


def date_and_time(moment: datetime) -> str:
    day, month, year, time = f"{moment:%d %m %Y %H:%M}".split()
    return say("{year}-{month}-{day}, {time}", day=day, month=month, year=year, time=time)


class ListScene(ToolScene, Generic[T]):
    """The menu has an item for each row in view, so the focus stays in its place as the entries scroll."""

    columns: tuple[int, ...] = ()  # where each starts. With none, the rows are tall and have two lines
    rows_in_view = IN_VIEW
    verb: str
    when_empty = ""

    def __init__(self, services: Services, buttons: Sequence[Button] = ()) -> None:
        self._rows = self._new_rows()
        super().__init__(services, buttons=buttons)
        self._buttons = list(self.menu.items)
        self.entries: Sequence[T] = ()
        self.scroller = Scroller(CONTENT, self.rows_in_view)

    def set_rows(self, in_view: int, columns: tuple[int, ...] = ()) -> None:
        """For a list that grows out of its tall rows. The focus stays on its row. Call `refresh` next."""
        if (in_view, columns) != (self.rows_in_view, self.columns):
            before, self.rows_in_view, self.columns = self._rows, in_view, columns
            self._rows, self.scroller = self._new_rows(), Scroller(CONTENT, in_view)
            if self.menu.focus in before:
                self.menu.focus = self._rows[min(before.index(self.menu.focus), in_view - 1)]

    def _new_rows(self) -> list[Item]:
        return [
            Item(rect, partial(self._choose_row, row)) for row, rect in enumerate(rows(self.rows_in_view))
        ]

    def cells(self, entry: T) -> Sequence[str | Path]:
        raise NotImplementedError

    def icon(self, entry: T) -> str:
        raise NotImplementedError

    def choose(self, entry: T) -> None:
        raise NotImplementedError

    def show(self, entries: Sequence[T]) -> None:
        self.entries, self.scroller.count, self.scroller.first = entries, len(entries), 0
        self.menu.items = [*self._rows[: len(entries)], *self._buttons]
        self.menu.focus = self.menu.items[0]

    def refresh(self, entries: Sequence[T]) -> None:
        """Like `show`, but the list stays where it was scrolled to, and the focus in its place."""
        first, focus, was_empty = self.scroller.first, self.menu.focus, not self.entries
        self.show(entries)
        self.scroller.scroll(first)
        if focus in self.menu.items and not was_empty:
            self.menu.focus = focus

    def focus_on(self, index: int) -> None:
        if self.entries:
            self.scroller.reveal(index := min(index, len(self.entries) - 1))
            self.menu.focus = self._rows[index - self.scroller.first]

    @property
    def in_view(self) -> list[T]:
        return [self.entries[index] for index in self.scroller.rows]

    @property
    def focused(self) -> T | None:
        return self.in_view[self._rows.index(self.menu.focus)] if self.menu.focus in self._rows else None

    def _choose_row(self, row: int) -> None:
        if not self.busy:
            self.choose(self.in_view[row])

    def use(self, command: Command) -> None:
        before = self.scroller.first
        if isinstance(command, Press) and self.menu.focus in self._rows:
            down = command.means(DOWN) - command.means(UP)
            self.scroller.reveal(before + self._rows.index(self.menu.focus) + down)
            self.scroller.scroll(self.rows_in_view * (command.means(RIGHT) - command.means(LEFT)))
        self.scroller.handle(command)
        if self.scroller.first == before or isinstance(command, Pointer):
            super().use(command)

    def hints(self) -> list[Hint]:
        pages: list[Hint] = [((LEFT, RIGHT), say("Turn the page"))] if self.scroller.hidden else []
        verb = say(self.verb if self.menu.focus in self._rows else "Choose")
        return [((UP, DOWN), say("Move")), *pages, (CONFIRM, verb)]

    def draw_content(self, canvas: Surface, alpha: float) -> None:
        if not self.entries and self.busy:
            self.draw_waiting(canvas, say("Looking…"), alpha)
        elif not self.entries:
            text.write(canvas, say(self.when_empty), CONTENT.center, width=CONTENT.width)
        for item, entry in zip(self._rows, self.in_view, strict=False):
            focused = item is self.menu.focus
            plate = widgets.plate(item.rect.size, *((GOLD, CREAM) if focused else (PLUM, BRASS)))
            canvas.blit(plate, item.rect)
            (self._draw_row if self.columns else self._draw_tall_row)(
                canvas, item.rect, entry, focused=focused
            )
        self.scroller.draw(canvas)

    def _draw_row(self, canvas: Surface, rect: Rect, entry: T, *, focused: bool) -> None:
        paint.place(
            canvas,
            icon(self.icon(entry), INK if focused else GOLD),
            (rect.left + ICON_WIDTH // 2, rect.centery),
        )
        ends = *self.columns[1:], rect.width - ICON_WIDTH
        for cell, start, end in zip(self.cells(entry), self.columns, ends, strict=True):
            size, width = BODY if start == self.columns[0] else SMALL + 2, end - start - M
            words = shortened_path(cell, SMALL, width) if isinstance(cell, Path) else cell
            at = rect.left + ICON_WIDTH + start, rect.centery
            text.write(canvas, words, at, "midleft", size, INK if focused else CREAM, width)

    def _draw_tall_row(self, canvas: Surface, rect: Rect, entry: T, *, focused: bool) -> None:
        side, colour = rect.height, INK if focused else CREAM
        picture = icon(self.icon(entry), INK if focused else GOLD, side * 3 // 5)
        paint.place(canvas, picture, (rect.left + M + side // 2, rect.centery))
        left, width = rect.left + 2 * M + side, rect.width - 3 * M - side
        name, *details = self.cells(entry)
        words = "  ·  ".join(
            shortened_path(each, BODY, width) if isinstance(each, Path) else each for each in details
        )
        text.write(canvas, str(name), (left, rect.centery - 26), "midleft", LARGE, colour, width)
        text.write(canvas, words, (left, rect.centery + 32), "midleft", BODY, colour, width)
