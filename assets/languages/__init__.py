"""The translations for screens and pages: one gettext `LANGUAGE.po` each, keyed by the English phrase."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import polib

SHIPPED = Path(__file__).parent


def phrases(language: str, folders: Iterable[Path] = ()) -> dict[str, str]:
    """`folders` hold the catalogues of plug-in games. They add phrases, and cannot reword a shipped one."""
    return _read(language, *folders, SHIPPED)


def translate(language: str, english: str, folders: Iterable[Path] = (), **fields: object) -> str:
    """A phrase that has no translation stays English."""
    phrase = phrases(language, folders).get(english, english)
    return phrase.format(**fields) if fields else phrase


@cache
def _read(language: str, *folders: Path) -> dict[str, str]:
    return {
        entry.msgid: entry.msgstr
        for folder in folders
        for path in folder.glob(f"{language}.po")
        for entry in polib.pofile(path.read_text(encoding="utf-8-sig")).translated_entries()
    }
