"""An online table: who sits where, who is in charge, and what each may do."""

from dataclasses import dataclass, field, replace
from random import Random

from game.errors import RefusedError
from game.schafkopf.actions import ACTIONS
from game.schafkopf.cards import SEATS
from game.schafkopf.options import Options
from game.schafkopf.rules import IllegalActionError
from game.schafkopf.table import COMPUTERS, STEPS_A_DEAL, Player, Table, shuffled

STALE = "The table has moved on."
MOST_BARRED = 64


@dataclass(frozen=True)
class Chair:
    name: str
    account: int = 0  # 0: a computer player
    stand_in: bool = False  # the computer plays until the person is back
    left: bool = False  # and they are not expected

    @property
    def automatic(self) -> bool:
        return not self.account or self.stand_in


@dataclass(eq=False)
class Room:
    id: str
    name: str
    invitation: str
    private: bool
    options: Options
    admin: int = 0
    first: int = 0
    chairs: list[Chair | None] = field(default_factory=lambda: [None] * 4)
    barred: list[int] = field(default_factory=list)
    evening: str = ""
    steps_before: int = 0  # of earlier evenings, whose actions must stay stale
    table: Table | None = None

    @property
    def people(self) -> dict[int, int]:
        """Each one's place, by account."""
        chairs = enumerate(self.chairs)
        return {chair.account: place for place, chair in chairs if chair and chair.account and not chair.left}

    def sit(self, account: int, name: str) -> None:
        """Once the cards are out there is only one's own chair to return to, or one would see two hands."""
        own = (place for place, chair in enumerate(self.chairs) if chair and chair.account == account)
        free = (place for place in SEATS if not self.table and not self.chairs[place])
        if account in self.barred:
            raise RefusedError("forbidden", "You were removed from this table.")
        if (place := next(own, next(free, None))) is None:
            raise RefusedError("full", "That table is full.")
        self.chairs[place] = Chair(name, account)
        self.admin = self.admin or account

    def leave(self, account: int) -> None:
        self._vacate(self.people[account])

    def come_back(self, account: int) -> bool:
        """Returns whether the computer had been standing in."""
        chair = self.chairs[place := self.people[account]]
        assert chair
        self.chairs[place] = replace(chair, stand_in=False)
        return chair.stand_in

    def stand_in(self, place: int, online: set[int]) -> None:
        chair = self.chairs[place]
        if not (self.table and chair and chair.account) or chair.account in online:
            raise RefusedError("forbidden", "The computer stands in only for someone who is away.")
        self.chairs[place] = replace(chair, stand_in=True)

    def set_options(self, by: int, options: Options) -> None:
        self._arranging(by)
        self.options = options

    def swap(self, by: int, one: int, other: int) -> None:
        self._arranging(by)
        self.chairs[one], self.chairs[other] = self.chairs[other], self.chairs[one]

    def pick_first(self, by: int, place: int) -> None:
        self._arranging(by)
        self.first = place

    def add_computer(self, by: int, place: int) -> None:
        self._arranging(by)
        if self.chairs[place]:
            raise RefusedError("full", "That chair is taken.")
        self.chairs[place] = self._computer()

    def remove(self, by: int, place: int) -> None:
        self._in_charge(by)
        chair = self.chairs[place]
        if chair and chair.account not in (0, by):
            self.barred = [*self.barred[1 - MOST_BARRED :], chair.account]
        if chair:
            self._vacate(place)

    def start(self, by: int, evening: str, random: Random) -> Table:
        self._arranging(by)
        if not all(self.chairs):
            raise RefusedError("not_now", "It takes four to play.")
        cards, self.evening = shuffled(self.options, random), evening
        self.table = Table(self.players, self.options, self.first, cards, steps_before=self.steps_before)
        return self.table

    def finish(self, by: int) -> None:
        """Only between deals, so that nobody can run from a lost game."""
        self._in_charge(by)
        if not (self.table and self.table.deal.bill):
            raise RefusedError("not_now", "An evening can end only between two deals.")
        self.steps_before += self.table.number * STEPS_A_DEAL
        self.table, self.barred = None, []
        self.chairs = [
            replace(chair, stand_in=False) if chair and not chair.left else None for chair in self.chairs
        ]

    @property
    def players(self) -> list[Player]:
        return [Player(chair.name, not chair.account, chair.account) for chair in self.chairs if chair]

    def replace_leavers(self) -> None:
        """Between deals. The one that they walked out of was still theirs to pay."""
        for place, chair in enumerate(self.chairs):
            if chair and chair.left:
                self.chairs[place] = self._computer()

    def _vacate(self, place: int) -> None:
        chair = self.chairs[place]
        assert chair
        if not self.table:
            self.chairs[place] = None
        elif chair.account:
            self.chairs[place] = replace(chair, stand_in=True, left=True)
        if chair.account == self.admin:
            self.admin = min(self.people, key=lambda each: (self.people[each] - place) % 4, default=0)

    def _computer(self) -> Chair:
        taken = {chair.name.casefold() for chair in self.chairs if chair}
        return Chair(next((name for name in COMPUTERS if name.casefold() not in taken), "Computer"))

    def _in_charge(self, by: int) -> None:
        if by != self.admin:
            raise RefusedError("forbidden", "Only the table's administrator can do that.")

    def _arranging(self, by: int) -> None:
        self._in_charge(by)
        if self.table:
            raise RefusedError("not_now", "The evening has begun.")


def at_step(table: Table | None, step: int) -> Table:
    """A wish that was made before the latest action, or is sent twice, must do nothing."""
    if not table or step != table.step:
        raise RefusedError("stale", STALE)
    return table


def act(table: Table, place: int, action: str) -> None:
    try:
        table.act(place, ACTIONS[action])
    except IllegalActionError as error:
        raise RefusedError("illegal", str(error)) from error
