"""The gateway's line protocol, without I/O."""

import re

from game.infection.messages import Message
from hardware.infection.packets import decode, encode

HELLO = b"hello\n"
LONGEST_LINE = 256

_RX = re.compile(rb"rx +((?:[0-9a-f]{2}){1,32}) +-?[0-9]{1,3}")
_GREETING = re.compile(rb"gateway +[0-9]+")


def tx(message: Message) -> bytes:
    return b"tx %b\n" % encode(message).hex().encode()


class LineReader:
    def __init__(self) -> None:
        self.spoken = 0  # lines that only a gateway would send
        self.skipped = 0  # other lines, and packets of other programs
        self._rest = b""

    def feed(self, data: bytes) -> list[Message]:
        *lines, rest = (self._rest + data).split(b"\n")
        self._rest = rest.lstrip()[:LONGEST_LINE]
        return [message for line in lines if (message := self._read(line.strip(b" \t\r\0").lower()))]

    def _read(self, line: bytes) -> Message | None:
        if found := _RX.fullmatch(line):
            self.spoken += 1
            message = decode(bytes.fromhex(found[1].decode()))
            self.skipped += message is None
            return message
        if _GREETING.fullmatch(line):
            self.spoken += 1
        elif line:
            self.skipped += 1
        return None
