"""Typing an address or the name of a port."""

from collections.abc import Callable

from scenes.dialogs.name_entry import NameEntry
from scenes.scene import Services

LONGEST = 200
SHIFT = "Aa"  # turns the last letter into a capital


class TextEntry(NameEntry):
    name = "text_entry"
    letters = ("1234567890.", "abcdefghij:", "klmnopqrst/", (*"uvwxyz,-_?", SHIFT))

    def __init__(self, services: Services, title: str, current: str, done: Callable[[str], None]) -> None:
        """It starts with the current value. Deleting all of it clears the setting."""
        super().__init__(services, "", LONGEST, done)
        self.title, self._typed = title, current

    def _pick(self, letter: str) -> None:
        if letter == SHIFT:
            self._typed = self._typed[:-1] + self._typed[-1:].swapcase()
        else:
            self._type(letter)
