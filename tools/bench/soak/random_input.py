"""Random presses of every control, and a gateway that corrupts packets."""

from collections.abc import Sequence
from random import Random

import numpy as np

from game.bindings import Bindings
from game.commands import Command, FocusGained, FocusLost, Grip, PadPulled, Pointer, Release, Typed
from game.infection.messages import Message
from game.safety import SAFETY
from game.ticks import ticks
from hardware.infection.lines import LineReader
from hardware.infection.packets import encode
from hardware.infection.room import EmulatedRoom

WILD = 0.02  # the share of input that is anything at all. The rest is what a player of that game might press
LIKELY = ("return", "return", "left", "right")
AT_CARDS = ("lshift", "lshift", "return", "return", "right", "left")


def spoil(data: bytes, random: Random) -> bytes:
    """Corrupts the data in one of the ways that a bad line does."""
    at, to = sorted(random.randint(0, len(data)) for _ in range(2))
    noise = random.randbytes(random.choice((1, 1, 2, 8, 300)))
    return random.choice(
        (data[:at], data[:at] + data[to:], data[:at] + noise + data[at + 1 :], data[:to] + data[at:], noise)
    )


class RandomInput:
    def __init__(self, bindings: Bindings, random: Random) -> None:
        self._bindings, self._random = bindings, random
        self._actions = [action for group in bindings.groups for action in group.actions]
        self._held: list[Release] = []

    def commands(self, game: str) -> list[Command]:
        random, bindings = self._random, self._bindings
        if random.random() < WILD:
            return [self._anything()]
        own = [action.key for group in bindings.groups if group.game == game for action in group.actions]
        key = random.choice(
            random.choice([AT_CARDS] * 30 + [own] if game == "schafkopf" else [own, own, LIKELY])
        )
        released, self._held = self._held[:-2], [*self._held[-2:], Release(key)]
        return [*released, bindings.press_key(key)]

    def _anything(self) -> Command:
        random, action = self._random, self._random.choice(self._actions)
        at, pad = (random.randrange(1920), random.randrange(1080)), random.randrange(3)
        if action.group == SAFETY.name and random.random() < 0.5:
            return Release(action.key)
        return random.choice(
            (
                self._bindings.press_key(self._bindings.key(action)),
                self._bindings.press_button(action.button or "a", pad),
                Pointer(at, clicked=True),
                Pointer(at),
                Typed(random.choice(("a", "Zoë", "李", "\0", "'; --", "7" * 30))),
                random.choice((PadPulled(pad), FocusLost(), FocusGained(), Grip(random.random() < 0.5))),
            )
        )


class BadGateway:
    """Boards in a row, whose packets reach the parser as spoilt lines. Now and then its cable is pulled."""

    def __init__(self, random: Random) -> None:
        self.trouble: str | None = None
        self._random, self._reader = random, LineReader()
        self._room = EmulatedRoom(25, random, loss=0.1)
        self._room.carry(np.indices((5, 5), float).reshape(2, -1).T)

    def hear(self) -> list[Message]:
        random = self._random
        if random.random() < 1 / ticks(2 if self.trouble else 40):
            self.trouble = None if self.trouble else "It was unplugged."
        lines = (b"rx %b -60\n" % encode(message).hex().encode() for message in self._room.hear())
        data = b"".join(spoil(line, random) if random.random() < 0.05 else line for line in lines)
        return [] if self.trouble else self._reader.feed(data)

    def send(self, messages: Sequence[Message]) -> None:
        self._room.send(messages)

    def close(self) -> None: ...
