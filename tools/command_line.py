"""The commands and flags of `funfair`."""

import argparse
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

from game.address import Address, parse_address
from game.errors import SetupError, did_you_mean
from game.gestures.devices import WEARERS
from game.schafkopf.options import PRESETS, Level
from game.schafkopf.question import LEVELS

LONGEST_RUN = 1e9  # seconds
BOTS = tuple(dict.fromkeys((*map(str, Level), *LEVELS)))  # the strongest first

SHOW_DEFAULTS: dict[str, Any] = {
    "config": None, "data": None, "display": None, "seed": None, "seconds": None, "screenshot": None,
    "events": None, "fullscreen": False, "demo": False, "once": False, "headless": False, "fast": False,
    "operator": False,
}  # fmt: skip


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{message}. See {self.prog} --help.")

    def print_help(self, file: Any = None) -> None:
        """argparse's own says nothing if the output cannot be written."""
        print(self.format_help(), end="", file=file)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_RUN:
        raise argparse.ArgumentTypeError(f"must be a number of seconds from 0 up, not {text!r}")
    return seconds


def _address(text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from error


def at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def _think_ms(text: str) -> int:
    return min(at_least_one(text), 3_600_000)


def _settings_flags(parser: argparse.ArgumentParser, overrides: str) -> None:
    add = parser.add_argument
    add("--config", type=Path, metavar="FILE", help="read settings from this TOML file")
    add(
        "--set",
        action="append",
        dest=overrides,
        metavar="TABLE.KEY=VALUE",
        help="override a setting; can repeat",
    )
    add("--data", type=Path, metavar="DIR", help="keep settings and logs here, not in the user data folder")


def _show_flags(parser: argparse.ArgumentParser, overrides: str) -> None:
    _settings_flags(parser, overrides)
    add = parser.add_argument
    add("--fullscreen", action="store_true", help="fill the display")
    add("--display", type=int, metavar="N", help="the display to open on, counted from 0")
    add("--operator", action="store_true", help="open the operator's view in a second window")
    add("--demo", action="store_true", help="computer players play, and rounds start by themselves")
    add("--seed", type=int, metavar="N", help="the same seed and commands give the same events")
    add("--once", action="store_true", help="exit after one match, deal or outbreak")
    add("--seconds", type=_seconds, metavar="N", help="exit after N seconds of game time")
    add("--headless", action="store_true", help="no window and no sound; still real time")
    add("--fast", action="store_true", help="do not wait for the clock")
    add("--screenshot", type=Path, metavar="FILE", help="save the last frame as a 1920x1080 PNG on exit")
    add("--events", metavar="FILE", help="write each event as a line of JSON; - is standard output")


def _schafkopf_errands(parser: argparse.ArgumentParser) -> None:
    errands = parser.add_subparsers(dest="errand", metavar="ERRAND")
    score = errands.add_parser("score", help="Replay each record in a file, and print its payout.")
    score.add_argument("file", metavar="FILE", help="JSON lines; - is standard input")
    bot = errands.add_parser("bot", help="Answer each line of JSON on standard input with a choice.")
    bot.add_argument("--level", type=str.lower, choices=BOTS, default=BOTS[0])
    review = errands.add_parser(
        "review", help="Show each record trick by trick, and mark its costliest cards."
    )
    review.add_argument("file", metavar="FILE", help="JSON lines; - is standard input")
    review.add_argument("--json", action="store_true", help="print a line of JSON for each record")
    for errand in (bot, review):
        errand.add_argument(
            "--think-ms", type=_think_ms, metavar="N", help="the longest that a choice may take"
        )
        errand.add_argument("--seed", type=int, metavar="N", default=argparse.SUPPRESS)
    train = errands.add_parser("train", help="Train the computer's networks by self-play.")
    train.add_argument("--out", type=Path, default=Path("networks.npz"), metavar="FILE")
    train.add_argument(
        "--steps", type=at_least_one, metavar="N", help="for the Sauspiel; other games get fewer"
    )
    train.add_argument("--seed", type=int, default=1, metavar="N")
    export = errands.add_parser("export", help="Print stored deals as JSON lines, or a score sheet as CSV.")
    export.add_argument("what", choices=("records", "sheet", "evenings"), nargs="?", default="records")
    export.add_argument("--evening", type=at_least_one, metavar="N", help="default: all, or the latest sheet")
    export.add_argument("--data", type=Path, metavar="DIR", default=argparse.SUPPRESS)


def _infection_errands(parser: argparse.ArgumentParser) -> None:
    errands = parser.add_subparsers(dest="errand", metavar="ERRAND")
    flash = errands.add_parser("flash", help="Copy a program onto a plugged-in micro:bit.")
    flash.add_argument("program", type=str.lower, choices=("player", "gateway"))
    flash.add_argument("--drive", type=Path, metavar="DIR", help="the board's drive, if it is not found")
    flash.add_argument("--save", type=Path, metavar="DIR", help="save its .hex and its source there instead")
    flash.add_argument("--data", type=Path, default=argparse.SUPPRESS, help=argparse.SUPPRESS)
    export = errands.add_parser("export", help="Print a stored round as CSV.")
    export.add_argument("what", choices=("players", "curve"), nargs="?", default="players")
    export.add_argument("--round", type=at_least_one, metavar="N", help="default: the latest")
    export.add_argument("--data", type=Path, metavar="DIR", default=argparse.SUPPRESS)


def _gloves_errands(parser: argparse.ArgumentParser) -> None:
    errands = parser.add_subparsers(dest="errand", metavar="ERRAND", required=True)
    classify = errands.add_parser("classify", help="Print each .ins file's path and its move, or none.")
    classify.add_argument("--role", type=str.lower, choices=("fighter", "ringmaster"), default="fighter")
    classify.add_argument("--model", type=Path, metavar="FILE", help="default: the shipped one")
    play = errands.add_parser(
        "play", help="Send .ins files to a running game.", argument_default=argparse.SUPPRESS
    )
    play.add_argument("--gap", type=_seconds, default=1.0, metavar="SECONDS", help="between two files")
    for errand in (classify, play):
        errand.add_argument("files", nargs="+", metavar="FILE")
    record = errands.add_parser("record", help="Save takes of one move.", argument_default=argparse.SUPPRESS)
    record.add_argument("move", metavar="MOVE", help="such as left_jab; none for fidgeting")
    record.add_argument("--takes", type=at_least_one, default=20, metavar="N")
    record.add_argument(
        "--out", type=Path, default=None, metavar="DIR", help="default: takes in the data folder"
    )
    for errand, wearer in ((play, "p1"), (record, None)):
        errand.add_argument("--who", type=str.lower, choices=WEARERS, default=wearer, help="whose gloves")
        _settings_flags(errand, "set_later")
    train = errands.add_parser("train", help="Train a gesture model, and print its confusion matrix.")
    train.add_argument("sets", nargs="+", type=Path, metavar="SET", help="an .npz set, or a folder of takes")
    train.add_argument("--out", type=Path, default=Path("gestures.npz"), metavar="FILE")
    train.add_argument("--check", type=Path, metavar="SET", help="unseen takes, for the confusion matrix")
    train.add_argument("--tune", action="store_true", help="start from the shipped model")
    train.add_argument("--seed", type=int, default=1, metavar="N")
    train.add_argument("--steps", type=at_least_one, metavar="N", help="for each network")


def _keeping_commands(commands: Any) -> None:
    backup = commands.add_parser("backup", help="Save the data folder in one zip file, even during a show.")
    backup.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="or a folder; default: a new one here"
    )
    restore = commands.add_parser("restore", help="Put a backup back. What it replaces is set aside.")
    restore.add_argument("file", type=Path, metavar="FILE")
    for command in (backup, restore):
        command.add_argument(
            "--data", type=Path, metavar="DIR", default=argparse.SUPPRESS, help="the data folder"
        )


def _soak_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hours", type=_seconds, metavar="N", help="of game time, off the clock; default: 8")
    parser.add_argument("--minutes", type=_seconds, metavar="N", help="of real time; default: 20")


def _bots_flags(parser: argparse.ArgumentParser) -> None:
    add, levels = parser.add_argument, tuple(map(str, Level))
    add("--against", action="append", choices=("simple", "careful", "plain", *levels), help="can repeat")
    add("--level", choices=levels, help="with --against; default: expert")
    add("--table", choices=("published", "short", *PRESETS), default="published", help="the house rules")
    add("--think-ms", type=_think_ms, metavar="N", help="default: 50")
    add("--deals", dest="samples", type=at_least_one, metavar="N", help="default: 2000, each played twice")
    add("--jobs", type=at_least_one, metavar="N", help="processes; default: one for each core")


def parse(
    argv: Sequence[str] | None, games: Mapping[str, str], benches: Mapping[str, str]
) -> argparse.Namespace:
    """`games` and `benches` map each name to its line of help."""
    # No defaults in the parsers, or a sub-command's would wipe out a flag given before it.
    strict: dict[str, Any] = {"argument_default": argparse.SUPPRESS, "allow_abbrev": False}
    parser = Parser(
        prog="funfair", description="A games night. With no command, opens the launcher.", **strict
    )
    _show_flags(parser, "set_first")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in games.items():
        game = commands.add_parser(name, help=summary, description=summary, **strict)
        _show_flags(game, "set_later")
        if add_errands := {"schafkopf": _schafkopf_errands, "infection": _infection_errands}.get(name):
            add_errands(game)
    replay = commands.add_parser(
        "replay", help="Play a recorded match. It sends nothing to any rig.", **strict
    )
    replay.add_argument("file", type=Path, metavar="FILE", help="from replays in the data folder")
    _show_flags(replay, "set_later")
    _keeping_commands(commands)
    commands.add_parser("settings", help="Print every setting with its default, as a commented TOML file.")
    doctor = commands.add_parser("doctor", help="List what is connected, and say what to fix.", **strict)
    _settings_flags(doctor, "set_later")
    doctor.add_argument("--seconds", type=_seconds, metavar="N", help="how long to listen for gloves")
    serve = commands.add_parser("serve", help="Open Schafkopf tables for phones, with no window.", **strict)
    _settings_flags(serve, "set_later")
    serve.add_argument("--seconds", type=_seconds, metavar="N", help="exit after N seconds")
    serve.add_argument("--seed", type=int, metavar="N", help="for tests: the deals then follow from it")
    _gloves_errands(commands.add_parser("gloves", help="Classify, play, record or learn glove moves."))
    rig = commands.add_parser("rig", help="Work with the flame rig.").add_subparsers(
        dest="errand", required=True
    )
    emulate = rig.add_parser("emulate", help="Stand in for the serial flame nodes and scoreboards.")
    emulate.add_argument("--listen", type=_address, default="127.0.0.1:7040", metavar="HOST:PORT")
    bench = commands.add_parser("bench", help="Measure something.").add_subparsers(
        dest="bench", required=True
    )
    for name, summary in benches.items():
        one = bench.add_parser(name, help=summary, description=summary)
        if name == "gestures":
            one.add_argument(
                "folders", nargs=1, type=Path, metavar="DIR", help="with validation.npz, or takes"
            )
        if add_flags := {"bots": _bots_flags, "soak": _soak_flags}.get(name):
            add_flags(one)
        one.add_argument("--json", action="store_true", help="print one JSON object")
        one.add_argument(
            "--samples", type=at_least_one, metavar="N", help="how many of each thing to measure"
        )
    arguments, unknown = parser.parse_known_args(
        argv, argparse.Namespace(**SHOW_DEFAULTS, command=None, errand=None, folders=())
    )
    if unknown:
        flags = [
            f"--{name}" for name in (*SHOW_DEFAULTS, "set", "json", "samples") if f"--{name}" != unknown[0]
        ]
        raise SetupError(
            f"unknown argument {unknown[0]}.{did_you_mean(unknown[0], flags) or ' See funfair --help.'}"
        )
    arguments.overrides = [
        *getattr(arguments, "set_first", ()),
        *getattr(arguments, "set_later", ()),
        *(["display.fullscreen=true"] if arguments.fullscreen else ()),
        *(["display.operator_window=true"] if arguments.operator else ()),
        *([f"display.number={arguments.display}"] if arguments.display is not None else ()),
    ]
    return arguments
