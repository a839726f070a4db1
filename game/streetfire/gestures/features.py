"""Turns a take into the network's input. Time is counted in samples, because they arrive in bursts."""

import numpy as np
from numpy.typing import NDArray

from game.streetfire.gestures.take import Floats, Take

STEPS = 32
FULL_SCALE = 10_000  # sensor counts
ACCELERATION, YAW, PITCH, ROLL, JERK, TURNING, LENGTH = slice(0, 3), 3, 4, 5, 6, 7, 8
CHANNELS = 9
_BEFORE = np.maximum(0, np.arange(STEPS) - 1)


def running_sums(samples: Floats) -> NDArray[np.float64]:
    """Each channel's running sum, from 0. The mean over any stretch is then one subtraction."""
    rows = np.zeros((len(samples) + 1, CHANNELS - 1))
    rows[1:, ACCELERATION] = samples[:, :3] / FULL_SCALE
    rows[1:, 3:6] = np.radians(samples[:, 3:])
    change = rows[2:, :6] - rows[1:-1, :6]
    change[:, YAW] = (change[:, YAW] + np.pi) % (2 * np.pi) - np.pi
    rows[1:2, YAW], rows[2:, YAW] = 0, change[:, YAW].cumsum()  # its zero is arbitrary
    # These two keep the shaking that a mean would smooth away.
    rows[2:, JERK : TURNING + 1] = np.sqrt((change * change).reshape(-1, 2, 3).sum(2))
    return rows.cumsum(axis=0)


def stretch(sums: NDArray[np.float64], edges: NDArray[np.float64]) -> Floats:
    """The mean of each channel between one edge and the next. Edges count samples, and need not be whole."""
    whole = np.minimum(edges.astype(int), len(sums) - 2)
    at_edges = sums[whole] + (edges - whole)[..., None] * (sums[whole + 1] - sums[whole])
    steps = np.empty((*edges.shape[:-1], STEPS, CHANNELS), np.float32)
    widths = edges[..., 1:] - edges[..., :-1]
    steps[..., :LENGTH] = (at_edges[..., 1:, :] - at_edges[..., :-1, :]) / widths[..., None]
    steps[..., LENGTH] = np.log((edges[..., -1:] - edges[..., :1]) / STEPS)
    return steps


def resample(take: Take) -> tuple[Floats, Floats]:
    """Returns an array by hand, step and channel; and for each hand, 1 if it is used."""
    steps, used = np.zeros((2, STEPS, CHANNELS), np.float32), np.zeros(2, np.float32)
    for hand, samples in enumerate((take.left, take.right)):
        if len(samples):
            steps[hand] = stretch(
                running_sums(samples), np.arange(STEPS + 1, dtype=float) * len(samples) / STEPS
            )
            used[hand] = 1
    return steps, used


def features(steps: Floats, used: Floats) -> Floats:
    """Returns an array by step and feature, with any number of batch dimensions in front."""
    acceleration, angles = steps[..., ACCELERATION], steps[..., 3:6].copy()
    angles[..., 0] -= angles[..., :1, 0]
    # The sine of pitch and of roll are gravity's share along two axes.
    sines = np.sin(angles)
    upright = np.sqrt(np.clip(1 - sines[..., 1:2] ** 2 - sines[..., 2:3] ** 2, 0, 1))
    turning = angles - angles[..., _BEFORE, :]
    each = np.concatenate(
        [
            acceleration,
            np.sqrt((acceleration * acceleration).sum(-1, keepdims=True)) - 1,
            acceleration.cumsum(axis=-2) * (4 / STEPS),
            (acceleration - acceleration[..., _BEFORE, :]) * 2,
            sines * 1.5,
            np.cos(angles[..., :1]),
            upright,
            angles[..., 1:] - angles[..., :1, 1:],
            np.tanh(turning * 5),
            np.log1p(4 * steps[..., JERK : TURNING + 1]),
            steps[..., LENGTH:],
            np.ones_like(upright),
        ],
        -1,
    )
    each *= used[..., None, None]
    return np.concatenate([each[..., 0, :, :], each[..., 1, :, :]], -1)
