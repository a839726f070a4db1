"""One performance of a move, and which moves there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.streetfire.moves import BLOCK, MOVES
from game.streetfire.ringmaster import ACTS

Floats = NDArray[np.float32]
Role = Literal["fighter", "ringmaster"]
# Acceleration along x, y and z in sensor counts, then yaw, pitch and roll in degrees.
Sample = tuple[float, float, float, float, float, float]

NONE = "none"
LABELS = (NONE, BLOCK, *MOVES, *ACTS)
RATE = 50  # samples a second
FEWEST_SAMPLES, MOST_SAMPLES = 4, 200
WEAKEST = 4000  # sensor counts; 999 in 1,000 recorded moves peak above it
UNUSED = np.zeros((0, 6), np.float32)


def role_of(move: str) -> Role:
    return "ringmaster" if move in ACTS else "fighter"


def hands_of(move: str) -> str:
    return "L" if "left_" in move else "R" if "right_" in move else "LR"


def is_forceful(samples: Floats) -> bool:
    """A sensor that is merely off its zero does not count."""
    forces = samples[:, :3]
    return bool(((forces**2).sum(1) >= WEAKEST**2).any() and np.ptp(forces, axis=0).max() >= WEAKEST / 2)


@dataclass(frozen=True, eq=False)
class Take:
    """A row for each sample. A hand that was not used has none."""

    left: Floats = field(default_factory=UNUSED.copy)
    right: Floats = field(default_factory=UNUSED.copy)
    arrivals: Sequence[float] = ()  # seconds from the first row's, where they are known

    @property
    def hands(self) -> str:
        return "L" * bool(len(self.left)) + "R" * bool(len(self.right))

    @property
    def length(self) -> int:
        return max(len(self.left), len(self.right))

    @property
    def has_force(self) -> bool:
        return is_forceful(self.left) or is_forceful(self.right)

    @property
    def timing(self) -> list[float]:
        """When each row arrives."""
        known = len(self.arrivals) == self.length
        return list(self.arrivals) if known else [row / RATE for row in range(self.length)]
