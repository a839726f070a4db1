"""What the coach says to back a choice: statements that name cards, and that the player can check."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from game.phrases import Phrase
from game.schafkopf.actions import PASS, Action, Declare, GiveBack, Offer, PlayCard
from game.schafkopf.cards import SEATS, SUIT_NAMES, Card, card_name, points
from game.schafkopf.contracts import TRUMP, USUAL, Contract, order_of
from game.schafkopf.conventions import equal_cards
from game.schafkopf.reading import Reading
from game.schafkopf.scoring import WINNING, has_schneider, head_start
from game.schafkopf.thinking import Estimate, SearchResult
from game.schafkopf.view import SeatView

LISTED = 3  # cards or games in one statement
LEVEL_CENTS = 0.5  # times the doublings: a smaller difference is none


class Claim(StrEnum):
    SAME = "{cards} would do exactly the same."
    AS_GOOD = "{cards} did just as well."
    WORSE = "{cards} would cost about {number} cents more."
    A_CENT_WORSE = "{cards} would cost about a cent more."
    TRICK = "With it the trick is worth {number}, and {name} holds it with {cards}."
    TRICK_TAKEN = "It beats {cards}, in a trick that is then worth {number}."
    HIGHEST = "No higher card of its suit is out."
    HIGHER_OUT = "Higher cards still out: {cards}."
    NO_TRUMPS_OUT = "No trump is out."
    TRUMPS_OUT = "Trumps still out: {cards}."
    MANY_TRUMPS_OUT = "{number} trumps are out, the highest {cards}."
    VOID = "{name} has no {suit}."
    NO_TRUMP = "{name} has no trump."
    NEEDED = "Your side needs {number} more points."
    TRUMPS_HELD = "Your trumps in a {game}: {number}, the highest {cards}."
    NO_TRUMPS_HELD = "You have no trump in a {game}."
    GAME = "{game}: wins {times} in 10, {number} cents."
    PASSING = "Passing: {number} cents."
    LOW_OFFER = "The lowest offer gives least away. You can name the {game} afterwards."


class Evidence(NamedTuple):
    claim: Claim
    cards: tuple[Card, ...] = ()
    number: int = 0
    seat: int = 0
    suit: str = ""
    game: Contract = USUAL
    chance: float = 0

    def phrase(self, names: Sequence[str]) -> Phrase:
        """`names` go by seat."""
        is_signed = self.claim in (Claim.GAME, Claim.PASSING) and self.number
        fields = {
            "cards": ", ".join(map(card_name, self.cards)),
            "number": f"{self.number:+}".replace("-", "\N{MINUS SIGN}") if is_signed else self.number,
            "name": names[self.seat],
            "suit": SUIT_NAMES.get(self.suit),
            "game": "Sauspiel" if self.game == USUAL else self.game.title.replace(":", ""),
            "times": in_ten(self.chance),
        }
        return Phrase(
            self.claim.value, **{key: each for key, each in fields.items() if f"{{{key}}}" in self.claim}
        )


def in_ten(chance: float) -> int:
    """0 and 10 only for a certain outcome."""
    return max(int(chance > 0), min(10 - (chance < 1), round(10 * chance)))


def evidence_for(view: SeatView, thought: SearchResult) -> list[Evidence]:
    """The most telling first."""
    action = thought.action
    if isinstance(action, PlayCard) and view.seat is not None:
        table = Reading(view, view.seat)
        compared = list(_other_cards(view, action.card, thought.estimates))
        level = [each for each in compared if each.claim not in (Claim.WORSE, Claim.A_CENT_WORSE)]
        return [*level[:1], *_about_the_card(table, action.card), *compared[len(level) :], *_score(table)]
    if isinstance(action, Offer | Declare):
        return list(_about_the_games(view, thought))
    return [_trumps_held(view, view.contract or USUAL)] if not isinstance(action, GiveBack) else []


def _other_cards(view: SeatView, card: Card, estimates: Sequence[Estimate]) -> Iterator[Evidence]:
    legal = [each.card for each in view.legal if isinstance(each, PlayCard)]
    same = next((group for group in equal_cards(view, legal) if card in group), [card])
    if len(same) > 1:
        yield Evidence(Claim.SAME, tuple(each for each in same if each != card)[:LISTED])
    tried = {each.action.card: each for each in estimates if isinstance(each.action, PlayCard)}
    gaps = {
        other: tried[card].cents - tried[other].cents
        for other in tried
        if other not in same and card in tried
    }
    level = [
        other
        for other, gap in gaps.items()
        if abs(gap) <= max(LEVEL_CENTS * view.doubled, tried[other].error)
    ]
    if level:
        yield Evidence(Claim.AS_GOOD, tuple(level[:LISTED]))
    elif gaps and min(gaps.values()) > 0:
        second = min(gaps, key=gaps.__getitem__)
        cents = max(1, round(gaps[second]))
        yield Evidence(Claim.WORSE if cents > 1 else Claim.A_CENT_WORSE, (second,), cents)


def _about_the_card(table: Reading, card: Card) -> Iterator[Evidence]:
    order, trick = table.order, table.view.trick
    best = trick.cards[order.winning(trick.cards)] if trick.cards else None
    holds = best is None or order.beats(card, best)
    if best:
        claim, worth = Claim.TRICK_TAKEN if holds else Claim.TRICK, points((*trick.cards, card))
        yield Evidence(claim, (best,), worth, trick.taker(order))
    if len(trick.cards) == 3:
        return
    led, waiting = order.suit[(*trick.cards, card)[0]], set(SEATS) - {table.seat, *dict(trick.plays)}
    for seat in sorted(waiting):
        if led in table.lacks[seat]:
            yield Evidence(Claim.NO_TRUMP if led == TRUMP else Claim.VOID, seat=seat, suit=led)
    higher = [each for each in order.of_suit(order.suit[card], table.out) if order.beats(each, card)]
    if holds and card not in order.trumps and len(higher) <= LISTED:
        yield Evidence(Claim.HIGHER_OUT if higher else Claim.HIGHEST, tuple(higher))
    if order.trumps:
        yield _trumps_out(order.of_suit(TRUMP, table.out))


def _trumps_out(trumps: Sequence[Card]) -> Evidence:
    if len(trumps) > LISTED:
        return Evidence(Claim.MANY_TRUMPS_OUT, (trumps[0],), len(trumps))
    return Evidence(Claim.TRUMPS_OUT if trumps else Claim.NO_TRUMPS_OUT, tuple(trumps))


def _score(table: Reading) -> Iterator[Evidence]:
    view, sides = table.view, table.view.sides
    if view.tricks and len(sides) == len(SEATS) and has_schneider(table.contract):
        ours = sum(
            points(each.cards) for each in view.tricks if sides[each.taker(table.order)] == table.declaring
        )
        declarers_need = WINNING - head_start(table.contract)
        if (needed := (declarers_need if table.declaring else 121 - declarers_need) - ours) > 0:
            yield Evidence(Claim.NEEDED, number=needed)


def _trumps_held(view: SeatView, game: Contract) -> Evidence:
    order = order_of(game, view.options.deck)
    trumps = order.sorted(order.of_suit(TRUMP, view.hand))
    return Evidence(
        Claim.TRUMPS_HELD if trumps else Claim.NO_TRUMPS_HELD, tuple(trumps[:1]), len(trumps), game=game
    )


def _best_of_each_kind(estimates: Iterable[Estimate], chosen: Action) -> list[Estimate]:
    """And then the others."""
    kinds: dict[object, Estimate] = {}
    ranked = sorted(estimates, key=lambda each: (each.action != chosen, -each.cents))
    for each in ranked:
        kinds.setdefault(each.action.contract.bid if isinstance(each.action, Declare) else None, each)
    return [*kinds.values(), *(each for each in ranked if each not in kinds.values())]


def _about_the_games(view: SeatView, thought: SearchResult) -> Iterator[Evidence]:
    action = thought.action
    game = action.contract if isinstance(action, Declare) else thought.game
    for each in _best_of_each_kind(thought.estimates, Declare(game) if game else PASS)[:LISTED]:
        if isinstance(each.action, Declare):
            yield Evidence(
                Claim.GAME, number=round(each.cents), game=each.action.contract, chance=each.chance
            )
        else:
            yield Evidence(Claim.PASSING, number=round(each.cents))
    if isinstance(action, Offer) and game and action.bid is not game.bid:
        yield Evidence(Claim.LOW_OFFER, game=game)
    if order_of(game or USUAL, view.options.deck).trumps:
        yield _trumps_held(view, USUAL if not game or game.called_sau else game)
