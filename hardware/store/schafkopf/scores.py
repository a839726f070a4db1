"""Schafkopf's players, deals and scores in the database."""

import json
import logging
import sqlite3
import uuid
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from game.errors import SetupError
from game.schafkopf.actions import ACTIONS, Action
from game.schafkopf.cards import Card, round_from
from game.schafkopf.options import Options
from game.schafkopf.record import ContractFields, Record
from game.schafkopf.table import Player, Row, ScoreStore, Table
from hardware.store.database import Database, SqlStore, Statement
from hardware.store.files import write_files
from hardware.store.players import note_name
from hardware.store.schafkopf.exports import records_text, sheet_csv

log = logging.getLogger(__name__)

KNOWN_NAMES = 200


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class _Minutes:
    def __init__(self, database: Database, evening: str, number: int, step: int = 0) -> None:
        self.evening = evening
        self._database = database
        self._number, self._step = number, step

    def dealt(self, number: int, cards: Sequence[Card], *first: Statement) -> None:
        self._number, self._step = number, 0
        self._database.write(
            *first, ("INSERT INTO deals VALUES (?, ?, ?, NULL)", (self.evening, number, " ".join(cards)))
        )

    def acted(self, place: int, action: Action, result: tuple[Record, Row] | None) -> None:
        deal = self.evening, self._number
        statements: list[Statement] = [
            ("INSERT INTO actions VALUES (?, ?, ?, ?, ?)", (*deal, self._step, place, str(action)))
        ]
        if result:
            record, row = result
            statements.append(
                ("UPDATE deals SET record = ? WHERE evening = ? AND number = ?", (json.dumps(record), *deal))
            )
            statements += [
                ("INSERT INTO payouts VALUES (?, ?, ?, ?)", (*deal, *each)) for each in enumerate(row.payout)
            ]
        self._step += 1
        self._database.write(*statements)


class SqlScoreStore(SqlStore, ScoreStore):
    """A table plays on if the disk fails."""

    def __init__(self, open_database: Callable[[], Database], folder: Path | None = None) -> None:
        """Exports go under `folder`."""
        super().__init__(open_database)
        self._folder = folder

    def names(self) -> list[str]:
        query = """SELECT players.name FROM players JOIN places ON player = key
                   GROUP BY key ORDER BY max(places.rowid) DESC LIMIT ?"""
        try:
            return [name for (name,) in self._database.read(query, KNOWN_NAMES)]
        except sqlite3.Error as error:
            log.warning("The list of players cannot be read: %s.", error)
            return []

    def begin(self, table: Table, *, demo: bool = False) -> None:
        evening = uuid.uuid4().hex  # not the database's own number, which a full disk could not give
        values = evening, _now(), demo, table.options.model_dump_json(), table.first_leader
        statements: list[Statement] = [
            ("UPDATE evenings SET ended = ? WHERE ended IS NULL AND demo = ?", (_now(), demo)),
            ("INSERT INTO evenings VALUES (?, ?, NULL, ?, ?, ?)", values),
        ]
        for place, player in enumerate(table.players):
            key = None if player.computer else player.name.casefold()
            if key:
                statements.append(note_name(player.name))
            statements.append(
                (
                    "INSERT INTO places VALUES (?, ?, ?, ?, ?, 0)",
                    (evening, place, player.name, key, player.phone),
                )
            )
        table.minutes = minutes = _Minutes(self._database, evening, table.number)
        minutes.dealt(table.number, [card for hand in table.deal.hands for card in hand], *statements)

    def resume(self, *, demo: bool = False) -> Table | None:
        try:
            found = self._database.read(
                "SELECT id FROM evenings WHERE ended IS NULL AND demo = ? ORDER BY rowid", demo
            )
            return self._replay(found[-1][0]) if found else None
        except (sqlite3.Error, ValueError, LookupError) as error:
            log.warning("The last table cannot be taken up again: %s", error)
            return None

    def reseat(self, table: Table, place: int) -> None:
        if isinstance(table.minutes, _Minutes):
            name, _, phone, left = table.players[place]
            query = "UPDATE places SET name = ?, phone = ?, has_left = ? WHERE evening = ? AND place = ?"
            self._database.write((query, (name, phone, left, table.minutes.evening, place)))

    def end(self, table: Table) -> None:
        if isinstance(table.minutes, _Minutes):
            self._database.write(
                ("UPDATE evenings SET ended = ? WHERE id = ?", (_now(), table.minutes.evening))
            )

    def export(self, table: Table) -> str:
        if self._folder is None or not isinstance(table.minutes, _Minutes):
            return super().export(table)
        try:
            records = records_text(self.records(table.minutes.evening))
        except (sqlite3.Error, ValueError) as error:
            raise SetupError(f"The deals cannot be read: {error}.") from error
        stem = self._folder / "exports" / f"schafkopf-{datetime.now():%Y-%m-%d-%H%M%S}"
        sheet = sheet_csv(table.players, table.sheet)
        write_files({stem.with_suffix(".jsonl"): records, stem.with_suffix(".csv"): sheet})
        return str(stem.with_suffix(".csv"))

    def evenings(self) -> list[tuple[str, str]]:
        """Each one's id and when it began, oldest first."""
        return self._database.read("SELECT id, began FROM evenings ORDER BY rowid")

    def players(self, evening: str) -> list[Player]:
        rows = self._database.read(
            "SELECT name, player, phone, has_left FROM places WHERE evening = ? ORDER BY place", evening
        )
        return [Player(name, key is None, phone, bool(left)) for name, key, phone, left in rows]

    def records(self, evening: str) -> Iterator[Record]:
        """With the players' names, in the order of the seats."""
        players = self.players(evening)
        for leader, record in self._finished(evening):
            yield record | {"players": [players[place].name for place in round_from(leader)]}

    def sheet(self, evening: str) -> list[Row]:
        rows = []
        for leader, record in self._finished(evening):
            game = ContractFields.model_validate(record["contract"]) if record["contract"] else None
            declarer = None if not game or game.declarer is None else (leader + game.declarer) % 4
            payout = tuple(record["payout"][seat] for seat in round_from(-leader))
            rows.append(Row(game.contract if game else None, declarer, payout))
        return rows

    def _finished(self, evening: str) -> Iterator[tuple[int, Record]]:
        """Each deal with the place that led it."""
        query = """SELECT number, (first_leader + number - 1) % 4, record
                   FROM deals JOIN evenings ON evening = id
                   WHERE evening = ? AND record IS NOT NULL ORDER BY number"""
        for number, leader, record in self._database.read(query, evening):
            try:
                yield leader, json.loads(record)
            except ValueError:  # SQLite cannot see damage within a text
                log.warning("Deal %d of an evening is damaged, and is left out.", number)

    def _replay(self, evening: str) -> Table:
        read = self._database.read
        [(options, first_leader)] = read("SELECT options, first_leader FROM evenings WHERE id = ?", evening)
        [(number, cards)] = read(
            "SELECT number, cards FROM deals WHERE evening = ? ORDER BY number DESC LIMIT 1", evening
        )
        sheet = self.sheet(evening)[: number - 1]
        if len(self.players(evening)) != 4 or len(sheet) != number - 1:
            raise ValueError("a part of it is missing")
        table = Table(
            self.players(evening), Options.model_validate_json(options), first_leader, cards.split(), sheet
        )
        actions = read(
            "SELECT place, action FROM actions WHERE evening = ? AND number = ? ORDER BY step",
            evening,
            number,
        )
        for place, action in actions:
            table.act(place, ACTIONS[action])
        table.minutes = _Minutes(self._database, evening, number, len(actions))
        return table
