from hypothesis import given
from hypothesis import strategies as st

from scenes.kit import text
from scenes.kit.theme import SMALL


@given(st.text("Wi .ü", min_size=1, max_size=60), st.integers(60, 900))
def test_a_line_fits_its_room_and_stays_readable(words, width):
    assert text.line(words, 52, width=width).width <= width
    assert text.fit(words, text.PLAIN, 52, width)[1] >= SMALL
