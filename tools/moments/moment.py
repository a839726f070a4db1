"""How to reach one moment of a scene, and how to keep it busy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.infection.radio import Radio
from hardware.web.link import WebLink
from scenes.show import Output
from tools.rehearsal import Rehearsal


@dataclass(frozen=True)
class Moment:
    game: str | None
    settings: Sequence[str] = ()
    reach: Callable[[Rehearsal], None] = lambda rehearsal: None
    keys: Sequence[str] = ()  # pressed in turn, to keep it busy
    every: int = 48  # frames
    gateway: Callable[[], Radio | None] = lambda: None

    def open(self, outputs: Sequence[Output] = (), web: WebLink | None = None) -> Rehearsal:
        rehearsal = Rehearsal(self.game, *self.settings, outputs=outputs, gateway=self.gateway(), web=web)
        rehearsal.frame()
        self.reach(rehearsal)
        return rehearsal

    def play(self, rehearsal: Rehearsal, frame: int) -> None:
        """One frame at 60 Hz: two ticks and a drawing."""
        if self.keys and frame % self.every == 0:
            keys = self.keys[frame // self.every % len(self.keys)]
            rehearsal.send(*map(rehearsal.bindings.press_key, keys.split()))
        rehearsal.show.tick()
        rehearsal.show.tick()
        rehearsal.show.paint(0.5)


def pressing(keys: str) -> Callable[[Rehearsal], None]:
    return lambda rehearsal: rehearsal.press(keys)
