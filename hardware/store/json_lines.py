"""Lines of JSON, however the file was saved, read one at a time."""

import codecs
import json
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper

from game.errors import RecordError

LONGEST_LINE = 65_536  # characters; a record takes about 700


def lines_of(stream: BufferedReader) -> Iterator[tuple[int, str]]:
    """Each that is not blank, with its number. Of one that is too long, only enough to tell."""
    utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = TextIOWrapper(stream, "utf-16" if utf16 else "utf-8", errors="replace")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE + 1)
        # Files that were joined end to end have a mark at the start of each.
        if (
            tidy := line
            if len(line) > LONGEST_LINE
            else line.strip().strip("\N{BYTE ORDER MARK}\x1a\0").strip()
        ):
            yield number, tidy


def parse(line: str) -> object:
    if len(line) > LONGEST_LINE:
        raise RecordError(f"the line is over {LONGEST_LINE:,} characters long.")
    try:
        return json.loads(line.replace("\N{NO-BREAK SPACE}", " "))
    except json.JSONDecodeError as error:
        cut = line.count("{") > line.count("}") or line.count("[") > line.count("]")
        fault = "is cut off, so it is not valid JSON" if cut else "is not valid JSON"
        raise RecordError(
            f"the line {fault}: {error.msg.removesuffix(' at')} at column {error.colno}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise RecordError(
            "the line is not valid JSON: a number is too long, or it nests too deeply."
        ) from error
