"""Synthetic motions that are no move, for training. The recordings contain none."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.streetfire.gestures.take import UNUSED, Floats, Take

Signal = NDArray[np.float64]


def _wander(rng: Generator, length: int, smoothing: int) -> Signal:
    """Three channels of smooth noise, with a standard deviation of about 1."""
    window = np.hanning(smoothing + 2)[1:-1]
    noise = rng.normal(size=(3, length + smoothing - 1))
    return np.stack([np.convolve(row, window / np.linalg.norm(window), "valid") for row in noise], -1)


def _scaled(motion: Signal, counts: float, degrees: float) -> Signal:
    return np.asarray(motion * np.repeat([counts, degrees], 3))


def still(rng: Generator, length: int) -> Signal:
    return _scaled(rng.normal(size=(length, 6)), rng.uniform(0, 600), rng.uniform(0, 1))


def fidgeting(rng: Generator, length: int) -> Signal:
    if rng.random() < 0.3:
        phases = np.arange(length)[:, None] * rng.uniform(0.03, 0.5, 6) + rng.uniform(0, 7, 6)
        motion = np.sin(phases) * 1.4
    else:
        motion = np.hstack([_wander(rng, length, int(rng.integers(3, 40))) for _ in range(2)])
    return _scaled(motion, rng.uniform(400, 4500), rng.uniform(1, 22)) + still(rng, length)


def noise(rng: Generator, length: int) -> Signal:
    white = rng.normal(size=(length, 6)) if rng.random() < 0.5 else rng.uniform(-1.7, 1.7, (length, 6))
    white[:, 3:] = white[:, 3:].cumsum(0) / 10 if rng.random() < 0.3 else white[:, 3:]
    return _scaled(white, rng.uniform(800, 13_000), 100 * rng.random() ** 2)


KINDS = {"still": still, "fidgeting": fidgeting, "noise": noise}


def nonsense(kind: Callable[[Generator, int], Signal], rng: Generator) -> Take:
    length, hands = int(np.exp(rng.uniform(np.log(8), np.log(200)))), rng.choice(["L", "R", "LR"])

    def hand() -> Floats:
        held = np.array([0, 0, 0, rng.uniform(-180, 180), *rng.normal(0, 30, 2)])
        samples = kind(rng, length) + held
        samples[:, 3] = (samples[:, 3] + 180) % 360 - 180
        samples[:, 4:] = samples[:, 4:].clip(-90, 90)
        return np.asarray(samples, np.float32)

    return Take(hand() if "L" in hands else UNUSED, hand() if "R" in hands else UNUSED)
