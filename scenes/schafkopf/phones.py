"""The phones at the big screen's table: their wishes, and the computer standing in for one that has gone."""

from typing import TYPE_CHECKING

from game.schafkopf.actions import ACTIONS
from game.schafkopf.room import RefusedError, at_step
from game.schafkopf.table import Table
from game.ticks import ticks
from game.web import Phone, Web

if TYPE_CHECKING:
    from scenes.schafkopf.table import TableScene

PATIENCE = ticks(45)  # for a phone that is offline at its turn


class Phones:
    def __init__(self, table: Table, web: Web) -> None:
        self._table, self._web = table, web
        self._places = {player.phone: place for place, player in enumerate(table.players) if player.phone}
        self._standing_in: set[int] = set()
        self._left: set[int] = set()
        self._waited = 0

    @property
    def stand_ins(self) -> frozenset[int]:
        return frozenset(self._standing_in | self._left)

    def is_away(self, place: int) -> bool:
        phone = self._table.players[place].phone
        return bool(phone) and (place in self._left or phone not in self._web.online)

    def tick(self) -> None:
        turn = self._table.turn
        self._waited = self._waited + 1 if turn is not None and self.is_away(turn) else 0
        if turn is not None and self._waited > PATIENCE:
            self._standing_in.add(turn)
        self._standing_in = set(filter(self.is_away, self._standing_in))
        players = [
            each._replace(phone=0) if place in self._left else each
            for place, each in enumerate(self._table.players)
        ]
        self._web.offer(players, self._table, self.stand_ins)

    def hear(self, phone: Phone, scene: "TableScene") -> None:
        try:
            self._grant(phone, scene)
        except RefusedError as refusal:
            self._web.answer(phone, str(refusal))
        else:
            self._web.answer(phone, None)

    def _grant(self, phone: Phone, scene: "TableScene") -> None:
        table, place = self._table, self._places.get(phone.account)
        if place is None:
            raise RefusedError("full", "That table is full.")
        match phone.wish:
            case "join":
                self._left.discard(place)
            case "leave":
                self._left.add(place)
            case "stand_in" if self.is_away(phone.place):
                self._standing_in.add(phone.place)
            case "stand_in":
                raise RefusedError("forbidden", "The computer stands in only for someone who is away.")
            case "act":
                action = ACTIONS[phone.action]
                if rule := at_step(table, phone.step).deal.why_not(table.seat_of(place), action):
                    raise RefusedError("illegal", rule.value)
                scene.act(place, action)
            case "next" if at_step(table, phone.step).deal.bill:
                scene.deal_when_seen()
            case _:
                raise RefusedError("not_now", "The deal is not over.")
