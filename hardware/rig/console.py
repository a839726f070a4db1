"""What a show console may say over OSC: a datagram in, orders out."""

import re
import struct
from collections.abc import Iterator
from functools import lru_cache

STOP, ARM, HOLD, RESET, DISARM = (f"/safety/{name}" for name in ("stop", "arm", "hold", "reset", "disarm"))
SHOW = tuple(f"/show/{name}" for name in ("start", "pause", "resume", "end"))
ORDERS = {address.encode(): address for address in (STOP, ARM, HOLD, RESET, DISARM, *SHOW)}
_ANY_ORDER = re.compile(rb"(?:%b)(?:\0|$)" % b"|".join(ORDERS))

BUNDLE = b"#bundle\0"
BUNDLE_HEAD = 16
DEEPEST = 8
_NUMBERS = {b"i": ">i", b"f": ">f", b"h": ">q", b"d": ">d"}


def mentions_an_order(datagram: bytes) -> bool:
    """This is all that a flood of faders costs."""
    return _ANY_ORDER.search(datagram) is not None


def orders_in(datagram: bytes) -> tuple[str, ...]:
    """A bundle's time tag is ignored."""
    return _orders(datagram) if mentions_an_order(datagram) else ()


@lru_cache(maxsize=64)
def _orders(datagram: bytes) -> tuple[str, ...]:
    return tuple(dict.fromkeys(order for message in _messages(datagram) if (order := _order(message))))


# Read here rather than by python-osc, whose parser can loop for ever on a bundle with a negative size.
def _messages(packet: bytes, depth: int = 0) -> Iterator[bytes]:
    if not packet.startswith(BUNDLE):
        yield packet
        return
    at = BUNDLE_HEAD
    while depth < DEEPEST and at + 4 < len(packet):
        start = at + 4
        at = start + int.from_bytes(packet[at:start], "big")
        yield from _messages(packet[start:at], depth + 1)


def _order(message: bytes) -> str | None:
    """A button's press counts and its release does not. In doubt, a stop counts and nothing else does."""
    address = message.partition(b"\0")[0]
    order = ORDERS.get(address)
    value = _first_value(message[_padded(address) :])
    if order in (STOP, DISARM):
        return order if value != 0 else None
    return order if value is not None and value >= 1 else None


def _first_value(rest: bytes) -> float | None:
    tags = rest.partition(b"\0")[0]
    if tags in (b"", b",") or tags[:2] in (b",T", b",I", b",F"):
        return float(tags[:2] != b",F")
    try:
        return (
            float(struct.unpack_from(_NUMBERS[tags[1:2]], rest, _padded(tags))[0])
            if tags[:1] == b","
            else None
        )
    except (KeyError, struct.error):
        return None


def _padded(text: bytes) -> int:
    return len(text) // 4 * 4 + 4
