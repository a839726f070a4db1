"""Schafkopf's players, deals and scores in the database."""

import json
import logging
import sqlite3
import uuid
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from game.errors import SetupError
from game.phrases import Phrase
from game.schafkopf.options import Options
from game.schafkopf.record import ContractFields, Record
from game.schafkopf.sheet import Player, Row, Sheet
from game.schafkopf.table import NAME, ScoreStore, Table
from hardware.store.database import Database, Statement
from hardware.store.files import write_files
from hardware.store.players import note_name
from hardware.store.schafkopf.deals import DEAL_PLAYERS, Read, SqlDealLog, now, players_by_deal
from hardware.store.schafkopf.exports import records_text, sheet_csv
from hardware.store.schema import Schema
from hardware.store.sql_store import SqlStore

log = logging.getLogger(__name__)

KNOWN_NAMES = 200


def read_rows(read: Read, evening: str) -> list[Row]:
    return [row for row, _, _ in _finished_deals(read, evening)]


def _finished_deals(read: Read, evening: str) -> Iterator[tuple[Row, list[int], Record]]:
    """Each with the place of each seat."""
    players = players_by_deal(read, evening)
    chairs = 4 + len(read("SELECT 1 FROM places WHERE evening = ? AND place = 4", evening))
    query = """SELECT number, first_leader + number - 1, record FROM deals JOIN evenings ON evening = id
               WHERE evening = ? AND record IS NOT NULL ORDER BY number"""
    for number, leader, stored in read(query, evening):
        try:
            record = json.loads(stored)
        except ValueError:  # SQLite cannot see damage within a text
            log.warning("Deal %d of an evening is damaged, and is left out.", number)
            continue
        game = ContractFields.model_validate(record["contract"]) if record["contract"] else None
        places = [(leader + seat) % chairs for seat in range(chairs)]
        row = Row(
            game.contract if game else None,
            None if not game or game.declarer is None else places[game.declarer],
            tuple([*record["payout"], 0][places.index(place)] for place in range(chairs)),
            players.get(number, ()),
            places[4] if chairs > 4 else None,
            bool(record.get("starts_bock")),
        )
        yield row, places[:4], record


def _seating(evening: str, table: Table) -> Iterator[Statement]:
    query = """INSERT INTO places VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name,
               player = excluded.player, phone = excluded.phone, has_left = excluded.has_left"""
    for place, player in enumerate(table.players):
        key = None if player.computer else player.name.casefold()
        if key:
            yield note_name(player.name)
        yield query, (evening, place, player.name, key, player.phone, player.left)


class SqlScoreStore(SqlStore, ScoreStore):
    """A table plays on if the disk fails."""

    schema = Schema(
        NAME,
        (
            f"""{DEAL_PLAYERS}
            INSERT INTO deal_players SELECT evening, number, place, name, player IS NULL, phone, cents, began
                FROM payouts JOIN places USING (evening, place) JOIN evenings ON evening = id
            """,
        ),
    )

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
        values = evening, now(), demo, table.options.model_dump_json(), table.first_leader
        self._log(evening, table).begin(
            ("UPDATE evenings SET ended = ? WHERE ended IS NULL AND demo = ?", (now(), demo)),
            ("INSERT INTO evenings VALUES (?, ?, NULL, ?, ?, ?)", values),
        )

    def resume(self, *, demo: bool = False) -> Table | None:
        try:
            found = self._database.read(
                "SELECT id FROM evenings WHERE ended IS NULL AND demo = ? ORDER BY rowid", demo
            )
            return self._resume(found[-1][0]) if found else None
        except (sqlite3.Error, ValueError, LookupError) as error:
            log.warning("The last table cannot be taken up again: %s", error)
            return None

    def reseat(self, table: Table, place: int) -> None:
        if isinstance(table.log, SqlDealLog):
            self._database.write(*_seating(table.log.evening, table))

    def end(self, table: Table) -> None:
        if isinstance(table.log, SqlDealLog):
            self._database.write(("UPDATE evenings SET ended = ? WHERE id = ?", (now(), table.log.evening)))

    def export(self, table: Sheet) -> str:
        if self._folder is None or (isinstance(table, Table) and not table.log):
            return super().export(table)
        stem = self._folder / "exports" / f"schafkopf-{datetime.now():%Y-%m-%d-%H%M%S}"
        files = {stem.with_suffix(".csv"): sheet_csv(table.players, table.sheet)}
        try:
            if isinstance(table, Table) and isinstance(table.log, SqlDealLog):
                files[stem.with_suffix(".jsonl")] = records_text(self.records(table.log.evening))
        except (sqlite3.Error, ValueError) as error:
            raise SetupError("The deals cannot be read: {cause}.", cause=error) from error
        write_files(files)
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
        for row, places, record in _finished_deals(self._database.read, evening):
            yield record | {"players": [(row.players or players)[place].name for place in places]}

    def sheet(self, evening: str) -> list[Row]:
        return read_rows(self._database.read, evening)

    def _log(self, evening: str, table: Table) -> SqlDealLog:
        def payouts(row: Row) -> list[Statement]:
            query = "INSERT INTO payouts VALUES (?, ?, ?, ?)"
            return [(query, (evening, table.number, *each)) for each in enumerate(row.payout)]

        return SqlDealLog(self._database, evening, table, lambda: [*_seating(evening, table)], payouts)

    def _resume(self, evening: str) -> Table:
        read = self._database.read
        [(options, first_leader)] = read("SELECT options, first_leader FROM evenings WHERE id = ?", evening)
        [(number, cards)] = read(
            "SELECT number, cards FROM deals WHERE evening = ? ORDER BY number DESC LIMIT 1", evening
        )
        sheet = self.sheet(evening)[: number - 1]
        if len(self.players(evening)) < 4 or len(sheet) != number - 1:
            raise ValueError(Phrase("a part of it is missing"))
        table = Table(
            self.players(evening), Options.model_validate_json(options), first_leader, cards.split(), sheet
        )
        self._log(evening, table).resume()
        return table
