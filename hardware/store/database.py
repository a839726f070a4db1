"""The SQLite database: writes that outlast a crash without holding up a frame."""

import logging
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from game.errors import SetupError
from hardware.store.damage import check_whole, is_damage, salvage, set_aside
from hardware.store.schema import MIGRATIONS

__all__ = [
    "FILE",
    "MIGRATIONS",
    "Book",
    "Database",
    "NotSavedError",
    "OpenedOnDemand",
    "Statement",
    "open_for_show",
    "open_or_replace",
]

log = logging.getLogger(__name__)

FILE = "funfair.db"
BACKLOG = 20_000  # writes kept for a disk that is full: about 400 deals
BUSY_SECONDS = 0.02
CHECKED_BYTES = 30_000_000  # a larger file takes too long to read through, and shows its damage when used

Statement = tuple[str, Sequence[object]]


class NotSavedError(Exception):
    """A write was not stored, and will not be. Its text names the cause."""


class Database:
    """The system has a write when `write` returns, so `kill -9` loses none. A thread syncs it to disk."""

    def __init__(self, path: Path | None, migrations: Sequence[str] = MIGRATIONS) -> None:
        """With no path it lives in memory. Raises sqlite3.Error, or SetupError for a newer schema."""
        self._path, self._migrations = path, migrations
        self._connect()
        self._unwritten: deque[Sequence[Statement]] = deque()
        self._failing = self._closed = self._exclusive = False
        self._written = threading.Event()
        if path:
            threading.Thread(target=self._keep_syncing, name="database sync", daemon=True).start()

    def _connect(self) -> None:
        self._sql = sqlite3.connect(self._path or ":memory:", timeout=1, isolation_level=None)
        try:
            if self._path and self._path.exists() and self._path.stat().st_size <= CHECKED_BYTES:
                check_whole(self._sql)
            self._sql.create_function("casefold", 1, lambda text: str(text).casefold())
            self._sql.create_function("title", 1, lambda text: str(text).title())
            self._migrate(self._migrations)
        except BaseException:
            self._sql.close()
            raise
        self._sql.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")

    def _start_afresh(self, error: sqlite3.Error) -> bool:
        """If that error means damage. Returns whether there is a new file to write to."""
        if not (self._path and is_damage(error)):
            return False
        self._sql.close()
        try:
            aside = set_aside(self._path)
            self._connect()
            self.salvage(aside)
            if self._exclusive:
                self.keep_to_itself()
        except (sqlite3.Error, OSError) as failure:
            log.warning("Tonight's scores will not be saved: %s", failure)
            self._path = None
            self._connect()
        return True

    def _migrate(self, migrations: Sequence[str]) -> None:
        [(version,)] = self._sql.execute("PRAGMA user_version")
        if version > len(migrations):
            raise SetupError(
                f"{self._path} is version {version}, from a newer Funfair. This one reads {len(migrations)}."
            )
        self._sql.execute("PRAGMA journal_mode = WAL")
        self._sql.execute("PRAGMA synchronous = NORMAL")
        for number, script in enumerate(migrations[version:], start=version + 1):
            self._sql.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    def salvage(self, damaged: Path) -> None:
        salvage(damaged, self._sql)

    def keep_to_itself(self) -> None:
        """Until it is closed. Raises sqlite3.Error if another program has it."""
        self._sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        self._exclusive = True

    def read(self, query: str, *values: object) -> list[Any]:
        return self._sql.execute(query, values).fetchall()

    def write(self, *statements: Statement) -> None:
        """All or none. What the disk refuses is kept, and goes in with the next write that it takes."""
        if len(self._unwritten) < BACKLOG:
            self._unwritten.append(statements)
        renewed = False
        while self._unwritten:
            try:
                self._commit(self._unwritten[0])
            except sqlite3.IntegrityError:
                log.warning("A move was not saved: another Funfair is playing the same table.")
            except sqlite3.Error as error:
                if not renewed and self._start_afresh(error):
                    renewed = True
                    continue
                if not self._failing:
                    log.warning(
                        "The score cannot be saved: %s. Play goes on, and it is saved when it can be.", error
                    )
                self._failing = True
                return
            self._unwritten.popleft()
        self._failing = False
        self._written.set()

    def close(self) -> None:
        """Several books share it, and each closes it."""
        if self._closed:
            return
        self.write()
        if lost := sum(map(bool, self._unwritten)):
            log.warning("%d moves and results were never saved, as the disk did not take them.", lost)
        self._closed = True
        self._written.set()
        self._sql.close()

    def _commit(self, statements: Sequence[Statement]) -> None:
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            for statement in statements:
                self._sql.execute(*statement)

    def _keep_syncing(self) -> None:
        while self._written.wait() and not self._closed:
            self._written.clear()
            with suppress(OSError), Path(f"{self._path}-wal").open("r+b") as journal:
                os.fsync(journal.fileno())


class Book:
    """Opens the database when it is first needed, so that start-up does not wait for the disk."""

    def __init__(self, open_database: Callable[[], Database]) -> None:
        super().__init__()
        self._open = open_database

    @cached_property
    def _database(self) -> Database:
        return self._open()

    def close(self) -> None:
        if "_database" in vars(self):
            self._database.close()


class OpenedOnDemand:
    """The show's database, for all its books."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: Database | None = None

    def __call__(self) -> Database:
        self._database = self._database or open_for_show(self._folder)
        return self._database

    def close(self) -> None:
        if self._database:
            self._database.close()


def open_or_replace(path: Path, migrations: Sequence[str] = MIGRATIONS) -> Database:
    """Never writes over a file that it cannot read."""
    try:
        return Database(path, migrations)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        aside, database = set_aside(path), Database(path, migrations)
        database.salvage(aside)
        return database


def open_for_show(folder: Path) -> Database:
    """Never fails."""
    try:
        return open_or_replace(folder / FILE)
    except (sqlite3.Error, OSError, SetupError) as error:
        log.warning("Tonight's scores will not be saved: %s", error)
        return Database(None)
