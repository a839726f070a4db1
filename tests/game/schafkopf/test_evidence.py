"""Whatever the coach says must be true of the real deal, hidden cards included."""

from collections import Counter
from copy import deepcopy

import pytest

from game.schafkopf.actions import PASS, Declare, Legen, Offer, PlayCard, Schiessen
from game.schafkopf.advice import Reason, advise
from game.schafkopf.cards import points
from game.schafkopf.computer import choose
from game.schafkopf.contracts import TRUMP, order_of
from game.schafkopf.evidence import Claim
from game.schafkopf.options import Options
from game.schafkopf.review import Review, story_of_deal
from game.schafkopf.thinking import SearchRequest, SearchResult
from hardware.schafkopf.expert import InProcessSearch, load_expert
from tests.game.schafkopf.stammtisch import HANDS, by_computer, dealt, declared, play, random_deal, say

TABLES = Options(hochzeit=True, all_pass="muss"), Options(games=["sauspiel", "wenz", "solo"], legen=False)


@pytest.fixture(scope="module")
def hints():
    found = []
    for seed in range(60):
        deal, random = random_deal(TABLES[seed % 2], seed)
        while deal.turn is not None:
            view = deal.view(deal.turn)
            thought = load_expert()(SearchRequest(view, milliseconds=2, explained=True))
            found.append(
                (Position(deepcopy(deal, {id(view.order): view.order}), thought), advise(view, thought))
            )
            deal.act(deal.turn, choose(view) if random.random() < 0.9 else random.choice(view.legal[:2]))
    return found


class Position:
    """With all four hands, which the coach never sees."""

    def __init__(self, deal, thought):
        self.deal, self.thought, self.seat, self.play = deal, thought, deal.turn, deal.play
        self.view = deal.view(self.seat)
        self.order, self.card = self.view.order, getattr(thought.action, "card", None)
        self.estimates = {each.action: each for each in thought.estimates}
        if self.play:
            self.others = [
                card for seat, hand in enumerate(self.play.hands) if seat != self.seat for card in hand
            ]
            self.trumps_out = tuple(self.order.sorted(self.order.of_suit(TRUMP, self.others)))
            self.lying = self.play.trick.cards
            self.best = self.lying[self.order.winning(self.lying)] if self.lying else None

    def higher(self, card):
        same_suit = self.order.of_suit(self.order.suit[card], self.others)
        return tuple(self.order.sorted(each for each in same_suit if self.order.beats(each, card)))

    def is_friend(self, seat):
        return (seat in self.play.side) == (self.seat in self.play.side)

    def behind(self, card):
        return self.estimates[PlayCard(self.card)].cents - self.estimates[PlayCard(card)].cents

    def does_the_same(self, card):
        rivals = [*self.others, *self.lying]
        return points([card]) == points([self.card]) and all(
            (self.order.beats(card, each), self.order.beats(each, card))
            == (self.order.beats(self.card, each), self.order.beats(each, self.card))
            for each in rivals
        )

    def needs(self):
        ours = self.play.points_of({seat for seat in range(4) if self.is_friend(seat)})
        return (61 if (self.seat in self.play.side) != (self.play.contract.kind == "muss") else 60) - ours

    def trumps_in(self, game):
        order = order_of(game, self.view.options.deck)
        return order.sorted(order.of_suit(TRUMP, self.view.hand))

    def is_last_to_have(self, suit):
        return self.order.of_suit(suit, self.view.hand) == [self.card]


CLAIMS = {
    Claim.SAME: lambda at, said: all(map(at.does_the_same, said.cards)),
    Claim.AS_GOOD: lambda at, said: all(
        abs(at.behind(card)) <= max(at.view.doubled / 2, at.estimates[PlayCard(card)].error)
        for card in said.cards
    ),
    Claim.WORSE: lambda at, said: (
        abs(at.behind(said.cards[0]) - said.number) <= 0.5 < at.behind(said.cards[0])
    ),
    Claim.A_CENT_WORSE: lambda at, said: 0.5 < at.behind(said.cards[0]) <= 1.5,
    Claim.TRICK: lambda at, said: (
        (said.seat, said.cards, said.number)
        == (
            at.play.trick._replace(cards=(*at.lying, at.card)).taker(at.order),
            (at.best,),
            points([*at.lying, at.card]),
        )
    ),
    Claim.TRICK_TAKEN: lambda at, said: (
        at.order.winning([*at.lying, at.card]) == len(at.lying)
        and (said.cards, said.number) == ((at.best,), points([*at.lying, at.card]))
    ),
    Claim.HIGHEST: lambda at, said: not at.higher(at.card),
    Claim.HIGHER_OUT: lambda at, said: said.cards == at.higher(at.card),
    Claim.NO_TRUMPS_OUT: lambda at, said: not at.trumps_out,
    Claim.TRUMPS_OUT: lambda at, said: said.cards == at.trumps_out,
    Claim.MANY_TRUMPS_OUT: lambda at, said: (
        (said.number, said.cards) == (len(at.trumps_out), at.trumps_out[:1])
    ),
    Claim.VOID: lambda at, said: not at.order.of_suit(said.suit, at.play.hands[said.seat]),
    Claim.NO_TRUMP: lambda at, said: not at.order.of_suit(TRUMP, at.play.hands[said.seat]),
    Claim.NEEDED: lambda at, said: said.number == at.needs(),
    Claim.TRUMPS_HELD: lambda at, said: (
        (said.number, [*said.cards]) == (len(at.trumps_in(said.game)), at.trumps_in(said.game)[:1])
    ),
    Claim.NO_TRUMPS_HELD: lambda at, said: not at.trumps_in(said.game),
    Claim.GAME: lambda at, said: (
        (said.number, said.chance) == (round((each := at.estimates[Declare(said.game)]).cents), each.chance)
    ),
    Claim.PASSING: lambda at, said: said.number == round(at.estimates[PASS].cents),
    Claim.LOW_OFFER: lambda at, said: (
        isinstance(at.thought.action, Offer) and at.thought.action.bid < said.game.bid
    ),
}
# The other reasons give advice, and claim nothing about the cards.
REASONS = {
    Reason.ONLY: lambda at: sum(isinstance(each, type(at.thought.action)) for each in at.view.legal) == 1,
    Reason.AHEAD: lambda at: at.estimates[at.thought.action].cents > 0,
    Reason.NOT_AHEAD: lambda at: at.thought.chance >= 0.5,
    Reason.BEHIND: lambda at: at.thought.chance < 0.5,
    Reason.DRAW_HIGH: lambda at: at.card in at.order.trumps and at.trumps_out and not at.higher(at.card),
    Reason.DRAW: lambda at: at.card in at.order.trumps and at.trumps_out and at.seat in at.play.side,
    Reason.KEEP_LEAD: lambda at: not any(at.order.beats(each, at.card) for each in at.others),
    Reason.SEARCH: lambda at: (
        at.play.contract.called_sau in at.order.of_suit(at.order.suit[at.card], at.others)
    ),
    Reason.CASH: lambda at: not at.higher(at.card) and at.order.of_suit(at.order.suit[at.card], at.others),
    Reason.FORCE: lambda at: any(
        not (at.is_friend(seat) or at.order.of_suit(at.order.suit[at.card], hand))
        for seat, hand in enumerate(at.play.hands)
    ),
    Reason.TAKE: lambda at: (
        at.order.beats(at.card, at.best) and (len(at.lying) == 3 or not at.higher(at.card))
    ),
    Reason.TRUMP_IN: lambda at: (
        at.card in at.order.trumps and not at.order.of_suit(at.order.suit[at.lying[0]], at.view.hand)
    ),
    Reason.TAKE_OVER: lambda at: at.order.beats(at.card, at.best),
    Reason.SCHMIEREN: lambda at: at.is_friend(at.play.trick.taker(at.order)) and points([at.card]) >= 4,
    Reason.SAVE: lambda at: at.is_friend(at.play.trick.taker(at.order)),
    Reason.FREE_SUIT: lambda at: (
        at.is_last_to_have(at.order.suit[at.card]) and at.trumps_in(at.play.contract)
    ),
    Reason.LET_GO: lambda at: (
        not at.order.beats(at.card, at.best) and any(at.order.beats(each, at.best) for each in at.view.hand)
    ),
    Reason.GIVE_LITTLE: lambda at: (
        not any(
            at.order.beats(each.card, at.best) or points([each.card]) < points([at.card])
            for each in at.view.legal
            if isinstance(each, PlayCard)
        )
    ),
    Reason.DUCK: lambda at: not at.order.beats(at.card, at.best),
}


@pytest.mark.parametrize("claim", Claim, ids=lambda claim: claim.name)
def test_each_kind_of_statement_is_true_of_its_position(hints, claim):
    made = [(at, said) for at, advice in hints for said in advice.evidence if said.claim is claim]
    assert made
    assert [said for at, said in made if not CLAIMS[claim](at, said)] == []


@pytest.mark.parametrize("reason", REASONS, ids=lambda reason: reason.name)
def test_each_kind_of_reason_is_true_of_its_position(hints, reason):
    given = [at for at, advice in hints if advice.reason is reason]
    assert given
    assert [at.view for at in given if not REASONS[reason](at)] == []


def test_no_hint_is_empty(hints):
    first_lines = Counter(advice.lines()[0] for _, advice in hints)
    assert not first_lines.keys() & {Reason.PAYS, Reason.USUAL, Reason.GOOD_GAME, Reason.NO_GAME}


def test_a_hint_names_cards_and_players():
    deal = play(declared("sauspiel E"), "SA H9 S7 S9 HO SO SU EO G7")
    lines = advise(deal.view(1), SearchResult(PlayCard("GA"))).lines("ABCD")
    assert lines[1:3] == [
        "It beats Gras 7, in a trick that is then worth 11.",
        "No higher card of its suit is out.",
    ]
    play(deal, "GA HX G8")
    assert "B has no Schellen." in advise(deal.view(2), SearchResult(PlayCard("S8"))).lines("ABCD")


@pytest.mark.parametrize(("call", "chance"), [(Legen(False), 0.2), (Schiessen(False), 0.2)])
def test_a_side_that_is_behind_is_not_told_that_it_is_ahead(call, chance):
    assert advise(dealt(legen=True).view(0), SearchResult(call, -20, chance)).reason is Reason.BEHIND


def reviewed(deal, seat):
    review = Review(story_of_deal(by_computer(deal), [seat]), InProcessSearch())
    while not review.finished:
        review.follow()
    return review


def test_a_review_marks_an_ober_thrown_under_a_higher_one_with_an_unter_in_hand():
    review = reviewed(play(declared("solo H", (HANDS[1], HANDS[2], HANDS[3], HANDS[0]), by=3), "HO SO"), 1)
    [mark] = [each for each in review.marks if each.trick == 1]
    assert (mark.title, mark.better.title) == ("Schellen Ober", "Herz Unter")


def test_a_review_shows_the_bids_and_marks_a_hopeless_offer():
    review = reviewed(say(dealt(games=["sauspiel", "wenz"]), "pass, pass, pass, offer wenz"), 3)
    assert review.story.calls[2:5] == ((2, "Pass"), (3, "Wenz?"), (3, "Wenz!"))
    assert (review.marks[0].trick, review.marks[0].better.action) == (0, PASS)
