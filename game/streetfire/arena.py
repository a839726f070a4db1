"""The fighters' hands, the rails that they throw on, and the fire on those."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.rig import Effect, Place, Side


class Hand(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Hand":
        return Hand.RIGHT if self is Hand.LEFT else Hand.LEFT


RAILS = (Place.LEFT, Place.RIGHT)


# Which effects burn, and in which sides' colours. Plain fire has no side.
Fire = dict[Effect, frozenset[Side]]


class Burn(NamedTuple):
    """One effect alight from tick `start` until just before `end`."""

    effect: Effect
    start: int
    end: int
    colour: Side | None = None


def rail_of(side: Side, hand: Hand) -> Place:
    """The fighters face each other, so p2's left hand is over the right rail."""
    return Place.LEFT if (side is Side.P1) == (hand is Hand.LEFT) else Place.RIGHT


def mix(lit: Iterable[tuple[Effect, Side | None]]) -> Fire:
    fire: Fire = {}
    for effect, colour in lit:
        fire[effect] = fire.get(effect, frozenset()).union([colour] if colour else [])
    return fire
