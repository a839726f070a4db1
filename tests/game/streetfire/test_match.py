import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rig import Place, Side
from game.streetfire.commands import Conduct, EndMatch, Pause, Perform, Resume, StartPractice, StartRound
from game.streetfire.events import Attack, Countdown, Ending, Flourish, Hit, MatchOver, Refusal, RoundOver
from game.streetfire.moves import BLOCK, MOVES
from game.streetfire.ringmaster import ACTS
from game.streetfire.view import State
from game.ticks import seconds, ticks
from tests.game.streetfire.duel import Duel

FRAIL = "fighter.life=5"


def trade(duel, p1=None, p2=None):
    """Plays a round in which each throws at most one move, and waits for what follows it."""
    duel.step(*(Perform(side, move) for side, move in zip(Side, (p1, p2), strict=True) if move))
    result = duel.run_until(RoundOver)
    duel.wait(3)
    return result


def test_nothing_starts_until_the_operator_says_so():
    duel = Duel(start=False)
    duel.wait(5)
    assert duel.view.state is State.IDLE
    assert duel.p1.throws("left_jab")[-1].reason is Refusal.NO_ROUND


def test_a_round_starts_with_three_two_one(duel):
    assert [count.count for count in duel.seen(Countdown)] == [3, 2, 1]
    assert (duel.view.state, duel.view.clock, seconds(duel.match.now - 1)) == (State.ROUND, 60, 3)


def test_two_knock_outs_take_the_match():
    duel = Duel(FRAIL)
    assert trade(duel, p2="left_jab") == RoundOver(Side.P2, 1, Ending.KNOCK_OUT)
    duel.wait(30)
    assert duel.view.state is State.RINGMASTER
    duel.next_round()
    assert (duel.p1.life, duel.p2.energy) == (5, 100)
    trade(duel, p2="left_jab")
    assert duel.seen(MatchOver) == [MatchOver(Side.P2)]


def test_time_runs_out_in_favour_of_more_life(duel):
    began = duel.match.now
    assert trade(duel, "left_jab", "left_hook") == RoundOver(Side.P2, 1, Ending.TIME)
    assert seconds(duel.match.now - began) == 60 + 3


def test_a_character_with_more_life_does_not_win_by_standing_still():
    assert trade(Duel("p1.character=strongman", "match.round_seconds=1")).winner is None


def test_a_double_knock_out_counts_for_nobody():
    duel = Duel(FRAIL)
    assert trade(duel, "left_hook", "left_chop") == RoundOver(None, 1, Ending.DOUBLE_KNOCK_OUT)
    assert (duel.p1.wins, duel.p2.wins) == (0, 0)


def test_one_win_and_two_ties_take_the_match():
    duel = Duel(FRAIL)
    trade(duel, p1="left_jab")
    for _ in range(2):
        duel.next_round()
        trade(duel, "left_jab", "left_jab")
    assert duel.view.winner is Side.P1


@pytest.fixture
def tie_breaker():
    duel = Duel(FRAIL, "match.rounds=1")
    trade(duel, "left_jab", "left_jab")
    assert duel.next_round().tie_breaker
    return duel


def test_the_tie_breaker_is_untimed(tie_breaker):
    tie_breaker.wait(90)
    assert (tie_breaker.view.state, tie_breaker.view.clock) == (State.TIE_BREAKER, None)


def test_a_double_knock_out_in_the_tie_breaker_goes_to_less_overkill(tie_breaker):
    trade(tie_breaker, "left_hook", "left_chop")
    assert tie_breaker.view.winner is Side.P2


def test_equal_overkill_brings_another_tie_breaker(tie_breaker):
    trade(tie_breaker, "left_hook", "left_hook")
    assert tie_breaker.next_round().tie_breaker


def test_shares_that_do_not_add_up_exactly_still_knock_out():
    assert trade(Duel("fighter.life=33.3"), "nyan_cat").ending is Ending.KNOCK_OUT


def test_a_pause_freezes_the_fight_and_puts_the_fire_out(duel):
    duel.p1.throws("left_jab")
    duel.step(Pause())
    before = duel.view
    duel.p2.throws("left_jab")
    duel.wait(10)
    assert duel.view == before
    assert (before.state, before.fire) == (State.PAUSED, {})
    duel.step(Resume())
    duel.wait(2)
    assert (duel.p1.life, duel.p2.life) == (100, 95)


def test_ending_a_match_clears_the_arena_even_in_a_pause(duel):
    duel.p1.throws("hadouken")
    duel.step(Pause(), EndMatch())
    assert (duel.view.state, duel.view.fire, duel.p1.energy) == (State.IDLE, {}, 100)


def test_practice_never_ends():
    duel = Duel(FRAIL, start=False)
    duel.step(StartPractice())
    for _ in range(8):
        duel.p1.throws("suck_it")
        duel.wait(10)
    assert (duel.view.state, len(duel.seen(Attack)), duel.seen(RoundOver)) == (State.PRACTICE, 8, [])


@pytest.mark.parametrize("arena", [("arena.ring=16",), ("arena.per_rail=2",), ("arena.ring=1",)])
@pytest.mark.parametrize("move", ACTS)
def test_the_ringmasters_moves_last_one_to_five_seconds_and_hurt_nobody(move, arena):
    duel = Duel(*arena, start=False)
    assert Flourish(move) in duel.step(Conduct(move))
    alight = []
    for tick in range(ticks(6)):
        alight += [tick] if duel.view.fire else []
        duel.step()
    assert 0 < seconds(alight[-1] + 1) <= ACTS[move].seconds
    assert 1 <= ACTS[move].seconds <= 5
    assert not duel.seen(Hit)


def test_the_ringmaster_has_no_fire_during_a_round(duel):
    duel.step(Conduct("ringmaster_eruption"))
    assert not duel.view.fire


def test_a_win_gets_a_salute_in_the_winners_colour():
    duel = Duel(FRAIL, "arena.ring=16")
    duel.p2.throws("left_jab")
    duel.run_until(RoundOver)
    duel.wait(1)
    assert {effect.place for effect in duel.view.fire} == set(Place)
    assert set(duel.view.fire.values()) == {frozenset({Side.P2})}


COMMANDS = st.one_of(
    st.builds(Perform, st.sampled_from(Side), st.sampled_from([*MOVES, *[BLOCK] * 8])),
    st.builds(Perform, st.sampled_from(Side), st.sampled_from(list(MOVES))),
    st.builds(Conduct, st.sampled_from(list(ACTS))),
    st.sampled_from([StartRound(), StartRound(), Pause(), Resume(), Resume(), EndMatch(), StartPractice()]),
)


@given(st.integers(2, 64), st.lists(st.tuples(COMMANDS, st.integers(0, 200)), min_size=10, max_size=30))
def test_any_commands_keep_the_match_in_bounds_and_replay_exactly(length, script):
    first, second = (Duel(f"arena.per_rail={length}", "fighter.life=20", "arena.ring=5") for _ in range(2))
    effects = set(first.view.arena.effects())
    for command, pause in script:
        for duel in (first, second):
            duel.step(command)
            duel.wait(seconds(pause))
        assert first.view.fire.keys() <= effects
        assert all(0 <= me.life <= 20 and 0 <= me.energy <= 100 for me in first.view.fighters.values())
    assert first.events == second.events
