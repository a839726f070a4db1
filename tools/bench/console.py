"""The busiest fight in real time, with its server, a tablet and 40 phones, all on one machine."""

import asyncio
import gc
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.web.link import ServerLink
from tools.bench import Figures
from tools.bench.crowd import Client, Crowd, enrol, open_session
from tools.bench.report import free_address, milliseconds
from tools.game_spec import served_games
from tools.games import GAMES
from tools.moments import MOMENTS
from tools.moments.streetfire import GAME
from tools.scripted_show import settings_with

PHONES, SECONDS, CODE = 40, 10, "benchmark"


def measure(samples: int | None) -> Figures:
    """`samples` is the number of seconds."""
    moment, address = MOMENTS[GAME], free_address()
    settings = settings_with(f"web.listen={address}", f"web.console_code={CODE}")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
        tokens = elsewhere.submit(enrol, Path(folder), PHONES).result()
        with closing(ServerLink(settings, Path(folder), served_games(GAMES))) as web:
            web.start()
            web.wait_until_ready()
            scripted, times = moment.open(web=web), list[float]()
            clients = elsewhere.submit(_clients, f"http://{address}", tokens, samples or SECONDS)
            gc.freeze()
            start, frame = time.perf_counter(), 0
            while not clients.done():
                time.sleep(max(0, start + frame / 60 - time.perf_counter()))
                began, frame = time.perf_counter(), frame + 1
                moment.play(scripted, frame)
                times += [time.perf_counter() - began] * bool(web.consoles)
        return {**clients.result(), **{f"frame_{name}": value for name, value in milliseconds(times).items()}}


def _clients(url: str, tokens: list[str], seconds: int) -> dict[str, float]:
    async def run() -> dict[str, float]:
        async with open_session() as session:
            await (crowd := Crowd()).seat(session, url, tokens)
            tablet = await Client.connect(session, f"{url}/console/ws")
            await tablet.say("pair", code=CODE)
            await tablet.told("Arena")
            before, began = tablet.counts["Arena"], time.perf_counter()
            await crowd.play(seconds)
            rate = (tablet.counts["Arena"] - before) / (time.perf_counter() - began)
            phones = {
                "phones": len(tokens),
                "phone_p99_ms": milliseconds(crowd.delays)["p99_ms"],
                "lost": crowd.lost,
            }
            return {"updates_per_second": round(rate, 1), **phones}

    return asyncio.run(run())
