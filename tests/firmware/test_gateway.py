"""gateway.ts on its own, between the air and a serial line."""

from itertools import pairwise
from random import Random

import pytest

from game.infection.messages import Health, HealthValue
from hardware.infection.lines import LineReader
from tests.firmware.room import GATEWAY


@pytest.fixture
def gateway(room):
    return room.add(GATEWAY)


def sent(room, gateway, text, seconds=0.5):
    return [each.packet for each in room.record(seconds, gateway, text)]


@pytest.mark.parametrize("line", [b"hello\n", b"hello\r\n", b"  hello" + b" " * 25 + b"\r\n"])
def test_it_answers_hello(room, gateway, line):
    assert room.run(0.05, gateway, line) == b"gateway 1\n"


def test_it_broadcasts_at_full_power_however_the_line_is_dressed(room, gateway):
    lines = b"tx 00\ntx A0fF\r\n  tx  09af   \r\ntx " + b"5a" * 19 + b" " * 21 + b"\r\n"
    assert sent(room, gateway, lines) == [b"\0", b"\xa0\xff", b"\x09\xaf", b"\x5a" * 19]
    assert gateway.inside.power == 7


def test_a_line_may_come_in_pieces(room, gateway):
    assert [sent(room, gateway, piece) for piece in (b"t", b"x 0", b"1\r", b"\n")] == [[], [], [], [b"\x01"]]


def test_junk_sends_nothing_and_harms_nothing(room, gateway):
    junk = [b"", b"tx", b"tx ", b"tx 0", b"tx 0g", b"tx 0:", b"tx @0", b"tx 01 02", b"tx01", b"rx 01 -40"]
    junk += [b"tx " + b"00" * 20, b"\xff\xfe\0", b"x" * 3000 + b"tx 01", Random(1).randbytes(2000)]
    assert sent(room, gateway, b"\n".join([*junk, b"tx 2a\n"]), seconds=1) == [b"\x2a"]


def test_it_writes_what_it_hears_with_the_signal(room, gateway):
    room.play(b"\x01", b"", bytes(range(19)), bytes(20), signal=-101, gap_ms=10)
    assert room.run(0.1, gateway) == b"rx 01 -101\nrx %b -101\n" % bytes(range(19)).hex().encode()


def test_a_packet_that_is_already_waiting_is_not_queued_again(room, gateway):
    first, alike = bytes(18), bytes(17) + b"\x01"
    room.play(b"\xff" * 19, b"\xfe" * 19, first, alike, alike, first, gap_ms=1)
    assert room.run(0.1, gateway).split()[7::3] == [first.hex().encode(), alike.hex().encode()]
    room.play(first)
    assert room.run(0.1, gateway).split()[1] == first.hex().encode()


def test_it_hears_each_of_a_hundred_boards_while_it_relays_for_the_master(room, gateway):
    """They speak in the same order each time, so a short queue would lose the same ones each time."""
    everyone = [HealthValue(serial, Health.HEALTHY) for serial in Random(1).sample(range(2**31), 100)]
    room.play(*everyone * 25, gap_ms=2)
    room.set(recording=True)
    reader, orders = LineReader(), []
    for _ in range(5):
        heard = []
        for _ in range(12):
            burst = [(len(orders) + each).to_bytes(19) for each in range(4)]
            orders += burst
            lines = b"".join(b"tx %b\r\n" % packet.hex().encode() for packet in burst)
            heard += reader.feed(room.run(1 / 12, gateway, lines))
        assert set(heard) == set(everyone)
    air = room.record(0.1)
    assert [each.packet for each in air] == orders
    assert min(b.ms - a.ms for a, b in pairwise(air)) >= 4
    assert (reader.skipped, gateway.inside.dropped) == (0, 0)


def test_a_flood_leaves_a_short_backlog_and_hello_goes_first(room, gateway):
    flood = [number.to_bytes(13, "little") for number in range(2000)]
    room.play(*flood, gap_ms=1)
    lines = room.run(2, gateway)
    backlog = room.run(1, gateway, b"hello\n").splitlines()
    assert backlog.index(b"gateway 1") < 4
    assert 96 < len(backlog) <= 131
    relayed = [bytes.fromhex(line.split()[1].decode()) for line in lines.splitlines()]
    assert relayed == sorted(set(relayed), key=flood.index)
