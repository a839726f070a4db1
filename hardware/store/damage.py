"""A damaged database is noticed, set aside, and read for whatever is left in it."""

import logging
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

log = logging.getLogger(__name__)


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check_whole(sql: sqlite3.Connection) -> None:
    """Raises sqlite3.Error."""
    if (verdict := sql.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def set_aside(path: Path) -> Path:
    aside = next(
        each for number in count(1) if not (each := path.with_suffix(f".damaged-{number}.db")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    log.warning("The database is damaged. It is kept as %s, and a new one starts.", aside.name)
    return aside


def salvage(damaged: Path, into: sqlite3.Connection) -> None:
    """Each table, as far as its first bad page."""
    tables = [name for (name,) in into.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{damaged.resolve().as_uri()}?mode=ro", uri=True)) as old,
        into,
    ):
        into.execute("BEGIN IMMEDIATE")
        for table in tables:
            with suppress(sqlite3.Error):
                rows = old.execute(f"SELECT * FROM {table}")
                marks = ", ".join("?" * len(rows.description))
                into.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)
