"""Everything that a player can do. `str` of an action is how it is stored."""

from dataclasses import dataclass

from game.schafkopf.cards import Card, Deck
from game.schafkopf.contracts import CONTRACTS, Bid, Contract


@dataclass(frozen=True)
class Legen:
    doubles: bool

    def __str__(self) -> str:
        return f"legen {'yes' if self.doubles else 'no'}"


@dataclass(frozen=True)
class Offer:
    bid: Bid | None  # None: pass

    def __str__(self) -> str:
        return f"offer {self.bid.name.lower()}" if self.bid else "pass"


@dataclass(frozen=True)
class Declare:
    contract: Contract

    def __str__(self) -> str:
        return f"declare {self.contract}"


@dataclass(frozen=True)
class Schiessen:
    doubles: bool

    def __str__(self) -> str:
        return f"schiessen {'yes' if self.doubles else 'no'}"


@dataclass(frozen=True)
class PlayCard:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


Action = Legen | Offer | Declare | Schiessen | PlayCard

PASS = Offer(None)
_ALL: tuple[Action, ...] = (
    *map(Legen, (False, True)),
    *map(Offer, (None, *Bid)),
    *map(Declare, CONTRACTS),
    *map(Schiessen, (False, True)),
    *map(PlayCard, Deck.LONG.cards),
)
ACTIONS = {str(action): action for action in _ALL}
