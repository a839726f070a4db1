import pytest

from game.schafkopf.cards import Deck
from game.schafkopf.contracts import RAMSCH, Contract, Kind
from game.schafkopf.play import Play, Trick
from game.schafkopf.scoring import Tariff, settle
from tests.game.schafkopf.stammtisch import HANDS, by_computer, dealt, declared, play, say

SIE = ("EO GO HO SO EU GU", "HU SU HA HX HK H9", "EA EX EK E9 GA GX", "GK G9 SA SX SK S9")
ALL_PASS = "pass, pass, pass, pass"


def taken(contract, declarer, *tricks, hands=HANDS):
    """A finished game in which each (seat, cards) is a trick that the seat led and won."""
    game = Play([hand.split() for hand in hands], contract, declarer)
    game.tricks = [Trick(seat, tuple(game.order.sorted(cards.split()))) for seat, cards in tricks]
    return game


@pytest.mark.parametrize(
    ("cards", "payout"),
    [
        ("EX " * 3, -180),
        ("EA EX EX", -150),
        ("EX " * 6, -150),
        ("EA " + "EX " * 5, 150),
        ("EX " * 9, 150),
        ("EA " + "EX " * 8, 180),
        ("EX " * 12, 180),
        ("E7", -180),
    ],
)
def test_61_wins_91_is_schneider_30_loses_it_and_a_trick_with_no_points_saves_from_schwarz(cards, payout):
    game = taken(Contract(Kind.SOLO, "H"), 0, (0, cards), (1, "E7"))
    assert settle(game, Tariff(50, 10, 10, 3)).payout[0] == payout


def test_schwarz_adds_a_step_and_every_doubling_doubles_the_whole():
    bill = settle(
        taken(Contract(Kind.SAUSPIEL, "G"), 0, (1, "EX " * 12)), Tariff(20, 10, 5, 3), legen=2, schiessen=1
    )
    assert [(line.item, line.amount) for line in (*bill.sums, *bill.doublings)] == [
        ("base", 20), ("schneider", 10), ("schwarz", 10), ("laufende", 15), ("legen", 4), ("schiessen", 2),
    ]  # fmt: skip
    assert bill.payout == (440, 440, -440, -440)


def test_laufende_count_for_whichever_side_holds_them():
    bill = settle(taken(Contract(Kind.SOLO, "H"), 3, (0, "EX " * 7), (3, "EX " * 5)), Tariff(50, 10, 10, 3))
    assert bill.payout == (120, 120, 120, -360)


def test_a_sie_is_won_unplayed_at_four_times():
    assert declared("sie", SIE).bill.payout == (1320, -440, -440, -440)


def test_a_tout_doubles_and_has_no_schneider():
    assert by_computer(declared("solo H tout", SIE)).bill.payout == (660, -220, -220, -220)


def test_a_tout_and_a_bettel_are_thrown_in_at_the_trick_that_loses_them():
    assert play(declared("solo H tout"), "G7 GA HX G8").bill.payout == (-300, 100, 100, 100)
    assert play(declared("bettel"), "SA E8 S7 S9").bill.payout == (-150, 50, 50, 50)


def test_a_bettel_is_won_with_no_trick():
    assert settle(taken(Contract(Kind.BETTEL), 0, (1, "EA")), Tariff(50, 10, 10, 1)).payout == (
        150,
        -50,
        -50,
        -50,
    )


@pytest.mark.parametrize(
    ("tricks", "payout"),
    [
        ([(0, "EK"), (1, "EA"), (2, "E7"), (3, "E7")], (20, -60, 20, 20)),
        ([(0, "EK"), (1, "E7"), (2, "EA"), (3, "EA")], (20, 20, -60, 20)),
        ([(0, "E7"), (3, "EA")], (80, 80, 80, -240)),
        ([(2, "EA")], (-20, -20, 60, -20)),
    ],
    ids=["most points", "a tie goes against the higher trump", "two Jungfrauen", "Durchmarsch"],
)
def test_ramsch(tricks, payout):
    assert settle(taken(RAMSCH, None, *tricks), Tariff(20)).payout == payout


def test_a_durchmarsch_pays_like_a_solo():
    assert by_computer(say(dealt(SIE, all_pass="ramsch"), ALL_PASS)).bill.payout == (150, -50, -50, -50)


@pytest.mark.parametrize(("all_pass", "each"), [("new_deal", 0), ("stock", -10)])
def test_when_all_pass(all_pass, each):
    assert say(dealt(all_pass=all_pass), ALL_PASS).bill.payout == (each,) * 4


@pytest.mark.parametrize(
    ("contract", "points", "payout"),
    [
        (Contract(Kind.SAUSPIEL, "E"), 7, (60, -20, 60, -20)),
        (Contract(Kind.SAUSPIEL, "E"), 5, (-60, 20, -60, 20)),
        (Contract(Kind.SOLO, "H"), 7, (60, -20, -20, -20)),
    ],
)
def test_a_sauspiels_declarers_win_the_stock_or_match_it(contract, points, payout):
    assert settle(taken(contract, 0, (0, "EX " * points), (1, "E7")), Tariff(20), stock=80).payout == payout


def test_each_deck_has_120_points():
    assert [len(deck.cards) for deck in Deck] == [32, 24]
    assert all(
        taken(RAMSCH, None, (0, " ".join(deck.cards))).points_of(frozenset({0})) == 120 for deck in Deck
    )
