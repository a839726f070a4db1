"""What the show's stores share: a base class, and one database that opens when it is first needed."""

import logging
import os
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from game.errors import SetupError
from hardware.store.database import FILE, Database, open_for_show
from hardware.store.schema import Schema

log = logging.getLogger(__name__)


class SqlStore:
    """Opens the database when it is first needed, so that start-up does not wait for the disk."""

    schema: ClassVar[Schema] = Schema("", ())  # its own tables

    def __init__(self, open_database: Callable[[], Database]) -> None:
        super().__init__()
        self._open = open_database

    @cached_property
    def _database(self) -> Database:
        database = self._open()
        try:
            database.require(self.schema)
        except SetupError as error:
            log.warning("Tonight's results will not be saved. %s", error)
            database = Database.unsaved(str(error))
            database.require(self.schema)
        return database

    @property
    def waits_for_disk(self) -> bool:
        return bool(self._database.trouble)

    def close(self) -> None:
        if "_database" in vars(self):
            self._database.close()


class LazyDatabase:
    """The show's database, for all its stores."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: Database | None = None
        self._lock = threading.Lock()
        self._early = threading.Thread(target=self, name="database check")

    def __call__(self) -> Database:
        with self._lock:
            self._database = self._database or open_for_show(self._folder)
            return self._database

    def open_early(self) -> None:
        """In the background, so that damage is named and mended before a game waits for that."""
        if not self._early.ident and os.path.lexists(self._folder / FILE):
            self._early.start()

    def close(self) -> None:
        if self._early.ident:
            self._early.join()
        if self._database:
            self._database.close()
