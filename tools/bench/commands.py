"""The command line of `funfair bench`. Each benchmark is imported when it runs, to keep start-up short."""

import json
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.phrases import Phrase
from game.schafkopf.options import PRESETS, Level
from tools.bench import Figures
from tools.flags import Commands, at_least_one, seconds
from tools.schafkopf.command_line import think_ms

BENCHES = {
    "frames": "Whole frames in a window, at each scene's first frame and its busiest moment.",
    "startup": "Time to the first frame, and peak memory over a match.",
    "rig": "From a key to the wire, from a stop to all shut, and shut-off after stalls and kills.",
    "clipping": "How much of the fire in computer matches the guard's default limits hold back.",
    "sound": "Loudness, peak and clipped samples of the music, crowd, announcer and effects in a match.",
    "gestures": "Accuracy, rejection, live accuracy, decision delay and the gain from calibration.",
    "punches": "Right calls, false calls and delay, on recordings of phones in fists.",
    "tables": "Action to update, memory and losses, with 1,000 phones at 250 online tables.",
    "console": "Updates a second at the tablet, and frame times, while 40 phones play.",
    "crowd": "From a touch to its tick, and frame times, with 100 phones steering or 200 watching.",
    "pairing": "How long 25 and 100 boards take to pair, with and without lost packets.",
    "outbreaks": "What each of Infection's experiments shows, and how long its hundred runs take.",
    "balance": "How often each character and each computer level wins.",
    "bracket": "How many minutes 20 people need for a bracket in the quick format.",
    "strategies": "Whether Street Fire is a good fight: a league, and a search for the best strategy.",
    "bots": "Cents a game that each Schafkopf computer wins from another, on duplicate deals.",
    "people": "What a Schafkopf computer gives away in real people's places, beside what they gave away.",
    "playouts": "Random Schafkopf play-outs a second, in the compiled core and in the rules engine.",
    "soak": "Eight hours of game time and twenty real minutes, with pulled devices and spoilt packets.",
    "scale": "What ten times the guests, fixtures, entrants, deals and boards cost.",
}


def add_bench_commands(commands: Commands) -> None:
    benches = commands.add_parser("bench", help=Phrase("Measure something.")).add_subparsers(
        dest="bench", required=True
    )
    parsers = {
        name: benches.add_parser(name, help=summary, description=summary) for name, summary in BENCHES.items()
    }
    parsers["gestures"].add_argument("folder", type=Path, metavar="DIR", help="with validation.npz, or takes")
    parsers["punches"].add_argument("folder", type=Path, metavar="DIR", help="with punches.json")
    parsers["soak"].add_argument(
        "--hours", type=seconds, metavar="N", help="of game time, off the clock; default: 8"
    )
    parsers["soak"].add_argument("--minutes", type=seconds, metavar="N", help="of real time; default: 20")
    _add_bots_flags(parsers["bots"])
    _add_people_flags(parsers["people"])
    for parser in parsers.values():
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--samples", type=at_least_one, metavar="N", help="how many of each thing to measure"
        )
        parser.set_defaults(run=run)


def _add_bots_flags(parser: ArgumentParser) -> None:
    add, levels = parser.add_argument, tuple(map(str, Level))
    add("--against", action="append", choices=("simple", "careful", "plain", *levels), help="can repeat")
    add("--bot", type=shlex.split, metavar="COMMAND", help="play against this program, by the bot protocol")
    add("--level", choices=levels, help="with --against; default: expert")
    add("--table", choices=("published", "short", *PRESETS), default="published", help="the house rules")
    add("--think-ms", type=think_ms, metavar="N", help="default: 50")
    add("--deals", dest="samples", type=at_least_one, metavar="N", help="default: 2000, each played twice")
    add("--jobs", type=at_least_one, metavar="N", help="processes; default: one for each core")


def _add_people_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="people's games, as records or another program's log")
    add(
        "--level",
        action="append",
        type=str.lower,
        choices=tuple(map(str, Level)),
        help="can repeat; default: expert",
    )
    add("--think-ms", type=think_ms, metavar="N", help="default: 20")
    add("--held-out", action="store_true", help="for games that the networks have learnt from")
    add("--jobs", type=at_least_one, metavar="N", help="processes; default: one for each core")


def run(flags: Namespace) -> None:
    from tools.bench.report import print_table

    figures = _measure(flags)
    if flags.json:
        print(json.dumps(figures))
    else:
        print_table(flags.bench, figures)


def _measure(flags: Namespace) -> Figures:  # noqa: C901
    match flags.bench:
        case "frames":
            from tools.bench import frames

            return frames.measure(flags.samples)
        case "startup":
            from tools.bench import startup

            return startup.measure(flags.samples)
        case "rig":
            from tools.bench import rig

            return rig.measure(flags.samples)
        case "console":
            from tools.bench import console

            return console.measure(flags.samples)
        case "crowd":
            from tools.bench.party import run as crowd

            return crowd.measure(flags.samples)
        case "scale":
            from tools.bench import scale

            return scale.measure(flags.samples)
        case "sound":
            from tools.bench import sound

            return sound.measure(flags.samples)
        case "soak":
            from tools.bench import soak

            return soak.measure(flags.samples, flags)
        case "pairing":
            from tools.bench.infection import pairing

            return pairing.measure(flags.samples)
        case "outbreaks":
            from tools.bench.infection import outbreaks

            return outbreaks.measure(flags.samples)
        case "bots":
            from tools.bench.schafkopf import bots

            return bots.measure(flags.samples, flags)
        case "people":
            from tools.bench.schafkopf import people

            return people.measure(flags.samples, flags)
        case "playouts":
            from tools.bench.schafkopf import playouts

            return playouts.measure(flags.samples)
        case "tables":
            from tools.bench.schafkopf import tables

            return tables.measure(flags.samples)
        case "balance":
            from tools.bench.streetfire import balance

            return balance.measure(flags.samples)
        case "bracket":
            from tools.bench.streetfire import bracket

            return bracket.measure(flags.samples)
        case "strategies":
            from tools.bench.streetfire import strategies

            return strategies.measure(flags.samples)
        case "punches":
            from tools.bench.streetfire import punches

            return punches.measure(flags.folder)
        case "clipping":
            from tools.bench.streetfire import clipping

            return clipping.measure(flags.samples)
        case _:
            from tools.bench.streetfire import gestures

            return gestures.measure(flags.samples, flags.folder)
