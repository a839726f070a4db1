"""Reads the settings file, and saves changes into it without losing its comments."""

import os
import re
import shutil
import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from pygame.system import get_pref_locales
from tomlkit.exceptions import TOMLKitError

from game.bindings import Bindings, KeyClashError
from game.commands import Group
from game.errors import SetupError
from game.old_names.table import OLD_SETTINGS
from game.shared_settings import LANGUAGES, VERSION, Settings
from hardware.store.files import temporary_beside
from hardware.store.settings.check import (
    DEEPEST,
    SettingsDraft,
    as_spelt,
    check_limits,
    move_old_settings,
    nested,
)
from hardware.text import decode

MAX_BYTES = 1_000_000
# Looked for before parsing, since the parser's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[\[ \t]*+(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){{{DEEPEST}}}""", re.M
)


def system_language() -> str:
    """The first of the user's preferred languages that Funfair speaks."""
    return next((each["language"] for each in get_pref_locales() if each["language"] in LANGUAGES), "en")


class SettingsFile:
    def __init__(self, path: Path, *, required: bool = True) -> None:
        self.path = path
        self._required = required

    def load(
        self, groups: Sequence[Group], overrides: Sequence[str] = (), *, model: type[Settings]
    ) -> Settings:
        """The defaults, then the file, then each `TABLE.KEY=VALUE`."""
        draft = SettingsDraft(groups, model, system_language())
        draft.merge(self.read()[1], str(self.path))
        for override in overrides:
            draft.merge(parse_override(override), "--set")
        settings = draft.settings()
        try:
            Bindings(groups, settings.keys)
        except KeyClashError as clash:
            raise SetupError(f"{clash}. Give one of them another key.") from clash
        return settings

    def save(self, values: Mapping[tuple[str, ...], object]) -> None:
        """Changes these settings and nothing else. If it fails, the file is as it was."""
        try:
            document = tomlkit.parse(self._read() or f"version = {VERSION}\n")
            values = {OLD_SETTINGS.get(place, place): value for place, value in values.items()}
            if values.keys() & OLD_SETTINGS.values():
                move_old_settings(document)  # or the file would contradict itself
            for (*tables, key), value in values.items():
                table: MutableMapping[str, Any] = document
                for name in tables:
                    table = table.setdefault(as_spelt(name, table), {})
                table[as_spelt(key, table)] = value
            text = tomlkit.dumps(document)
            self._parse(text)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            _replace(self.path.resolve(), text)
        except (OSError, TOMLKitError, ValueError, TypeError, AttributeError, RecursionError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it was changed meanwhile"
            raise SetupError(f"{self.path} could not be saved: {cause}.") from error

    def read(self) -> tuple[str, dict[str, Any]]:
        """Its text, and its tables as they are spelt. Raises SetupError unless it is TOML."""
        text = self._read()
        return text, self._parse(text)

    def _read(self) -> str:
        try:
            with self.path.open("rb") as file:
                raw = file.read(MAX_BYTES + 1)
        except OSError as error:
            if not self._required and isinstance(error, FileNotFoundError | NotADirectoryError):
                return ""
            raise SetupError(f"Cannot read the settings in {self.path}: {error.strerror}.") from error
        if len(raw) > MAX_BYTES:
            raise SetupError(f"{self.path} is over {MAX_BYTES:,} bytes, so it is no settings file.")
        text = decode(raw).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
        return text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page

    def _parse(self, text: str) -> dict[str, Any]:
        if _DEEP_KEY.search(text):
            raise SetupError(f"{self.path}: a key nests over {DEEPEST} levels deep. No setting does.")
        try:
            tables = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise SetupError(f"{self.path} is not valid TOML: {error}.{_advice(text, str(error))}") from error
        check_limits(tables, str(self.path))
        return tables


def _advice(text: str, error: str) -> str:
    """Shows the line that the parser stopped at, since its own message rarely says what to change."""
    number = error.partition("(at line ")[2].partition(",")[0]
    if not number.isdigit():
        return ""
    line = text.split("\n")[int(number) - 1].strip()[:80]
    shown = line if line.isprintable() else ascii(line)
    usual = 'Text goes in straight "quotes", true and false are in small letters, and 0.5 has a point.'
    return f" {usual} The line is: {shown}"


def parse_override(text: str) -> dict[str, Any]:
    name, equals, spelt = text.partition("=")
    if not equals or not name.strip():
        raise SetupError(f"--set takes TABLE.KEY=VALUE, such as match.rounds=5, not {text[:80]!r}.")
    value: Any = spelt.strip()
    # An unquoted value stays text until the setting's type converts it, so that 007 can be a name.
    if value.startswith(("[", "{", '"', "'")):
        try:
            value = tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            if value.endswith("]") and not name.strip().lower().endswith(".name"):
                value = value[1:-1]  # a list whose quotes the shell took away
    return nested(name.split("."), value)


def _replace(path: Path, text: str) -> None:
    with temporary_beside(path) as fresh:
        with fresh.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, fresh)  # it may hold the consoles' code
        fresh.replace(path)
