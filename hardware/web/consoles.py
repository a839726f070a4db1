"""Operators' tablets: pairing, who is in control, and which orders go on to the show."""

import secrets
import time
from collections import deque
from collections.abc import Callable

from game.schafkopf.room import RefusedError
from game.settings import Settings
from game.web import CODE_DIGITS, ConsoleOrder, Json
from hardware.store.accounts import CONSOLE, Accounts, Session
from hardware.web import limits, talk
from hardware.web import protocol as said
from hardware.web.peer import Peer, encode, logged_out

FRESH_FRAMES = 18  # 0.3 s: a hold or an order to arm that took longer on its way does not count


class Consoles:
    def __init__(
        self, accounts: Accounts, settings: Settings, to_show: Callable[[object], None] | None
    ) -> None:
        self._accounts, self._settings, self._to_show = accounts, settings, to_show
        self._waiting: dict[Peer, str] = {}
        self._paired: list[Peer] = []
        self._in_control: Peer | None = None
        self._owner: Session | None = None  # control waits for it while it is away
        self._wrong_codes = limits.Buckets(limits.WRONG_CODES, time.monotonic)
        self._frames: deque[int] = deque([0], maxlen=FRESH_FRAMES)

    def is_stop(self, text: str | bytes) -> bool:
        """No rate limit may hold one back."""
        return len(text) < 64 and '"stop"' in str(text)

    def hear(self, peer: Peer, text: str | bytes) -> None:
        wish = said.read(said.CONSOLE_WISH, text)
        match wish:
            case said.Hello():
                self._welcome(peer, wish)
            case said.Pair(code=code) if peer in self._waiting:
                self._try_code(peer, code)
            case said.Order(type="ping"):
                pass
            case _:
                peer.check(time.time())
                self._obey(peer, wish)
        peer.answer(wish.id)

    def part(self, peer: Peer) -> None:
        self._waiting.pop(peer, None)
        if peer in self._paired:
            self._paired.remove(peer)
            self._hand_to(None if peer is self._in_control else self._in_control)

    def show(self, arena: Json) -> None:
        self._frames.append(self._frames[-1] + 1)
        text = encode({"type": "Arena", "frame": self._frames[-1], **arena})
        for peer in self._paired:
            if not peer.is_behind:  # only the newest is worth having
                peer.tell(text)

    def pair_with(self, code: str | None) -> None:
        """The operator has typed a tablet's code at the laptop, or wants none paired any more."""
        if code is None:
            self._accounts.forget_consoles()
            for peer in self._paired[:]:
                self.part(peer)
                peer.dismiss(logged_out())
            self._owner = None
            self._report("All consoles are forgotten.")
        elif found := next((peer for peer, shown in self._waiting.items() if shown == code), None):
            self._pair(found)
        else:
            self._report("No tablet shows that code.")

    def _welcome(self, peer: Peer, hello: said.Hello) -> None:
        peer.greet(hello)
        if not self._to_show:
            raise RefusedError("not_now", "This server has no show to run. Start Funfair with its window.")
        session, peer.greeted = self._accounts.session(hello.token), True
        if session and session.account == CONSOLE:
            peer.session = session
            self._admit(peer)
            return
        if len(self._waiting) >= limits.UNPAIRED_CONSOLES:
            self.part(oldest := next(iter(self._waiting)))
            oldest.dismiss(RefusedError("too_many", "Too many tablets are waiting."))
        while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in self._waiting.values():
            pass
        self._waiting[peer] = code
        peer.tell({"type": "Unpaired", "code": code, "typed_code": bool(self._settings.web.console_code)})

    def _try_code(self, peer: Peer, code: str) -> None:
        if not self._wrong_codes.take():
            raise RefusedError("too_many", "Too many tries. Type this tablet's code at the laptop instead.")
        wanted = self._settings.web.console_code
        if not (wanted and secrets.compare_digest(code.strip().encode(), wanted.encode())):
            raise RefusedError("wrong", "That code is wrong.")
        self._wrong_codes.give_back()
        self._pair(peer)

    def _pair(self, peer: Peer) -> None:
        del self._waiting[peer]
        token = self._accounts.log_in(CONSOLE)
        peer.session = self._accounts.session(token)
        peer.tell({"type": "Paired", "token": token})
        self._admit(peer)
        self._report("The console is paired.")

    def _admit(self, peer: Peer) -> None:
        """A tablet that comes back by another network takes its own place."""
        twins = [each for each in self._paired if each.session == peer.session]
        for old in twins or self._paired[: max(0, len(self._paired) + 1 - limits.CONSOLES)]:
            self.part(old)
            old.dismiss(RefusedError("too_many", "This console was opened somewhere else."))
        self._paired.append(peer)
        peer.tell({"type": "Welcome", "version": said.VERSION, "may_arm": self._settings.safety.console_arm})
        owns = self._owner is None or self._owner == peer.session
        self._hand_to(peer if owns else self._in_control)

    def _hand_to(self, peer: Peer | None) -> None:
        if peer is not self._in_control:
            self._send("let_go", {})
        self._in_control, self._owner = peer, peer.session if peer else self._owner
        for each in self._paired:
            each.tell(
                {
                    "type": "Control",
                    "yours": each is peer,
                    "taken": peer is not None,
                    "consoles": len(self._paired),
                }
            )
        self._report()

    def _obey(self, peer: Peer, wish: said.ConsoleWish) -> None:
        if wish.type == "take_over":
            self._hand_to(peer)
        elif wish.type != "stop" and peer is not self._in_control:
            raise RefusedError("forbidden", "Another console is in control.")
        elif isinstance(wish, said.Fresh) and not self._settings.safety.console_arm:
            raise RefusedError("forbidden", "Arm and hold at the laptop, or set safety.console_arm.")
        elif isinstance(wish, said.Fresh) and wish.frame not in self._frames:
            self._send("let_go", {})
            raise RefusedError("stale", "The connection is too slow for the flames.")
        else:
            self._send(wish.type, {name: value for name, value in wish if name not in ("id", "type")})

    def _send(self, name: str, details: Json) -> None:
        if self._to_show:
            self._to_show(talk.Ordered(ConsoleOrder(name, details), time.monotonic()))

    def _report(self, news: str = "") -> None:
        if self._to_show:
            self._to_show(talk.Consoles(len(self._paired), news))
