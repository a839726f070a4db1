"""Which consoles are paired. They are kept in memory; the database only keeps them for the next start."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hardware.store.accounts import CONSOLE, DAY, Accounts, Session, digest
from hardware.store.console_owner import is_forgetting, load_owner, note_forgetting, save_owner
from hardware.store.database import NotSavedError
from hardware.web import limits


@dataclass
class KnownConsoles:
    """The show keeps a copy, and gives it to the next server if this one ends."""

    sessions: dict[str, Session] = field(default_factory=dict)  # by hash, expired ones too; the oldest first
    unsaved: set[str] = field(default_factory=set)
    owner: str | None = None  # the hash of the console that gets control back when it reconnects
    forgetting: bool = False  # the database still holds consoles that were forgotten


class Pairings:
    def __init__(
        self,
        accounts: Accounts,
        days: float,
        now: Callable[[], float],
        known: KnownConsoles | None = None,
        folder: Path | None = None,
    ) -> None:
        """With no folder, the owner is not kept for the next start."""
        self.lifetime, self.now = days * DAY, now
        self.known = known or KnownConsoles()
        if folder and not known:
            self.known = KnownConsoles(owner=load_owner(folder), forgetting=is_forgetting(folder))
        self._accounts, self._folder = accounts, folder

    def find(self, token: str) -> Session | None:
        """Also finds a session that has expired since its console connected."""
        session = self.known.sessions.get(digest(token))
        if not session and not self.known.forgetting:
            with suppress(NotSavedError):
                session = self._accounts.session(token)
        return self._remember(session) if session and session.account == CONSOLE else None

    def add(self) -> tuple[str, Session]:
        """A new token, which works whether or not it can be saved."""
        token = secrets.token_urlsafe(32)
        session = self._remember(Session(digest(token), CONSOLE, "", True, self.now() + self.lifetime))
        self.known.unsaved.add(session.hash)
        return token, session

    def forget_all(self) -> None:
        self.set_owner(None)
        self.known = KnownConsoles()
        self._set_forgetting(True)

    def set_owner(self, owner: str | None) -> None:
        if owner != self.known.owner and self._folder:
            save_owner(self._folder, owner)
        self.known.owner = owner

    def save(self) -> str | None:
        """Writes what the database lacks. Returns why it could not."""
        known = self.known
        try:
            if known.forgetting:
                self._accounts.forget_consoles()
                self._set_forgetting(False)
            for key in known.unsaved & known.sessions.keys():
                self._accounts.keep_session(known.sessions[key])
                known.unsaved.remove(key)
        except NotSavedError as error:
            return str(error)
        return None

    def _set_forgetting(self, forgetting: bool) -> None:
        self.known.forgetting = forgetting
        if self._folder:
            note_forgetting(self._folder, forgetting)

    def _remember(self, session: Session) -> Session:
        sessions = self.known.sessions
        sessions.pop(session.hash, None)
        sessions[session.hash] = session
        if len(sessions) > limits.KNOWN_CONSOLES:
            self.known.unsaved.discard(sessions.pop(next(iter(sessions))).hash)
        return session
