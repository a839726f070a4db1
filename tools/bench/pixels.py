"""What eight universes with 1,200 pixels cost the loop, in a fight between computers."""

import time
from contextlib import closing

from game.dmx.lighting import Lighting
from game.dmx.patch import DmxPatch
from game.dmx.rows import PatchRow
from game.dmx_settings import SACN, Dmx, parse_output
from game.events import Report
from game.rig import Arena
from game.streetfire.events import RoundStarted
from game.streetfire.match import NAME
from game.ticks import seconds
from hardware.rig.dmx.lights import DmxLights
from hardware.rig.dmx.senders import open_senders
from tools.dmx_nodes import NetworkNode
from tools.scripted_show import ScriptedShow

EFFECTS = "left", "right", "ring", "both"
UNIVERSES, PIXELS = 8, 150
FRAMES_A_SAMPLE = 12


class _Timed:
    def __init__(self, lighting: Lighting, dmx: Dmx) -> None:
        self.spent, self._tick, self._lighting = 0.0, 0, lighting
        self.lights = DmxLights(
            open_senders(dmx, lighting.patch, guarded=False), lighting, lambda: seconds(self._tick)
        )

    def publish(self, tick: int, report: Report) -> None:
        began, self._tick = time.perf_counter(), tick
        self._lighting.publish(tick, report)
        self.lights.publish(tick, report)
        self.spent += time.perf_counter() - began


def frame_costs(samples: int) -> list[float]:
    cells = {"fixture": "strip", "address": "1", "pixels": str(PIXELS)}
    rows = [
        PatchRow(number, cells | {"effect": EFFECTS[number % len(EFFECTS)], "universe": str(number)})
        for number in range(1, UNIVERSES + 1)
    ]
    return frame_costs_of(rows, samples * FRAMES_A_SAMPLE)


def frame_costs_of(rows: list[PatchRow], frames: int) -> list[float]:
    """The looks, the packets and their sending over sACN, in each frame's two ticks."""
    costs: list[float] = []
    with closing(NetworkNode(SACN)) as node:
        timed = _Timed(Lighting(DmxPatch(rows, Arena(ring=16))), Dmx(send=(parse_output(node.output),)))
        show = ScriptedShow(NAME, "arena.ring=16", "match.rules=arcade", demo=True, outputs=[timed])
        show.wait_for(RoundStarted)
        for _ in range(frames):
            timed.spent = 0
            show.wait(1 / 60)
            costs.append(timed.spent)
            show.frame()  # which pushes the lights' arrays out of the caches, as in a real show
            node.packets()
        timed.lights.close()
    return costs
