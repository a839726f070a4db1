from argparse import Namespace

import pytest

from game.bindings import Bindings
from game.safety import RigView, Safety, Standing
from tests.systems import LINUX, only_on
from tools.bench import scale, soak
from tools.bench.infection import outbreaks, pairing
from tools.bench.soak.audit import Audit
from tools.bench.soak.stops import LaptopStops
from tools.scripted_show import KEY_GROUPS


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        ([(0, "a"), (0.9, ""), (1, "a"), (1.5, "")], 0),
        ([(0, "a"), (1.1, "")], 1),
        ([(0, "a"), (0.1, ""), (0.11, "a"), (0.2, "")], 1),
        ([(0, "abc"), (0.1, "")], 1),
        ([(second + part, flames) for second in range(7) for part, flames in ((0, "a"), (0.9, ""))], 1),
        ([(18, "a")], 1),
    ],
)
def test_the_audit_notices_each_broken_limit(changes, broken):
    audit = Audit(Safety(most_at_once=2))
    for at, flames in changes:
        audit.see(at, frozenset(flames))
    assert audit.figures(20)["broken_limits"] == broken


@only_on(LINUX, "/proc and its signals")
def test_one_round_of_all_games_breaks_nothing():
    figures = {
        name: runs["game_time"] for name, runs in soak.measure(None, Namespace(hours=0.08, minutes=0)).items()
    }
    assert (figures["crashes"], figures["broken_limits"], figures["late_at_laptop"]) == (0, 0, 0)
    assert figures["tournaments"] == 1
    assert min(figures["flames"], figures["dmx_frames"]) > 50
    assert figures["stops_at_laptop"] > 2


def test_a_stop_that_leaves_the_rig_live_is_counted_late():
    stops = LaptopStops(Bindings(KEY_GROUPS), patience=1)
    assert stops.commands(0, RigView(Standing.LIVE, burning=frozenset({"a flame"})))
    stops.commands(1, RigView(Standing.LIVE))
    assert stops.counts == {"stops_at_laptop": 1, "late_at_laptop": 1}


def test_the_scale_bench_times_each_job_at_both_sizes():
    figures = scale.measure(1)
    assert len(figures) == 13
    assert min(figures["print their sheets"].values()) > 0


def test_the_outbreaks_bench_waits_for_the_whole_page():
    [figures] = outbreaks.measure(1).values()
    assert figures["median_r"] > 2
    assert figures["wait_s"] > 0


def test_every_class_pairs_and_a_larger_one_takes_longer():
    small, _, large, lossy = (each["max_s"] for each in pairing.measure(1).values())
    assert 0 < small < large < lossy < 60
