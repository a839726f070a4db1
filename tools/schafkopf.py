"""`funfair schafkopf score`, `bot` and `export`."""

import json
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from random import Random

from game.errors import SetupError
from game.schafkopf import record
from game.schafkopf.question import answer
from game.schafkopf.record import RecordError
from hardware.store.database import FILE, Database
from hardware.store.exports import records_text, sheet_csv
from hardware.store.json_lines import lines_of, parse
from hardware.store.score_book import StoredScoreBook


def _open(path: str) -> BufferedReader:
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else Path(path).open("rb")
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error


def _reply_to_each(path: str, reply: Callable[[object], dict[str, object] | None]) -> int:
    """Returns how many lines got an error."""
    errors = 0
    with _open(path) as stream:
        for number, line in lines_of(stream):
            try:
                said = reply(parse(line))
            except RecordError as error:
                said, errors = {"error": f"line {number}: {error}"}, errors + 1
            if said is not None:
                print(json.dumps(said), flush=True)
    return errors


def score(path: str) -> int:
    def payout(line: object) -> dict[str, object] | None:
        if isinstance(line, dict) and {"tick", "event"} <= line.keys():  # from --events
            return payout(line["record"]) if line.get("record") else None
        return {"payout": record.score(line).payout}

    return int(_reply_to_each(path, payout) > 0)


def bot(level: str, seed: int | None) -> int:
    random = Random(seed)
    _reply_to_each("-", lambda question: {"choice": answer(question, level, random)})
    return 0


def export(folder: Path, what: str, number: int | None) -> int:
    path = folder / FILE
    if not path.exists():
        raise SetupError(f"No Schafkopf has been played with the data folder {folder}.")
    try:
        with closing(StoredScoreBook(lambda: Database(path))) as book:
            text = _exported(book, what, number)
    except (sqlite3.Error, ValueError, LookupError) as error:
        raise SetupError(f"{path} cannot be read: {error}.") from error
    sys.stdout.buffer.write(text.encode())
    return 0


def _exported(book: StoredScoreBook, what: str, number: int | None) -> str:
    evenings = dict(enumerate(book.evenings(), start=1))
    if (number or what == "sheet") and (number or len(evenings)) not in evenings:
        raise SetupError(f"There is no evening {number or 1}. See funfair schafkopf export evenings.")
    if what == "sheet":
        evening, _ = evenings[number or len(evenings)]
        return sheet_csv(book.players(evening), book.sheet(evening))
    chosen = {number: evenings[number]} if number else evenings
    if what == "records":
        return "".join(records_text(book.records(evening)) for evening, _ in chosen.values())
    lines = []
    for each, (evening, began) in chosen.items():
        names = ", ".join(player.name for player in book.players(evening))
        lines.append(f"{each}\t{began}\t{len(book.sheet(evening))} deals\t{names}\n")
    return "".join(lines)
