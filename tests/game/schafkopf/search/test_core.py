"""The compiled core against the rules engine."""

from copy import deepcopy
from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from game.schafkopf.bidding import why_not_held
from game.schafkopf.contracts import RAMSCH, SIE, order_of
from game.schafkopf.play import Play
from game.schafkopf.scoring import settle, tariff_for
from game.schafkopf.search import core
from game.schafkopf.search.compiled import one, several
from game.schafkopf.search.endgame import Line, solve
from game.schafkopf.search.facts import card_facts, outlook, table_facts
from game.schafkopf.search.games import GAMES, bits, games_at, places
from game.schafkopf.search.networks import VALUES, Mind
from game.schafkopf.table import shuffled
from tests.game.schafkopf.stammtisch import OPTIONS


@njit
def start(game, position, declarer, hands):
    core.begin(game, position, declarer)
    for seat in range(4):
        core.give(game, position, seat, hands[seat])


@njit
def step(game, position, card):
    legal, seen = core.legal(game, position), outlook(game, position)
    facts = table_facts(game, position, seen) + card_facts(game, position, seen, card)
    core.play(game, position, card)
    return legal, facts, core.decided(game, position)


@njit
def pays(game, positions, line, mind, seat):
    return core.payout(game, positions[0], seat), solve(game, positions, line, mind, seat)


def any_game(options, seed, stock=0):
    """Any contract on any hand that may name it, with the declarer's cards now good and now bad."""
    random = Random(seed)
    contract = random.choice([random.choice(GAMES), random.choice(GAMES[:4]), RAMSCH])
    declarer, order = None if contract == RAMSCH else random.randrange(4), order_of(contract, options.deck)
    while True:
        cards, luck = shuffled(options, random), random.choice([0, 0, 1, -1, 9])
        cards.sort(key=lambda card: (luck + 99 * (contract == SIE)) * order.place[card] + 9 * random.random())
        hands = [
            cards[(seat - (declarer or 0)) % 4 * options.deck.hand_size :][: options.deck.hand_size]
            for seat in range(4)
        ]
        if declarer is None or not why_not_held(contract, hands[declarer], options.deck):
            break
    game, positions = games_at(options, stock)[GAMES.index(contract)], several(core.Position, 34)
    start(
        game,
        positions[0],
        -1 if declarer is None else declarer,
        np.array([bits(h, places(contract)) for h in hands]),
    )
    return Play(hands, contract, declarer), game, positions, random


def playable(play):
    return [card for card in play.hands[play.turn] if not play.why_not(card)]


@settings(max_examples=400)
@given(OPTIONS, st.integers(), st.sampled_from([0, 40]), st.integers(0, 3))
def test_core_and_engine_agree_on_legal_cards_tricks_and_payouts(options, seed, stock, doublings):
    play, game, positions, random = any_game(options, seed, stock)
    position, place = positions[0], places(play.contract)
    position.doubled = 1 << doublings
    while not play.decided:
        cards = playable(play)
        legal, facts, decided = step(game, position, place[card := random.choice(cards)])
        play.play(card)
        assert (legal, decided, position.turn) == (bits(cards, place), play.decided, play.turn)
        assert list(position.points) == [play.points_of({seat}) for seat in range(4)]
        assert all(0 <= fact < VALUES for fact in facts)  # nothing checks a row's number at speed
    bill = settle(play, tariff_for(play, options), doublings, 0, stock)
    assert tuple(pays(game, positions, one(Line), one(Mind), seat)[0] for seat in range(4)) == bill.payout


def by_minimax(play, options, seat):
    if play.decided:
        return settle(play, tariff_for(play, options)).payout[seat]
    ours = play.turn == seat or (play.side and (play.turn in play.side) == (seat in play.side))
    results = []
    for card in playable(play):
        (after := deepcopy(play, {id(play.order): play.order})).play(card)
        results.append(by_minimax(after, options, seat))
    return max(results) if ours else min(results)


@given(OPTIONS, st.integers(), st.integers(0, 3))
def test_an_ending_is_solved_as_the_engine_would_by_trying_everything(options, seed, seat):
    play, game, positions, random = any_game(options, seed)
    while not play.decided and sum(map(len, play.hands)) > 10:
        step(game, positions[0], places(play.contract)[card := random.choice(playable(play))])
        play.play(card)
    assert pays(game, positions, one(Line), one(Mind), seat)[1] == by_minimax(play, options, seat)


@given(OPTIONS, st.integers())
def test_in_a_play_out_nobody_is_told_anything_about_another_hand(options, seed):
    play, game, positions, random = any_game(options, seed)
    while not play.decided:
        positions[1] = positions[0]
        for seat in {0, 1, 2, 3} - {play.turn}:
            positions[1].hands[seat] = positions[1].dealt[seat] = 0
        positions[1].side = 0
        number = places(play.contract)[card := random.choice(playable(play))]
        assert step(game, positions[0], number)[:2] == step(game, positions[1], number)[:2]
        play.play(card)
