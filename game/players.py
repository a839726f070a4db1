"""One list of players for all the games, with their results and their fame."""

import re
from typing import NamedTuple

MOST_NAMES, FAMOUS, TONIGHTS = 200, 6, 10


def is_somebody(name: str) -> bool:
    """Many people are Player 1 in one night."""
    return bool(name) and not re.fullmatch(r"(player|spieler) \d", name.casefold())


class PlayerResult(NamedTuple):
    """One person's part in a result."""

    name: str
    won: bool
    score: int  # what the game ranks by: wins, cents or points


class Result(NamedTuple):
    game: str
    headline: str
    shares: tuple[PlayerResult, ...] = ()


class Ranking(NamedTuple):
    name: str
    played: int
    won: int
    score: int


class RecentResult(NamedTuple):
    time: str  # as a clock on the wall shows it
    game: str
    headline: str


class PlayerStore:
    """This one knows nobody, and forgets everything but the notes."""

    def __init__(self) -> None:
        self._notes: dict[str, str] = {}

    def names(self) -> list[str]:
        """The most recent first."""
        return []

    def meet(self, name: str) -> None: ...

    def add(self, result: Result) -> None: ...

    def famous(self, game: str) -> list[Ranking]:
        return []

    def tonight(self) -> list[RecentResult]:
        """The latest first."""
        return []

    def note(self, topic: str) -> str:
        """What must outlast a restart, such as a bracket."""
        return self._notes.get(topic, "")

    def keep_note(self, topic: str, text: str) -> None:
        self._notes[topic] = text
