from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.streetfire.contest import Contest


def line_of(count):
    return Contest(line=[f"Fighter {number}" for number in range(count)])


@given(st.integers(2, 32), st.integers())
def test_everyone_but_the_champion_loses_once(count, seed):
    random, losses = Random(seed), Counter()
    contest = line_of(count).drawn(random)
    assert not any(bout.first == bout.second == "" for bouts in contest.rounds for bout in bouts)
    while contest.pair:
        winner, loser = random.sample(contest.pair, 2)
        losses[loser] += 1
        assert contest.won_by(winner).undone() == contest
        contest = Contest.model_validate_json(contest.won_by(winner).model_dump_json())
    assert losses == Counter(set(contest.line) - {contest.champion})


def test_the_winner_stays_on_and_the_loser_goes_to_the_back():
    contest = Contest(line=list("ABCD")).won_by("B").won_by("B")
    assert (contest.line, contest.streak, contest.pair) == (tuple("BDAC"), 2, ("B", "D"))
    assert contest.won_by("D").streak == 1
    assert contest.won_by("A") == contest


def test_nobody_stands_in_line_twice_and_the_line_has_an_end():
    assert "already" in line_of(2).why_not_join("FIGHTER 1")
    assert line_of(32).joined_by("One more") == line_of(32)
