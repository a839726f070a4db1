"""Each side's colour and its half of the screen."""

from game.rig import Side
from scenes.kit.palette import BLUE, RED
from scenes.kit.theme import MIDDLE

COLOUR = {Side.P1: RED, Side.P2: BLUE}
FACING = {Side.P1: 1, Side.P2: -1}
PAN = {Side.P1: -0.6, Side.P2: 0.6}


def mirror(side: Side, x: float) -> float:
    """Everything is laid out for p1, on the left."""
    return MIDDLE + FACING[side] * (x - MIDDLE)


def outer(side: Side) -> str:
    """The anchor on this side's edge of the screen."""
    return "midleft" if side is Side.P1 else "midright"
