"""The arena: two sides, two rails, the ring, and the flame effects on them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from game.table import Table


class Side(StrEnum):
    P1 = "p1"
    P2 = "p2"

    @property
    def other(self) -> "Side":
        return Side.P2 if self is Side.P1 else Side.P1


class Hand(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Hand":
        return Hand.RIGHT if self is Hand.LEFT else Hand.LEFT


class Place(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    RING = "ring"


RAILS = (Place.LEFT, Place.RIGHT)


class Effect(NamedTuple):
    """One flame effect. Numbers count from 1 at p1's end."""

    place: Place
    number: int

    def __str__(self) -> str:
        return f"{self.place}/{self.number}"


# Which effects burn, and in whose colours. Plain fire has nobody's.
Fire = dict[Effect, frozenset[Side]]


class Burn(NamedTuple):
    """One effect alight from tick `start` until just before `end`."""

    effect: Effect
    start: int
    end: int
    colour: Side | None = None


class Arena(Table):
    per_rail: int = Field(default=8, ge=2, le=64)
    ring: int = Field(default=0, ge=0, le=64)
    flame_seconds: float = Field(default=0.22, ge=0.05, le=5)
    flame_gap_seconds: float = Field(default=0.33, ge=0.05, le=1)

    def row(self, place: Place) -> list[Effect]:
        count = self.ring if place is Place.RING else self.per_rail
        return [Effect(place, number) for number in range(1, count + 1)]

    def effects(self) -> list[Effect]:
        return [effect for place in Place for effect in self.row(place)]

    def ahead_of(self, side: Side, rail: Place, steps: int) -> Effect:
        """The effect `steps` beyond the one nearest to a fighter."""
        return Effect(rail, 1 + steps if side is Side.P1 else self.per_rail - steps)


def rail_of(side: Side, hand: Hand) -> Place:
    """The fighters face each other, so p2's left hand is over the right rail."""
    return Place.LEFT if (side is Side.P1) == (hand is Hand.LEFT) else Place.RIGHT


def mix(lit: Iterable[tuple[Effect, Side | None]]) -> Fire:
    fire: Fire = {}
    for effect, colour in lit:
        fire[effect] = fire.get(effect, frozenset()).union([colour] if colour else [])
    return fire
