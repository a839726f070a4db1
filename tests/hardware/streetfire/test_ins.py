import numpy as np
import pytest

from game.errors import SetupError
from hardware.streetfire.ins import ins_text, read_ins
from hardware.streetfire.model import load_model

TAKE = load_model().motions["hadouken"]
TEXT = ins_text(TAKE)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.lower().encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("\n", " \r\n\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.split("TIME_PTS")[0].encode(),
    ],
    ids=range(7),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "take.ins").write_bytes(saved)
    take = read_ins(tmp_path / "take.ins")
    assert np.allclose([take.left, take.right], [TAKE.left, TAKE.right], atol=0.01)
    assert take.timing == pytest.approx(TAKE.timing)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must start with the hands"),
        (TEXT[:900].rpartition("\n")[0], "promises"),
        ("L 1\n1,2", "line 2 must be LEFT"),
        (TEXT.replace("0.0, ", "nan, ", 1), "line 3 must be nine numbers"),
        ("L" * 2_000_000, "over 1,000,000 bytes"),
    ],
    ids=range(5),
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "take.ins").write_text(text)
    with pytest.raises(SetupError, match=cause):
        read_ins(tmp_path / "take.ins")
