"""`funfair bench`: every figure in the docs comes from one of these."""

import json
from collections.abc import Mapping
from importlib import import_module

# Each is a module here with `measure(samples)`, imported only when asked for, to keep start-up short.
BENCHES = {
    "frames": "Update and draw times at each scene's busiest moment, at 1920x1080.",
    "startup": "Time to the first frame, and peak memory over a match.",
    "rig": "From a key to the wire, from a stop to all shut, and shut-off after stalls and kills.",
    "clipping": "How much of the fire in computer matches the guard's default limits hold back.",
    "gestures": "Accuracy, rejection, live accuracy, decision delay and the gain from calibration.",
    "tables": "Action to update, memory and losses, with 1,000 phones at 250 online tables.",
    "console": "Updates a second at the tablet, and frame times, while 40 phones play.",
    "pairing": "How long 25 and 100 boards take to pair, with and without lost packets.",
    "balance": "How often each character and each computer level wins.",
    "bots": "Cents a game that each Schafkopf computer wins from another, on duplicate deals.",
    "playouts": "Random Schafkopf play-outs a second, in the compiled core and in the rules engine.",
    "soak": "Eight hours of game time and twenty real minutes, with pulled devices and spoilt packets.",
    "scale": "What ten times the stored deals, boards and effects cost.",
}

Figures = Mapping[str, Mapping[str, float] | float]


def run_bench(name: str, samples: int | None, *more: object, as_json: bool) -> None:
    figures: Figures = import_module(f"tools.bench.{name}").measure(samples, *more)
    if as_json:
        print(json.dumps(figures))
    else:
        import_module("tools.bench.report").print_table(name, figures)
