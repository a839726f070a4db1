"""The fight as a lighting desk sees it: lights, bars, clock, cues and a heartbeat."""

import math
from collections.abc import Callable

from game.events import Event, Report
from game.streetfire.arena import Arena, Side
from game.streetfire.view import MatchView
from hardware.rig.osc import Argument, OscOut

REFRESH_SECONDS = 0.5
ALIVE_SECONDS = 0.1

DARK = (0.0, 0.0, 0.0)
COLOURS = {
    frozenset[Side](): (1.0, 0.55, 0.1),
    frozenset({Side.P1}): (1.0, 0.1, 0.0),
    frozenset({Side.P2}): (0.0, 0.35, 1.0),
    frozenset(Side): (1.0, 0.45, 1.0),
}

Levels = dict[str, tuple[Argument, ...]]


class Lights:
    """Sends changes at once. UDP loses packets, so the whole state also goes round twice a second."""

    def __init__(self, out: OscOut, arena: Arena, now: Callable[[], float]) -> None:
        self._out = out
        self._now = now
        self._lights = {effect: f"/light/{effect.place}/{effect.number}" for effect in arena.effects()}
        self._sent: Levels = {}
        self._began: float | None = None
        self._refreshed = 0
        self._alive = 0

    def publish(self, tick: int, report: Report) -> None:
        levels = self._levels(report.view if isinstance(report.view, MatchView) else None)
        if self._began is None:
            self._began = self._now()
        elapsed = self._now() - self._began
        changed = [address for address, level in levels.items() if self._sent.get(address) != level]
        for address in dict.fromkeys([*changed, *self._due(list(levels), elapsed)]):
            self._out.send(address, *levels[address])
        self._sent = levels
        if report.game:
            for event in report.events:
                self._cue(report.game, event)
        if (beat := int(elapsed / ALIVE_SECONDS) + 1) > self._alive:
            self._alive = beat
            self._out.send("/alive", beat)

    def close(self) -> None:
        """Leaves the rig dark."""
        for address, level in self._levels(None).items():
            self._out.send(address, *level)
        self._out.close()

    def _due(self, addresses: list[str], elapsed: float) -> list[str]:
        """A slice each tick. All at once, a long rail would overflow a small receiver."""
        count = len(addresses)
        reached = math.floor(elapsed / REFRESH_SECONDS * count)
        due = range(max(self._refreshed, reached - count), reached)
        self._refreshed = reached
        return [addresses[index % count] for index in due]

    def _levels(self, view: MatchView | None) -> Levels:
        levels: Levels = dict.fromkeys(self._lights.values(), DARK)
        for effect, colours in view.fire.items() if view else ():
            levels[self._lights[effect]] = COLOURS[colours]
        for side in Side:
            fighter = view.fighters[side] if view else None
            levels[f"/fighter/{side}/life"] = (fighter.life_left if fighter else 0.0,)
            # In steps as fine as DMX can show; it would otherwise change on every tick.
            levels[f"/fighter/{side}/energy"] = (round(fighter.energy_left * 250) / 250 if fighter else 0.0,)
        levels["/round/clock"] = ((view.clock or 0) if view else 0,)
        return levels

    def _cue(self, game: str, event: Event) -> None:
        details = event.details()
        subject = details.get("who") or details.get("winner")
        self._out.send(f"/cue/{game}/{event.kind}", 1.0, *([str(subject)] if subject else []))
