"""The server's side of the big screen's card table. The table itself is in the show."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from game.errors import RefusedError
from game.schafkopf.messages import Lesson
from game.web import SCREEN, Json, Phone
from hardware.store.accounts import Session
from hardware.store.schafkopf.online import OnlineStore
from hardware.web import protocol as said
from hardware.web.ipc import Answer, Offer, Presence
from hardware.web.peer import Peer

UNANSWERED = 256


class ScreenTable:
    def __init__(
        self,
        to_show: Callable[[object], None],
        tell: Callable[[int, Json], None],
        is_online: Callable[[int], bool],
        book: OnlineStore,
    ) -> None:
        self._to_show, self._tell, self._is_online, self._book = to_show, tell, is_online, book
        self._offer = Offer(is_open=False)
        self._tickets = count()
        self._asked: dict[int, tuple[Peer, int | None]] = {}

    @property
    def is_open(self) -> bool:
        return self._offer.is_open

    def seats(self, account: int) -> bool:
        return account in self._offer.accounts

    def lesson(self, account: int) -> Lesson | None:
        return (self._offer.lessons or {}).get(account)

    def concerns(self, account: int, wish: said.Wish) -> bool:
        if isinstance(wish, said.Join):
            return wish.table == SCREEN
        return self.seats(account) and wish.type in ("act", "next", "leave", "stand_in")

    def relay(self, peer: Peer, session: Session, wish: said.Wish) -> None:
        if not self.is_open:
            raise RefusedError("not_now", "The big screen is not at the card table.")
        if len(self._asked) >= UNANSWERED:
            raise RefusedError("busy", "The server is busy. Try again in a moment.")
        self._asked[ticket := next(self._tickets)] = peer, wish.id
        details = wish.model_dump(include={"step", "action", "place"})
        self._to_show(Phone(ticket, session.account, session.name, wish.type, **details))

    def answered(self, answer: Answer) -> None:
        if asked := self._asked.pop(answer.ticket, None):
            asked[0].answer(asked[1], RefusedError(*answer.refusal) if answer.refusal else None)

    def offered(self, offer: Offer, elsewhere: Callable[[int], bool]) -> None:
        """Someone may have sat down online while the big screen showed another game."""
        accounts = tuple(0 if elsewhere(account) else account for account in offer.accounts)
        before, self._offer = self._offer, replace(offer, accounts=accounts)
        if offer.paid:
            self._book.count(offer.paid)
        for account in {*before.accounts} - {*accounts, 0}:
            self._tell(account, {"type": "Left", "removed": False})
        for account in filter(None, accounts):
            known = (before.messages or {}).get(account, []) if account in before.accounts else []
            for message in (offer.messages or {})[account]:
                if message not in known:
                    self._tell(account, message)
        if accounts != before.accounts:
            self._tell_presence()

    def presence_changed(self, account: int) -> None:
        if self.seats(account):
            for message in (self._offer.messages or {})[account]:
                self._tell(account, message)
            self._tell_presence()

    def _tell_presence(self) -> None:
        accounts = self._offer.accounts
        self._to_show(Presence(frozenset(filter(self._is_online, accounts))))
        online = [
            self._is_online(account) if account else place not in self._offer.left
            for place, account in enumerate(accounts)
        ]
        for account in filter(None, accounts):
            self._tell(account, {"type": "ConnectionState", "online": online})
