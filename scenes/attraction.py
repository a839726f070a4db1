"""What the launcher and the command line need to know about a game."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect, Surface

from game.commands import Group
from game.settings import Settings
from scenes.replays.theatre import Replays
from scenes.scene import Scene, Venue


@dataclass(frozen=True)
class Attraction:
    name: str  # the sub-command, and GAME in OSC cues
    title: str
    blurb: str
    keys: tuple[Group, ...]
    poster: Callable[[Surface, Rect, float], None]  # draws the booth's picture at a time
    prepare: Callable[[Settings], None]  # makes its slow art before the loop starts, so no tick waits for it
    play: Callable[[Venue], None]  # opens its first scene
    demo: Callable[[Venue], Scene]  # a scene that plays itself, for ever
    score: Callable[[int], str] = str  # how the hall of fame shows what the game ranks by
    replays: Replays | None = None

    def draw_poster(self, canvas: Surface, window: Rect, time: float) -> None:
        canvas.set_clip(window)
        self.poster(canvas, window, time)
        canvas.set_clip(None)
