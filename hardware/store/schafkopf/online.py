"""Online tables and everyone's results, in the server's database."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import NamedTuple

from game.schafkopf.actions import ACTIONS, Action
from game.schafkopf.cards import Card
from game.schafkopf.contracts import CONTRACTS, RAMSCH
from game.schafkopf.options import Options
from game.schafkopf.record import Record
from game.schafkopf.room import Chair, Room
from game.schafkopf.table import Row, Table
from game.web import Json
from hardware.store.database import Database, Statement

log = logging.getLogger(__name__)

LEADERS = 50
_COLUMNS = ("deals", "won", "declared", "declared_won", "best", "cents")
_CONTRACTS = {str(contract): contract for contract in (*CONTRACTS, RAMSCH)}


class Paid(NamedTuple):
    """A deal that was played, for the statistics."""

    deal: str
    accounts: Sequence[int]
    row: Row

    def statements(self) -> list[Statement]:
        return [
            (
                "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?)",
                (self.deal, account, cents, place == self.row.declarer),
            )
            for place, (account, cents) in enumerate(zip(self.accounts, self.row.payout, strict=True))
            if account and self.row.contract
        ]


class _Minutes:
    def __init__(self, database: Database, room: Room, table: Table) -> None:
        self._database, self._room, self._table = database, room, table

    def dealt(self, number: int, cards: Sequence[Card]) -> None:
        evening = self._room.evening
        self._database.write(
            _arrangement(self._room),
            ("DELETE FROM actions WHERE evening = ?", (evening,)),
            ("INSERT INTO deals VALUES (?, ?, ?, NULL, NULL)", (evening, number, " ".join(cards))),
        )

    def acted(self, place: int, action: Action, result: tuple[Record, Row] | None) -> None:
        evening, table = self._room.evening, self._table
        statements: list[Statement] = [
            ("INSERT INTO actions VALUES (?, ?, ?, ?)", (evening, table.step, place, str(action)))
        ]
        if result:
            record, row = result
            values = (
                json.dumps([row.contract and str(row.contract), *row[1:]]),
                json.dumps(record),
                evening,
                table.number,
            )
            statements.append(
                ("UPDATE deals SET row = ?, record = ? WHERE evening = ? AND number = ?", values)
            )
            accounts = [player.phone for player in self._room.players]
            statements += Paid(f"{evening} {table.number}", accounts, row).statements()
        self._database.write(*statements)


def _arrangement(room: Room) -> Statement:
    plain = {
        key: getattr(room, key)
        for key in ("name", "invitation", "private", "admin", "first", "barred", "steps_before")
    }
    plain |= {
        "options": room.options.model_dump(mode="json"),
        "chairs": [chair and astuple(chair) for chair in room.chairs],
        "evening": room.evening if room.table else "",
    }
    return "REPLACE INTO rooms VALUES (?, ?)", (room.id, json.dumps(plain))


class OnlineStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, room: Room) -> None:
        """From its start on, a room's table writes its own minutes."""
        if (table := room.table) and not table.minutes:
            table.minutes = _Minutes(self._database, room, table)
            table.minutes.dealt(table.number, [card for hand in table.deal.hands for card in hand])
        else:
            self._database.write(_arrangement(room))

    def close(self, room: Room) -> None:
        self._database.write(
            ("DELETE FROM rooms WHERE id = ?", (room.id,)),
            ("DELETE FROM actions WHERE evening = ?", (room.evening,)),
        )

    def rooms(self) -> Iterator[Room]:
        for id_, arrangement in self._database.read("SELECT id, arrangement FROM rooms"):
            try:
                yield self._room(id_, json.loads(arrangement))
            except (ValueError, LookupError, TypeError) as error:
                log.warning("The online table %s cannot be taken up again: %s", id_, error)

    def count(self, paid: Paid) -> None:
        self._database.write(*paid.statements())

    def statistics(self, account: int) -> Json:
        columns = ", ".join(_COLUMNS)
        own = self._database.read(f"SELECT {columns} FROM totals WHERE account = ?", account)
        query = f"""SELECT name, {columns} FROM totals JOIN accounts ON id = account
                    WHERE key IS NOT NULL ORDER BY cents DESC LIMIT {LEADERS}"""
        return {
            "type": "Statistics",
            "you": dict(zip(_COLUMNS, own[0] if own else [0] * len(_COLUMNS), strict=True)),
            "leaders": [
                dict(zip(("name", *_COLUMNS), row, strict=True)) for row in self._database.read(query)
            ],
        }

    def _room(self, id_: str, plain: Json) -> Room:
        plain["options"] = Options.model_validate(plain["options"])
        plain["chairs"] = [chair and Chair(*chair) for chair in plain["chairs"]]
        room, read = Room(id_, **plain), self._database.read
        if room.evening:
            *earlier, (cards, _) = read(
                "SELECT cards, row FROM deals WHERE evening = ? ORDER BY number", room.evening
            )
            rows = (json.loads(row) for _, row in earlier)
            sheet = [
                Row(game and _CONTRACTS[game], declarer, tuple(payout)) for game, declarer, payout in rows
            ]
            room.table = table = Table(
                room.players, room.options, room.first, cards.split(), sheet, room.steps_before
            )
            for place, action in read(
                "SELECT place, action FROM actions WHERE evening = ? ORDER BY step", room.evening
            ):
                table.act(place, ACTIONS[action])
            table.minutes = _Minutes(self._database, room, table)
        return room
