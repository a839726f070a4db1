"""Evenings and tournaments with real cards, in the show's database. Each change is one transaction."""

import json
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from game.phrases import Phrase
from game.schafkopf.real_cards.club import ClubStore, Correction
from game.schafkopf.real_cards.evening import Evening
from game.schafkopf.real_cards.tournament import TableKey, TableSheet, Tournament, TournamentPlan
from game.schafkopf.sheet import Player, Row, Sheet
from hardware.store.database import Statement
from hardware.store.players import note_name
from hardware.store.schafkopf.deals import now
from hardware.store.schafkopf.scores import SqlScoreStore
from hardware.store.schema import Schema
from hardware.store.sql_store import SqlStore

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

_YEAR = "CAST(strftime('%Y', began, 'localtime') AS INTEGER)"


class SqlClubStore(SqlStore, ClubStore):
    schema = Schema(
        "schafkopf_club",
        (
            """
            CREATE TABLE club_evenings (
                id INTEGER PRIMARY KEY, began TEXT NOT NULL, ended INTEGER NOT NULL,
                totals TEXT NOT NULL, evening TEXT NOT NULL
            );
            CREATE TABLE tournaments (id INTEGER PRIMARY KEY, began TEXT NOT NULL, plan TEXT NOT NULL);
            CREATE TABLE tournament_sheets (
                tournament INTEGER NOT NULL, round INTEGER NOT NULL, place INTEGER NOT NULL,
                sheet TEXT NOT NULL, PRIMARY KEY (tournament, round, place)
            );
            CREATE TABLE corrections (
                subject INTEGER NOT NULL, made TEXT NOT NULL, author TEXT NOT NULL, note TEXT NOT NULL
            );
            CREATE INDEX corrections_of ON corrections (subject)
            """,
        ),
    )

    def evenings(self, ended: int) -> list[Evening]:
        query = """SELECT evening FROM club_evenings WHERE NOT ended
                   OR id IN (SELECT id FROM club_evenings WHERE ended ORDER BY id DESC LIMIT ?)"""
        return [*filter(None, (_parsed(Evening, stored) for (stored,) in self._read(query, ended)))]

    def save_evening(self, evening: Evening, note: Phrase | None, by: str) -> None:
        query = """INSERT INTO club_evenings VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                   SET ended = excluded.ended, totals = excluded.totals, evening = excluded.evening"""
        totals = json.dumps(evening.sheet.final_totals if evening.tallies else [])
        values = evening.id, now(), evening.has_ended, totals, evening.model_dump_json()
        names = () if evening.tallies else map(note_name, evening.names)
        self._database.write((query, values), *names, *_noting(evening.id, note, by))

    def latest_tournament(self) -> Tournament | None:
        found = self._read("SELECT plan FROM tournaments ORDER BY id DESC LIMIT 1")
        if not (plan := _parsed(TournamentPlan, found[0][0]) if found else None):
            return None
        rows = self._read("SELECT round, place, sheet FROM tournament_sheets WHERE tournament = ?", plan.id)
        sheets = {TableKey(*key): sheet for *key, stored in rows if (sheet := _parsed(TableSheet, stored))}
        return Tournament(plan, self, sheets)

    def plan_changed(
        self, tournament: Tournament, keys: Sequence[TableKey], note: Phrase | None, by: str
    ) -> None:
        plan = tournament.plan
        query = "INSERT INTO tournaments VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET plan = excluded.plan"
        sheets = (_storing(tournament, key) for key in keys)
        self._database.write(
            (query, (plan.id, now(), plan.model_dump_json())), *sheets, *_noting(plan.id, note, by)
        )

    def sheet_changed(self, tournament: Tournament, key: TableKey, note: Phrase | None, by: str) -> None:
        self._database.write(_storing(tournament, key), *_noting(tournament.plan.id, note, by))

    def highest_id(self) -> int:
        found = self._read("SELECT max(id) FROM club_evenings UNION SELECT max(id) FROM tournaments")
        return max((each or 0 for (each,) in found), default=0)

    def corrections(self, id_: int) -> list[Correction]:
        rows = self._read(
            "SELECT made, author, note FROM corrections WHERE subject = ? ORDER BY rowid DESC", id_
        )
        return [
            Correction(made, author, json.loads(note, object_hook=_phrase)) for made, author, note in rows
        ]

    def seasons(self) -> list[int]:
        query = f"""SELECT {_YEAR} FROM club_evenings WHERE ended
                    UNION SELECT {_YEAR} FROM evenings WHERE ended IS NOT NULL AND NOT demo ORDER BY 1 DESC"""
        return [year for (year,) in self._read(query) if year]

    def season(self, year: int) -> list[Sheet]:
        """Each evening has one row, with its totals."""
        rows = self._read(f"SELECT totals FROM club_evenings WHERE ended AND {_YEAR} = ?", year)
        kept = [[(Player(name), cents) for name, cents in json.loads(stored)] for (stored,) in rows]
        return [*(_summed(each, len(each)) for each in kept if each), *self._at_the_screen(year)]

    def _at_the_screen(self, year: int) -> Iterator[Sheet]:
        self._database.require(SqlScoreStore.schema)
        query = f"""SELECT evening, name, computer, sum(cents), max(number) FROM deal_players
                    JOIN evenings ON evening = id WHERE ended IS NOT NULL AND NOT demo AND {_YEAR} = ?
                    GROUP BY 1, 2, 3 ORDER BY 5 DESC, place"""
        evenings = defaultdict(list)
        for evening, name, computer, cents, last in self._read(query, year):
            evenings[evening].append((Player(name, bool(computer)), cents, last))
        for found in evenings.values():
            yield _summed([each[:2] for each in found], sum(last == found[0][2] for *_, last in found))

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.read(query, *values)
        except sqlite3.Error as error:
            log.warning("What is stored cannot be read: %s.", error)
            return []


def _summed(totals: Sequence[tuple[Player, int]], present: int) -> Sheet:
    """Those who were there at the end come first."""
    players, cents = zip(*totals, strict=True)
    return Sheet(players[:present], [Row(None, None, cents, players)])


def _parsed(model: type[M], stored: str) -> M | None:
    try:
        return model.model_validate_json(stored)
    except ValueError:
        log.warning("A stored score sheet is damaged or from a newer Funfair, and is left out.")
        return None


def _storing(tournament: Tournament, key: TableKey) -> Statement:
    place = tournament.plan.id, *key
    if sheet := tournament.sheets.get(key):
        return "REPLACE INTO tournament_sheets VALUES (?, ?, ?, ?)", (
            *place,
            sheet.model_dump_json(exclude_defaults=True),
        )
    return "DELETE FROM tournament_sheets WHERE tournament = ? AND round = ? AND place = ?", place


def _noting(subject: int, note: Phrase | None, by: str) -> list[Statement]:
    return (
        [("INSERT INTO corrections VALUES (?, ?, ?, ?)", (subject, now(), by, json.dumps(_plain(note))))]
        if note
        else []
    )


def _plain(part: object) -> object:
    """A note is stored with its fields, so that it can be read in either language."""
    if isinstance(part, Phrase):
        return {"text": part.template, "fields": [(name, _plain(each)) for name, each in part.fields.items()]}
    return part


def _phrase(stored: dict[str, Any]) -> Phrase:
    return Phrase(stored["text"], **dict(stored["fields"]))
