"""The screen's words in another language. The English is the key."""

import tomllib
from functools import cache

from assets import ASSETS


@cache
def phrases(language: str) -> dict[str, str]:
    return tomllib.loads((ASSETS / "languages" / f"{language}.toml").read_text(encoding="utf-8"))


def translate(language: str, english: str, **fields: object) -> str:
    phrase = english if language == "en" else phrases(language).get(english, english)
    return phrase.format(**fields) if fields else phrase
