"""A database's file: opens it when the disk allows, and replaces it when it is damaged."""

import errno
import logging
import os
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from hardware.store.damage import check_files, salvage, set_aside
from hardware.store.files import temporary_beside, write_durably
from hardware.store.sqlite_file import open_file, open_in_memory
from hardware.store.sqlite_pages import read_image

log = logging.getLogger(__name__)

EXCLUSIVE = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"


class DatabaseFile:
    """Each method raises sqlite3.Error or OSError."""

    def __init__(self, path: Path, migrations: Sequence[str], exclusive: bool = False) -> None:
        self.path, self._migrations = path, migrations
        self.exclusive = exclusive
        self._salvaged = b""  # the file that is to replace a damaged one
        self._checked = False

    def open_for_writing(self, checked_bytes: int, *, wait: bool = False) -> sqlite3.Connection:
        """A file of up to `checked_bytes` is read through first."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._salvaged:
            if shutil.disk_usage(self.path.parent).free < len(self._salvaged):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            with temporary_beside(self.path) as new:
                with new.open("xb") as file:
                    write_durably(file, self._salvaged)
                set_aside(self.path)  # only now, so that a full disk leaves it for the next start
                new.replace(self.path)
            self._salvaged = b""
        exists = self._check_once()
        if exists:  # SQLite would give a protected file's mode to its side files, which would keep it
            self.path.open("r+b").close()
        check = exists and self.path.stat().st_size <= checked_bytes
        sql = open_file(self.path, self._migrations, check=check, wait=wait)
        try:
            # With a protected side file, SQLite opens it for reading without a word, and stays that way.
            sql.executescript(f"BEGIN; PRAGMA user_version = {len(self._migrations)}; ROLLBACK")
            if self.exclusive:
                sql.executescript(EXCLUSIVE)
        except sqlite3.Error:
            sql.close()
            raise
        return sql

    def read_into_memory(self) -> sqlite3.Connection:
        """Needs no room on the disk, and no right to write."""
        image = self._salvaged or (bytes(read_image(self.path)) if self._check_once() else b"")
        return open_in_memory(self._migrations, image, self.path)

    def salvage(self, cause: Exception) -> None:
        """Into memory. The next `open_for_writing` puts it on the disk."""
        with closing(open_in_memory(self._migrations)) as new:
            outcome = salvage(self.path, new)
            self._salvaged, self._checked = new.serialize(), True
        log.warning("%s is damaged (%.60s). %s", self.path.name, cause, outcome)

    def _check_once(self) -> bool:
        """Returns whether the file exists."""
        exists = self.path.exists()
        if exists and not self._checked:
            check_files(self.path)
        self._checked = True
        return exists
