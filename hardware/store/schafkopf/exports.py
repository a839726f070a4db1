"""Schafkopf's records and score sheet, for other programs."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.events import Report
from game.schafkopf.cards import SEATS
from game.schafkopf.events import DealOver
from game.schafkopf.record import Record
from game.schafkopf.table import Player, Row
from hardware.store.exports import as_text, csv_text


def records_text(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def sheet_csv(players: Sequence[Player], sheet: Sequence[Row]) -> str:
    """In cents, so that no decimal mark can be misread."""
    names = [as_text(player.name) for player in players]
    rows: list[Sequence[object]] = [["Deal", "Game", "Declarer", *names, "Stock"]]
    for number, (contract, declarer, payout) in enumerate(sheet, start=1):
        game = contract.title if contract else "All passed"
        rows.append([number, game, "" if declarer is None else names[declarer], *payout, -sum(payout)])
    totals = [sum(row.payout[place] for row in sheet) for place in SEATS]
    return csv_text([*rows, ["Total", "", "", *totals, -sum(totals)]])


class RecordPrinter:
    """`--once` prints its deal's record, ready for `funfair schafkopf score`."""

    def publish(self, tick: int, report: Report) -> None:
        for event in report.events:
            if isinstance(event, DealOver):
                with suppress(OSError):
                    print(records_text([event.record]), end="", flush=True)
