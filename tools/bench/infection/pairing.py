"""How long a class takes to pair: the real master and emulated boards, on a simulated clock."""

import statistics
from random import Random

from game.infection.disease import STOCK_DISEASE
from game.infection.master import Master
from game.ticks import seconds, ticks
from hardware.infection.room import EmulatedRoom
from tools.bench import Figures
from tools.progress import with_progress

CLASSES = ((25, 0.0), (25, 0.2), (100, 0.0), (100, 0.2))  # boards, and the share of packets lost
SEEDS, PATIENCE = 20, ticks(60)


def _seconds_to_pair(boards: int, loss: float, seed: int) -> float:
    """Until the master has heard from every board that it knows its letter and the disease."""
    room, master = EmulatedRoom(boards, Random(seed), loss), Master(STOCK_DISEASE, Random(seed))
    while sum(player.configured for player in master.roster) < boards and master.now < PATIENCE:
        room.send(master.step(room.hear(), linked=True)[1])
    return seconds(master.now)


def measure(samples: int | None) -> Figures:
    figures = {}
    for boards, loss in with_progress(CLASSES, "Pairing"):
        times = [_seconds_to_pair(boards, loss, seed) for seed in range(samples or SEEDS)]
        figures[f"{boards} boards, {loss:.0%} lost"] = {
            "median_s": round(statistics.median(times), 1),
            "max_s": round(max(times), 1),
        }
    return figures
