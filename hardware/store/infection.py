"""Infection's rounds and the boards' names in the database, and rounds as CSV."""

import json
import logging
import re
import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from math import ceil
from pathlib import Path
from typing import Any

from game.errors import SetupError
from game.infection.disease import NAME
from game.infection.player import translatable
from game.infection.round import FATE_NAMES, HEALTH_NAMES, Round, RoundStore, Status
from game.infection.tracing import trace
from game.phrases import Phrase, phrase_of
from hardware.store.database import Database, NotSavedError, Statement
from hardware.store.exports import as_text, csv_text
from hardware.store.files import write_files
from hardware.store.replays import FOLDER as REPLAYS
from hardware.store.replays import read_header
from hardware.store.sql_store import SqlStore
from hardware.text import decode

log = logging.getLogger(__name__)

_COLUMNS = (
    Phrase("Letter"), Phrase("Name"), Phrase("Serial", "number"), Phrase("Program"), Phrase("Mask"),
    Phrase("Vaccine"), Phrase("Infected at"), Phrase("Sick at"), Phrase("Died at"), Phrase("Fate"),
    Phrase("Infected by"), Phrase("Link", "of infection"), Phrase("Score", "points"),
)  # fmt: skip
_LATER_COLUMNS = {"recovered": Phrase("Recovered at"), "quarantined": Phrase("Quarantined at")}
_NAME = re.compile(r'"name": *("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")')
_CERTAINTIES = {
    "zero": Phrase("patient zero"),
    "reported": Phrase("reported"),
    "inferred": Phrase("inferred"),
    "unknown": Phrase("unknown"),
}


class SqlRoundStore(SqlStore, RoundStore):
    """Also keeps tonight's rounds in memory, in case the disk fails."""

    def __init__(self, open_database: Callable[[], Database], folder: Path | None = None) -> None:
        super().__init__(open_database)
        self._folder = folder
        self._tonight: dict[int, Round] = {}

    def add(self, round_: Round) -> int:
        number = max(self.numbers(), default=0) + 1
        self._tonight[number] = round_
        played = datetime.now(UTC).isoformat(timespec="seconds")
        self._database.write(
            ("INSERT INTO outbreaks (played, record) VALUES (?, ?)", (played, round_.model_dump_json()))
        )
        return number

    def numbers(self) -> list[int]:
        return sorted({*self._read("SELECT number FROM outbreaks"), *self._tonight})

    def round(self, number: int) -> Round | None:
        if number in self._tonight:
            return self._tonight[number]
        try:
            found = self._read("SELECT record FROM outbreaks WHERE number = ?", number)
            return Round.model_validate_json(found[0]) if found else None
        except ValueError:
            log.warning("Round %d cannot be read: it is damaged, or from a newer Funfair.", number)
            return None

    def replace(self, number: int, round_: Round) -> None:
        self._tonight[number] = round_
        self._database.write(_update(number, round_.model_dump_json()))

    def erase_names(self) -> set[str]:
        """It goes by the stored text, so that a round that cannot be read loses its names too."""
        names, updates = set(self._read("SELECT name FROM board_names")), []
        self._tonight = {number: round_.without_names() for number, round_ in self._tonight.items()}
        for number in self._read("SELECT number FROM outbreaks"):
            for record in self._read("SELECT record FROM outbreaks WHERE number = ?", number):
                record, found = without_names(str(record))
                names |= found
                updates += [_update(number, record)] * bool(found)
        self._database.write(("DELETE FROM board_names", ()), *updates)
        return names

    def wipe(self) -> None:
        try:
            self._database.wipe_deleted()
        except NotSavedError as error:
            raise SetupError("The names are not all erased: {cause}.", cause=error) from error

    def name_of(self, serial: int) -> str:
        return str(next(iter(self._read("SELECT name FROM board_names WHERE serial = ?", serial)), ""))

    def name(self, serial: int, name: str) -> None:
        self._database.write(("REPLACE INTO board_names VALUES (?, ?)", (serial, name)))

    def export(self, number: int, png: bytes) -> str:
        if self._folder is None or not (round_ := self.round(number)):
            raise SetupError("Round {number} cannot be exported: there is no data folder.", number=number)
        return save_round(self._folder, number, round_, png)

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return [value for (value,) in self._database.read(query, *values)]
        except sqlite3.Error as error:
            log.warning("Earlier rounds cannot be read: %s.", error)
            return []


def _update(number: int, record: str) -> Statement:
    return "UPDATE outbreaks SET record = ? WHERE number = ?", (record, number)


def without_names(text: str) -> tuple[str, set[str]]:
    """JSON with each "name" made empty, and the names that it had."""
    found = {json.loads(name, strict=False) for name in _NAME.findall(text)}
    return _NAME.sub('"name":""', text), found - {""}


def erase_names_in_files(folder: Path) -> None:
    """Rewrites Infection's replays, and deletes its exported rounds. Raises SetupError."""
    try:
        for path in (folder / REPLAYS).glob("*.jsonl"):
            if read_header(path, {NAME: None}):
                text, found = without_names(decode(path.read_bytes()))
                write_files({path: text} if found else {})
        for path in (folder / "exports").glob("infection-[0-9]*"):
            path.unlink()
    except OSError as error:
        cause = Phrase("{path}: {cause}", path=error.filename, cause=phrase_of(error.strerror))
        raise SetupError("The names are not all erased: {cause}.", cause=cause) from error


def save_round(folder: Path, number: int, round_: Round, png: bytes, pdf: bytes = b"") -> Phrase:
    """Into the data folder's exports. Returns where the files went."""
    stem = folder / "exports" / f"infection-{number}"
    write_files(
        {
            Path(f"{stem}-players.csv"): players_csv(round_),
            Path(f"{stem}-curve.csv"): curve_csv(round_),
            Path(f"{stem}.png"): png,
            **({Path(f"{stem}.pdf"): pdf} if pdf else {}),
        }
    )
    if pdf:
        return Phrase("{path}, with a picture and two CSV files beside it", path=f"{stem}.pdf")
    return Phrase("{path}, with two CSV files beside it", path=f"{stem}.png")


def players_csv(round_: Round) -> str:
    """Times are in whole seconds, so that no spreadsheet can misread a decimal mark."""
    links = trace(round_)
    later = [key for key in _LATER_COLUMNS if any(getattr(case, key) is not None for case in round_.cases)]
    rows: list[Sequence[object]] = [[*_COLUMNS, *map(_LATER_COLUMNS.get, later)]]
    for case in round_.cases:
        link, name = links.get(case.serial), translatable(case.name)
        rows.append(
            [
                case.letter,
                name if isinstance(name, Phrase) else as_text(name),
                case.serial,
                Phrase("stock" if case.stock else "funfair", "program"),
                *(Phrase("yes" if has else "no") for has in (case.mask, case.vaccine)),
                *map(_whole, (case.infected, case.sick, case.died)),
                FATE_NAMES[case.fate],
                link.source.letter if link and link.source else None,
                link and _CERTAINTIES[link.certainty],
                case.score,
                *(_whole(getattr(case, key)) for key in later),
            ]
        )
    return csv_text(rows)


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds)


def curve_csv(round_: Round) -> str:
    """If anyone recovered, a further column says how many of the healthy had."""
    times = range(ceil(round_.seconds) + 1)
    rows: list[list[object]] = [[Phrase("Second", "time"), *HEALTH_NAMES.values()]]
    rows += ([at, *census] for at, census in zip(times, round_.censuses(times), strict=True))
    if any(recovered := [each[Status.RECOVERED] for each in round_.statuses(times)]):
        for row, cell in zip(rows, [Phrase("Recovered, of the healthy"), *recovered], strict=True):
            row.append(cell)
    return csv_text(rows)
