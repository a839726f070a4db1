"""What gloves and headsets send: lines, heartbeats and ThinkGear packets, without any I/O."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.streetfire.gestures.devices import DEVICES, Device
from game.streetfire.gestures.take import Sample

LARGEST_VALUE = 1e6
LONGEST_LINE, LARGEST_DATAGRAM = 256, 8192  # bytes; a Wi-Fi module sends at most 1,460
HEARTBEAT_BYTES = 110

_NUMBER = rb" *([-+]?[0-9]{1,7}(?:\.[0-9]{0,20})?) *"
_SAMPLE = re.compile(b",".join(b" *%b:%b" % (name, _NUMBER) for name in b"ax ay az yaw pch rll".split()))
_MIND = re.compile(rb".*: *([0-9]{1,3}), *([0-9]{1,3}), *([0-9]{1,3})(?:(?:, *[0-9]{1,10}){8})?")
_TOO_OLD = re.compile(rb"gx:-?[0-9.]+,gy:.*|[0-9][lr]:[-0-9.,]+_[-0-9.,]+_[-0-9.,]+")
_ENDS = re.compile(rb"[|\r\n]")

Marker = Literal["start", "end", "too old", "junk"]


class Mind(NamedTuple):
    quality: int
    attention: int
    meditation: int


class Heartbeat(NamedTuple):
    device: Device
    signal: int
    millivolts: int


def sample_line(sample: Sample) -> bytes:
    return b"aX:%.0f,aY:%.0f,aZ:%.0f,YAW:%.2f,PCH:%.2f,RLL:%.2f|\r\n" % sample


def mind_line(mind: Mind) -> bytes:
    return b"H:%d,%d,%d|\r\n" % mind


class Lines:
    """One device's stream. The Wi-Fi module cuts it anywhere, and a datagram can be lost."""

    def __init__(self) -> None:
        self._rest = b""
        self._ends_lines = False

    def samples(self, data: bytes) -> Iterator[Sample | Marker]:
        for line in self._split(data):
            # A line that lost its end runs into the next, which is still good.
            if (start := line.rfind(b"ax:")) > 0 and not line.startswith(b"gx:"):
                yield "junk"
                line = line[start:]
            yield _read_sample(line)

    def minds(self, data: bytes) -> Iterator[Mind | Marker]:
        lines = self._split(data)
        self._ends_lines |= _ENDS.search(data) is not None
        if not self._ends_lines and _MIND.fullmatch(self._rest):  # some send a datagram for each reading
            lines, self._rest = [self._rest], b""
        for line in lines:
            found = _MIND.fullmatch(line)
            mind = Mind(*map(int, found.groups())) if found else None
            yield mind if mind and mind.quality <= 255 and max(mind[1:]) <= 100 else "junk"

    def _split(self, data: bytes) -> list[bytes]:
        *lines, rest = _ENDS.split(self._rest + data.lower())
        self._rest = rest[-LONGEST_LINE:]
        return [line[-LONGEST_LINE:] for raw in lines if (line := raw.strip(b" \t\0"))]


def _read_sample(line: bytes) -> Sample | Marker:
    if found := _SAMPLE.fullmatch(line):
        x, y, z, yaw, pitch, roll = map(float, found.groups())
        possible = max(abs(x), abs(y), abs(z)) < LARGEST_VALUE and max(abs(yaw), abs(pitch), abs(roll)) <= 360
        return (x, y, z, yaw, pitch, roll) if possible else "junk"
    if line in (b"start", b"end"):
        return "start" if line == b"start" else "end"
    return "too old" if _TOO_OLD.fullmatch(line) else "junk"


def heartbeat(device: Device, signal: int, millivolts: int) -> bytes:
    packet = bytearray(HEARTBEAT_BYTES)
    packet[7], packet[14:16] = signal, millivolts.to_bytes(2, "big")
    packet[60 : 60 + len(device.call_sign)] = device.call_sign.encode()
    return bytes(packet)


def read_heartbeat(packet: bytes) -> Heartbeat | None:
    name = packet[60:92].split(b"\0")[0].strip().upper().decode("latin-1")
    device = next((device for device in DEVICES if device.call_sign == name), None)
    if len(packet) != HEARTBEAT_BYTES or not device:
        return None
    return Heartbeat(device, packet[7], int.from_bytes(packet[14:16], "big"))


SYNC, LONGEST_PAYLOAD = b"\xaa\xaa", 169


def think_gear(mind: Mind) -> bytes:
    payload = bytes([2, mind.quality, 4, mind.attention, 5, mind.meditation])
    return SYNC + bytes([len(payload), *payload, ~sum(payload) & 0xFF])


class ThinkGear:
    """A NeuroSky headset's stream, most of which is raw samples that the game has no use for."""

    def __init__(self) -> None:
        self._rest = b""
        self._mind = Mind(0, 50, 50)

    def minds(self, data: bytes) -> Iterator[Mind | Marker]:
        stream, at = self._rest + data, 0
        while (start := stream.find(SYNC, at)) >= 0 and start + 3 <= len(stream):
            length = stream[start + 2]
            end = start + 4 + length
            if length <= LONGEST_PAYLOAD and end > len(stream):
                break
            if length > LONGEST_PAYLOAD or stream[end - 1] != ~sum(stream[start + 3 : end - 1]) & 0xFF:
                at = start + 1  # the next packet may start inside one that was cut short
                if length != SYNC[0]:
                    yield "junk"
            else:
                at = end
                yield from self._read(stream[start + 3 : end - 1])
        self._rest = stream[start:] if start >= 0 else stream[at:][-1:]

    def _read(self, payload: bytes) -> Iterator[Mind | Marker]:
        values, at = {}, 0
        while at + 1 < len(payload):
            code = payload[at]
            if name := {2: "quality", 4: "attention", 5: "meditation"}.get(code):
                values[name] = payload[at + 1]
            at += 2 + payload[at + 1] * (code >= 0x80)
        mind = self._mind._replace(**values)
        if values and max(mind[1:]) > 100:
            yield "junk"
        elif values:
            self._mind = mind
            yield mind
