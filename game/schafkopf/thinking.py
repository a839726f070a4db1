"""Asking a computer player that takes its time: the problem, the thought, and who does the thinking."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from game.schafkopf.actions import Action
from game.schafkopf.computer import choose
from game.schafkopf.contracts import Contract
from game.schafkopf.options import THINK_MS, Level
from game.schafkopf.view import SeatView

SPARE_SECONDS = 0.1  # on top of the thinking time, before the convention player moves
HINT_SECONDS = 3.0  # the same for a hint, which can wait for a thinker that is only just starting


class Problem(NamedTuple):
    view: SeatView
    level: Level = Level.EXPERT
    milliseconds: int = THINK_MS
    seed: int = 0
    explained: bool = False  # the figures are wanted, even if the choice is plain
    made: Action | None = None  # the choice to be judged


class Thought(NamedTuple):
    action: Action
    cents: float | None = None  # expected, if it searched
    chance: float | None = None  # of being paid
    cost: float = 0  # of the choice that was made, in expected cents
    error: float = 0  # the standard error of that
    game: Contract | None = None  # that an offer is meant for


class Urgency(IntEnum):
    MOVE = 0
    HINT = 1
    REVIEW = 2


@dataclass(eq=False)
class Pending:
    problem: Problem
    urgency: Urgency = Urgency.MOVE
    thought: Thought | None = None
    settled: bool = False  # it is answered, or never will be

    @property
    def patience(self) -> float:
        """Seconds that the answer is worth waiting for."""
        spare = SPARE_SECONDS if self.urgency is Urgency.MOVE else HINT_SECONDS
        return self.problem.milliseconds / 1000 + spare

    def drop(self) -> None:
        """Nobody will answer it, or nobody waits any more."""
        self.settled = True

    def take(self) -> Thought:
        """Now, ready or not. The convention player answers in place of one that is late."""
        self.drop()
        return self.thought or Thought(choose(self.problem.view))


class Thinkers:
    """These are always away. The real ones are processes."""

    def wake(self) -> None:
        """Questions are coming."""

    def ask(self, problem: Problem, urgency: Urgency = Urgency.MOVE) -> Pending:
        return Pending(problem, urgency, settled=True)

    def ask_for_hint(self, view: SeatView, milliseconds: int, seed: int) -> Pending:
        return self.ask(Problem(view, milliseconds=milliseconds, seed=seed, explained=True), Urgency.HINT)

    def ask_for_move(self, view: SeatView, milliseconds: int, seed: int) -> Pending:
        problem = Problem(view, view.options.level, milliseconds, seed)
        plain = len(view.legal) == 1 or problem.level is Level.CONVENTION
        return Pending(problem, settled=True) if plain else self.ask(problem)
