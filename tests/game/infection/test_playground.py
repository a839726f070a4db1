from random import Random

import numpy as np
import pytest

from game.infection import yard
from game.infection.messages import Health
from game.infection.playground import Playground
from game.ticks import ticks


def run(playground, seconds, people=None):
    for _ in range(ticks(seconds)):
        playground.step(people or {})


@pytest.mark.parametrize("count", [4, 200])
def test_nobody_gets_into_an_obstacle_or_over_the_fence(count):
    playground = Playground(count, Random(1))
    for way in (1, 1j, -1 - 1j, 1 - 1j) * 2:
        playground.dash(0)
        run(playground, 2.5, {0: way})
        assert yard.clearance(playground.places)[0].min() > 0


def test_computer_players_keep_away_from_someone_who_looks_sick():
    def nearest(looks):
        playground, gaps = Playground(40, Random(2)), []
        playground.show(0, looks)
        for _ in range(30):
            run(playground, 0.5, {0: 0})
            gaps.append(np.hypot(*(playground.metres[1:] - playground.metres[0]).T).min())
        return np.mean(gaps)

    assert nearest(Health.SICK) > nearest(Health.HEALTHY) + 0.7


def test_a_dash_needs_its_breath_back():
    playground = Playground(4, Random(1))
    assert [playground.dash(0), playground.dash(0)] == [True, False]
    run(playground, 2)
    assert playground.dash(0)
