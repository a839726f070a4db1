"""The SQLite database: writes that outlast a crash or a full disk without holding up a frame."""

import logging
import os
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from game.errors import SetupError
from game.phrases import Phrase, phrase_of
from hardware.store import retry
from hardware.store.damage import check_files, error_code, is_damage, salvage, warn_of_a_cut_write
from hardware.store.database_file import EXCLUSIVE, DatabaseFile
from hardware.store.files import why_unwritable
from hardware.store.schema import MIGRATIONS, Schema
from hardware.store.sqlite_file import (
    BUSY_SECONDS,
    closed_on_error,
    copy_in_memory,
    migrate_schemas,
    open_file,
    open_in_memory,
)

log = logging.getLogger(__name__)

FILE = "funfair.db"
BACKLOG = 20_000  # writes kept for a disk that is full: about 400 deals
BATCH = 400  # of those, saved in one go: a few milliseconds
CHECKED_BYTES = 30_000_000  # a larger file takes too long to read through, and shows its damage when used

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]
_REFUSED = (sqlite3.Error, OSError)


class NotSavedError(Exception):
    """A write was not stored, and will not be. Its text names the cause."""


class Database:
    """The system has a write when `write` returns, so `kill -9` loses none. A thread syncs it to disk.

    Writes that the disk refuses wait in memory, and the thread saves them when it can.
    Until then, reads come from a copy in memory that includes them.
    """

    def __init__(
        self,
        path: Path | None,
        migrations: Sequence[str] = MIGRATIONS,
        *,
        tolerant: bool = False,
        exclusive: bool = False,
    ) -> None:
        """With no path it lives in memory. Raises SetupError for a newer schema.

        A file that is damaged or cannot be written raises sqlite3.Error, unless it is `tolerant`.
        An `exclusive` one always raises it if another program has the file.
        """
        self.trouble: str | None = None  # why writes are waiting
        self.unreadable = False  # reads know nothing of what the file holds
        self._migrations, self._file = migrations, DatabaseFile(path, migrations, exclusive) if path else None
        self._sql: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._unwritten: deque[Sequence[Statement]] = deque()
        self._schemas: list[Schema] = []
        self._dropped, self._closed = 0, False
        self._lock, self._written = threading.RLock(), threading.Event()
        if not path:
            self._sql = open_in_memory(migrations)
            return
        if tolerant:
            warn_of_a_cut_write(path)
            try:
                self._repairing(lambda: self._connection(first=True))
            except _REFUSED as error:
                if exclusive and error_code(error) == sqlite3.SQLITE_BUSY:
                    raise
                with suppress(*_REFUSED):
                    self._repairing(self._current)
                self._note(error)
        else:
            check = path.exists() and path.stat().st_size <= CHECKED_BYTES
            self._sql = open_file(path, migrations, check=check)
            if exclusive:
                self.keep_to_itself()
        threading.Thread(target=self._keep_saving, args=[path], name="database sync", daemon=True).start()

    @classmethod
    def unsaved(cls, cause: str, sql: sqlite3.Connection | None = None) -> "Database":
        """One in memory that stands in for a file, and says why."""
        database = cls(None)
        database.trouble, database._sql = cause, sql or database._sql
        return database

    def require(self, schema: Schema) -> None:
        """Brings a game's tables up to date, on the disk when it allows. Raises SetupError for newer ones."""
        with self._lock:
            if schema in self._schemas:
                return
            try:
                self._repairing(lambda: migrate_schemas(self._current(), [schema]))
                if self._sql:
                    migrate_schemas(self._sql, [schema])
            except _REFUSED as error:
                if not self._file:
                    raise
                self._disconnect()  # whatever is opened next is migrated first
                self._note(error)
                self._written.set()
            self._schemas.append(schema)

    def salvage(self, damaged: Path) -> None:
        with self._lock, suppress(*_REFUSED):
            salvage(damaged, self._connection())

    def keep_to_itself(self) -> None:
        """Until it is closed. Raises sqlite3.Error if another program has it."""
        with self._lock:
            if self._file:
                self._file.exclusive = True
            if self._sql:
                self._sql.executescript(EXCLUSIVE)

    def read(self, query: str, *values: object) -> list[Any]:
        def run() -> list[Any]:
            about_the_file = self._sql if query.startswith("PRAGMA") else None
            return (about_the_file or self._current()).execute(query, values).fetchall()

        with self._lock:
            try:
                return self._repairing(run)
            except OSError as error:
                raise sqlite3.OperationalError(error.strerror) from error

    def write(self, *statements: Statement) -> None:
        """All or none. What the disk refuses is kept, and saved when it can be."""
        with self._lock:
            if self._sql and len(self._unwritten) >= BACKLOG:
                self._save_some()
            if len(self._unwritten) >= BACKLOG:
                if not self._dropped:
                    log.warning("Moves and results are being lost: %d already wait for the disk.", BACKLOG)
                self._dropped += 1
            elif statements:
                self._unwritten.append(statements)
                try:
                    if self._copy:
                        _commit(self._copy, [statements])
                except sqlite3.Error:
                    self._copy = None  # the next read makes another
            if self._sql:  # to open the file can be slow, so that is left to the thread
                self._save_some()
            self._written.set()

    def write_now(self, *statements: Statement) -> None:
        """All or none, and never later. Raises NotSavedError."""
        with self._lock:
            self._save_some()
            if self._unwritten:  # they must not be overtaken
                raise NotSavedError(self.trouble or Phrase("earlier writes are still being saved"))
            try:
                rejected = self._repairing(lambda: _commit(self._connection(), [statements]))
            except _REFUSED as error:
                raise NotSavedError(self._cause(error)) from error
            if rejected:
                raise NotSavedError(str(rejected[0]))
            self._written.set()

    def wipe_deleted(self) -> None:
        """Rewrites the file, whose free space still holds what was deleted. Raises NotSavedError."""
        with self._lock:
            self.write_now()
            try:
                self._connection().execute("VACUUM")
                [(is_busy, *_)] = self._connection().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except _REFUSED as error:
                raise NotSavedError(self._cause(error)) from error
            if is_busy:
                raise NotSavedError(Phrase("another program has the database open"))

    def close(self) -> None:
        """Several stores share it, and each closes it."""
        with self._lock:
            if self._closed:
                return
            while self._unwritten and self._save_some():
                pass
            if lost := len(self._unwritten) + self._dropped:
                log.warning("%d moves and results were never saved, as the disk did not take them.", lost)
            self._closed = True
            self._written.set()
            self._disconnect()

    def _disconnect(self) -> None:
        for sql in filter(None, (self._sql, self._copy)):
            sql.close()
        self._sql = self._copy = None

    def _connection(self, *, first: bool = False) -> sqlite3.Connection:
        """To the file."""
        if not self._sql:
            if self._closed or not self._file:
                raise sqlite3.ProgrammingError(Phrase("the database is closed"))
            with closed_on_error(
                self._file.open_for_writing(CHECKED_BYTES if first else 0, wait=first)
            ) as sql:
                self._sql = migrate_schemas(sql, self._schemas)
            if self.unreadable:
                self._copy, self.unreadable = None, False
        return self._sql

    def _current(self) -> sqlite3.Connection:
        """To the file, or to a copy with the writes that the file lacks."""
        if self._sql and not self._unwritten:
            return self._sql
        if not self._copy:
            try:
                if self._file and not self._sql and not self._closed:
                    self._copy = self._file.read_into_memory()
                else:
                    self._copy = copy_in_memory(self._connection())
            except OSError as error:
                log.warning("What is stored cannot be read: %s.", error)
                self._copy, self.unreadable = open_in_memory(self._migrations), True
            _commit(migrate_schemas(self._copy, self._schemas), self._unwritten)
        return self._copy

    def _repairing(self, work: Callable[[], T]) -> T:
        """If the work meets damage, salvages the file and does the work again."""
        try:
            return work()
        except sqlite3.Error as error:
            if not (self._file and is_damage(error)):
                raise
            self._disconnect()
            self._file.salvage(error)
        with suppress(*_REFUSED):
            self._connection()
        self._written.set()
        return work()

    def _save_some(self) -> bool:
        """Opens the file if need be, and saves the oldest writes. Returns whether the disk took them."""

        def save(most: int) -> None:
            sql, batch = self._connection(), list(islice(self._unwritten, most))
            for error in _commit(sql, batch) if batch else ():
                clash = isinstance(error, sqlite3.IntegrityError)
                cause = Phrase("another Funfair is playing the same table") if clash else error
                log.warning("A move was not saved: %s.", cause)
            for _ in batch:
                self._unwritten.popleft()

        try:
            self._repairing(lambda: save(1))  # so that a disk that is still full costs little
            self._repairing(lambda: save(BATCH))
        except (*_REFUSED, SetupError) as error:
            self._note(error)
            return False
        if self._file and not self._unwritten:
            if self.trouble:
                log.info("%s is being saved again.", self._file.path.name)
            self._copy = self.trouble = None
        return True

    def _cause(self, error: Exception) -> str:
        of_the_disk = self._file and why_unwritable(self._file.path.parent)
        return of_the_disk or phrase_of(getattr(error, "strerror", None) or error)

    def _note(self, error: Exception) -> None:
        if not self.trouble:
            self.trouble = self._cause(error)
            name = self._file.path.name if self._file else Phrase("The score", "database")
            log.warning(
                "%s cannot be saved: %s. Play goes on, and it is saved when it can be.", name, self.trouble
            )

    def _keep_saving(self, path: Path) -> None:
        while not self._closed:
            self._written.wait(None if self._sql and not self._unwritten else retry.RETRY_SECONDS)
            self._written.clear()
            while self._catch_up():
                time.sleep(BUSY_SECONDS)  # lets the frames have the lock
            with suppress(OSError), Path(f"{path}-wal").open("r+b") as journal:
                os.fsync(journal.fileno())

    def _catch_up(self) -> bool:
        """Returns whether it got somewhere."""
        with self._lock:
            return not self._closed and bool(self._unwritten or not self._sql) and self._save_some()


def _commit(sql: sqlite3.Connection, writes: Iterable[Sequence[Statement]]) -> list[Exception]:
    """Leaves out each write that could never go in, and returns their errors."""
    rejected: list[Exception] = []
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        for statements in writes:
            sql.execute("SAVEPOINT one")
            try:
                for statement in statements:
                    sql.execute(*statement)
            except (sqlite3.IntegrityError, OverflowError, UnicodeError) as error:
                sql.execute("ROLLBACK TO one")
                rejected.append(error)
            sql.execute("RELEASE one")
    return rejected


def open_or_replace(path: Path, migrations: Sequence[str] = MIGRATIONS) -> Database:
    """Never writes over a file that it cannot read. Raises SetupError for a newer schema."""
    return Database(path, migrations, tolerant=True)


def open_for_show(folder: Path) -> Database:
    """Never fails."""
    try:
        return open_or_replace(folder / FILE)
    except SetupError as error:
        log.warning("Tonight's scores will not be saved: %s", error)
        return Database.unsaved(str(error))


def open_for_export(path: Path) -> Database:
    """Also on a disk that is full or read-only. Raises SetupError."""
    try:
        check_files(path)
        with suppress(sqlite3.OperationalError, OSError):
            path.open("r+b").close()  # or SQLite would leave protected side files behind
            return Database(path)
        return Database.unsaved(Phrase("it is a copy"), DatabaseFile(path, MIGRATIONS).read_into_memory())
    except _REFUSED as error:
        advice = Phrase(" Start Funfair, which salvages what is left.") if is_damage(error) else ""
        cause = phrase_of(getattr(error, "strerror", error))
        raise SetupError(
            "{path} cannot be read: {cause}.{advice}", path=path, cause=cause, advice=advice
        ) from error
