"""The card table's way to the list of players, which all games share."""

from collections.abc import Callable, Sequence

from scenes import name_entry
from scenes.name_entry import COLUMNS, SHOWN, NamePicker
from scenes.name_entry import PICKER as BOARD
from scenes.scene import Venue

__all__ = ["BOARD", "COLUMNS", "SHOWN", "NamePicker", "ask_name"]


def ask_name(venue: Venue, current: str, known: Sequence[str], done: Callable[[str], None]) -> None:
    name_entry.ask_name(venue, current, done, known=known)
