"""Times update and draw together for each scene, with OSC going out to a socket on this machine."""

import gc
import socket
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, product

from game.address import Address
from game.rig import Side
from game.streetfire.gestures.devices import DEVICES, WEARERS, Device
from game.streetfire.gestures.take import hands_of
from game.streetfire.ringmaster import ACTS
from hardware.rig.lights import Lights
from hardware.rig.osc import OscOut
from hardware.rig.patch import Patch
from hardware.streetfire.model import load_model
from hardware.streetfire.packets import Mind, mind_line
from tools.bench import Figures
from tools.bench.report import free_address, milliseconds
from tools.moments import MOMENTS
from tools.moments.moment import Moment
from tools.moments.streetfire import BRAWLERS, GAME
from tools.progress import with_progress
from tools.scripted_show import settings_with
from tools.streetfire.gloves.sender import Sender

FRAMES, LEAD_IN = 600, 30
ART_SECONDS = 1  # practice has no countdown in which to make its art


def measure(samples: int | None) -> Figures:
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        frames, address = samples or FRAMES, Address(*desk.getsockname())
        figures = {
            name: milliseconds(_frame_times(moment, frames, address))
            for name, moment in with_progress(MOMENTS.items(), "Drawing")
        }
        return figures | {"eight_devices": milliseconds(_with_eight_devices(frames, address))}


def _with_eight_devices(frames: int, desk: Address) -> list[float]:
    """Six gloves perform without a break, and two headsets talk, through real sockets. Sending counts too."""
    address = free_address(socket.SOCK_DGRAM)
    with closing(Sender(address, address, DEVICES)) as sender:
        motions, lasts = load_model().motions, (LEAD_IN + frames) / 60
        for wearer in WEARERS:
            moves = cycle(
                move
                for move in motions
                if hands_of(move) == "LR" and (move in ACTS) == (wearer not in tuple(Side))
            )
            at = 0.0
            while at < lasts:
                at = sender.script.perform(wearer, motions[next(moves)], at, marked=True) + 0.05
        for second, side in product(range(int(lasts) + 1), Side):
            sender.script.say(Device(side, "headset"), mind_line(Mind(0, second * 7 % 100, 40)), second)
        moment = Moment(GAME, (*BRAWLERS, "match.practice=true", f"gloves.listen={address}"))
        return _frame_times(moment, frames, desk, sender.send)


def _frame_times(
    moment: Moment, frames: int, desk: Address, traffic: Callable[[float], None] = lambda now: None
) -> list[float]:
    """No frames are drawn on the way to the moment, so an untimed lead-in fills the caches."""
    settings = settings_with(*moment.settings)
    times: list[float] = []
    with closing(
        Lights(OscOut([desk]), Patch(settings.osc, settings.arena), lambda: len(times) / 60)
    ) as lights:
        scripted = moment.open([lights])
        scripted.wait(ART_SECONDS * ("match.practice=true" in moment.settings))
        gc.collect()
        gc.freeze()  # as the show does
        for frame in range(LEAD_IN + frames):
            began = time.perf_counter()
            traffic(frame / 60)
            moment.play(scripted, frame)
            times.append(time.perf_counter() - began)
        gc.unfreeze()
        scripted.close()
    return times[LEAD_IN:]
