"""Buzzer's scores. The base class is what a demo gets."""

from hardware.store.schema import Schema
from hardware.store.sql_store import SqlStore
from tests.buzzer.rules import NAME


class Scores:
    def all(self):
        return {}

    def add(self, name, points):
        pass


class SqlScores(SqlStore, Scores):
    schema = Schema(NAME, ("CREATE TABLE buzzes (name TEXT NOT NULL, points INTEGER NOT NULL)",))

    def all(self):
        return dict(self._database.read("SELECT name, sum(points) FROM buzzes GROUP BY name"))

    def add(self, name, points):
        self._database.write(("INSERT INTO buzzes VALUES (?, ?)", (name, points)))
