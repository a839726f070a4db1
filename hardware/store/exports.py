"""Files for other programs: CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path

from hardware.store.files import write_files


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """The BOM tells Excel that it is UTF-8."""
    file = StringIO()
    csv.writer(file).writerows(rows)
    return "\N{BYTE ORDER MARK}" + file.getvalue()


def as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may start a cell at any semicolon."""
    parts = name.split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts
    )


def write_new(path: Path, content: str | bytes) -> None:
    write_files({path: content})
