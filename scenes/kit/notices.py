"""Short messages in a corner, so that a warning reaches an operator who has no terminal in sight."""

import logging
from collections import deque
from typing import NamedTuple

from pygame import Rect, Surface

from assets.languages import TranslatingFormatter, say
from game.address import without_addresses
from game.ticks import ticks
from scenes.kit import paint, text, widgets
from scenes.kit.motion import ease_out, fade
from scenes.kit.palette import GOLD, NIGHT
from scenes.kit.theme import HINT_BAR, MIDDLE, SMALL, WIDTH, XL, XS, L

SHOWN = 3
LONGEST = 300  # characters, which fit on three lines
LASTS = ticks(5)
ABOVE_THE_BADGE = HINT_BAR.top - XL
WIDEST = WIDTH - 4 * XL


def _dated(message: str, age: int) -> str:
    minutes = age // ticks(60)
    return say("{minutes} min ago: {message}", minutes=minutes, message=message) if minutes else message


class _Notice(NamedTuple):
    at: int
    message: str
    for_crowd: str


class Notices(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._now = 0
        self._messages: deque[_Notice] = deque(maxlen=SHOWN + 1)

    def emit(self, record: logging.LogRecord) -> None:
        self.post(TranslatingFormatter().formatMessage(record), getattr(record, "for_crowd", None))

    def post(self, message: str, for_crowd: str | None = None) -> None:
        """Safe from any thread. The crowd's screen shows no network address."""
        message = " ".join(say(message)[:LONGEST].split())
        notice = _Notice(self._now, message, for_crowd or without_addresses(message, say))
        if notice not in self._messages.copy():
            self._messages.append(notice)

    def tick(self) -> None:
        self._now += 1

    @property
    def showing(self) -> list[tuple[int, str]]:
        """Each message as the crowd sees it, once, with the ticks since it was last posted."""
        ages = {notice.for_crowd: self._now - notice.at for notice in self._messages.copy()}
        return [(age, message) for message, age in ages.items() if age < LASTS][-SHOWN:]

    @property
    def latest(self) -> list[tuple[str, bool]]:
        """The latest messages however old, each with whether it is still fresh."""
        return [
            (_dated(message, self._now - at), self._now - at < 3 * LASTS)
            for at, message, _ in self._messages.copy()
        ]

    def draw(self, canvas: Surface, bottom: int = ABOVE_THE_BADGE) -> None:
        for age, message in reversed(self.showing):
            lines = [text.line(line, SMALL, width=WIDEST) for line in text.wrap(message, SMALL, WIDEST)]
            step = lines[0].height
            rect = Rect(0, 0, max(line.width for line in lines) + XL, step * len(lines) + L // 2)
            rect.midbottom = MIDDLE, bottom + round((1 - ease_out(fade(age + 12, LASTS + 12, 24))) * 140)
            widgets.panel(canvas, rect, NIGHT, GOLD)
            for row, line in enumerate(lines):
                paint.place(canvas, line, (MIDDLE, rect.top + L // 4 + step * row), "midtop")
            bottom -= rect.height + XS
