"""The phones at the big screen's table: their wishes, and who plays for one that has gone."""

from collections.abc import Callable
from typing import NamedTuple

from game.errors import RefusedError
from game.phones import Phone
from game.schafkopf import requests
from game.schafkopf.actions import ACTIONS, Action
from game.schafkopf.cards import SEATS
from game.schafkopf.room import at_step
from game.schafkopf.screen_views import screen_views
from game.schafkopf.table import Player, ScoreStore, Table
from game.ticks import ticks
from scenes.scene import Services

PATIENCE = ticks(45)  # for a phone that is offline at its turn


class Hands(NamedTuple):
    """The scene's, so that a phone's move is shown and heard like any other."""

    act: Callable[[int, Action], None]
    deal_again: Callable[[], None]


def answer(services: Services, phone: Phone, grant: Callable[[Phone], None]) -> None:
    try:
        grant(phone)
    except RefusedError as refusal:
        services.web.answer(phone, refusal)
    else:
        services.web.answer(phone, None)


def player_for(phone: Phone, taken: set[str]) -> Player:
    names = (phone.name, *(f"{phone.name[:21]} {number}" for number in range(2, 6)))
    return Player(next(name for name in names if name.casefold() not in taken), phone=phone.account)


class Phones:
    def __init__(self, table: Table, services: Services, hands: Hands) -> None:
        self._table, self._services, self._hands = table, services, hands
        self._standing_in: set[int] = set()
        self._newcomers: dict[int, Phone] = {}  # by the place that each waits for
        self._waited = 0

    @property
    def stand_ins(self) -> frozenset[int]:
        return frozenset(self._standing_in | {place for place in SEATS if self._table.players[place].left})

    def is_away(self, place: int) -> bool:
        player = self._table.players[place]
        return bool(player.phone) and (player.left or player.phone not in self._services.web.online)

    def tick(self, paused: bool = False) -> None:
        turn = self._table.turn
        self._waited = self._waited + 1 if turn is not None and self.is_away(turn) else 0
        if turn is not None and self._waited > PATIENCE:
            self._standing_in.add(turn)
        self._standing_in = set(filter(self.is_away, self._standing_in))
        if (web := self._services.web).url:
            web.show_phones(screen_views(self._table.players, self._table, self.stand_ins, paused=paused))

    def seat_newcomers(self) -> None:
        """Only with fresh cards, or anyone could look into the hand of someone who has stepped out."""
        for place, phone in self._newcomers.items():
            if self.is_away(place):
                others = {
                    each.name.casefold() for seat, each in enumerate(self._table.players) if seat != place
                }
                self._reseat(place, player_for(phone, others))
                self._standing_in.discard(place)
        self._newcomers.clear()

    def grant(self, phone: Phone) -> None:
        table = self._table
        place = next((place for place in SEATS if table.players[place].phone == phone.account), None)
        if place is None:
            raise self._queue(phone)
        match phone.message:
            case requests.Join() | requests.Simple(type="leave"):
                self._reseat(place, table.players[place]._replace(left=phone.message.type == "leave"))
            case requests.AboutPlace(place=away) if self.is_away(away):
                self._standing_in.add(away)
            case requests.AboutPlace():
                raise RefusedError("forbidden", "The computer stands in only for someone who is away.")
            case requests.Act(step=step, action=name):
                action = ACTIONS[name]
                if rule := at_step(table, step).deal.why_not(table.seat_of(place), action):
                    raise RefusedError("illegal", rule.value)
                self._hands.act(place, action)
            case requests.Next(step=step) if at_step(table, step).deal.bill:
                self._hands.deal_again()
            case _:
                raise RefusedError("not_now", "The deal is not over.")

    def _queue(self, phone: Phone) -> RefusedError:
        """For a chair that was left, or that of a phone with the same name which has gone."""
        self._newcomers = {
            place: each for place, each in self._newcomers.items() if each.account != phone.account
        }
        for place, player in enumerate(self._table.players):
            own = self.is_away(place) and player.name.casefold() == phone.name.casefold()
            if (own or player.left) and place not in self._newcomers:
                self._newcomers[place] = phone
                return RefusedError("not_now", "You get a chair with the next deal.")
        return RefusedError("full", "That table is full.")

    def _reseat(self, place: int, player: Player) -> None:
        players = self._table.players
        self._table.players = (*players[:place], player, *players[place + 1 :])
        self._services.parts[ScoreStore].reseat(self._table, place)
