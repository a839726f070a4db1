"""Turns a user's file into text, however an editor saved it.

The library is imported only when there is something to read, since it takes some 50 ms.
"""

import logging
from io import BufferedReader, TextIOWrapper

# Tried in this order, unless there is a byte order mark. The last one takes any bytes.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of lost characters in an empty file


def decode(raw: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(raw, user_encodings=ENCODINGS).unicode_markup or ""


def decode_stream(stream: BufferedReader) -> TextIOWrapper:
    """UTF-8, or what its byte order mark says: the rest may not have been written yet. The mark stays in."""
    from bs4.dammit import EncodingDetector

    _, marked = EncodingDetector.strip_byte_order_mark(stream.peek(4).ljust(4))
    return TextIOWrapper(stream, marked or "utf-8", errors="replace")
