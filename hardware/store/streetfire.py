"""Calibrations in the database. The raw takes are stored, so they outlast a retrained model."""

import logging
import sqlite3
from collections import defaultdict

from game.streetfire.gestures.calibration import CALIBRATION_MOVES, UNNAMED, CalibrationStore
from game.streetfire.gestures.recogniser import Examples
from hardware.store.database import Statement
from hardware.store.sql_store import SqlStore
from hardware.streetfire.ins import ins_text, parse_ins

log = logging.getLogger(__name__)


class SqlCalibrationStore(SqlStore, CalibrationStore):
    def of(self, name: str) -> Examples:
        if name.casefold() not in self._tonight:
            super().keep(name, self._read(name))
        return super().of(name)

    def keep(self, name: str, examples: Examples) -> None:
        super().keep(name, examples)
        if name.casefold() in UNNAMED:
            return
        rows: list[Statement] = [
            ("INSERT INTO calibrations VALUES (?, ?, ?)", (name.casefold(), move, ins_text(take)))
            for move, takes in examples.items()
            for take in takes
        ]
        self._database.write(("DELETE FROM calibrations WHERE fighter = ?", (name.casefold(),)), *rows)

    def _read(self, name: str) -> Examples:
        examples = defaultdict(list)
        try:
            query = "SELECT move, take FROM calibrations WHERE fighter = ? ORDER BY rowid"
            for move, text in self._database.read(query, name.casefold()):
                examples[move].append(parse_ins(text))
        except (sqlite3.Error, ValueError) as error:
            log.warning("The calibration of %s cannot be read: %s.", name, error)
        return {move: examples[move] for move in CALIBRATION_MOVES if move in examples}
