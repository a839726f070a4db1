"""The fight as a lighting desk sees it: lights, bars, clock, cues and a heartbeat."""

from collections.abc import Callable

from game.events import Event, Report
from game.safety import Fire, RigEvent, fire_of
from game.streetfire.arena import Effect, Side
from game.streetfire.view import MatchView
from hardware.rig.levels import Levels, LevelSender
from hardware.rig.osc import OscOut
from hardware.rig.patch import Patch

ALIVE_SECONDS = 0.1

DARK = (0.0, 0.0, 0.0)
COLOURS = {
    frozenset[Side](): (1.0, 0.55, 0.1),
    frozenset({Side.P1}): (1.0, 0.1, 0.0),
    frozenset({Side.P2}): (0.0, 0.35, 1.0),
    frozenset(Side): (1.0, 0.45, 1.0),
}


class Lights:
    def __init__(self, out: OscOut, patch: Patch, now: Callable[[], float]) -> None:
        self._out = out
        self._patch = patch
        self._now = now
        self._dark = self._bars(None)
        for effect in patch.lights:
            self._dark |= self._light(effect, {})
        self._sender = LevelSender(out, self._dark)
        self._fire: Fire = {}
        self._began: float | None = None
        self._alive = 0

    def publish(self, tick: int, report: Report) -> None:
        now, fire = self._now(), fire_of(report) or {}
        for effect in sorted({effect for effect, _ in fire.items() ^ self._fire.items()}):
            self._sender.set(self._light(effect, fire))
        self._fire = fire
        self._sender.set(self._bars(report.view if isinstance(report.view, MatchView) else None))
        self._sender.refresh(now)
        for event in report.events:
            if game := "rig" if isinstance(event, RigEvent) else report.game:
                self._cue(game, event)
        if self._began is None:
            self._began = now
        if (beat := int((now - self._began) / ALIVE_SECONDS) + 1) > self._alive:
            self._alive = beat
            for outlet in self._patch.alive:
                self._out.send(outlet.address, outlet.number(beat % 256 if outlet.type == "byte" else beat))

    def close(self) -> None:
        """Leaves the rig dark."""
        for address, level in self._dark.items():
            self._out.send(address, *level)
        self._out.close()

    def _light(self, effect: Effect, fire: Fire) -> Levels:
        colour, outlets = COLOURS[fire[effect]] if effect in fire else DARK, self._patch.lights[effect]
        if len(outlets) == 1:
            return {outlets[0].address: tuple(map(outlets[0].share, colour))}
        return {outlet.address: (outlet.share(part),) for outlet, part in zip(outlets, colour, strict=False)}

    def _bars(self, view: MatchView | None) -> Levels:
        patch = self._patch
        levels: Levels = {
            each.address: (each.number((view.clock or 0) if view else 0),) for each in patch.clock
        }
        for side in Side:
            me = view.fighters[side] if view else None
            # Energy goes in steps as fine as DMX can show; it would otherwise change on every tick.
            life, energy = (me.life_left, round(me.energy_left * 250) / 250) if me else (0, 0)
            for outlets, share in ((patch.life[side], life), (patch.energy[side], energy)):
                levels |= {outlet.address: (outlet.share(share),) for outlet in outlets}
        return levels

    def _cue(self, game: str, event: Event) -> None:
        details = event.details()
        subject = details.get("who") or details.get("winner")
        for outlet in self._patch.cue(game, event.kind):
            self._out.send(outlet.address, outlet.share(1), *([str(subject)] if subject else []))
