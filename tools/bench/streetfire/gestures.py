"""The recogniser on unseen recordings: offline, live through sockets, and after calibration."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np

from game.address import Address
from game.streetfire.gestures.calibration import CALIBRATION_MOVES, TAKES
from game.streetfire.gestures.commands import Gestured
from game.streetfire.gestures.devices import GLOVES, WEARERS, GlovesSettings
from game.streetfire.gestures.recogniser import Recogniser
from game.streetfire.gestures.take import NONE, Role, Take, role_of
from game.streetfire.moves import BLOCK
from hardware.streetfire.model import load_model
from hardware.streetfire.wearables import WearableDevices
from tools.bench import Figures
from tools.bench.report import milliseconds
from tools.progress import with_progress
from tools.streetfire.gloves.nonsense import KINDS, nonsense
from tools.streetfire.gloves.recordings import Recording, load
from tools.streetfire.gloves.sender import Sender

ROLES: tuple[Role, ...] = ("fighter", "ringmaster")
ARENAS = 16  # played side by side, or it would take an hour
REST, LOOP_SECONDS = 0.8, 0.002
NONSENSE = 500


@dataclass
class Trial:
    move: str
    begins: float
    ends: float
    calls: list[tuple[float, str]] = field(default_factory=list)


def measure(samples: int | None, folder: Path) -> Figures:
    everything = load(folder / "validation.npz" if (folder / "validation.npz").exists() else folder)
    recordings = Random(1).sample(everything, min(samples or len(everything), len(everything)))
    recogniser, answers, times = Recogniser(load_model().weights), [], []
    for take, move, _ in with_progress(recordings, "Classifying"):
        began = time.perf_counter()
        answers.append((move, recogniser.judge(take, role_of(move)).move))
        times.append(time.perf_counter() - began)
    trials = _play_live(recordings)
    live = [(each.move, "+".join(move for _, move in each.calls)) for each in trials]
    figures = {
        f"{role}_accuracy": _share([a == b for a, b in answers if role_of(a) == role]) for role in ROLES
    }
    figures |= {
        f"{role}_live_accuracy": _share([a == b for a, b in live if role_of(a) == role]) for role in ROLES
    }
    rng = np.random.default_rng(2013)
    for name, kind in KINDS.items():
        verdicts = [recogniser.judge(nonsense(kind, rng), ROLES[index % 2]) for index in range(NONSENSE)]
        figures[f"rejection_{name}"] = _share([verdict.move == NONE for verdict in verdicts])
    blocks = [each for each in trials if each.move == BLOCK]
    delays = [each.calls[0][0] - each.ends for each in trials if each.calls and each.move != BLOCK]
    figures |= {
        "fired_twice": _share([len(each.calls) > 1 for each in trials]),
        "block_called_while_moving": _share(
            [any(at < each.ends and move == BLOCK for at, move in each.calls) for each in blocks]
        ),
        "decision_delay": {
            "p50_ms": round(median(delays) * 1000),
            "p90_ms": round(float(np.percentile(delays, 90)) * 1000),
        }
        if delays
        else {},
        "classify": milliseconds(times),
    }
    return {**figures, **calibration_gain(recogniser, everything)}


def _share(outcomes: Sequence[bool]) -> dict[str, float]:
    return {"percent": round(100 * fmean(outcomes), 1), "of": len(outcomes)} if outcomes else {}


def _play_live(recordings: Sequence[Recording]) -> list[Trial]:
    """Through real sockets and threads, polled as often as the show's loop does."""
    anywhere = Address("127.0.0.1", 0)
    with ExitStack() as stack:
        arenas = []
        for _ in range(ARENAS):
            wearables = stack.enter_context(
                closing(WearableDevices(GlovesSettings.model_construct(listen=anywhere), time.perf_counter))
            )
            assert wearables.network
            address = wearables.network.addresses["listen"]
            arenas.append((wearables, stack.enter_context(closing(Sender(address, address, GLOVES)))))
        lanes: dict[tuple[int, str], list[Trial]] = {
            (index, wearer): [] for index in range(ARENAS) for wearer in WEARERS
        }
        free_at = dict.fromkeys(lanes, 0.5)
        for take, move, _ in recordings:
            lane = min(
                (each for each in lanes if (each[1] == "ringmaster") == (role_of(move) == "ringmaster")),
                key=free_at.__getitem__,
            )
            ends = arenas[lane[0]][1].script.perform(lane[1], take, free_at[lane])
            lanes[lane].append(Trial(move, free_at[lane], ends))
            free_at[lane] = ends + REST
        began = time.perf_counter()
        for second in with_progress(range(1, int(max(free_at.values())) + 2), "Playing through sockets"):
            while time.perf_counter() - began < second:
                for index, (wearables, sender) in enumerate(arenas):
                    sender.send(time.perf_counter() - began)
                    for command in wearables.poll():
                        if isinstance(command, Gestured) and command.verdict.move != NONE:
                            now = time.perf_counter() - began
                            trial = next(
                                each for each in reversed(lanes[index, command.wearer]) if each.begins <= now
                            )
                            trial.calls.append((now, command.verdict.move))
                time.sleep(LOOP_SECONDS)
    return [trial for trials in lanes.values() for trial in trials]


def calibration_gain(recogniser: Recogniser, recordings: Sequence[Recording]) -> Figures:
    """A sitting is one move, so a fighter is one sitting of each. The first three takes calibrate."""
    sittings: defaultdict[str, defaultdict[str, list[Take]]] = defaultdict(lambda: defaultdict(list))
    for take, move, sitting in recordings:
        if role_of(move) == "fighter":
            sittings[move][sitting].append(take)
    ordered = {move: [*each.values()] for move, each in sittings.items()}
    outcomes = []
    basic = {move: each for move, each in ordered.items() if move in CALIBRATION_MOVES}
    for fighter in range(max(map(len, ordered.values()), default=0)):
        examples = {move: each[fighter % len(each)][:TAKES] for move, each in basic.items()}
        style = recogniser.calibrate(examples)
        for move, each in ordered.items():
            for take in each[fighter][TAKES:] if fighter < len(each) else ():
                outcomes.append(
                    (move, *(recogniser.judge(take, "fighter", how).move == move for how in (None, style)))
                )
    figures = {}
    for name, moves in (("basic_moves", CALIBRATION_MOVES), ("all_moves", ordered)):
        before, after = (
            _share([bool(each[column]) for each in outcomes if each[0] in moves]) for column in (1, 2)
        )
        if before:
            figures[f"calibration_{name}"] = after | {"gain": round(after["percent"] - before["percent"], 1)}
    return figures
