"""The serial link's bytes: `AA AA length payload checksum`. A payload is a node, then its commands."""

from collections.abc import Iterator

from game.streetfire.arena import Side

SYNC = 0xAA
EVERYONE = 255
LONGEST_PAYLOAD = 11  # a flame node ignores anything longer
FRAME_SECONDS = 1 / 160  # from the start of one frame to the start of the next
REPLY_SECONDS = 0.1
OPEN = 100
LEDS = 44

Colour = tuple[int, int, int]


def checksum(payload: bytes) -> int:
    return ~sum(payload) & 0xFF


def frame(node: int, commands: bytes) -> bytes:
    payload = bytes([node]) + commands
    return bytes([SYNC, SYNC, len(payload), *payload, checksum(payload)])


STOP = frame(EVERYONE, b"E")


def valves(node: int, colours: frozenset[Side] | None, *, igniter: bool) -> bytes:
    """A node's whole state, so that any one frame makes up for those lost. None is all shut."""
    levels = (colours is not None, *(side in (colours or ()) for side in Side), False)
    return frame(node, b"1%c2%c3%c4%cA%d" % (*(OPEN * level for level in levels), igniter))


def ask_status(node: int) -> bytes:
    return frame(node, b"?")


def status(node: int, *, armed: bool) -> bytes:
    return frame(0, b"%cS%dF?" % (node, armed))


def read_status(payload: bytes) -> tuple[int, bool] | None:
    """The node and whether it is armed. None for anything else, such as the echo of our own frame."""
    if len(payload) >= 4 and payload[0] == 0 and payload[2:3] == b"S":
        return payload[1], payload[3:4] in (b"1", b"\1")
    return None


def life(leds: int, colour: Colour) -> bytes:
    return b"l%c%c%cL%c" % (*colour, leds)


def energy(leds: int, colour: Colour) -> bytes:
    return b"c%c%c%cC%c" % (*colour, leds)


def timer(seconds: int, colour: Colour) -> bytes:
    return b"t%c%c%cT%c" % (*colour, min(seconds, 99))


def block_cue(milliseconds: int) -> bytes:
    return b"b" + milliseconds.to_bytes(3, "big") if milliseconds else b"B"


class Deframer:
    """Reads as the firmware does: a frame that is cut short swallows the start of the next."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """The payloads that this data completes."""
        for byte in data:
            held = self._bytes
            if len(held) < 2:
                self._bytes = held + bytes([byte]) if byte == SYNC else bytearray()
            elif len(held) == 2:
                if byte != SYNC:  # a third is still the preamble
                    self._bytes = held + bytes([byte]) if 0 < byte <= LONGEST_PAYLOAD else bytearray()
            elif len(held) < 3 + held[2]:
                held.append(byte)
            else:
                self._bytes = bytearray()
                if byte == checksum(payload := bytes(held[3:])):
                    yield payload
