from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.streetfire.gestures.devices import DEVICES, Device
from hardware.streetfire.packets import (
    Heartbeat,
    Lines,
    Mind,
    ThinkGear,
    heartbeat,
    read_heartbeat,
    think_gear,
)
from tests.recorded import recorded

LINE = b"aX:-2568,aY:4501,aZ:-561,YAW:-60.97,PCH:63.41,RLL:-1.27|\r\n"
SAMPLE = (-2568, 4501, -561, -60.97, 63.41, -1.27)


def in_pieces(read, data, cuts):
    edges = [0, *sorted(cut % (len(data) + 1) for cut in cuts), len(data)]
    return [item for start, end in pairwise(edges) for item in read(data[start:end])]


@given(st.lists(st.integers(0, 500), max_size=8))
def test_lines_are_read_however_they_are_cut_and_joined(cuts):
    assert in_pieces(Lines().samples, b"start|" + LINE * 3 + b"end|", cuts) == ["start", *[SAMPLE] * 3, "end"]


@pytest.mark.parametrize(
    "damaged",
    [LINE[:20], LINE[20:], LINE.replace(b"4501", b"nan"), LINE.replace(b"4501", b"1e99"), b"\xff" * 5000,
     LINE.replace(b"63.41", b"999"), LINE.replace(b",RLL:-1.27", b"")],
    ids=range(7),
)  # fmt: skip
def test_a_damaged_line_is_junk_and_spares_the_next(damaged):
    assert list(Lines().samples(damaged + LINE)) == ["junk", SAMPLE]


@given(st.binary(max_size=400))
def test_a_line_follows_any_bytes(junk):
    assert list(Lines().samples(junk + b"\n" + LINE))[-1] == SAMPLE


@pytest.mark.parametrize("name", ["gyro_lines.txt", "legacy_lines.txt"])
def test_the_older_formats_are_known_for_what_they_are(name):
    assert set(Lines().samples(recorded(f"samples/{name}").read_bytes())) == {"too old"}


def test_a_captured_heartbeat():
    packet = recorded("samples/heartbeat.bin").read_bytes()
    assert read_heartbeat(packet) == Heartbeat(Device("p1", "left"), 46, 3061)
    assert read_heartbeat(packet[:100]) is read_heartbeat(packet.replace(b"P1L", b"P3L")) is None


def test_each_device_has_its_call_sign():
    signs = [heartbeat(device, 0, 0)[60:66].decode() for device in DEVICES]
    assert signs == ["SSFP1L", "SSFP1R", "SSFP2L", "SSFP2R", "SSFRML", "SSFRMR", "SSFP1H", "SSFP2H"]


@pytest.mark.parametrize(
    "text", [b"1H:0,61,40|\r\n", b"x:y: 0, 61, 40,1,2,3,4,5,6,7,8\n", b"H:0,61,40", b":0,61,40\r"]
)
def test_a_headsets_text(text):
    assert list(Lines().minds(text)) == [Mind(0, 61, 40)]


@pytest.mark.parametrize("text", [b"H:0,61\n", b"H:0,161,40\n", b"H:0,a,40\n", b"H:0,61,40,1\n"])
def test_a_headsets_damaged_text(text):
    assert list(Lines().minds(text)) == ["junk"]


def packet(payload):
    return bytes([0xAA, 0xAA, len(payload), *payload, ~sum(payload) & 0xFF])


@given(st.lists(st.integers(0, 500), max_size=8))
def test_think_gear_among_raw_samples_and_band_powers(cuts):
    raw, bands = packet(b"\x80\x02\xaa\xaa"), packet(bytes([2, 200, 0x83, 24, *[4] * 24, 4, 7, 5, 8]))
    stream = raw * 3 + b"\xaa" + bytes.fromhex("AA AA 06 02 00 04 3D 05 28 8F") + raw + bands
    assert in_pieces(ThinkGear().minds, stream, cuts) == [Mind(0, 61, 40), Mind(200, 7, 8)]


@given(st.binary(max_size=100), st.integers(0, 9))
def test_think_gear_finds_its_feet_after_junk_and_a_packet_cut_short(junk, cut):
    good = think_gear(Mind(0, 61, 40))
    assert list(ThinkGear().minds(junk + good[:cut] + good * 20))[-1] == Mind(0, 61, 40)


def test_a_headset_that_ends_its_lines_is_waited_for():
    assert in_pieces(Lines().minds, b"H:0,1,2\nH:0,61,40\n", [8, 16]) == [Mind(0, 1, 2), Mind(0, 61, 40)]
