"""The doctor's look at the gloves and headsets."""

import time
from collections.abc import Mapping
from contextlib import closing

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from game.gestures.devices import DEVICES, Device, GlovesSettings, Status
from hardware.wearables.gear import Gear

BARS, TRACE_WIDTH = "▁▂▃▄▅▆▇█", 25


def sparkline(status: Status) -> str:
    values = list(status.trace)[-2 * TRACE_WIDTH :]
    bars = BARS if Console().encoding.startswith("utf") else "_.-=+*#@"
    return "".join(bars[min(7, int(max(values[at : at + 2]) * 8))] for at in range(0, len(values), 2))


def listen(settings: GlovesSettings, seconds: float) -> tuple[Mapping[Device, Status], list[str]]:
    """Shows live traces on a terminal meanwhile. Returns each device's status, and unknown senders."""
    deadline = time.monotonic() + seconds
    with (
        closing(Gear(settings, time.monotonic)) as gear,
        Live(console=Console(stderr=True), transient=True) as live,
    ):
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(0.05)
            gear.poll()
            if live.console.is_terminal:
                live.update(_table(gear.statuses, left), refresh=True)
        return gear.statuses, gear.switchboard.strangers


def _table(statuses: Mapping[Device, Status], left: float) -> Table:
    table = Table(
        box=None, show_header=False, title=f"Listening for {left:.0f} s. Hold each glove's button and move."
    )
    for device in DEVICES:
        status = statuses.get(device)
        table.add_row(str(device), *(Text(str(status)), sparkline(status)) if status else ("not heard", ""))
    return table
