"""Registering, logging in and out, and changing a password, over HTTP."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from game.errors import RefusedError
from game.web import Json
from hardware.store.accounts import CONSOLE, Accounts, Session, key_of
from hardware.store.database import NotSavedError
from hardware.web import limits
from hardware.web.protocol import CREDENTIALS, NEW_PASSWORD, SHORTEST_PASSWORD, read

log = logging.getLogger(__name__)

T = TypeVar("T")
# OWASP's argon2id profile: 19 MB, and quick enough for a room that all logs in at once.
HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)
CANNOT_SAVE = "The server cannot save anything just now."
TOO_OFTEN = "Too many tries. Wait a minute."
WRONG = "The name or the password is wrong."


def _matches(password_hash: str, password: str) -> bool:
    try:
        return HASHER.verify(password_hash, password)
    except (VerificationError, InvalidHashError):
        return False


class Auth:
    def __init__(self, accounts: Accounts, ended: Callable[[Callable[[Session], bool]], None]) -> None:
        """`ended` closes the connections of the sessions that it picks."""
        self._accounts, self._ended = accounts, ended
        self._requests = limits.Buckets(limits.REQUESTS_OF_AN_ADDRESS, time.monotonic)
        self._tries = limits.Buckets(limits.WRONG_PASSWORDS, time.monotonic)
        self._all_tries = limits.Buckets(limits.WRONG_PASSWORDS_FROM_ANYWHERE, time.monotonic)
        self._hasher, self._hashing = ThreadPoolExecutor(1, "argon2"), 0

    async def ask(self, errand: str, body: bytes, token: str, address: str) -> Json:
        if not self._requests.take(address):
            raise RefusedError("too_many", TOO_OFTEN)
        try:
            return await self._answer(errand, body, token, address)
        except NotSavedError as error:
            log.warning("A phone's request (%s) was refused, as it cannot be saved: %s.", errand, error)
            raise RefusedError("busy", CANNOT_SAVE) from error

    async def _answer(self, errand: str, body: bytes, token: str, address: str) -> Json:
        if errand in ("logout", "password"):
            session = self._accounts.session(token)
            if not session or session.account == CONSOLE:
                raise RefusedError("unauthorised", "Please log in again.")
            return (
                self._log_out(session) if errand == "logout" else await self._change(session, body, address)
            )
        who = read(CREDENTIALS, body)
        if errand == "login":
            token = self._accounts.log_in(await self._verify(who.name, who.password, address))
        else:
            self._claim(who.name)
            password_hash = await self._hash(who.password) if errand == "register" else None
            self._claim(who.name)  # another may have been quicker
            token = self._accounts.sign_up(who.name, password_hash)
        if not (session := self._accounts.session(token)):
            raise RefusedError("busy", CANNOT_SAVE)
        return {
            "token": token,
            "name": session.name,
            "guest": bool(session.guest),
            "expires": session.expires,
        }

    def _claim(self, name: str) -> None:
        if self._accounts.find(name):
            raise RefusedError("taken", "That name is taken.")

    def _log_out(self, session: Session) -> Json:
        self._accounts.log_out(session)
        self._ended(lambda other: other.hash == session.hash)
        return {}

    async def _change(self, session: Session, body: bytes, address: str) -> Json:
        change = read(NEW_PASSWORD, body)
        if await self._verify(session.name, change.password, address) != session.account:
            raise RefusedError("wrong", WRONG)
        self._accounts.set_password(session, await self._hash(change.new_password))
        self._ended(lambda other: other.account == session.account and other.hash != session.hash)
        return {}

    async def _verify(self, name: str, password: str, address: str) -> int:
        """A try is paid for in advance, or many at once would all get through."""
        key = key_of(name)
        if not (self._tries.take((key, address)) and self._all_tries.take(key)):
            raise RefusedError("too_many", TOO_OFTEN)
        found = self._accounts.find(name)
        right = await self._slowly(lambda: found is not None and _matches(found[1], password))
        if not (found and right and self._accounts.find(name) == found):  # it may have changed meanwhile
            raise RefusedError("wrong", WRONG)
        self._tries.give_back((key, address))
        self._all_tries.give_back(key)
        return found[0]

    async def _hash(self, password: str) -> str:
        if len(password) < SHORTEST_PASSWORD:
            raise RefusedError("invalid", "A password needs at least 8 characters.")
        return await self._slowly(lambda: HASHER.hash(password))

    async def _slowly(self, work: Callable[[], T]) -> T:
        if self._hashing >= limits.HASHING:
            raise RefusedError("busy", "The server is busy. Try again in a moment.")
        self._hashing += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._hasher, work)
        finally:
            self._hashing -= 1
