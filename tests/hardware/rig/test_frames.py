import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.streetfire.arena import Side
from hardware.rig import frames
from hardware.rig.dispatcher import STOPS
from hardware.rig.emulator import EmulatedRig

LIGHT_THREE = frames.valves(3, frozenset({Side.P1}), igniter=True)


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
