"""All games in turn under random input, while devices are pulled and packets spoilt."""

import logging
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench import Figures

HOURS, MINUTES = 8, 20


def measure(samples: int | None, choices: Namespace | None = None) -> Figures:
    """`samples` shortens both runs to that many seconds."""
    from tools.bench.soak.run import SoakRun

    hours, minutes = (getattr(choices, name, None) for name in ("hours", "minutes"))
    lengths = {
        "game_time": samples or 3600 * (HOURS if hours is None else hours),
        "real_time": samples or 60 * (MINUTES if minutes is None else minutes),
    }
    logging.getLogger().addHandler(logging.NullHandler())  # every pulled device would be a line
    figures: dict[str, dict[str, float]] = {}
    for run, seconds in lengths.items():
        if seconds:
            with TemporaryDirectory() as folder, ExitStack() as parts:
                soak = SoakRun(Path(folder), parts, real_time=run == "real_time")
                for name, figure in soak.run(seconds).items():
                    figures.setdefault(name, {})[run] = figure
    return figures
