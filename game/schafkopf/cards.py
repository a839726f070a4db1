"""The Bavarian deck. A card is its suit and its rank: "EO" is the Eichel Ober, and "HX" the Herz ten."""

from collections.abc import Iterable
from enum import StrEnum

Card = str

EICHEL, GRAS, HERZ, SCHELLEN = SUITS = ("E", "G", "H", "S")
SUIT_NAMES = dict(zip(SUITS, ("Eichel", "Gras", "Herz", "Schellen"), strict=True))
RANKS = "AXKOU987"
POINTS = dict(zip(RANKS, (11, 10, 4, 3, 2, 0, 0, 0), strict=True))
RANK_NAMES = {"A": "Sau", "X": "10", "K": "König", "O": "Ober", "U": "Unter"}
SEATS = range(4)


class Deck(StrEnum):
    LONG = "long"
    SHORT = "short"

    @property
    def hand_size(self) -> int:
        return 8 if self is Deck.LONG else 6

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(suit + rank for suit in SUITS for rank in RANKS[: self.hand_size])


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS[card[1]] for card in cards)


def card_name(card: Card) -> str:
    return f"{SUIT_NAMES[card[0]]} {RANK_NAMES.get(card[1], card[1])}"


def round_from(seat: int) -> list[int]:
    """All four seats, clockwise from this one."""
    return [(seat + step) % 4 for step in SEATS]
