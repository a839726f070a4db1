"""Runs the server: on its own for `funfair serve`, or as the show's child."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from random import Random, SystemRandom

from aiohttp import web

from game.errors import SetupError
from game.schafkopf.options import SchafkopfSettings
from hardware.child import Channel, to_parent
from hardware.ports import cannot_listen
from hardware.priority import leave_a_core, lower_priority
from hardware.schafkopf.pool import ThinkerPool
from hardware.store.accounts import Accounts
from hardware.store.data_folder import claimed
from hardware.store.online_database import open_database
from hardware.store.schafkopf.online import OnlineStore
from hardware.web import ipc, limits
from hardware.web.auth import Auth
from hardware.web.consoles import Consoles
from hardware.web.pairings import Pairings
from hardware.web.schafkopf.tables import OnlineTables
from hardware.web.site import Site

SWEEP_SECONDS = 60
WATCH_SECONDS = 0.25


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = (
                2 * limits.CONNECTIONS
                if hard == resource.RLIM_INFINITY
                else min(hard, 2 * limits.CONNECTIONS)
            )
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


async def serve(
    briefing: ipc.ServerConfig,
    ready: Callable[[], None],
    show: Channel | None = None,
    random: Random | None = None,
) -> None:
    """Until it is cancelled, or the show has gone."""
    settings, address = briefing.settings, briefing.address
    allow_many_sockets()
    logging.getLogger("aiohttp").setLevel(
        logging.CRITICAL
    )  # or each stray request would be a warning on the screen
    pool = ThinkerPool(settings.web.thinkers)
    with (
        closing(open_database(briefing.folder)) as database,
        claimed(briefing.folder, "server"),
        closing(pool),
    ):
        accounts = Accounts(database, settings.web.session_days, time.time)
        to_show = show.send if show else None
        club = OnlineTables(
            accounts,
            OnlineStore(database),
            settings.table(SchafkopfSettings).options,
            random or SystemRandom(),
            to_show or (lambda _: None),
            pool,
            settings.table(SchafkopfSettings).think_ms,
        )
        folder = briefing.folder if show else None
        pairings = Pairings(accounts, settings.web.session_days, time.time, briefing.consoles, folder)
        consoles = Consoles(accounts, settings, to_show, pairings)
        site = Site(settings, Auth(accounts, club.end_sessions), club, consoles)
        runner = web.AppRunner(site.app, access_log=None, shutdown_timeout=1, keepalive_timeout=30)
        await runner.setup()
        chores = [asyncio.create_task(each) for each in (_sweep(accounts, club), _attend(pool))]
        try:
            try:
                await web.TCPSite(runner, *address, backlog=1024).start()
            except OSError as error:
                raise cannot_listen("web.listen", address, error) from error
            gc.freeze()
            ready()
            chores.append(asyncio.create_task(_watch(consoles)))
            await (_follow(show, club, consoles) if show else asyncio.Future())
        finally:
            for chore in chores:
                chore.cancel()
            site.hang_up()
            await runner.cleanup()


async def _sweep(accounts: Accounts, club: OnlineTables) -> None:
    while True:
        accounts.sweep()
        club.sweep()
        await asyncio.sleep(SWEEP_SECONDS)


async def _watch(consoles: Consoles) -> None:
    while True:
        consoles.watch()
        await asyncio.sleep(WATCH_SECONDS)


async def _attend(pool: ThinkerPool) -> None:
    while True:
        pool.poll()
        await asyncio.sleep(0.005 if pool.processes else 0.1)


async def _follow(show: Channel, club: OnlineTables, consoles: Consoles) -> None:
    loop = asyncio.get_running_loop()
    while data := await loop.sock_recv(show.socket, 1 << 16):
        for message in show.unpack(data):
            match message:
                case ipc.Frame(arena):
                    consoles.show(arena)
                case ipc.Offer():
                    club.screen_offered(message)
                case ipc.Answer():
                    club.screen.answered(message)
                case ipc.PairWith(code):
                    consoles.pair_with(code)


class _Complaints(logging.Handler):
    def __init__(self, show: Channel) -> None:
        super().__init__(logging.WARNING)
        self._show = show

    def emit(self, record: logging.LogRecord) -> None:
        self._show.send(ipc.Complaint(self.format(record)))


def _main() -> None:
    leave_a_core()
    lower_priority(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    show = to_parent()
    briefing = show.wait_for_one()
    logging.getLogger().addHandler(_Complaints(show))
    try:
        if isinstance(briefing, ipc.ServerConfig):
            with suppress(ConnectionError):
                asyncio.run(serve(briefing, lambda: show.send(ipc.Serving()), show))
    except SetupError as error:
        show.send(ipc.Serving(str(error)))


if __name__ == "__main__":
    _main()
