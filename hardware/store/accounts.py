"""Accounts and sessions. Passwords are kept as argon2 hashes, and tokens as SHA-256."""

import hashlib
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from hardware.store.database import Database

CONSOLE = -1  # the account of every paired console
SESSIONS_EACH = 20  # past that, the oldest ends
DAY = 86_400


@dataclass
class Session:
    hash: str
    account: int
    name: str
    guest: bool
    expires: float


def key_of(name: str) -> str:
    """Names that differ only in case or in the width of their letters are one name."""
    return unicodedata.normalize("NFKC", name).casefold()


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Accounts:
    def __init__(self, database: Database, days: float, now: Callable[[], float]) -> None:
        self._database, self._lasts, self._now = database, days * DAY, now

    def find(self, name: str) -> tuple[int, str] | None:
        """The account and its password's hash."""
        found = self._database.read("SELECT id, password FROM accounts WHERE key = ?", key_of(name))
        return found[0] if found else None

    def create(self, name: str, password_hash: str | None) -> int:
        """With no password it is a guest, who has no claim on the name."""
        account = secrets.randbits(52) + 1  # never a number that a lost database gave to someone else
        values = account, name, key_of(name) if password_hash else None, password_hash
        self._database.write(("INSERT INTO accounts VALUES (?, ?, ?, ?)", values))
        return account

    def set_password(self, session: Session, password_hash: str) -> None:
        """Ends the account's other sessions."""
        self._database.write(
            ("UPDATE accounts SET password = ? WHERE id = ?", (password_hash, session.account)),
            ("DELETE FROM sessions WHERE account = ? AND hash != ?", (session.account, session.hash)),
        )

    def log_in(self, account: int) -> str:
        token = secrets.token_urlsafe(32)
        surplus = "SELECT hash FROM sessions WHERE account = ? ORDER BY expires DESC LIMIT -1 OFFSET ?"
        self._database.write(
            ("INSERT INTO sessions VALUES (?, ?, ?)", (digest(token), account, self._now() + self._lasts)),
            (f"DELETE FROM sessions WHERE hash IN ({surplus})", (account, SESSIONS_EACH)),
        )
        return token

    def session(self, token: str) -> Session | None:
        query = """SELECT hash, account, coalesce(name, ''), key IS NULL, expires
                   FROM sessions LEFT JOIN accounts ON id = account WHERE hash = ? AND expires > ?"""
        found = self._database.read(query, digest(token), self._now())
        return Session(*found[0]) if found else None

    def log_out(self, session: Session) -> None:
        self._database.write(("DELETE FROM sessions WHERE hash = ?", (session.hash,)))

    def forget_consoles(self) -> None:
        self._database.write(("DELETE FROM sessions WHERE account = ?", (CONSOLE,)))

    def sweep(self) -> None:
        self._database.write(
            ("DELETE FROM sessions WHERE expires < ?", (self._now(),)),
            ("DELETE FROM accounts WHERE key IS NULL AND id NOT IN (SELECT account FROM sessions)", ()),
        )
