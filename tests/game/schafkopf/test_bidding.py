import pytest

from game.schafkopf.actions import ACTIONS, Legen, Offer
from game.schafkopf.contracts import CONTRACTS, Bid
from game.schafkopf.rules import IllegalActionError, Rule
from game.schafkopf.view import Phase
from tests.game.schafkopf.stammtisch import HANDS, dealt, say


def refusal(deal, words, seat=None):
    with pytest.raises(IllegalActionError) as refused:
        deal.act(deal.turn if seat is None else seat, ACTIONS[words])
    return refused.value.rule


def test_games_rank_from_sauspiel_to_sie():
    order = "sauspiel bettel farbgeier farbwenz geier wenz solo farbgeier farbwenz geier wenz solo sie"
    assert [next(game.family for game in CONTRACTS if game.bid is bid) for bid in Bid] == order.split()


def test_each_may_legen_in_turn_on_the_first_half_of_their_cards():
    deal = dealt(legen=True)
    assert set(deal.view(0).hand) == set(HANDS[0].split()[:4])
    assert refusal(deal, "legen yes", seat=1) is Rule.TURN
    for seat in range(4):
        assert len(deal.view(0).hand) == 4
        deal.act(seat, Legen(seat % 2 == 1))
    assert (len(deal.view(0).hand), deal.view().legen, deal.view().doubled) == (8, (1, 3), 4)


def test_a_later_seat_must_raise_and_an_earlier_one_may_match():
    deal = say(dealt(), "offer sauspiel")
    assert refusal(deal, "offer sauspiel") is Rule.BID_TOO_LOW
    say(deal, "offer wenz")
    assert (deal.turn, refusal(deal, "offer geier")) == (0, Rule.BID_TOO_LOW)
    say(deal, "offer wenz")
    assert (deal.turn, refusal(deal, "offer wenz")) == (1, Rule.BID_TOO_LOW)
    say(deal, "pass, pass, pass")
    assert (deal.phase, deal.turn) == (Phase.DECLARING, 0)


def test_whoever_wins_a_duel_meets_the_next_seat():
    deal = say(dealt(), "offer sauspiel, offer geier, pass, pass, offer solo")
    assert deal.turn == 1
    assert say(deal, "pass").view().turn == 3


def test_the_winner_names_a_game_of_at_least_that_rank():
    deal = say(dealt(), "offer wenz, pass, pass, pass")
    assert refusal(deal, "declare wenz H") is Rule.GAME_TOO_LOW
    assert str(say(deal, "declare solo H").view().contract) == "solo H"


def test_a_sau_can_be_called_only_with_a_plain_card_of_its_suit_and_without_it():
    deal = say(dealt(), "pass, pass, offer sauspiel, pass")
    assert refusal(deal, "declare sauspiel E") is Rule.CALL_OWN_SAU
    assert refusal(deal, "declare sauspiel G") is Rule.CALL_WITHOUT_SUIT
    assert str(say(deal, "declare sauspiel S").view().contract) == "sauspiel S"


def test_an_ober_is_no_card_of_its_suit_and_a_locked_hand_cannot_offer_a_sauspiel():
    deal = dealt(("EO GO EU HA HK SA", "HO GU H9 GA GX GK", "SO HU HX EA EX E9", "SU EK G9 SX SK S9"))
    assert refusal(deal, "offer sauspiel") is Rule.NOTHING_TO_CALL
    assert refusal(deal, "offer sie") is Rule.NO_SIE


def test_a_table_offers_only_its_own_games():
    deal = dealt(games=["sauspiel", "wenz"])
    assert deal.legal(0) == [Offer(None), Offer(Bid.SAUSPIEL), Offer(Bid.WENZ)]
    assert refusal(deal, "offer wenz_tout") is Rule.NOT_AT_THIS_TABLE
    assert refusal(deal, "play EO") is Rule.PHASE
