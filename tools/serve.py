"""`funfair serve`: the server for phones, with no window."""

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
from hardware.web.game_web import ServedGame, ServerConfig
from hardware.web.link import url_of
from hardware.web.server import serve


def run_server(
    games: tuple[ServedGame, ...], folder: Path, settings: Settings, seconds: float | None, seed: int | None
) -> None:
    config = ServerConfig(settings, settings.web.listen or USUAL_ADDRESS, folder, games)
    url = url_of(settings.web, config.address)

    def ready() -> None:
        with suppress(OSError):  # output to a full disk must not end the server
            if sys.stdout.isatty():
                segno.make_qr(url).terminal(compact=True)
            print(
                f"The games are open at {url}. Ctrl-C closes them, and they resume at the next start.",
                flush=True,
            )

    async def until_stopped() -> None:
        loop = asyncio.get_running_loop()
        serving = loop.create_task(serve(config, ready, random=None if seed is None else Random(seed)))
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
        asyncio.run(until_stopped())
