from collections import defaultdict
from dataclasses import replace

import pytest

from game.rig import Arena, Effect, Place, Side
from game.safety import NodeStatus, Safety
from game.streetfire.characters import Player
from game.streetfire.events import BlockWindowOpened
from game.wiring import SerialRig
from hardware.rig import frames
from hardware.rig.dispatcher import Dispatcher
from hardware.rig.emulator import EmulatedRig
from hardware.rig.guard import Guard, Valve
from hardware.rig.scoreboards import boards_for
from tests.game.streetfire.duel import Duel
from tools.bench.streetfire.clipping import fire_in_match

NODES = SerialRig().nodes(Arena(ring=16))
LEFT = [Effect(Place.LEFT, number) for number in range(1, 9)]


class Link:
    """The dispatcher and the emulated rig, a frame's time apart."""

    def __init__(self, nodes=range(1, 33)):
        self.dispatcher, self.rig = Dispatcher(NODES, 0.05, 16), EmulatedRig(nodes)
        self.now, self.sent, self.lose = 0.0, [], 0
        self.want()
        self.wait(1)
        self.until_the_line_is_free()

    def want(self, *effects, view=None, armed=True, out_of_service=()):
        self.dispatcher.want(
            frozenset(map(Valve, effects)), boards_for(view), frozenset(out_of_service), armed=armed
        )

    def next(self):
        self.now += frames.FRAME_SECONDS
        if frame := self.dispatcher.next_frame(self.now):
            self.sent.append(frame)
            if self.lose:
                self.lose -= 1
            else:
                self.dispatcher.hear(self.rig.feed(frame, self.now))
        return frame

    def until_asked(self):
        while not (self.next() or b"")[:-1].endswith(b"?"):
            pass

    def until_the_line_is_free(self):
        self.until_asked()
        self.next()

    def wait(self, seconds):
        return [frame for _ in range(round(seconds / frames.FRAME_SECONDS)) if (frame := self.next())]


@pytest.fixture
def link():
    return Link()


def test_effects_are_on_the_installations_nodes():
    rows = {place: [node for effect, node in NODES.items() if effect.place is place] for place in Place}
    assert (rows["right"], rows["left"]) == (list(range(1, 9)), list(range(9, 17)))
    assert rows["ring"] == [*range(17, 25), *range(32, 24, -1)]


def test_it_starts_with_stops_and_lights_igniters_only_while_armed(link):
    assert link.sent[:5] == [frames.STOP] * 5
    assert all(node.igniter for node in link.rig.nodes.values())
    link.want(armed=False)
    link.wait(0.3)
    assert not any(node.igniter for node in link.rig.nodes.values())
    assert link.wait(2).count(frames.STOP) >= 3


def test_stop_goes_before_shut_before_open_before_scoreboards(link):
    link.want(LEFT[0])
    link.next()
    link.want(LEFT[1], view=Duel().view)
    assert [link.next()[3] for _ in range(3)] == [9, 10, 35]
    link.want(LEFT[2])
    link.dispatcher.stop()
    assert link.next() == frames.STOP


def test_a_flame_that_is_over_before_its_turn_is_never_sent(link):
    link.want(*LEFT)
    link.next()
    link.want()
    link.next()
    for _ in range(100):
        link.next()
        assert not link.rig.burning


def test_a_shut_is_sent_even_if_the_flame_is_wanted_again_by_its_turn(link):
    link.want(LEFT[0])
    link.next()
    link.want()
    link.want(LEFT[0])
    link.wait(0.04)
    assert not link.rig.burning
    link.wait(0.03)
    assert link.rig.burning == {9}


def test_a_lost_shut_is_repeated(link):
    link.want(LEFT[0])
    link.next()
    link.want()
    link.lose = 1
    link.wait(0.05)
    assert not link.rig.burning


def test_a_valve_that_opened_by_itself_is_shut_by_the_refresh(link):
    link.rig.nodes[20].open.add("flame")
    link.wait(1.1)
    assert not link.rig.burning


def test_no_status_is_asked_while_anything_burns(link):
    link.want(LEFT[0])
    assert not any(frame[4:5] == b"?" for frame in link.wait(3))


def test_polling_finds_each_nodes_status():
    link = Link(nodes=range(2, 33))
    link.rig.nodes[2].armed = False
    link.wait(4)
    statuses = dict(link.dispatcher.statuses().values())
    assert [statuses[node] for node in (1, 2, 3)] == [
        NodeStatus.SILENT,
        NodeStatus.SWITCHED_OFF,
        NodeStatus.READY,
    ]
    assert not link.dispatcher.gone_silent


def test_nodes_that_all_fall_silent_are_a_pulled_cable_until_one_answers(link):
    link.wait(3)
    link.lose = 1000
    link.wait(1)
    assert link.dispatcher.gone_silent
    link.lose = 0
    link.wait(0.5)
    assert not link.dispatcher.gone_silent


def test_a_few_dead_nodes_are_not_taken_for_a_pulled_cable_again_and_again(link):
    link.wait(3)
    for node in range(9, 13):
        link.rig.nodes[node].hung = True
    link.wait(4)
    for _ in range(2000):
        link.next()
        assert not link.dispatcher.gone_silent


def test_an_effect_that_is_out_of_service_has_its_igniter_off(link):
    link.want(out_of_service=[LEFT[0]])
    link.wait(0.2)
    assert [number for number, node in link.rig.nodes.items() if not node.igniter] == [9]


def test_a_link_that_never_answered_may_be_one_way():
    link = Link(nodes=())
    link.wait(10)
    assert not link.dispatcher.gone_silent


def test_the_scoreboards_show_life_energy_clock_and_the_block_cue(link):
    duel = Duel("match.round_seconds=200")
    duel.p1.throws("left_jab")
    duel.run_until(BlockWindowOpened)
    link.want(view=duel.view)
    link.wait(0.2)
    boards = link.rig.boards
    assert [boards[node].block_ms for node in (33, 36, 34, 37)] == [0, 0, 800, 800]
    assert (boards[33].energy, boards[35].timer, boards[38].timer) == (39, 99, 99)
    duel.wait(1)
    link.want(view=duel.view)
    link.wait(0.2)
    assert (boards[36].life, boards[37].life, boards[37].block_ms) == (44, 42, 0)
    assert not any(node.hung for node in link.rig.nodes.values())


def test_a_hard_match_fits_the_link_and_keeps_the_limits_on_the_wire(link):
    guard, began, asked, burnt, burning = (
        Guard(Safety(max_burn_seconds=0.2)),
        link.now,
        0,
        0,
        defaultdict(float),
    )
    guard.ask(began, {})
    guard.arm(began, "a test")
    for tick, fire in enumerate(fire_in_match(Player.HARD, seed=1)):
        while link.now < began + tick / 120:
            guard.ask(link.now, fire)
            guard.hold(link.now)
            valves = guard.valves(link.now)
            link.dispatcher.want(valves, {}, frozenset(), armed=True)
            link.next()
            for node in NODES.values():
                burning[node] = (burning[node] + frames.FRAME_SECONDS) * bool(link.rig.nodes[node].open)
            assert max(burning.values()) <= 0.2 + 1e-9
            asked, burnt = (
                asked + sum(valve.spray not in list(Side) for valve in valves),
                burnt + len(link.rig.burning),
            )
    assert burnt > 0.95 * asked > 1000


def test_a_flame_that_is_wanted_just_after_a_status_question_is_not_lost(link):
    for effect in NODES:
        link.until_asked()
        link.want(effect)
        link.wait(0.0125)
        assert link.rig.burning == {NODES[effect]}
        link.want()
    assert not link.rig.talked_over


def test_a_stop_does_not_wait_for_a_node_to_finish_its_reply(link):
    link.rig.nodes[20].open.add("flame")
    link.until_asked()
    link.dispatcher.stop()
    assert [link.next(), link.next()] == [frames.STOP] * 2
    assert not link.rig.burning


def test_while_the_dead_man_is_held_questions_are_rare_and_still_find_a_pulled_cable(link):
    link.wait(3)
    link.dispatcher.want(frozenset(), {}, frozenset(), armed=True, live=True)
    assert sum(frame[:-1].endswith(b"?") for frame in link.wait(2)) <= 8
    link.lose = 1000
    link.wait(0.6)
    assert link.dispatcher.gone_silent


@pytest.mark.parametrize("seconds", [0.8, 1.1, 1.9, 2.625])
def test_no_block_window_changes_what_else_a_bar_shows(link, seconds):
    duel = Duel(f"block.window_seconds={seconds}")
    duel.p1.throws("left_jab")
    link.want(view=duel.view)
    link.wait(0.2)
    before = replace(link.rig.boards[34])
    duel.run_until(BlockWindowOpened)
    boards = {key: showing for key, showing in boards_for(duel.view).items() if key == (34, "cue")}
    link.dispatcher.want(frozenset(), boards, frozenset(), armed=True)
    link.wait(0.05)
    assert link.rig.boards[34].block_ms == pytest.approx(1000 * seconds, abs=8)
    assert replace(link.rig.boards[34], block_ms=0) == before


def test_no_frame_of_a_whole_round_has_a_checksum_that_loses_the_next(link):
    duel = Duel("match.round_seconds=99", "fighter.life=200")
    for turn in range(400):
        (duel.p1, duel.p2)[turn % 2].throws("left_jab")
        duel.wait(0.25)
        link.want(view=duel.view)
        link.wait(0.15)
    assert not [frame.hex() for frame in link.sent if frame[-1] == frames.SYNC]
