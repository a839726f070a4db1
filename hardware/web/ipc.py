"""What the show and its server say to each other, over a private pair of sockets."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from game.address import Address
from game.schafkopf.messages import Lesson
from game.shared_settings import Settings
from game.web import ConsoleOrder, Json
from hardware.store.schafkopf.online import Paid
from hardware.web.pairings import KnownConsoles


@dataclass(frozen=True)
class ServerConfig:
    settings: Settings
    address: Address
    folder: Path
    consoles: KnownConsoles | None = None  # what an earlier server of this show knew


@dataclass(frozen=True)
class Offer:
    """The big screen's card table. Each account's messages hold only what its seat may know."""

    is_open: bool
    accounts: tuple[int, ...] = ()  # by place; 0 for a computer, someone at the screen, or one who has left
    messages: Mapping[int, list[Json]] | None = None
    paid: Paid | None = None
    left: frozenset[int] = frozenset()  # places
    lessons: Mapping[int, Lesson] | None = None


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
