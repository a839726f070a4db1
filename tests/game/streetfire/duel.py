"""A match that tests can play in the players' own words."""

from game.rig import Side
from game.streetfire.commands import Perform, Reading, StartRound
from game.streetfire.events import RoundStarted
from game.streetfire.match import Match
from game.streetfire.moves import BLOCK
from game.ticks import ticks
from tools.scripted_show import settings_with


class Corner:
    def __init__(self, duel, side):
        self._duel = duel
        self._side = side

    def __getattr__(self, name):
        return getattr(self._duel.view.fighters[self._side], name)

    def throws(self, move):
        return self._duel.step(Perform(self._side, move))

    def blocks(self):
        return self.throws(BLOCK)

    def thinks(self, attention=50, meditation=50, quality=0):
        self._duel.step(Reading(self._side, attention, meditation, quality))


class Duel:
    def __init__(self, *settings, start=True):
        self.match = Match(settings_with(*settings))
        self.p1, self.p2 = Corner(self, Side.P1), Corner(self, Side.P2)
        self.events = []
        if start:
            self.next_round()

    @property
    def view(self):
        return self.match.view()

    def step(self, *commands):
        happened = self.match.step(commands)
        self.events += happened
        return happened

    def wait(self, seconds):
        for _ in range(ticks(seconds)):
            self.step()

    def run_until(self, kind):
        for _ in range(ticks(120)):
            for event in self.step():
                if isinstance(event, kind):
                    return event
        raise AssertionError(f"no {kind.__name__} came")

    def next_round(self):
        self.step(StartRound())
        return self.run_until(RoundStarted)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
