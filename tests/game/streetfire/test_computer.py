from random import Random

import pytest

from game.rig import Side
from game.streetfire.computer import Computers
from game.streetfire.events import Attack, Block, BlockWindowOpened, Refused
from game.ticks import seconds, ticks
from tests.game.streetfire.duel import Duel
from tools.bench.streetfire.balance import play_out
from tools.scripted_show import settings_with


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_reacts_no_faster_than_a_person_and_throws_only_what_it_may(level):
    duel = Duel(f"p2.player={level}", "fighter.life=1000", "match.round_seconds=600")
    computers, seen, cued, reactions = Computers(duel.match, Random(1), host=False), [], 0, []
    for tick in range(ticks(120)):
        seen = duel.p1.throws("left_jab") if tick % ticks(3) == 0 else duel.step(*computers.act(seen))
        for event in seen:
            if isinstance(event, BlockWindowOpened) and event.who is Side.P2:
                cued = tick
            elif isinstance(event, Block):
                reactions.append(seconds(tick - cued))
    assert len(reactions) > 5
    assert min(reactions) >= 0.18
    assert any(attack.who is Side.P2 for attack in duel.seen(Attack))
    assert not duel.seen(Refused)


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_a_higher_level_usually_wins(better, worse):
    rules = settings_with(f"p1.player={better}", f"p2.player={worse}")
    assert sum(play_out(rules, seed).view().winner is Side.P1 for seed in range(10)) >= 7
