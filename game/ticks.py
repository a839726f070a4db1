"""Game time, which is counted in whole ticks."""

TICK_RATE = 120


def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)


def seconds(ticks: float) -> float:
    return ticks / TICK_RATE
