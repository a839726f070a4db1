"""Limits the fire to what real valves can do, so that screen, lights and flames agree with the guard."""

from game.rig import Effect
from game.streetfire.arena import Fire
from game.ticks import ticks

# Both are a little inside the guard's defaults, since ticks do not reach it exactly on time.
GAP = ticks(0.07)
LONGEST_SECONDS = 0.9


class Burners:
    """Leaves an effect dark for a short gap between flames that overlap or follow closely."""

    def __init__(self, longest_flame: float) -> None:
        self._longest = ticks(max(LONGEST_SECONDS, longest_flame))
        self._lit_at: dict[Effect, int] = {}
        self._ready_at: dict[Effect, int] = {}

    def burn(self, wanted: Fire, now: int) -> Fire:
        for effect, since in list(self._lit_at.items()):
            if effect not in wanted or now - since >= self._longest:
                del self._lit_at[effect]
                self._ready_at[effect] = now + GAP
        fire = {effect: colours for effect, colours in wanted.items() if now >= self._ready_at.get(effect, 0)}
        for effect in fire:
            self._lit_at.setdefault(effect, now)
        return fire
