"""The SQLite database: its schema, and writes that outlast a crash without holding up a frame."""

import logging
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from game.errors import SetupError

log = logging.getLogger(__name__)

FILE = "funfair.db"
BACKLOG = 20_000  # writes kept for a disk that is full: about 400 deals
BUSY_SECONDS = 0.02
CHECKED_BYTES = 30_000_000  # a larger file takes too long to read through, and shows its damage when used

# Each takes the schema one version on. One that has been released never changes.
MIGRATIONS = (
    """
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE evenings (
        id TEXT PRIMARY KEY, began TEXT NOT NULL, ended TEXT,
        demo INTEGER NOT NULL, options TEXT NOT NULL, first_leader INTEGER NOT NULL
    );
    CREATE TABLE places (
        evening TEXT NOT NULL REFERENCES evenings, place INTEGER NOT NULL,
        name TEXT NOT NULL, player TEXT REFERENCES players,
        PRIMARY KEY (evening, place)
    );
    CREATE TABLE deals (
        evening TEXT NOT NULL REFERENCES evenings, number INTEGER NOT NULL, cards TEXT NOT NULL, record TEXT,
        PRIMARY KEY (evening, number)
    );
    CREATE TABLE actions (
        evening TEXT NOT NULL, number INTEGER NOT NULL, step INTEGER NOT NULL,
        place INTEGER NOT NULL, action TEXT NOT NULL,
        PRIMARY KEY (evening, number, step)
    ) WITHOUT ROWID;
    CREATE TABLE payouts (
        evening TEXT NOT NULL, number INTEGER NOT NULL, place INTEGER NOT NULL, cents INTEGER NOT NULL,
        PRIMARY KEY (evening, number, place)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE outbreaks (number INTEGER PRIMARY KEY, played TEXT NOT NULL, record TEXT NOT NULL);
    CREATE TABLE board_names (serial INTEGER PRIMARY KEY, name TEXT NOT NULL)
    """,
    "CREATE TABLE calibrations (fighter TEXT NOT NULL, move TEXT NOT NULL, take TEXT NOT NULL)",
    """
    ALTER TABLE places ADD COLUMN phone INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE places ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0
    """,
    """
    CREATE TABLE results (played TEXT NOT NULL, game TEXT NOT NULL, headline TEXT NOT NULL);
    CREATE TABLE notes (topic TEXT PRIMARY KEY, text TEXT NOT NULL);
    CREATE TABLE fame (
        game TEXT NOT NULL, player TEXT NOT NULL REFERENCES players,
        played INTEGER NOT NULL, won INTEGER NOT NULL, score INTEGER NOT NULL,
        PRIMARY KEY (game, player)
    );
    CREATE INDEX ranking ON fame (game, score);
    CREATE TEMP VIEW cases AS
        SELECT json_extract(value, '$.name') AS name, json_extract(value, '$.fate') = 'survived' AS won,
               coalesce(json_extract(value, '$.score'), 0) AS score
        FROM outbreaks, json_each(CASE WHEN json_valid(record) THEN record ELSE '{}' END, '$.cases')
        WHERE json_extract(value, '$.name') != '';
    INSERT OR IGNORE INTO players SELECT casefold(name), name FROM board_names WHERE name != '';
    INSERT OR IGNORE INTO players SELECT casefold(name), name FROM cases;
    INSERT OR IGNORE INTO players SELECT DISTINCT fighter, title(fighter) FROM calibrations;
    INSERT INTO fame SELECT 'infection', casefold(name), count(*), total(won), total(score)
        FROM cases GROUP BY 2;
    INSERT INTO fame SELECT 'schafkopf', player, count(*), sum(cents > 0), sum(cents)
        FROM payouts JOIN places USING (evening, place) JOIN deals USING (evening, number)
        WHERE player IS NOT NULL AND record NOT LIKE '%"contract": null%' GROUP BY player;
    DROP VIEW cases
    """,
)

Statement = tuple[str, Sequence[object]]


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check_whole(sql: sqlite3.Connection) -> None:
    """Raises sqlite3.Error."""
    if (verdict := sql.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


class Database:
    """The system has a write when `write` returns, so `kill -9` loses none. A thread syncs it to disk."""

    def __init__(self, path: Path | None, migrations: Sequence[str] = MIGRATIONS) -> None:
        """With no path it lives in memory. Raises sqlite3.Error, or SetupError for a newer schema."""
        self._path, self._migrations = path, migrations
        self._connect()
        self._unwritten: deque[Sequence[Statement]] = deque()
        self._failing = self._closed = False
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
            _set_aside(self._path)
            self._connect()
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

    def keep_to_itself(self) -> None:
        """Until it is closed. Raises sqlite3.Error if another program has it."""
        self._sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")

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


def open_or_replace(path: Path, migrations: Sequence[str] = MIGRATIONS) -> Database:
    """Never writes over a file that it cannot read."""
    try:
        return Database(path, migrations)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        _set_aside(path)
        return Database(path, migrations)


def open_for_show(folder: Path) -> Database:
    """Never fails."""
    try:
        return open_or_replace(folder / FILE)
    except (sqlite3.Error, OSError, SetupError) as error:
        log.warning("Tonight's scores will not be saved: %s", error)
        return Database(None)


def _set_aside(path: Path) -> None:
    aside = next(
        each for number in count(1) if not (each := path.with_suffix(f".damaged-{number}.db")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    log.warning("The database is damaged. It is kept as %s, and a new one starts.", aside.name)
