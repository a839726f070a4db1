import socket
import struct
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.address import Address
from game.errors import SetupError
from hardware.rig.console import ARM, HOLD, ORDERS, RESET, STOP, orders_in
from hardware.rig.listener import Listener, is_allowed
from hardware.rig.osc import encode
from tests.peers import free_port


def bundle(*parts):
    return b"#bundle\0" + bytes(8) + b"".join(struct.pack(">i", len(part)) + part for part in parts)


@pytest.mark.parametrize("arguments", [(), (1.0,), (1,), (True,), (255,), (1.0, "go")])
@pytest.mark.parametrize("order", ORDERS.values())
def test_a_press_counts(order, arguments):
    assert orders_in(encode(order, *arguments)) == (order,)


@pytest.mark.parametrize("arguments", [(0.0,), (0,), (False,)])
@pytest.mark.parametrize("order", ORDERS.values())
def test_a_release_does_nothing(order, arguments):
    assert orders_in(encode(order, *arguments)) == ()


@pytest.mark.parametrize("arguments", [(0.3,), (float("nan"),), ("now",), (-1,)])
def test_in_doubt_only_a_stop_counts(arguments):
    assert orders_in(bundle(*(encode(order, *arguments) for order in (ARM, HOLD, RESET, STOP)))) == (STOP,)


def test_a_stop_is_found_in_a_nested_bundle_and_without_type_tags():
    assert orders_in(bundle(encode("/fader", 0.5), bundle(b"/safety/stop\0\0\0\0"))) == (STOP,)


@pytest.mark.parametrize("address", ["/safety/*", "/safety/armed", "/safety/arm/x", "/x/safety/arm"])
def test_only_the_exact_address_counts(address):
    assert orders_in(encode(address, 1.0)) == ()


@given(
    st.lists(
        st.binary(max_size=8)
        | st.sampled_from([bundle(), b"/safety/", b",f\0\0", b"\xff\xff\xff\xfc", b"/safety/stop\0\0\0\0"])
    )
)
def test_no_rubbish_arms_or_raises(parts):
    assert set(orders_in(b"".join(parts))) <= {STOP}


@pytest.fixture
def line():
    address = Address("127.0.0.1", free_port())
    with (
        closing(Listener(address, ("127.0.0.1/32",))) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as desk,
    ):
        desk.connect(tuple(address))
        yield listener, desk, address


linux = pytest.mark.skipif(
    sys.platform != "linux", reason="needs Linux's loopback network and socket filters"
)


@linux
def test_a_sender_off_the_list_is_ignored_and_named_once(line, caplog):
    listener, _, address = line
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        stranger.bind(("127.0.0.2", 0))
        for _ in range(3):
            stranger.sendto(encode(ARM), tuple(address))
    assert [order for _ in range(3) for order in listener.orders()] == []
    assert caplog.messages == ["Ignoring orders from 127.0.0.2, which is not in osc.allow."]


def test_an_ipv4_sender_is_known_on_an_ipv6_socket():
    assert is_allowed("::ffff:127.0.0.1", ("127.0.0.0/8",))


@linux
@pytest.mark.parametrize("stop", [encode(STOP), bundle(encode(STOP, 1.0))])
@pytest.mark.parametrize("flood", [encode("/fader/1", 0.5), encode(HOLD), encode(RESET), b"x"])
def test_a_stop_overtakes_a_flood_that_has_filled_its_queue_and_stays_in_force(line, flood, stop):
    listener, desk, _ = line
    for _ in range(20_000):
        desk.send(flood)
    desk.send(stop)
    heard = [order for _ in range(3000) for order, _ in listener.orders()]
    assert heard[0] == STOP
    assert RESET not in heard
    desk.send(encode(RESET))
    assert list(listener.orders()) == [(RESET, "127.0.0.1")]


def test_a_port_that_is_taken_is_named(line):
    with pytest.raises(SetupError, match=r"osc.listen cannot listen on 127.0.0.1:\d+"):
        Listener(line[2], ())
