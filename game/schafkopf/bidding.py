"""The bidding: who gets to play, and which games they may declare."""

from collections.abc import Collection

from game.schafkopf.cards import HERZ, Card, Deck
from game.schafkopf.contracts import CONTRACTS, SIE, Bid, Contract, Kind, order_of
from game.schafkopf.options import Options
from game.schafkopf.rules import Rule


def why_not_held(contract: Contract, hand: Collection[Card], deck: Deck) -> Rule | None:
    """What the hand lacks for this game."""
    if contract.kind is Kind.SAUSPIEL:
        if contract.suit == HERZ:
            return Rule.CALL_HERZ
        if contract.called_sau in hand:
            return Rule.CALL_OWN_SAU
        if not order_of(contract, deck).of_suit(contract.suit, hand):
            return Rule.CALL_WITHOUT_SUIT
    if contract.kind is Kind.SIE and set(hand) != set(order_of(SIE, deck).trumps[: deck.hand_size]):
        return Rule.NO_SIE
    return None


class Auction:
    """Each seat in turn bids against the highest bidder so far, until one of the two passes."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.offers: list[tuple[int, Bid | None]] = []
        self.holder: int | None = None
        self.bid: Bid | None = None
        self.turn: int | None = 0
        self._newest = 0  # the latest seat to have been asked

    def why_not_offer(self, bid: Bid, hand: Collection[Card]) -> Rule | None:
        games = [contract for contract in CONTRACTS if contract.bid is bid and self._options.allows(contract)]
        if not games:
            return Rule.NOT_AT_THIS_TABLE
        if self.bid and (bid < self.bid or (bid is self.bid and self.turn == self._newest)):
            return Rule.BID_TOO_LOW
        if all(why_not_held(contract, hand, self._options.deck) for contract in games):
            return Rule.NO_SIE if bid is Bid.SIE else Rule.NOTHING_TO_CALL
        return None

    def why_not_declare(self, contract: Contract, hand: Collection[Card]) -> Rule | None:
        if lack := why_not_held(contract, hand, self._options.deck):
            return lack
        if contract not in CONTRACTS or not self._options.allows(contract):
            return Rule.NOT_AT_THIS_TABLE
        return Rule.GAME_TOO_LOW if self.bid and contract.bid < self.bid else None

    def offer(self, seat: int, bid: Bid | None) -> None:
        self.offers.append((seat, bid))
        outbid = self.holder if bid else None
        if bid:
            self.holder, self.bid = seat, bid
        if outbid is None:
            self._newest += 1
        self.turn = outbid if outbid is not None else self._newest if self._newest < 4 else None
