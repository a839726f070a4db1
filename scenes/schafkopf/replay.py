"""A Schafkopf deal from its tape, seen over the shoulder of the first person at the table."""

from collections.abc import Sequence

from pygame import Surface

from game.events import Event
from game.recording import ReplayHeader
from game.schafkopf import events
from game.schafkopf.actions import ACTIONS
from game.schafkopf.host import TableHost
from game.schafkopf.tape import Act, table_on
from scenes.replay import ReplaySupport
from scenes.scene import Services
from scenes.schafkopf.picture import Picture
from scenes.schafkopf.scene import SchafkopfScene


class Deal:
    def __init__(self, services: Services, heading: ReplayHeader) -> None:
        self._table = table = table_on(heading)
        self._picture = Picture(SchafkopfScene(services), table, TableHost.at_screen(table.players, table))
        self._news: list[Event] = [events.DealStarted(table.number, table.leader)]
        self._viewer = next((place for place, each in enumerate(table.players) if not each.computer), 0)
        self._views = table.view(self._viewer), table.view()

    def step(self, commands: Sequence[object]) -> list[Event]:
        news, self._news = self._news, []
        for command in commands:
            if isinstance(command, Act):
                news += self._table.act(command.place, ACTIONS[command.action])
                self._views = self._table.view(self._viewer), self._table.view()
        self._picture.follow(*self._views, news, open_hand=True, focus=None)
        return news

    def idle(self) -> None:
        self.step(())

    def draw(self, canvas: Surface, alpha: float) -> None:
        self._picture.draw(canvas, alpha)


DEALS = ReplaySupport((Act,), Deal)
