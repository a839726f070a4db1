"""The error that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class SetupError(Exception):
    """A wrong flag, setting or file. The program prints the message and exits with 2."""


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A question to put after a sentence, or nothing when no known word is close."""
    close = get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return f" Did you mean {close[0]}?" if close else ""
