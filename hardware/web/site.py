"""The routes: pages, card art, the account errands and the two WebSockets. Each checks its origin first."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web

from assets import ASSETS
from assets.cards import BACK, card_svg, suit_svg
from assets.languages import phrases
from game.errors import RefusedError
from game.schafkopf.cards import SUITS, Deck
from game.schafkopf.options import GAMES, PRESETS
from game.shared_settings import Settings
from game.streetfire.characters import Character
from game.streetfire.moves import BLOCK, MOVES
from game.streetfire.ringmaster import ACTS
from game.web import Json, WebSettings
from hardware.web import limits
from hardware.web.auth import Auth
from hardware.web.consoles import Consoles
from hardware.web.peer import Peer
from hardware.web.protocol import VERSION, id_in
from hardware.web.schafkopf.tables import OnlineTables

log = logging.getLogger(__name__)

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
TYPES = {
    "html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml",
    "json": "application/json", "webmanifest": "application/manifest+json", "ttf": "font/ttf",
}  # fmt: skip
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
STATUS = {"unauthorised": 401, "wrong": 401, "forbidden": 403, "taken": 409, "too_many": 429, "busy": 503}
FATAL = ("unauthorised", "version")


def _files() -> dict[str, bytes]:
    """All that is ever served, so that no request reaches the disk."""
    files = {
        f"/{path.name}": path.read_bytes() for path in (ASSETS / "web").iterdir() if path.suffix[1:] in TYPES
    }
    files |= {f"/fonts/{path.name}": path.read_bytes() for path in (ASSETS / "fonts").glob("*.ttf")}
    files |= {f"/cards/{card}.svg": card_svg(card).encode() for card in (*Deck.LONG.cards, BACK)}
    files |= {f"/cards/{suit}.svg": suit_svg(suit, 48).encode() for suit in SUITS}
    facts = {
        "version": VERSION,
        "german": phrases("de"),
        "games": GAMES,
        "presets": {name: preset.model_dump(mode="json") for name, preset in PRESETS.items()},
        "characters": {str(character): character.label for character in Character},
        "moves": {BLOCK: "Block"} | {name: move.long_title for name, move in MOVES.items()},
        "acts": {name: act.title for name, act in ACTS.items()},
    }
    return files | {"/facts.json": json.dumps(facts).encode()}


def _invalid(message: str) -> Json:
    return {"code": "invalid", "message": message}


class Site:
    def __init__(self, settings: Settings, door: Auth, club: OnlineTables, consoles: Consoles) -> None:
        self._settings: WebSettings = settings.web
        self._door, self._consoles = door, consoles
        self._files = _files()
        self._connections: Counter[str] = Counter()
        self._peers: set[Peer] = set()
        self.app = web.Application(client_max_size=limits.MESSAGE_BYTES)
        self.app.router.add_get("/ws", partial(self._socket, club))
        self.app.router.add_get("/console/ws", partial(self._socket, consoles))
        self.app.router.add_post("/api/{errand:register|login|guest|logout|password}", self._errand)
        self.app.router.add_get("/{path:.*}", self._file)

    def hang_up(self) -> None:
        for peer in self._peers:
            peer.drop()

    async def _file(self, request: web.Request) -> web.Response:
        path = {"": "/index.html", "/console": "/console.html"}.get(request.path.rstrip("/"), request.path)
        if path not in self._files:
            raise web.HTTPNotFound
        kind = path.rpartition(".")[2]
        caching = {"Cache-Control": "max-age=86400" if kind in ("ttf", "svg") else "no-cache"}
        charset = None if kind == "ttf" else "utf-8"
        return web.Response(
            body=self._files[path], content_type=TYPES[kind], charset=charset, headers=HEADERS | caching
        )

    async def _errand(self, request: web.Request) -> web.Response:
        try:
            self._check_origin(request)
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            async with asyncio.timeout(limits.HELLO_SECONDS):
                body = await request.read()
            reply, status = (
                await self._door.ask(request.match_info["errand"], body, token, self._address(request)),
                200,
            )
        except RefusedError as refusal:
            reply, status = {"code": refusal.code, "message": str(refusal)}, STATUS.get(refusal.code, 400)
        except web.HTTPRequestEntityTooLarge:
            reply, status = _invalid(f"A request has at most {limits.MESSAGE_BYTES} bytes."), 413
        except web.RequestPayloadError:
            reply, status = _invalid("The request's body cannot be read."), 400
        except (TimeoutError, ConnectionError):
            reply, status = _invalid("The request's body did not arrive."), 408
        return web.json_response(reply, status=status, headers=HEADERS | {"Cache-Control": "no-store"})

    async def _socket(self, hub: OnlineTables | Consoles, request: web.Request) -> web.StreamResponse:
        address = self._address(request)
        try:
            self._check_origin(request)
        except RefusedError as refusal:
            raise web.HTTPForbidden(text=str(refusal)) from None
        # Phones that fill the house must not keep the operator out.
        spare = limits.CONSOLES + 2 * limits.UNPAIRED_CONSOLES if hub is self._consoles else 0
        if (
            len(self._peers) >= limits.CONNECTIONS + spare
            or self._connections[address] >= limits.CONNECTIONS_AT_AN_ADDRESS + spare
        ):
            raise web.HTTPServiceUnavailable(text="The server is full.")
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES, heartbeat=limits.PING_SECONDS, compress=False, timeout=1
        )
        await socket.prepare(request)
        peer = Peer(socket, request.transport)
        self._peers.add(peer)
        self._connections[address] += 1
        deadline = asyncio.get_running_loop().call_later(limits.HELLO_SECONDS, peer.drop_if_silent)
        try:
            async for message in socket:
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not self._hear(
                    hub, peer, message.data
                ):
                    break
        finally:
            deadline.cancel()
            self._peers.discard(peer)
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]
            hub.part(peer)
            await peer.finish()
        return socket

    def _hear(self, hub: OnlineTables | Consoles, peer: Peer, text: str | bytes) -> bool:
        """Returns whether to go on listening."""
        try:
            is_console = self._consoles.has_let_in(peer)
            if peer.allowance.take() or (is_console and self._consoles.is_stop(text)):
                hub.hear(peer, text)
            elif not is_console:
                peer.answer(None, RefusedError("too_many", "Too many messages."))
                return False
            elif not peer.is_behind:  # it stays connected, because its next message may be a stop
                peer.answer(id_in(text), RefusedError("busy", "Too many messages."))
        except RefusedError as refusal:
            peer.answer(id_in(text), refusal)
            return refusal.code not in FATAL
        except Exception:  # one table's fault must not end the others' evening
            log.exception("A phone's message could not be handled.")
            peer.answer(id_in(text), RefusedError("failed", "Something went wrong on the server."))
        return True

    def _check_origin(self, request: web.Request) -> None:
        """Programs send none. A browser sends its page's, which must be ours."""
        origin = request.headers.get("Origin", "").lower()
        try:
            own = urlsplit(origin).netloc == request.host.lower()
        except ValueError:
            own = False
        if origin and not own and origin not in (self._settings.url, *self._settings.origins):
            raise RefusedError("forbidden", "That page may not use this server. See web.origins.")

    def _address(self, request: web.Request) -> str:
        forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        return (forwarded[:64] if self._settings.behind_proxy else "") or request.remote or ""
