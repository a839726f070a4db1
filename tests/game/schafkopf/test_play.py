import pytest

from game.schafkopf.actions import ACTIONS, PlayCard, Schiessen
from game.schafkopf.cards import Deck
from game.schafkopf.contracts import order_of
from game.schafkopf.rules import Rule
from game.schafkopf.view import Phase
from tests.game.schafkopf.stammtisch import HANDS, declared, play, playable, say

KONTRA = Schiessen(True)


@pytest.mark.parametrize(
    ("game", "trumps", "eichel"),
    [
        ("sauspiel G", "EO GO HO SO EU GU HU SU HA HX HK H9 H8 H7", "EA EX EK E9 E8 E7"),
        ("solo S", "EO GO HO SO EU GU HU SU SA SX SK S9 S8 S7", "EA EX EK E9 E8 E7"),
        ("wenz", "EU GU HU SU", "EA EX EK EO E9 E8 E7"),
        ("geier G", "EO GO HO SO GA GX GK GU G9 G8 G7", "EA EX EK EU E9 E8 E7"),
        ("bettel", "", "EA EK EO EU EX E9 E8 E7"),
    ],
)
def test_each_game_ranks_the_cards_its_own_way(game, trumps, eichel):
    order = order_of(ACTIONS[f"declare {game}"].contract, Deck.LONG)
    assert (list(order.trumps), order.of_suit("E", order.cards)) == (trumps.split(), eichel.split())


def test_trumps_are_one_suit_and_must_be_followed():
    deal = play(declared("sauspiel E"), "EO")
    assert playable(deal) == {"HO", "GU", "H9"}
    assert deal.view(1).refused[PlayCard("E8")] is Rule.FOLLOW_TRUMP


def test_the_called_sau_must_be_played_when_it_is_searched():
    deal = play(declared("sauspiel E"), "E7 E8")
    assert playable(deal) == {"EA"}
    assert deal.why_not(2, PlayCard("E9")) is Rule.SAU_SEARCHED


def test_the_called_sau_may_not_be_thrown_on_another_suit():
    deal = play(declared("sauspiel E"), "G7 GA")
    assert playable(deal) == set(HANDS[2].split()) - {"EA"}


def test_the_called_suit_may_be_led_only_with_the_sau():
    deal = play(declared("sauspiel E"), "G7 GA HX G8")
    assert playable(deal) == {"SO", "HU", "EA", "S7", "S8"}
    assert deal.why_not(2, PlayCard("EX")) is Rule.SAU_UNDERLED


def test_davonlaufen_frees_the_sau_and_shows_the_partner_once_the_trick_is_full():
    deal = play(declared("sauspiel G"), "SA H9 S7 S9 G9 HX G8")
    assert deal.view(3).sides == {0: True, 3: False}
    play(deal, "G7")
    assert deal.view().sides == {0: True, 1: True, 2: False, 3: False}
    assert "GA" in playable(play(deal, "S8 SK E7"))


def test_three_of_the_suit_are_too_few_to_run_even_after_four_were_dealt():
    deal = play(declared("sauspiel G"), "SA G9 S7 S9 HK HO HX H7")
    assert playable(deal) & {"GA", "GX", "GK"} == {"GA"}


def test_only_the_partner_knows_who_the_partner_is():
    deal = declared("sauspiel E")
    assert [deal.view(seat).sides for seat in (None, 0, 1)] == [{0: True}, {0: True}, {0: True, 1: False}]
    assert deal.view(2).sides == {0: True, 1: False, 2: True, 3: False}


def test_everyone_but_the_declarer_is_asked_before_the_second_card_the_partner_too():
    deal, asked = play(declared("sauspiel E", schiessen_limit=2), "EO"), []
    while deal.phase is Phase.SCHIESSEN:
        asked.append((deal.turn, KONTRA in deal.legal(deal.turn)))
        say(deal, "schiessen no")
    assert asked == [(1, True), (2, False), (3, True)]
    assert play(deal, "H9").why_not(3, KONTRA) is Rule.SCHIESSEN_LATE


def test_a_kontra_can_be_answered_by_the_partner_up_to_the_limit():
    deal = play(declared("sauspiel E", schiessen_limit=2), "EO")
    deal.act(3, KONTRA)
    assert deal.why_not(1, KONTRA) is Rule.SCHIESSEN_SIDE
    say(deal, "schiessen no, schiessen yes")
    assert (deal.view().schiessen, deal.phase, deal.why_not(1, KONTRA)) == (
        (3, 2),
        Phase.PLAYING,
        Rule.SCHIESSEN_LIMIT,
    )


def test_a_later_deadline_moves_the_last_call():
    deal = play(declared("solo H", schiessen_limit=1, schiessen_trick=2), "EO H9 HX H7")
    assert deal.why_not(1, KONTRA) is None
    assert play(deal, "GO").phase is Phase.SCHIESSEN
