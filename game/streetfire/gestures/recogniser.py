"""Classifies a take as a move, with a confidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.streetfire.gestures.features import features, resample
from game.streetfire.gestures.network import Weights, ruled_out, score, summarise
from game.streetfire.gestures.take import FEWEST_SAMPLES, LABELS, MOST_SAMPLES, NONE, Floats, Role, Take
from game.streetfire.moves import BLOCK

UNSURE = 0.3
# A take more similar than ALIKE to a calibration take gets a bonus for that move, of up to LIFT logits.
ALIKE, LIFT = 0.6, 6.0

Examples = Mapping[str, Sequence[Take]]


class Verdict(NamedTuple):
    move: str = NONE
    sureness: float = 0.0
    runner_up: str = NONE  # when the move is none: the best guess
    runner_up_sureness: float = 0.0
    finished: float = 0.0  # the chance that no more of it is to come
    blocking: float = 0.0  # the chance that it is a block, finished or not


class Style(NamedTuple):
    """How one fighter moves: the networks' summary of each calibration take, and its label."""

    summaries: Floats
    labels: list[int]


class Recogniser:
    def __init__(self, weights: Weights) -> None:
        """Each array is a stack, with one entry for each network."""
        self._weights = weights

    def calibrate(self, examples: Examples) -> Style | None:
        takes = [(LABELS.index(move), take) for move, each in examples.items() for take in each]
        if not takes:
            return None
        return Style(
            np.stack([_unit(self._summarise(take)) for _, take in takes]), [label for label, _ in takes]
        )

    def judge(self, take: Take, role: Role = "fighter", style: Style | None = None) -> Verdict:
        if take.length < FEWEST_SAMPLES or not take.has_force:
            return Verdict()
        summary = self._summarise(take)
        logits = score(self._weights, summary).mean(0) + ruled_out(role, take.hands)
        if style:
            lift = np.zeros(len(LABELS), np.float32)
            np.maximum.at(
                lift, style.labels, (style.summaries @ _unit(summary) - ALIKE) * (LIFT / (1 - ALIKE))
            )
            logits += lift
        chances = np.exp(logits - logits.max(), dtype=float)
        chances /= chances.sum()
        finished = float(chances[0].sum())
        # The user has let go, so what remains is which finished move it is.
        shares = chances[0] / finished
        ranked = [(LABELS[label], float(shares[label])) for label in np.argsort(-shares)[:3]]
        guesses = [guess for guess in ranked if guess[0] != NONE]
        sure = ranked[0] == guesses[0] and guesses[0][1] >= UNSURE
        first, second = guesses[:2] if sure else ((NONE, 0.0), guesses[0])
        blocking = float(chances[:, LABELS.index(BLOCK)].sum())
        return Verdict(first[0], first[1], second[0], second[1], finished, blocking)

    def _summarise(self, take: Take) -> Floats:
        seen = features(*resample(Take(take.left[:MOST_SAMPLES], take.right[:MOST_SAMPLES])))
        summary: Floats = summarise(self._weights, seen)
        return summary


def _unit(summary: Floats) -> Floats:
    return summary.ravel() / np.linalg.norm(summary)
