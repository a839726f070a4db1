"""What the installation's life bars, energy bars, block cues and timers should show."""

import math
from typing import NamedTuple

from game.rig import RigOutputs, Side
from game.ticks import seconds
from game.wiring import BARS, TIMERS
from hardware.rig import frames

GREEN, AMBER, RED, WHITE = (0, 255, 0), (255, 140, 0), (255, 0, 0), (255, 255, 255)
SIDE = {Side.P1: (255, 30, 0), Side.P2: (0, 90, 255)}


class Showing(NamedTuple):
    commands: bytes
    until: int = 0  # tells one block window from the next of the same length


# By node and what it shows, the most urgent first.
Boards = dict[tuple[int, str], Showing]


def boards_for(view: RigOutputs | None) -> Boards:
    bars, clock = (view or RigOutputs()).scoreboard
    cues: Boards = {}
    levels: Boards = {}
    for side, (life, energy, cue) in bars.items():
        starts, ends = cue or (0, 0)
        colour = GREEN if life > 0.5 else AMBER if life > 0.25 else RED
        for node in BARS[side]:
            cues[node, "cue"] = Showing(frames.block_cue(round(1000 * seconds(ends - starts))), ends)
            levels[node, "life"] = Showing(frames.life(math.ceil(life * frames.LEDS), colour))
            levels[node, "energy"] = Showing(frames.energy(int(energy * frames.LEDS), SIDE[side]))
    timers = {(node, "timer"): Showing(frames.timer(clock, WHITE if clock > 10 else RED)) for node in TIMERS}
    return {
        (node, what): Showing(frames.for_board(node, commands), until)
        for (node, what), (commands, until) in (cues | timers | levels).items()
    }
