"""When the computers at online tables move, and what they play."""

import asyncio
from collections.abc import Callable

from game.schafkopf.actions import Action
from game.schafkopf.room import Room
from game.schafkopf.table import Table
from game.schafkopf.thinking import SPARE_SECONDS, Pending, Thinkers


class Pacer:
    def __init__(
        self, thinkers: Thinkers, think_ms: int, play_on: Callable[[Room, Table, Action | None], None]
    ) -> None:
        """`play_on` gets no action when it is time for a new deal."""
        self._thinkers, self._think_ms, self._play_on = thinkers, think_ms, play_on
        self._due: dict[Room, tuple[asyncio.TimerHandle, Pending | None]] = {}

    def follow(self, room: Room, table: Table, pace: float) -> None:
        play, turn = table.deal.play, table.turn
        if turn is None and not play:
            pending = None
        elif turn is not None and (chair := room.chairs[turn]) and chair.automatic:
            pace = max(pace, self._think_ms / 1000 + SPARE_SECONDS)
            pending = self._thinkers.ask_for_move(table.view(turn), self._think_ms, table.step)
        else:
            return
        self._due[room] = asyncio.get_running_loop().call_later(pace, self._move, room, table), pending

    def cancel(self, room: Room) -> None:
        timer, pending = self._due.pop(room, (None, None))
        if timer:
            timer.cancel()
        if pending:
            pending.drop()

    def _move(self, room: Room, table: Table) -> None:
        _, pending = self._due.pop(room)
        self._play_on(room, table, pending.take().action if pending else None)
