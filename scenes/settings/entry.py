"""Typing an address or the name of a port."""

from collections.abc import Callable

from scenes.name_entry import NameEntry
from scenes.scene import Venue

LONGEST = 200


class TextEntry(NameEntry):
    name = "text_entry"
    letters = ("1234567890", ".:/,-_abcd", "efghijklmn", "opqrstuvwx")

    def __init__(self, venue: Venue, title: str, current: str, done: Callable[[str], None]) -> None:
        """It starts with what is there, to be corrected. Rubbing it all out gives none."""
        super().__init__(venue, "", LONGEST, done)
        self.title, self._typed = title, current

    def _pick(self, letter: str) -> None:
        self._type(letter)
