"""Easing curves and other helpers for animation."""

import math


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(high, value))


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease_out(share: float) -> float:
    return 1 - (1 - clamp(share)) ** 3


def ease(share: float) -> float:
    share = clamp(share)
    return share * share * (3 - 2 * share)


def fade(age: float, lasts: float, edge: float = 0.15) -> float:
    """An opacity that rises from 0 to 1 at age 0, and falls back to 0 at the age `lasts`."""
    return clamp(min(age, lasts - age) / edge)


def breathe(time: float, per_second: float = 1.0) -> float:
    return 0.5 + 0.5 * math.sin(time * per_second * math.tau)


def scatter(seed: float) -> float:
    """A number from 0 to 1 that looks random, so that sparks need no state to be drawn again."""
    return math.sin(seed * 12.9898) * 43758.5453 % 1
