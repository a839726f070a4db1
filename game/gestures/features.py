"""What the network sees of a take. Time is counted in samples, because they arrive in bursts."""

import numpy as np
from numpy.typing import NDArray

from game.gestures.take import Floats, Take

STEPS = 32
FULL_SCALE = 10_000  # sensor counts
ACCELERATION, YAW, PITCH, ROLL, JERK, TURNING, LENGTH = slice(0, 3), 3, 4, 5, 6, 7, 8
CHANNELS = 9


def running_sums(samples: Floats) -> NDArray[np.float64]:
    """Of each channel, from 0. The mean over any stretch is then one subtraction."""
    rows = np.zeros((len(samples) + 1, CHANNELS - 1))
    rows[1:, ACCELERATION] = samples[:, :3] / FULL_SCALE
    rows[1:, 3:6] = np.radians(samples[:, 3:])
    change = np.diff(rows[1:, :6], axis=0)
    change[:, YAW] = (change[:, YAW] + np.pi) % (2 * np.pi) - np.pi
    rows[1:, YAW] = np.append(0, change[:, YAW].cumsum())[: len(samples)]  # its zero is arbitrary
    # These two keep the shaking that a mean would smooth away.
    rows[2:, JERK] = np.linalg.norm(change[:, :3], axis=1)
    rows[2:, TURNING] = np.linalg.norm(change[:, 3:], axis=1)
    return rows.cumsum(axis=0)


def stretch(sums: NDArray[np.float64], edges: NDArray[np.float64]) -> Floats:
    """The mean of each channel between one edge and the next. Edges count samples, and need not be whole."""
    whole = np.minimum(edges.astype(int), len(sums) - 2)
    at_edges = sums[whole] + (edges - whole)[..., None] * (sums[whole + 1] - sums[whole])
    means = np.diff(at_edges, axis=-2) / np.diff(edges)[..., None]
    length = np.log((edges[..., -1:] - edges[..., :1]) / STEPS)
    return np.concatenate(
        [means, np.broadcast_to(length[..., None], (*means.shape[:-1], 1))], -1, dtype=np.float32
    )


def resample(take: Take) -> tuple[Floats, Floats]:
    """By hand, step and channel; and for each hand, 1 if it is used."""
    steps, used = np.zeros((2, STEPS, CHANNELS), np.float32), np.zeros(2, np.float32)
    for hand, samples in enumerate((take.left, take.right)):
        if len(samples):
            steps[hand] = stretch(
                running_sums(samples), np.arange(STEPS + 1, dtype=float) * len(samples) / STEPS
            )
            used[hand] = 1
    return steps, used


def features(steps: Floats, used: Floats) -> Floats:
    """By step and feature, with any number of batch dimensions in front."""
    acceleration, angles = steps[..., ACCELERATION], steps[..., 3:6].copy()
    angles[..., 0] -= angles[..., :1, 0]
    # The sine of pitch and of roll are gravity's share along two axes.
    sines = np.sin(angles)
    upright = np.sqrt(np.clip(1 - sines[..., 1:2] ** 2 - sines[..., 2:3] ** 2, 0, 1))
    turning = np.diff(angles, axis=-2, prepend=angles[..., :1, :])
    each = np.concatenate(
        [
            acceleration,
            np.linalg.norm(acceleration, axis=-1, keepdims=True) - 1,
            acceleration.cumsum(axis=-2) * (4 / STEPS),
            np.diff(acceleration, axis=-2, prepend=acceleration[..., :1, :]) * 2,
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
