"""Schafkopf's records and score sheet, for other programs."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.events import Report
from game.schafkopf.events import DealOver
from game.schafkopf.record import Record
from game.schafkopf.table import Player, Row, Sheet
from hardware.store.exports import as_text, csv_text


def records_text(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def sheet_csv(players: Sequence[Player], sheet: Sequence[Row]) -> str:
    """A column for each person, empty where they did not play. In cents, so no decimal mark is misread."""
    evening = Sheet(players, sheet)
    columns = evening.columns
    lines: list[Sequence[object]] = [
        ["Deal", "Game", "Declarer", *(as_text(column.player.name) for column in columns), "Stock"]
    ]
    for number, row in enumerate(evening.sheet, start=1):
        game = row.contract.title if row.contract else "All passed"
        declarer = "" if row.declarer is None else as_text(row.players[row.declarer].name)
        lines.append(
            [number, game, declarer, *(each.payouts.get(number) for each in columns), -sum(row.payout)]
        )
    return csv_text([*lines, ["Total", "", "", *(each.total for each in columns), evening.stock]])


class RecordPrinter:
    """`--once` prints its deal's record, ready for `funfair schafkopf score`."""

    def publish(self, tick: int, report: Report) -> None:
        for event in report.events:
            if isinstance(event, DealOver):
                with suppress(OSError):
                    print(records_text([event.record]), end="", flush=True)
