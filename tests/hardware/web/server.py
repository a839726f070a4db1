"""The real server on a loopback port, in the test's own event loop, and clients that keep all they hear."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random

import aiohttp

from game.schafkopf.requests import MESSAGES
from hardware.web.game_web import ServerConfig
from hardware.web.protocol import CONSOLE_MESSAGES, parser
from hardware.web.server import serve
from tests.peers import PATIENCE, free_port
from tools.game_spec import served_games
from tools.games import GAMES
from tools.scripted_show import settings_with

PASSWORD = "correct horse"
SERVED = served_games(GAMES)
PHONE_PARSER = parser(*MESSAGES)
CONSOLE_PARSER = parser(*CONSOLE_MESSAGES, *(model for game in SERVED for model in game.web.console_messages))


class Phone:
    def __init__(self, socket, token):
        self.socket, self.token, self.heard, self._ids = socket, token, [], count(1)

    def latest(self, kind):
        return next((message for message in reversed(self.heard) if message["type"] == kind), None)

    async def until(self, wanted):
        async with asyncio.timeout(PATIENCE):
            while not (result := wanted()):
                self.heard.append(await self.socket.receive_json())
        return result

    async def ask(self, kind, **fields):
        """None if it is granted, or else the refusal's code."""
        await self.socket.send_json({"type": kind, "id": (id_ := next(self._ids)), **fields})
        answer = await self.until(
            lambda: next((each for each in self.heard[-1:] if each.get("id") == id_), None)
        )
        return answer.get("code")

    async def now(self, kind):
        await self.ask("ping")
        return self.latest(kind)


class Server:
    def __init__(self, session, url):
        self.session, self.url = session, url

    async def post(self, action, token="", headers=None, **body):
        headers = {"Authorization": f"Bearer {token}"} | (headers or {})
        async with self.session.post(f"{self.url}/api/{action}", json=body, headers=headers) as response:
            return response.status, await response.json(content_type=None) if response.status != 413 else None

    async def connect(self, token, path="/ws"):
        phone = Phone(await self.session.ws_connect(self.url + path), token)
        phone.refusal = await phone.ask("hello", version=1, token=token)
        return phone

    async def phone(self, name, action="register"):
        status, reply = await self.post(action, name=name, password=PASSWORD)
        assert status == 200, reply
        return await self.connect(reply["token"])

    async def table(self, people=4, **how):
        phones = [await self.phone(name) for name in "ABCD"[:people]]
        await phones[0].ask("create", name="Stammtisch", **how)
        for phone in phones[1:]:
            await phone.ask("join", invitation=phones[0].latest("TableInfo")["invitation"])
        for place in range(people, 4):
            await phones[0].ask("computer", place=place)
        return phones


async def take_turn(phones, random):
    state = await phones[0].now("GameState")
    phone = phones[state["turn"]]
    legal = (await phone.now("GameState"))["legal"]
    assert await phone.ask("act", step=state["step"], action=random.choice(legal[:2])) is None
    return await phones[0].now("GameState")


@asynccontextmanager
async def serving(folder, *settings):
    settings = settings_with(
        f"web.listen=127.0.0.1:{free_port(socket.SOCK_STREAM)}",
        "web.thinkers=0",
        "schafkopf.think_ms=5",
        *settings,
    )
    ready = asyncio.Event()
    server = asyncio.create_task(
        serve(ServerConfig(settings, settings.web.listen, folder, SERVED), ready.set, random=Random(1))
    )
    await ready.wait()
    try:
        async with aiohttp.ClientSession() as session:
            yield Server(session, f"http://{settings.web.listen}")
    finally:
        server.cancel()
        with suppress(asyncio.CancelledError):
            await server
