"""Batches for training. Each take is cropped, warped, tilted and mirrored, as a stranger might perform it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from game.streetfire.gestures.features import (
    ACCELERATION,
    JERK,
    PITCH,
    ROLL,
    STEPS,
    TURNING,
    YAW,
    features,
    running_sums,
    stretch,
)
from game.streetfire.gestures.network import ruled_out
from game.streetfire.gestures.take import LABELS, NONE, Floats, Take, role_of
from tools.streetfire.gloves.nonsense import KINDS, nonsense
from tools.streetfire.gloves.recordings import Recording

UNFINISHED, NONSENSE = 0.22, 0.1  # shares of a batch
MIRROR = np.array([-1, 1, 1, -1, 1, -1, 1, 1, 1], np.float32)
MIRRORED = np.array(
    [
        LABELS.index(label.replace("left", "?").replace("right", "left").replace("?", "right"))
        for label in LABELS
    ]
)


class Batch(NamedTuple):
    features: Floats
    targets: Any  # into the two rows of logits, laid end to end
    ruled_out: Floats


class Augmenter:
    def __init__(self, recordings: Sequence[Recording], rng: Generator) -> None:
        self._rng = rng
        made_up = [Recording(take, NONE, "") for take in _nonsense(recordings, rng)]
        takes, moves, sittings = zip(*recordings, *made_up, strict=True)
        hands = [samples for take in takes for samples in (take.left, take.right)]
        self._sums = np.concatenate([*map(running_sums, hands), np.zeros((2, TURNING + 1))])
        self._lengths = np.array([len(samples) for samples in hands]).reshape(-1, 2)
        self._starts = (np.cumsum(self._lengths + 1) - self._lengths.ravel() - 1).reshape(-1, 2)
        self._labels = np.array([LABELS.index(move) for move in moves])
        self._is_ringmaster = np.array([role_of(move) == "ringmaster" for move in moves])
        self._masks = np.array(
            [[ruled_out(role, hands) for hands in ("L", "R", "LR")] for role in ("fighter", "ringmaster")]
        )
        # A long sitting is one person repeating themselves, so it counts for less than its length.
        _, sitting, sizes = np.unique(sittings, return_inverse=True, return_counts=True)
        weights = sizes[sitting] ** -0.5
        weights /= np.bincount(self._labels, weights)[self._labels]
        weights[self._labels == 0] *= len(set(moves)) * NONSENSE
        self._odds = np.cumsum(weights / weights.sum())

    def batch(self, size: int) -> Batch:
        rng = self._rng
        picked = np.searchsorted(self._odds[:-1], rng.random(size))
        labels, lengths = self._labels[picked], self._lengths[picked]
        unfinished = rng.random(size) < UNFINISHED
        steps = self._cut(picked, unfinished)
        self._tilt(steps)
        used, mirrored = (lengths > 0).astype(np.float32), rng.random(size) < 0.4
        steps[mirrored], used[mirrored] = steps[mirrored, ::-1] * MIRROR, used[mirrored, ::-1]
        labels = np.where(mirrored, MIRRORED[labels], labels)
        role = np.where(labels == 0, rng.random(size) < 0.4, self._is_ringmaster[picked]).astype(int)
        masks = self._masks[role, (used @ (1, 2)).astype(int) - 1]
        return Batch(features(steps, used), labels + len(LABELS) * unfinished, masks)

    def _cut(self, picked: Any, unfinished: Any) -> Floats:
        """The button is pressed a little late and let go a little early, and the pace varies."""
        rng, size = self._rng, len(picked)
        first = 0.25 * rng.random(size) ** 2
        last = np.where(unfinished, rng.uniform(0.3, 0.7, size), 1 - 0.22 * rng.random(size) ** 2)
        last = np.where(unfinished, np.maximum(last * rng.choice([0.5, 1, 1], size), first + 0.1), last)
        along = np.linspace(0, 1, STEPS + 1)
        warped = along + rng.uniform(-0.13, 0.13, (size, 1)) * np.sin(np.pi * along)
        warped += rng.uniform(-0.05, 0.05, (size, 1)) * np.sin(2 * np.pi * along)
        shares = (first[:, None] + (last - first)[:, None] * warped)[:, None]
        steps = stretch(
            self._sums, self._starts[picked][..., None] + shares * self._lengths[picked].clip(1)[..., None]
        )
        steps[self._lengths[picked] == 0] = 0
        steps[..., -1] += rng.normal(0, 0.22, (size, 1, 1))
        return steps

    def _tilt(self, steps: Floats) -> None:
        """The glove sits differently on each hand, and people strike harder and wider than each other."""
        rng, shape = self._rng, (len(steps), 2, 1)
        turn = rng.normal(0, 0.16, (len(steps), 2, 3, 3))
        strength = np.exp(rng.normal(0, 0.15, (len(steps), 1, 1, 1)) + rng.normal(0, 0.1, (*shape, 3)))
        steps[..., ACCELERATION] = (
            steps[..., ACCELERATION] @ (np.eye(3) + turn - turn.swapaxes(-1, -2)) * strength
        )
        for angle in (YAW, PITCH, ROLL):
            mean = steps[..., angle].mean(-1, keepdims=True)
            steps[..., angle] = mean + (steps[..., angle] - mean) * np.exp(rng.normal(0, 0.2, shape))
            steps[..., angle] += rng.normal(0, 0.2, shape)
        steps[..., JERK : TURNING + 1] *= np.exp(rng.normal(0, 0.2, (*shape, 1)))


def _nonsense(recordings: Sequence[Recording], rng: Generator) -> list[Take]:
    """Made-up motions, and real takes that are shuffled or shrunk to a twitch."""
    takes = [nonsense(kind, rng) for kind in (*KINDS.values(), KINDS["fidgeting"]) for _ in range(1500)]
    for index in rng.integers(len(recordings), size=1000):
        hands = recordings[index].take.left, recordings[index].take.right
        share = np.float32(rng.uniform(0.03, 0.2))
        held = np.array([0, 0, 0, *[1 - share] * 3], np.float32)
        left, right = (
            rng.permutation(each) if index % 2 else each[:1] * held + each * share for each in hands
        )
        takes.append(Take(left, right))
    return takes
