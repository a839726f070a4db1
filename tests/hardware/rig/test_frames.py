from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rig import Side
from hardware.rig import frames
from hardware.rig.dispatcher import STOPS
from hardware.rig.emulator import EmulatedRig

LIGHT_THREE = frames.valves(3, frozenset({Side.P1}), igniter=True)
COLOURS = None, frozenset(), frozenset({Side.P1}), frozenset({Side.P2}), frozenset(Side)


@pytest.mark.parametrize(
    ("frame", "on_the_wire"),
    [
        (LIGHT_THREE, "AA AA 0B 03 31 64 32 64 33 00 34 00 41 31 F8"),
        (frames.STOP, "AA AA 02 FF 45 BB"),
        (frames.ask_status(12), "AA AA 02 0C 3F B4"),
        (frames.status(12, armed=True), "AA AA 06 00 0C 53 31 46 3F EA"),
        (frames.frame(33, frames.life(44, (0, 255, 0))), "AA AA 07 21 6C 00 FF 00 4C 2C FB"),
    ],
)
def test_frames_are_the_installations_own(frame, on_the_wire):
    assert frame == bytes.fromhex(on_the_wire)


@pytest.fixture
def rig():
    lit = EmulatedRig()
    for byte in LIGHT_THREE:
        lit.feed(bytes([byte]))
    assert (lit.nodes[3].open, lit.nodes[3].igniter) == ({"flame", "p1"}, True)
    return lit


def test_a_broadcast_scoreboard_command_hangs_a_node_with_its_valves_open(rig):
    rig.feed(frames.frame(frames.EVERYONE, frames.life(10, (0, 0, 0))) + frames.STOP * STOPS)
    assert rig.burning == {3}
    assert rig.feed(frames.ask_status(3)) == b""


def test_a_long_payload_and_a_wrong_checksum_are_ignored(rig):
    rig.feed(frames.frame(3, b"1\0" * 6) + frames.STOP[:-1] + b"\0")
    assert rig.burning == {3}


def test_a_frame_cut_short_swallows_a_stop(rig):
    rig.feed(LIGHT_THREE[:5] + frames.STOP)
    assert rig.burning == {3}


@pytest.mark.parametrize("cut", range(len(LIGHT_THREE)))
def test_a_run_of_stops_gets_through_wherever_the_last_frame_was_cut(rig, cut):
    rig.feed(LIGHT_THREE[:cut] + frames.STOP * STOPS)
    assert not rig.burning


@given(st.binary(max_size=200))
def test_a_reply_is_found_after_any_noise(noise):
    payloads = list(frames.Deframer().feed(noise + frames.status(7, armed=False) * 3))
    assert [frames.read_status(payload) for payload in payloads][-1] == (7, False)


def test_what_is_sent_while_a_node_replies_is_lost():
    rig = EmulatedRig()
    rig.feed(frames.ask_status(3), 0.0)
    rig.feed(LIGHT_THREE, frames.FRAME_SECONDS)
    assert not rig.burning
    rig.feed(LIGHT_THREE, 0.008)
    assert rig.burning == {3}


def test_a_reader_that_may_have_been_late_loses_nothing():
    rig = EmulatedRig()
    rig.feed(frames.ask_status(3) + LIGHT_THREE, 0.02, since=0.0)
    assert rig.burning == {3}


@pytest.mark.parametrize(("milliseconds", "blanked"), [(1100, "life"), (1900, "life_colour")])
def test_a_bar_takes_a_block_cues_length_for_a_command(rig, milliseconds, blanked):
    rig.feed(frames.frame(33, frames.life(44, (0, 255, 0))))
    rig.feed(frames.frame(33, b"b" + milliseconds.to_bytes(3, "big")))
    assert getattr(rig.boards[33], blanked) == 0


def test_a_scoreboard_loses_the_frame_after_a_checksum_of_0xaa(rig):
    before, ten_seconds = frames.frame(22, b"?"), frames.frame(35, b"T\n")
    assert before[-1] == 0xAA
    rig.feed(before + ten_seconds)
    assert rig.boards[35].timer == 0
    rig.feed(ten_seconds)
    assert rig.boards[35].timer == 10


def test_no_frame_for_a_flame_node_costs_a_scoreboard_the_next():
    for node in {*range(1, 255)} - {*range(33, 39)}:
        rig = EmulatedRig([node])
        for seconds, (colours, igniter) in enumerate(product(COLOURS, (False, True)), start=1):
            for frame in (frames.valves(node, colours, igniter=igniter), frames.ask_status(node)):
                rig.boards[35].timer = 0
                reply = rig.feed(frame + frames.frame(35, b"T%c" % seconds))
                assert rig.boards[35].timer == seconds
            assert reply == frames.status(node, armed=True)
            assert rig.nodes[node].open == (set() if colours is None else {"flame", *colours})
            assert rig.nodes[node].igniter == igniter


def test_every_block_cue_leaves_the_bar_and_the_next_frame_alone():
    for node, milliseconds in product((33, 34, 36, 37), range(100, 5001)):
        frame = frames.frame(node, frames.for_board(node, frames.block_cue(milliseconds)))
        assert not set(frame[5:8]) & set(b"LlCcAabB")
        assert frames.SYNC not in frame[2:]
        assert abs(int.from_bytes(frame[5:8], "big") - milliseconds) <= 3


@given(st.integers(33, 38), st.tuples(*[st.sampled_from([0, 30, 90, 140, 255])] * 3))
def test_a_level_keeps_its_value_and_nearly_its_colour(node, colour):
    for level in range(100):
        for commands in (kind(level, colour) for kind in (frames.life, frames.energy, frames.timer)):
            sent = frames.for_board(node, commands)
            assert frames.frame(node, sent)[-1] != frames.SYNC
            assert (sent[:3], sent[4:]) == (commands[:3], commands[4:])
            assert abs(sent[3] - commands[3]) <= 3
