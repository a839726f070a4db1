"""The list of players, their results and the hall of fame in the database."""

import logging
import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from game.players import MOST_NAMES, RANKED, RECENT, PlayerStore, Ranking, RecentResult, Result, is_somebody
from hardware.store.database import Statement
from hardware.store.sql_store import SqlStore

log = logging.getLogger(__name__)

NIGHT = timedelta(hours=12)
_UNNAMED = 18  # Player 1 to 9, in two languages, which a game may store like any name


def note_name(name: str) -> Statement:
    """Notes a name. Replacing its row makes it the most recent."""
    return "REPLACE INTO players VALUES (?, ?)", (name.casefold(), name)


class SqlPlayerStore(SqlStore, PlayerStore):
    def names(self) -> list[str]:
        rows = self._read("SELECT name FROM players ORDER BY rowid DESC LIMIT ?", MOST_NAMES + _UNNAMED)
        return [name for (name,) in rows if is_somebody(name)][:MOST_NAMES]

    def meet(self, name: str) -> None:
        if is_somebody(name):
            self._database.write(note_name(name))

    def add(self, result: Result) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        statements: list[Statement] = [("INSERT INTO results VALUES (?, ?, ?)", (now, *result[:2]))]
        for name, won, score, played in result.shares:
            if is_somebody(name):
                tally = """INSERT INTO fame VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                           SET played = played + excluded.played, won = won + excluded.won,
                               score = score + excluded.score"""
                statements += [note_name(name), (tally, (result.game, name.casefold(), played, won, score))]
        self._database.write(*statements)

    def forget(self, game: str, names: Iterable[str]) -> None:
        ranked = (key for (key,) in self._read("SELECT player FROM fame WHERE game = ?", game))
        unranked = "DELETE FROM players WHERE key = ? AND key NOT IN (SELECT player FROM fame)"
        self._database.write(
            ("DELETE FROM results WHERE game = ?", (game,)),
            ("DELETE FROM fame WHERE game = ?", (game,)),
            *((unranked, (key,)) for key in {*ranked, *map(str.casefold, names)}),
        )

    def famous(self, game: str) -> list[Ranking]:
        query = """SELECT name, played, won, score FROM fame JOIN players ON player = key
                   WHERE game = ? ORDER BY score DESC, played LIMIT ?"""
        return [Ranking(*row) for row in self._read(query, game, RANKED + _UNNAMED) if is_somebody(row[0])][
            :RANKED
        ]

    def tonight(self) -> list[RecentResult]:
        rows = self._read("SELECT played, game, headline FROM results ORDER BY rowid DESC LIMIT ?", RECENT)
        earliest = datetime.now(UTC) - NIGHT
        return [
            RecentResult(f"{time.astimezone():%H:%M}", game, headline)
            for played, game, headline in rows
            if (time := datetime.fromisoformat(played)) > earliest
        ]

    def note(self, topic: str) -> str:
        if topic not in self._notes:
            found = self._read("SELECT text FROM notes WHERE topic = ?", topic)
            super().keep_note(topic, found[0][0] if found else "")
        return super().note(topic)

    def keep_note(self, topic: str, text: str) -> None:
        super().keep_note(topic, text)
        self._database.write(("REPLACE INTO notes VALUES (?, ?)", (topic, text)))

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.read(query, *values)
        except sqlite3.Error as error:
            log.warning("The list of players cannot be read: %s.", error)
            return []
