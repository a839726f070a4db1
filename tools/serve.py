"""`funfair serve`: tables for phones, with no window."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import segno

from game.shared_settings import Settings
from game.web import USUAL_ADDRESS
from hardware.store.data_folder import background_log
from hardware.web.ipc import ServerConfig
from hardware.web.link import url_of
from hardware.web.server import serve


def run(folder: Path, settings: Settings, seconds: float | None, seed: int | None) -> None:
    briefing = ServerConfig(settings, settings.web.listen or USUAL_ADDRESS, folder)
    url = url_of(settings.web, briefing.address)

    def ready() -> None:
        with suppress(OSError):  # output to a full disk must not close the tables
            if sys.stdout.isatty():
                segno.make_qr(url).terminal(compact=True)
            print(
                f"Tables are open at {url}. Ctrl-C closes them, and they resume at the next start.",
                flush=True,
            )

    async def until_told() -> None:
        loop = asyncio.get_running_loop()
        serving = loop.create_task(serve(briefing, ready, random=None if seed is None else Random(seed)))
        with suppress(NotImplementedError):
            loop.add_signal_handler(signal.SIGTERM, serving.cancel)
        if seconds is not None:
            loop.call_later(seconds, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving

    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.getLogger().addHandler(terminal)
    with background_log(folder / "funfair.log"):
        asyncio.run(until_told())
