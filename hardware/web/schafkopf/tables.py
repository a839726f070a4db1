"""The online tables: what a phone may ask, and who is told what."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from random import Random

from game.errors import RefusedError
from game.phones import Message, PhoneViews
from game.schafkopf import messages, requests
from game.schafkopf.actions import Action
from game.schafkopf.computer import choose
from game.schafkopf.messages import SCREEN
from game.schafkopf.options import THINK_MS, Options, SchafkopfSettings
from game.schafkopf.room import Room, act, at_step
from game.schafkopf.screen_views import Offer
from game.schafkopf.table import NAME, Table, shuffled
from game.schafkopf.thinking import Thinkers
from game.web import Json
from hardware.schafkopf.pool import ThinkerPool
from hardware.store.accounts import Accounts, Session
from hardware.store.schafkopf.online import OnlineStore
from hardware.web.game_web import ServerContext
from hardware.web.peer import Peer, encode
from hardware.web.phones import PhoneEndpoint
from hardware.web.schafkopf.coach import Coach
from hardware.web.schafkopf.pacer import Pacer
from hardware.web.schafkopf.screen_table import ScreenTable

# Seconds until a computer acts. A pace that varied would betray its cards.
PACE, AFTER_TRICK, AFTER_PASSING = 0.8, 1.8, 3.0
MOST_TABLES = 1000
LOBBY_SECONDS, LISTED = 0.3, 100
DESERTED = 3600, 7 * 86_400  # seconds until a table with nobody online closes: not started, and started


def open_tables(context: ServerContext) -> "OnlineTables":
    pool = context.on_exit.enter_context(closing(ThinkerPool(context.settings.web.thinkers)))

    def poll() -> float:
        pool.poll()
        return 0.005 if pool.processes else 0.1

    context.repeat(poll)
    settings, store = context.settings.table(SchafkopfSettings), OnlineStore(context.database)
    return OnlineTables(
        context.accounts, store, settings.options, context.random, context.to_show, pool, settings.think_ms
    )


class OnlineTables(PhoneEndpoint):
    screen: ScreenTable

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
        super().__init__(NAME, requests.MESSAGES, accounts, to_show)
        thinkers = thinkers or Thinkers()
        self._coach = Coach(thinkers, think_ms, self.tell)
        self._pacer = Pacer(thinkers, think_ms, self._play_on)
        self.rooms = {room.id: room for room in book.rooms()}
        self.screen = ScreenTable(to_show, self.tell, self.is_online, book)
        self._book, self._options, self._random = book, options, random
        self._room_of = {account: room for room in self.rooms.values() for account in room.people}
        self._browsing: set[Peer] = set()
        self._announcing = False
        self._visited = dict.fromkeys(self.rooms.values(), time.monotonic())

    def handle(self, peer: Peer, session: Session, message: Message) -> None:
        if self.screen.concerns(session.account, message):
            self._unseated(session.account, here=True)
            return self.screen.relay(peer, session, message)
        match message:
            case requests.Simple(type="tables"):
                self._browsing.add(peer)
                peer.tell(self._lobby())
            case requests.Simple(type="statistics"):
                peer.tell(self._book.statistics(session.account))
            case requests.Create() | requests.Join():
                self._sit(session, message)
            case requests.ToCoach(type=kind, step=step):
                self._coach.help(session.account, kind, step, self._lesson(session.account))
            case _:
                self._at_table(session.account, message)
        return peer.answer(message.id)

    def _lesson(self, account: int) -> messages.Lesson | None:
        room = self._room_of.get(account)
        return (
            messages.lesson(room.table, room.people[account])
            if room and room.table
            else self.screen.lesson(account)
        )

    def disconnect(self, peer: Peer) -> None:
        self._browsing.discard(peer)
        super().disconnect(peer)

    def sweep(self) -> None:
        super().sweep()
        for room in list(self.rooms.values()):
            if any(map(self.is_online, room.people)):
                self._visited[room] = time.monotonic()
            elif time.monotonic() - self._visited[room] > DESERTED[room.table is not None]:
                self._close(room)

    def screen_changed(self, views: PhoneViews | None) -> None:
        self.screen_offered(views.state if views and isinstance(views.state, Offer) else Offer(is_open=False))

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

    def welcome_fields(self, account: int) -> Json:
        room = self._room_of.get(account)
        return {"table": room.id if room else SCREEN if self.screen.seats(account) else None}

    def presence_changed(self, account: int) -> None:
        if not (room := self._room_of.get(account)):
            self.screen.presence_changed(account)
        elif self.is_online(account):
            if room.come_back(account):
                self._book.save(room)
            self._tell_everything(room)
        else:
            self._visited[room] = time.monotonic()
            self._tell_presence(room)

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

    def _sit(self, session: Session, message: requests.Create | requests.Join) -> None:
        if session.guest:
            raise RefusedError("forbidden", "Guests play at the big screen. Register for the other tables.")
        room = self._find(message) if isinstance(message, requests.Join) else self._new_room(message)
        if self._room_of.get(session.account) is not room:
            self._unseated(session.account)
        room.sit(session.account, session.name)
        self.rooms[room.id] = self._room_of[session.account] = room
        self._visited[room] = time.monotonic()
        self._rearranged(room)

    def _new_room(self, message: requests.Create) -> Room:
        if len(self.rooms) >= MOST_TABLES:
            raise RefusedError("full", "There is no room for another table.")
        return Room(
            secrets.token_hex(6), message.name, secrets.token_urlsafe(12), message.private, self._options
        )

    def _find(self, message: requests.Join) -> Room:
        invited = (
            room
            for room in self.rooms.values()
            if secrets.compare_digest(room.invitation.encode(), message.invitation.encode())
        )
        room = next(invited, None) if message.invitation else self.rooms.get(message.table)
        if not room or (room.private and not message.invitation):
            raise RefusedError("unknown", "That table is gone.")
        return room

    def _at_table(self, account: int, message: Message) -> None:
        if self.screen.seats(account):
            raise RefusedError("forbidden", "Only the table's administrator can do that.")
        if not (room := self._room_of.get(account)):
            raise RefusedError("not_now", "You are not at a table.")
        match message:
            case requests.Act(step=step, action=action):
                act(at_step(room.table, step), room.people[account], action)
                self._tell_game(room)
            case requests.Next(step=step):
                self._deal_again(room, at_step(room.table, step))
            case _:
                before = set(room.people)
                self._arrange(room, account, message)
                for gone in before - room.people.keys():
                    del self._room_of[gone]
                    self.tell(gone, {"type": "Left", "removed": gone != account})
                self._rearranged(room)

    def _arrange(self, room: Room, by: int, message: Message) -> None:
        match message:
            case requests.SetOptions(options=options):
                room.set_options(by, options)
            case requests.Swap(places=(one, other)):
                room.swap(by, one, other)
            case requests.AboutPlace(type="stand_in", place=place):
                room.stand_in(place, set(filter(self.is_online, room.people)))
            case requests.AboutPlace(type=kind, place=place):
                {"first": room.pick_first, "computer": room.add_computer, "remove": room.remove}[kind](
                    by, place
                )
            case requests.Simple(type="start"):
                room.start(by, secrets.token_hex(8), self._random)
            case requests.Simple(type="finish"):
                room.finish(by)
            case requests.Simple(type="leave"):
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
