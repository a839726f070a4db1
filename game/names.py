"""People's names, as every game takes them."""

import unicodedata

MAX_NAME = 24


def printable(name: object) -> object:
    """A name on one line, without the control characters that a font would choke on."""
    if not isinstance(name, str):
        return name
    line = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(letter for letter in line if letter.isprintable())
