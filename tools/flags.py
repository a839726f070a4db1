"""What the platform's commands and the games' share: kinds of argument, and the flags for settings."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, Protocol

from game.address import Address, parse_address
from game.errors import SetupError

LONGEST_RUN = 1e9  # seconds

Run = Callable[[argparse.Namespace], int | None]  # returns the exit status; None is 0


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{message}. See {self.prog} --help.")

    def print_help(self, file: Any = None) -> None:
        """argparse's own says nothing if the output cannot be written."""
        print(self.format_help(), end="", file=file)


class Commands(Protocol):
    def add_parser(self, name: str, **options: Any) -> argparse.ArgumentParser: ...


def add_command(commands: Commands, name: str, summary: str, run: Run) -> argparse.ArgumentParser:
    """Its flags have no default unless they name one, so what was given before the command stays."""
    parser = commands.add_parser(name, help=summary, description=summary, argument_default=argparse.SUPPRESS)
    parser.set_defaults(run=run)
    return parser


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= LONGEST_RUN:
        raise argparse.ArgumentTypeError(f"must be a number of seconds from 0 up, not {text!r}")
    return value


def address(text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from error


def at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="use this folder, not the user data folder")


def add_settings_flags(parser: argparse.ArgumentParser, overrides: str = "set_later") -> None:
    add = parser.add_argument
    add("--config", type=Path, metavar="FILE", help="read settings from this TOML file")
    add(
        "--set",
        action="append",
        dest=overrides,
        metavar="TABLE.KEY=VALUE",
        help="override a setting; can repeat",
    )
    add_data_flag(parser)
