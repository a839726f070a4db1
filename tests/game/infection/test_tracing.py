from hypothesis import given
from hypothesis import strategies as st

from game.infection.disease import STOCK_DISEASE
from game.infection.messages import letter
from game.infection.round import Case, Round
from game.infection.tracing import reproduction, trace
from scenes.infection.tree import columns


def outbreak(*caught):
    """Each as the time of its infection and the serial number that it reported. The first is number 1."""
    cases = [
        Case(
            serial=serial,
            letter=letter(serial),
            well_until=max(0, at - 0.3),
            infected=at,
            sick=at + 20,
            died=at + 40,
            fate="died",
            infector=by,
        )
        for serial, (at, by) in enumerate(caught, start=1)
    ]
    return Round(where="Gym", disease=STOCK_DISEASE, seconds=200, patient_zero=1, cases=cases)


def test_an_unreported_link_is_inferred_only_when_one_board_was_contagious():
    links = trace(outbreak((0, None), (10, None), (20, None), (30, 2), (68, None)))
    assert [link.certainty for link in links.values()] == [
        "zero",
        "inferred",
        "unknown",
        "reported",
        "inferred",
    ]
    assert [link.source and link.source.serial for link in links.values()] == [None, 1, None, 2, 4]


def test_two_that_are_heard_together_may_have_infected_each_other():
    links = trace(outbreak((0, None), (10, None), (10.5, None)))
    assert links[2].certainty == links[3].certainty == "unknown"


def test_r_is_the_mean_of_the_first_quarter_and_says_when_it_is_an_estimate():
    reported = outbreak((0, None), (5, 1), (10, 1), (15, 1), (20, 2), (25, 2), (30, 5), (35, 7))
    assert str(reproduction(reported, trace(reported))) == "2.5"
    shared = outbreak((0, None), (10, None), (20, None))
    assert str(reproduction(shared, trace(shared))) == "≈ 1.5"


@given(st.lists(st.tuples(st.floats(0, 150), st.none() | st.integers(1, 14)), max_size=12))
def test_whatever_boards_report_each_case_is_in_the_tree_once(caught):
    round_ = outbreak((0, None), *caught)
    known, unknown = columns(round_, trace(round_), 5)
    assert sorted(case.serial for column in (*known, *unknown) for case in column) == [
        *range(1, len(caught) + 2)
    ]


MOMENTS = st.integers(0, 12)


@given(st.lists(st.tuples(MOMENTS, st.lists(MOMENTS, max_size=3)), min_size=1), st.lists(MOMENTS))
def test_the_curve_counts_everyone_who_has_joined_by_how_they_are(lives, times):
    cases = [
        Case(
            serial=serial,
            letter="A",
            joined=joined,
            **dict(zip(("infected", "sick", "died"), sorted(stages), strict=False)),
        )
        for serial, (joined, stages) in enumerate(lives)
    ]
    round_, times = outbreak((0, None)).model_copy(update={"cases": cases}), sorted(times)
    assert round_.censuses(times) == [
        [sum(case.joined <= time and case.health_at(time) == health for case in cases) for health in range(4)]
        for time in times
    ]
