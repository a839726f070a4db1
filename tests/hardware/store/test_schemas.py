import os
import sqlite3
from contextlib import closing

import pytest

from hardware.store.database import FILE, open_for_show
from hardware.store.schema import Schema
from hardware.store.sql_store import SqlStore
from tests.peers import until

FIRST, SECOND = (
    "CREATE TABLE throws (points INTEGER)",
    "ALTER TABLE throws ADD who TEXT; UPDATE throws SET points = 2 * points",
)


def store_with(database, *migrations):
    class Throws(SqlStore):
        schema = Schema("ring-toss", migrations)

        def add(self, points):
            self._database.write(("INSERT INTO throws (points) VALUES (?)", (points,)))

        def points(self):
            return [points for (points,) in self._database.read("SELECT points FROM throws")]

    return Throws(lambda: database)


def on_disk(folder):
    with closing(sqlite3.connect(folder / FILE)) as sql:
        return [points for (points,) in sql.execute("SELECT points FROM throws")]


def store_three(folder, *migrations):
    with closing(store_with(open_for_show(folder), *migrations)) as store:
        store.add(3)


def test_each_of_a_stores_migrations_runs_once(tmp_path):
    store_three(tmp_path, FIRST)
    for _ in range(2):
        with closing(store_with(open_for_show(tmp_path), FIRST, SECOND)) as store:
            assert store.points() == [6]


def test_tables_from_a_newer_funfair_are_left_alone_and_play_goes_on(tmp_path, caplog):
    store_three(tmp_path, FIRST, SECOND)
    with closing(open_for_show(tmp_path)) as database:
        (store := store_with(database, FIRST)).add(1)
        assert (store.points(), store.waits_for_disk) == ([1], True)
    assert "version 2, from a newer Funfair" in caplog.text
    assert on_disk(tmp_path) == [3]


@pytest.mark.parametrize("full_before_opening", [True, False])
def test_a_migration_waits_for_room_on_the_disk_and_the_store_works_meanwhile(disk, full_before_opening):
    store_three(disk.path, FIRST)
    if full_before_opening:
        disk.fill()
    with closing(store_with(open_for_show(disk.path), FIRST, SECOND)) as store:
        disk.fill()
        store.add(1)
        assert (store.points(), store.waits_for_disk) == ([6, 1], True)
        disk.mend()
        until(lambda: not store.waits_for_disk)
    assert on_disk(disk.path) == [6, 1]


def test_a_salvage_keeps_a_stores_tables_and_their_version_without_knowing_the_store(tmp_path, caplog):
    store_three(tmp_path, FIRST, SECOND, "CREATE TABLE last_in_the_file (nothing_much TEXT)")
    os.truncate(tmp_path / FILE, (tmp_path / FILE).stat().st_size - 4096)
    open_for_show(tmp_path).close()
    assert "is damaged" in caplog.text
    with closing(store_with(open_for_show(tmp_path), FIRST, SECOND, "NOT RUN AGAIN")) as store:
        assert store.points() == [3]
