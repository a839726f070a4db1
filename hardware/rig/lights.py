"""Sends the show to a lighting desk over OSC: lights, bars, clock, cues and a heartbeat."""

from collections.abc import Callable, Mapping

from game.events import Event, Report
from game.rig import Effect, Light, Scoreboard
from game.safety import RigEvent
from hardware.rig.levels import Levels, LevelSender
from hardware.rig.osc import OscOut
from hardware.rig.patch import Patch

ALIVE_SECONDS = 0.1

DARK = (0.0, 0.0, 0.0)


class Lights:
    def __init__(self, out: OscOut, patch: Patch, now: Callable[[], float]) -> None:
        self._out = out
        self._patch = patch
        self._now = now
        self._dark = self._bars(Scoreboard())
        for effect in patch.lights:
            self._dark |= self._light(effect, DARK)
        self._sender = LevelSender(out, self._dark)
        self._lit: Mapping[Effect, Light] = {}
        self._began: float | None = None
        self._alive = 0

    def publish(self, tick: int, report: Report) -> None:
        now, lights = self._now(), report.outputs.lights
        changed = {effect for effect, _ in lights.items() ^ self._lit.items()}
        for effect in sorted(changed & self._patch.lights.keys()):
            self._sender.set(self._light(effect, lights.get(effect, DARK)))
        self._lit = dict(lights)
        self._sender.set(self._bars(report.outputs.scoreboard))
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
        """Turns all lights off, and closes the output."""
        for address, level in self._dark.items():
            self._out.send(address, *level)
        self._out.close()

    def _light(self, effect: Effect, colour: Light) -> Levels:
        outlets = self._patch.lights[effect]
        if len(outlets) == 1:
            return {outlets[0].address: tuple(map(outlets[0].share, colour))}
        return {outlet.address: (outlet.share(part),) for outlet, part in zip(outlets, colour, strict=False)}

    def _bars(self, scoreboard: Scoreboard) -> Levels:
        patch = self._patch
        levels: Levels = {each.address: (each.number(scoreboard.clock),) for each in patch.clock}
        for side, (life, energy, _) in scoreboard.bars.items():
            # Energy goes in steps as fine as DMX can show; it would otherwise change on every tick.
            for outlets, share in ((patch.life[side], life), (patch.energy[side], round(energy * 250) / 250)):
                levels |= {outlet.address: (outlet.share(share),) for outlet in outlets}
        return levels

    def _cue(self, game: str, event: Event) -> None:
        details = event.details()
        subject = details.get("who") or details.get("winner")
        for outlet in self._patch.cue(game, event.kind):
            self._out.send(outlet.address, outlet.share(1), *([str(subject)] if subject else []))
