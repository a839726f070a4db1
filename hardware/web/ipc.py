"""What the show and its server say to each other, over a private pair of sockets."""

from dataclasses import dataclass

from game.web import ConsoleOrder, Json
from hardware.web.pairings import KnownConsoles


@dataclass(frozen=True)
class Views:
    game: str
    pickled: bytes | None  # its PhoneViews, apart, so that a failure to load them harms no other message


@dataclass(frozen=True)
class Answer:
    ticket: int
    refusal: tuple[str, str] | None  # its code and its message


@dataclass(frozen=True)
class Frame:
    arena: Json


@dataclass(frozen=True)
class PairWith:
    code: str | None  # None: forget them all


@dataclass(frozen=True)
class Language:
    code: str


@dataclass(frozen=True)
class Serving:
    trouble: str | None = None


@dataclass(frozen=True)
class Presence:
    online: frozenset[int]


@dataclass(frozen=True)
class Consoles:
    count: int
    news: str = ""
    known: KnownConsoles | None = None


@dataclass(frozen=True)
class Ordered:
    order: ConsoleOrder
    at: float  # on the system's monotonic clock, so that one that was held up does not pass for fresh


@dataclass(frozen=True)
class Complaint:
    text: str
