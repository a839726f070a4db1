import codecs
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.store.json_lines import lines_of
from hardware.text import decode

MARKS = {"utf-8": codecs.BOM_UTF8, "utf-16-le": codecs.BOM_UTF16_LE, "utf-16-be": codecs.BOM_UTF16_BE}


@given(st.text("abcM äöüÄÖÜßéñ€„“©", max_size=9))
def test_even_a_short_file_reads_the_same_in_every_encoding(name):
    text = f'name = "{name}"\n'
    marked = [mark + text.encode(encoding) for encoding, mark in MARKS.items()]
    assert {decode(raw) for raw in (*marked, text.encode("utf-8"), text.encode("cp1252"))} == {text}


def test_an_empty_file_or_an_unknown_code_page_raises_no_warning(caplog):
    assert (decode(b""), decode(codecs.BOM_UTF8)) == ("", "")
    assert decode("# für Samstag\nrounds = 5".encode("cp850")).endswith("\nrounds = 5")
    assert caplog.messages == []


@pytest.mark.parametrize("encoding", MARKS)
def test_a_pipe_gives_each_line_as_it_is_written(encoding):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb", buffering=0) as writer:
        lines = lines_of(pipe)
        for number, name in enumerate(("Jürgen", "上"), 1):
            writer.write(MARKS[encoding] + f'"{name}"\n'.encode(encoding))
            assert next(lines) == (number, f'"{name}"')
