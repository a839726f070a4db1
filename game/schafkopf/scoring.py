"""Who pays whom, and for what."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from math import prod
from typing import NamedTuple

from game.schafkopf.cards import SEATS
from game.schafkopf.contracts import Contract, Kind
from game.schafkopf.options import Options
from game.schafkopf.play import Play

WINNING, SCHNEIDER_WON, SCHNEIDER_LOST = 61, 91, 30
EVERYONE = frozenset(SEATS)


class Tariff(NamedTuple):
    """One game's."""

    base: int
    schneider: int = 0
    laufende: int = 0
    laufende_from: int = 3


class Item(StrEnum):
    BASE = "base"
    SCHNEIDER = "schneider"
    SCHWARZ = "schwarz"
    LAUFENDE = "laufende"
    TOUT = "tout"
    SIE = "sie"
    JUNGFRAU = "jungfrau"
    LEGEN = "legen"
    SCHIESSEN = "schiessen"


class Line(NamedTuple):
    item: Item
    amount: int  # cents among the sums, and a factor among the doublings
    times: int = 1


@dataclass(frozen=True)
class Bill:
    winners: frozenset[int]
    points: tuple[int, ...]  # in each seat's tricks
    sums: tuple[Line, ...]
    doublings: tuple[Line, ...] = ()
    from_stock: tuple[int, ...] = (0, 0, 0, 0)  # negative: paid into it

    @property
    def value(self) -> int:
        return sum(line.amount for line in self.sums) * prod(line.amount for line in self.doublings)

    @property
    def payout(self) -> tuple[int, ...]:
        """Each loser pays the value. A lone player pays or gets it three times."""
        won = len(self.winners)
        gain, loss = 3 if won == 1 else 1, 3 if won == 3 else 1
        return tuple(
            self.value * (gain if seat in self.winners else -loss) + self.from_stock[seat] for seat in SEATS
        )


def tariff_of(contract: Contract, options: Options) -> Tariff:
    if contract.kind is Kind.RAMSCH:
        return Tariff(options.ramsch)
    base = options.sauspiel if contract.kind is Kind.SAUSPIEL else options.alone
    run = options.wenz_laufende_from if contract.family in ("wenz", "geier") else options.laufende_from
    return Tariff(base, options.schneider, options.laufende, run)


def tariff_for(play: Play, options: Options) -> Tariff:
    marched = play.contract.kind is Kind.RAMSCH and _marcher(play) is not None
    return Tariff(options.alone) if marched else tariff_of(play.contract, options)


def passed_bill(stake: int) -> Bill:
    """Nobody played, and each pays the stake, if there is one, into the Stock."""
    return Bill(frozenset(), (0, 0, 0, 0), (), from_stock=(-stake,) * 4)


def settle(play: Play, tariff: Tariff, legen: int = 0, schiessen: int = 0, stock: int = 0) -> Bill:
    """`legen` and `schiessen` are how many there were."""
    kind = play.contract.kind
    taken = tuple(play.points_of(frozenset({seat})) for seat in SEATS)
    sums = [Line(Item.BASE, tariff.base)]
    if kind is Kind.RAMSCH:
        winners, doublings = _ramsch(play, taken)
    else:
        winners = play.side if _declarer_wins(play) else EVERYONE - play.side
        sums += [*_schneider(play, tariff), *_laufende(play, tariff)]
        doublings = [Line(Item.SIE, 4)] * (kind is Kind.SIE) + [Line(Item.TOUT, 2)] * play.contract.tout
    counts = ((Item.LEGEN, legen), (Item.SCHIESSEN, schiessen))
    doublings += [Line(item, 2**times, times) for item, times in counts if times]
    # The Sauspiel's declarers share the Stock, or else they match it.
    share = stock // 2 * (1 if winners == play.side else -1) * (kind is Kind.SAUSPIEL)
    return Bill(
        winners, taken, tuple(sums), tuple(doublings), tuple(share * (seat in play.side) for seat in SEATS)
    )


def _declarer_wins(play: Play) -> bool:
    tricks = len(play.tricks_of(play.side))
    if play.contract.kind is Kind.BETTEL:
        return tricks == 0
    if play.contract.tout or play.contract.kind is Kind.SIE:
        return tricks == len(play.tricks)
    return play.points_of(play.side) >= WINNING


def _schneider(play: Play, tariff: Tariff) -> list[Line]:
    if play.contract.tout or play.contract.kind in (Kind.BETTEL, Kind.SIE):
        return []
    schneider = not SCHNEIDER_LOST < play.points_of(play.side) < SCHNEIDER_WON
    schwarz = len(play.tricks_of(play.side)) in (0, len(play.tricks))
    return [
        Line(item, tariff.schneider)
        for item, due in ((Item.SCHNEIDER, schneider), (Item.SCHWARZ, schwarz))
        if due
    ]


def _laufende(play: Play, tariff: Tariff) -> list[Line]:
    ours = {card for seat in play.side for card in play.dealt[seat]}
    trumps = play.order.trumps
    run = len(list(takewhile(lambda card: (card in ours) == (trumps[0] in ours), trumps)))
    return [Line(Item.LAUFENDE, run * tariff.laufende, run)] if run and run >= tariff.laufende_from else []


def _marcher(play: Play) -> int | None:
    takers = {trick.taker(play.order) for trick in play.tricks}
    return takers.pop() if len(takers) == 1 else None


def _ramsch(play: Play, taken: tuple[int, ...]) -> tuple[frozenset[int], list[Line]]:
    if (marcher := _marcher(play)) is not None:
        return frozenset({marcher}), []
    # On a tie the highest trump loses. Between hands with none, the next card in order decides.
    loser = max(
        SEATS, key=lambda seat: (taken[seat], -min(play.order.place[card] for card in play.dealt[seat]))
    )
    virgins = sum(not play.tricks_of(frozenset({seat})) for seat in SEATS)
    return EVERYONE - {loser}, [Line(Item.JUNGFRAU, 2**virgins, virgins)] * (virgins > 0)
