"""Update and draw together, for each scene, with OSC going out to a socket on this machine."""

import gc
import socket
import time
from contextlib import closing

from game.address import Address
from hardware.rig.lights import Lights
from hardware.rig.osc import OscOut
from hardware.rig.patch import Patch
from tools.bench import Figures
from tools.bench.report import milliseconds, with_progress
from tools.moments import MOMENTS, Moment
from tools.rehearsal import settings_with

FRAMES, LEAD_IN = 600, 30


def measure(samples: int | None) -> Figures:
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        return {
            name: milliseconds(_frame_times(moment, samples or FRAMES, Address(*desk.getsockname())))
            for name, moment in with_progress(MOMENTS.items(), "Drawing")
        }


def _frame_times(moment: Moment, frames: int, desk: Address) -> list[float]:
    """The way to the moment is not drawn, so a short lead-in does what those frames would have done."""
    settings = settings_with(*moment.settings)
    times: list[float] = []
    with closing(
        Lights(OscOut([desk]), Patch(settings.osc, settings.arena), lambda: len(times) / 60)
    ) as lights:
        rehearsal = moment.open([lights])
        gc.collect()
        gc.freeze()  # as the show does
        for frame in range(LEAD_IN + frames):
            began = time.perf_counter()
            moment.play(rehearsal, frame)
            times.append(time.perf_counter() - began)
        gc.unfreeze()
    return times[LEAD_IN:]
