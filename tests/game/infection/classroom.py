"""A master and emulated boards, which a test can move, switch off and reset."""

from random import Random

import numpy as np

from game.infection.disease import Disease
from game.infection.master import Master, Phase
from game.ticks import ticks
from hardware.infection.room import EmulatedRoom

QUICK = Disease(4, 8, -45, 100)


class Classroom:
    def __init__(self, count=6, disease=QUICK, seed=1, loss=0.0):
        self.room = EmulatedRoom(count, Random(seed), loss)
        self.boards = self.room.boards
        self.master = Master(disease, Random(seed))
        self.events, self.sent, self.strays = [], [], []
        self.unheard = set()
        self.linked = True
        self.metres = np.array([(50.0 * index, 0.0) for index in range(count)])

    def tick(self):
        self.room.carry(self.metres)
        heard = [message for message in self.room.hear() if message.serial not in self.unheard]
        news, sent = self.master.step([*heard, *self.strays] * self.linked, linked=self.linked)
        self.strays = []
        self.room.send([message for message in sent if getattr(message, "to", 0) not in self.unheard])
        self.events += news
        self.sent += sent

    def wait(self, seconds):
        for _ in range(ticks(seconds)):
            self.tick()

    def wait_for(self, phase, limit=200):
        for _ in range(ticks(limit)):
            if self.master.phase is phase:
                return
            self.tick()
        raise TimeoutError(f"still {self.master.phase}")

    def begin(self):
        self.wait(3)
        self.master.start()
        self.wait_for(Phase.RUNNING)
        self.wait(0.25)  # until the boards have heard it too
        self.zero = next(board for board in self.boards if board.is_zero)
        self.others = [board for board in self.boards if board is not self.zero]
        return self

    def finish(self):
        self.wait_for(Phase.OVER)
        [over] = self.seen("over")
        return set(over.survivors)

    def meet(self, board, other, seconds=1.5):
        here, there = self.boards.index(board), self.boards.index(other)
        home, self.metres[here] = self.metres[here].copy(), self.metres[there] + 0.5
        self.wait(seconds)
        self.metres[here] = home

    def player(self, board):
        return self.master.roster.players[board.serial]

    def seen(self, kind):
        return [event for event in self.events if event.kind == kind]


def serials(boards):
    return {board.serial for board in boards}
