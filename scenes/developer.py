"""The developer's view: times, state and the latest events, over whatever is playing."""

from collections import deque
from collections.abc import Collection, Sequence

import pygame
from pygame import Rect, Surface

from game.events import Report
from scenes.kit import paint, text
from scenes.kit.theme import CREAM, DUSK, GOLD, GREEN, RED, XS, Colour, M, S
from scenes.loop import Timings
from scenes.scene import Scene

BOX = Rect(M, 236, 860, 756)
TYPE_SIZE, LINE = 22, 27  # for someone at the laptop, not for the crowd
EVENTS = 10
BUDGET = 1 / 60


class DeveloperView:
    def __init__(self, timings: Timings) -> None:
        self.visible = False
        self._timings = timings
        self._tick = 0
        self._events: deque[str] = deque(maxlen=EVENTS)

    def publish(self, tick: int, report: Report) -> None:
        self._tick = tick
        for event in report.events:
            details = "  ".join(f"{name}={value}" for name, value in event.details().items())
            self._events.append(f"{tick}  {event.kind}  {details}")

    def lines(self, showing: Sequence[Scene]) -> list[tuple[str, Colour]]:
        timings = self._timings
        return [
            (f"frame  {_summary(timings.frames)}", GOLD),
            (f"tick  {_summary(timings.ticks)}", GOLD),
            (f"tick {self._tick}, {timings.dropped_ticks} dropped", GOLD),
            ("scene  " + " > ".join(scene.name for scene in showing), CREAM),
            *((line, CREAM) for scene in showing for line in scene.inspect()),
            *((line, DUSK) for line in reversed(self._events)),
        ]

    def draw(self, canvas: Surface, showing: Sequence[Scene]) -> None:
        if not self.visible:
            return
        lines = self.lines(showing)[: (BOX.height - 2 * S) // LINE]
        paint.shade(canvas, 0.14, Rect(BOX.topleft, (BOX.width, len(lines) * LINE + 2 * S)))
        face = text.font(text.PLAIN, TYPE_SIZE)
        for row, (line, colour) in enumerate(lines):
            # Not through the text cache: these change every frame, and would push the game's own lines out.
            canvas.blit(face.render(line, True, colour), (BOX.left + S, BOX.top + S + row * LINE), (0, 0, BOX.width - 2 * S, LINE))
        self._graph(canvas, Rect(BOX.right - 360 - S, BOX.top + S, 360, 3 * LINE - XS))

    def _graph(self, canvas: Surface, rect: Rect) -> None:
        """The top edge is a whole frame at 60 Hz."""
        pygame.draw.rect(canvas, DUSK, rect, 1)
        for index, frame in enumerate(self._timings.frames):
            height = max(1, round(min(1.0, frame / BUDGET) * rect.height))
            canvas.fill(GREEN if frame < BUDGET else RED, (rect.left + 3 * index, rect.bottom - height, 2, height))


def _summary(times: Collection[float]) -> str:
    if not times:
        return "none yet"
    return f"{sum(times) / len(times) * 1000:.2f} ms, worst {max(times) * 1000:.2f} ms"
