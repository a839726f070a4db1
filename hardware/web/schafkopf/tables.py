"""The online tables: who is connected, what they may ask, and who is told what."""

import asyncio
import secrets
import time
from collections.abc import Callable
from random import Random

from game.errors import RefusedError
from game.schafkopf import messages
from game.schafkopf.actions import Action
from game.schafkopf.computer import choose
from game.schafkopf.options import THINK_MS, Options
from game.schafkopf.room import Room, act, at_step
from game.schafkopf.table import Table, shuffled
from game.schafkopf.thinking import Thinkers
from game.web import SCREEN, Json
from hardware.store.accounts import CONSOLE, Accounts, Session
from hardware.store.database import NotSavedError
from hardware.store.schafkopf.online import OnlineStore
from hardware.web import limits
from hardware.web import protocol as said
from hardware.web.auth import CANNOT_SAVE
from hardware.web.ipc import Offer
from hardware.web.peer import Peer, encode, logged_out
from hardware.web.schafkopf.coach import Coach
from hardware.web.schafkopf.pacer import Pacer
from hardware.web.schafkopf.screen_table import ScreenTable

# Seconds until a computer acts. A pace that varied would betray its cards.
PACE, AFTER_TRICK, AFTER_PASSING = 0.8, 1.8, 3.0
LOBBY_SECONDS, LISTED = 0.3, 100
DESERTED = 3600, 7 * 86_400  # seconds until a table with nobody online closes: not started, and started


class OnlineTables:
    def __init__(
        self,
        accounts: Accounts,
        book: OnlineStore,
        options: Options,
        random: Random,
        to_show: Callable[[object], None],
        thinkers: Thinkers | None = None,
        think_ms: int = THINK_MS,
    ) -> None:
        thinkers = thinkers or Thinkers()
        self._coach = Coach(thinkers, think_ms, self.tell)
        self._pacer = Pacer(thinkers, think_ms, self._play_on)
        self.rooms = {room.id: room for room in book.rooms()}
        self.screen = ScreenTable(to_show, self.tell, self.is_online, book)
        self._accounts, self._book, self._options, self._random = accounts, book, options, random
        self._room_of = {account: room for room in self.rooms.values() for account in room.people}
        self._peers: dict[int, list[Peer]] = {}
        self._browsing: set[Peer] = set()
        self._announcing = False
        self._visited = dict.fromkeys(self.rooms.values(), time.monotonic())

    def is_online(self, account: int) -> bool:
        return account in self._peers

    def tell(self, account: int, message: Json) -> None:
        if peers := self._peers.get(account):
            text = encode(message)
            for peer in peers:
                peer.tell(text)

    def hear(self, peer: Peer, text: str | bytes) -> None:
        wish = said.read(said.WISH, text)
        if isinstance(wish, said.Hello):
            self._welcome(peer, wish)
            return peer.answer(wish.id)
        session = peer.check(time.time())
        if self.screen.concerns(session.account, wish):
            self._unseated(session.account, here=True)
            return self.screen.relay(peer, session, wish)
        match wish:
            case said.Plain(type="ping"):
                pass
            case said.Plain(type="tables"):
                self._browsing.add(peer)
                peer.tell(self._lobby())
            case said.Plain(type="statistics"):
                peer.tell(self._book.statistics(session.account))
            case said.Create() | said.Join():
                self._sit(session, wish)
            case said.ToCoach(type=kind, step=step):
                self._coach.help(session.account, kind, step, self._lesson(session.account))
            case _:
                self._at_table(session.account, wish)
        return peer.answer(wish.id)

    def _lesson(self, account: int) -> messages.Lesson | None:
        room = self._room_of.get(account)
        return (
            messages.lesson(room.table, room.people[account])
            if room and room.table
            else self.screen.lesson(account)
        )

    def part(self, peer: Peer) -> None:
        self._browsing.discard(peer)
        if peer.session and peer in self._peers.get(account := peer.session.account, ()):
            self._peers[account].remove(peer)
            if not self._peers[account]:
                del self._peers[account]
                self._presence_changed(account)

    def end_sessions(self, chosen: Callable[[Session], bool]) -> None:
        for peer in [peer for peers in self._peers.values() for peer in peers]:
            if peer.session and chosen(peer.session):
                self.part(peer)
                peer.dismiss(logged_out())

    def sweep(self) -> None:
        self.end_sessions(lambda session: session.expires <= time.time())
        for room in list(self.rooms.values()):
            if any(map(self.is_online, room.people)):
                self._visited[room] = time.monotonic()
            elif time.monotonic() - self._visited[room] > DESERTED[room.table is not None]:
                self._close(room)

    def screen_offered(self, offer: Offer) -> None:
        if offer.is_open != self.screen.is_open:
            self._lobby_changed()
        self.screen.offered(offer, self._room_of.__contains__)

    def _lobby_changed(self) -> None:
        """Many changes make one message."""

        def announce() -> None:
            self._announcing = False
            text = encode(self._lobby())
            for peer in self._browsing:
                if peer.session and peer.session.account not in self._room_of:
                    peer.tell(text)

        if not self._announcing:
            self._announcing = True
            asyncio.get_running_loop().call_later(LOBBY_SECONDS, announce)

    def _welcome(self, peer: Peer, hello: said.Hello) -> None:
        peer.greet(hello)
        try:
            session = self._accounts.session(hello.token)
        except NotSavedError as error:  # "unauthorised" would make the phone forget a good token
            raise RefusedError("busy", CANNOT_SAVE) from error
        if not session or session.account == CONSOLE:
            raise logged_out()
        account, peer.session, peer.greeted = session.account, session, True
        peers = self._peers.setdefault(account, [])
        peers.append(peer)
        if len(peers) > limits.CONNECTIONS_OF_AN_ACCOUNT:  # the oldest is most likely a network that was left
            peers.pop(0).dismiss(RefusedError("too_many", "This account is open in too many places."))
        room = self._room_of.get(account)
        table = room.id if room else SCREEN if self.screen.seats(account) else None
        peer.tell(
            {
                "type": "Welcome",
                "version": said.VERSION,
                "name": session.name,
                "guest": bool(session.guest),
                "table": table,
            }
        )
        if room:
            if room.come_back(account):
                self._book.save(room)
            self._tell_everything(room)
        else:
            self.screen.presence_changed(account)

    def _presence_changed(self, account: int) -> None:
        if room := self._room_of.get(account):
            self._visited[room] = time.monotonic()
            self._tell_presence(room)
        else:
            self.screen.presence_changed(account)

    def _lobby(self) -> Json:
        public = sorted(
            (room for room in self.rooms.values() if not room.private), key=lambda room: all(room.chairs)
        )
        return {
            "type": "Lobby",
            "screen": self.screen.is_open,
            "tables": [messages.listing(room) for room in public[:LISTED]],
        }

    def _unseated(self, account: int, *, here: bool = False) -> None:
        if account in self._room_of or (not here and self.screen.seats(account)):
            raise RefusedError("not_now", "Leave your table first.")

    def _sit(self, session: Session, wish: said.Create | said.Join) -> None:
        if session.guest:
            raise RefusedError("forbidden", "Guests play at the big screen. Register for the other tables.")
        room = self._find(wish) if isinstance(wish, said.Join) else self._new_room(wish)
        if self._room_of.get(session.account) is not room:
            self._unseated(session.account)
        room.sit(session.account, session.name)
        self.rooms[room.id] = self._room_of[session.account] = room
        self._visited[room] = time.monotonic()
        self._rearranged(room)

    def _new_room(self, wish: said.Create) -> Room:
        if len(self.rooms) >= limits.TABLES:
            raise RefusedError("full", "There is no room for another table.")
        return Room(secrets.token_hex(6), wish.name, secrets.token_urlsafe(12), wish.private, self._options)

    def _find(self, wish: said.Join) -> Room:
        invited = (
            room
            for room in self.rooms.values()
            if secrets.compare_digest(room.invitation.encode(), wish.invitation.encode())
        )
        room = next(invited, None) if wish.invitation else self.rooms.get(wish.table)
        if not room or (room.private and not wish.invitation):
            raise RefusedError("unknown", "That table is gone.")
        return room

    def _at_table(self, account: int, wish: said.Wish) -> None:
        if self.screen.seats(account):
            raise RefusedError("forbidden", "Only the table's administrator can do that.")
        if not (room := self._room_of.get(account)):
            raise RefusedError("not_now", "You are not at a table.")
        match wish:
            case said.Act(step=step, action=action):
                act(at_step(room.table, step), room.people[account], action)
                self._tell_game(room)
            case said.Next(step=step):
                self._deal_again(room, at_step(room.table, step))
            case _:
                before = set(room.people)
                self._arrange(room, account, wish)
                for gone in before - room.people.keys():
                    del self._room_of[gone]
                    self.tell(gone, {"type": "Left", "removed": gone != account})
                self._rearranged(room)

    def _arrange(self, room: Room, by: int, wish: said.Wish) -> None:
        match wish:
            case said.SetOptions(options=options):
                room.set_options(by, options)
            case said.Swap(places=(one, other)):
                room.swap(by, one, other)
            case said.AboutPlace(type="stand_in", place=place):
                room.stand_in(place, set(filter(self.is_online, room.people)))
            case said.AboutPlace(type=kind, place=place):
                {"first": room.pick_first, "computer": room.add_computer, "remove": room.remove}[kind](
                    by, place
                )
            case said.Plain(type="start"):
                room.start(by, secrets.token_hex(8), self._random)
            case said.Plain(type="finish"):
                room.finish(by)
            case said.Plain(type="leave"):
                room.leave(by)

    def _rearranged(self, room: Room) -> None:
        if room.people:
            self._book.save(room)
            self._tell_everything(room)
            self._lobby_changed()
        else:
            self._close(room)

    def _close(self, room: Room) -> None:
        self._pacer.cancel(room)
        for account in room.people:
            del self._room_of[account]
        while (
            (table := room.table) and table.deal.play and table.turn is not None
        ):  # walking out saves nobody a loss
            table.act(table.turn, choose(table.view(table.turn)))
        del self.rooms[room.id], self._visited[room]
        self._book.close(room)
        self._lobby_changed()

    def _deal_again(self, room: Room, table: Table) -> None:
        if not table.deal.bill:
            raise RefusedError("not_now", "The deal is not over.")
        before = room.chairs[:]
        room.replace_leavers()
        table.next_deal(shuffled(table.options, self._random))
        (self._tell_game if room.chairs == before else self._tell_everything)(room)

    def _tell_everything(self, room: Room) -> None:
        for account in room.people:
            self.tell(account, messages.table_info(room, account))
        self._tell_presence(room)
        self._tell_game(room, sheet=True)

    def _tell_presence(self, room: Room) -> None:
        online = [
            bool(chair and not chair.left and (not chair.account or self.is_online(chair.account)))
            for chair in room.chairs
        ]
        for account in room.people:
            self.tell(account, {"type": "ConnectionState", "online": online})

    def _tell_game(self, room: Room, *, sheet: bool = False) -> None:
        self._pacer.cancel(room)
        if not (table := room.table):
            return
        for account, place in room.people.items():
            if self.is_online(account):
                self.tell(account, messages.game_state(table, place))
                if sheet or table.deal.bill:
                    self.tell(account, messages.score_sheet(table))
        if any(map(self.is_online, room.people)):  # not to an empty room
            play = table.deal.play
            gathering = play and play.tricks and not play.trick.cards
            self._pacer.follow(
                room, table, AFTER_TRICK if gathering else AFTER_PASSING if table.deal.bill else PACE
            )

    def _play_on(self, room: Room, table: Table, action: Action | None) -> None:
        if table.turn is not None and action:
            table.act(table.turn, action)
            self._tell_game(room)
        else:
            self._deal_again(room, table)
