"""The serial link's bytes: `AA AA length payload checksum`. A payload is a node, then its commands."""

from collections.abc import Iterator
from functools import lru_cache

from game.rig import Side

SYNC = 0xAA
EVERYONE = 255
LONGEST_PAYLOAD = 11  # a flame node ignores anything longer
FRAME_SECONDS = 1 / 160  # from the start of one frame to the start of the next
QUIET_SECONDS = 0.01  # after a status request, because the node's reply takes 7.5 ms
REPLY_SECONDS = 0.1
OPEN = 100
SPARE_SHUT = b"4\0"  # nothing opens the spare valve, so this can be added or left out
LEDS = 44
BAR_COMMANDS = b"LlCcAabB"
NUDGES = (0, 1, -1, 2, -2, 3, -3)

Colour = tuple[int, int, int]


def checksum(payload: bytes) -> int:
    return ~sum(payload) & 0xFF


def frame(node: int, commands: bytes) -> bytes:
    payload = bytes([node]) + commands
    return bytes([SYNC, SYNC, len(payload), *payload, checksum(payload)])


STOP = frame(EVERYONE, b"E")


def _first_clean(node: int, *same_meaning: bytes) -> bytes:
    """Picks an encoding whose checksum is not 0xAA, which makes all scoreboards lose the next frame."""
    return next(each for commands in same_meaning if (each := frame(node, commands))[-1] != SYNC)


def valves(node: int, colours: frozenset[Side] | None, *, igniter: bool) -> bytes:
    """Encodes a node's whole state, so that any one frame makes up for lost ones. None is all shut."""
    levels = (colours is not None, *(side in (colours or ()) for side in Side))
    used, lighting = b"1%c2%c3%c" % tuple(OPEN * level for level in levels), b"A%d" % igniter
    return _first_clean(node, used + SPARE_SHUT + lighting, used + lighting)


def ask_status(node: int) -> bytes:
    return _first_clean(node, b"?", SPARE_SHUT + b"?")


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


@lru_cache(maxsize=1024)
def for_board(node: int, commands: bytes) -> bytes:
    """The nearest commands that no scoreboard misreads.

    Only the fourth byte changes, which is a colour's blue or a block cue's last few milliseconds. A bar
    reads a cue's length as more commands, and any scoreboard takes 0xAA for the start of a frame.
    """
    if len(commands) < 4:
        return commands
    misread = bytes([SYNC]) + BAR_COMMANDS * commands.startswith(b"b")
    values = [
        value for nudge in NUDGES if 0 <= (value := commands[3] + nudge) <= 255 and value not in misread
    ]
    return _first_clean(node, *(b"%b%c%b" % (commands[:3], value, commands[4:]) for value in values))[4:-1]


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
