"""Four players at one screen: whose hand may show, and whose buttons count."""

from game.commands import Action, Group
from game.schafkopf.cards import SEATS
from game.schafkopf.table import NAME, Table
from game.seats import Seats

LOOK = Action(NAME, "look", "Hold to see your hand", "lshift", "left_shoulder")
DOUBLE = Action(NAME, "double", "Double", "k", "right_shoulder")
DECLINE = Action(NAME, "decline", "Do not double", "n", "x")
WHY = Action(NAME, "why", "Why not this card?", "w", "y")
SHEET = Action(NAME, "sheet", "Score sheet", "tab", "right_stick")
KEYS = Group(NAME, "Schafkopf", (LOOK, DOUBLE, DECLINE, WHY, SHEET), NAME)


def new_seats() -> Seats:
    """A seat is named by its place at the table."""
    return Seats(map(str, SEATS))


class HotSeat:
    """A player with a pad is played by that pad. Any pad plays for those without, so one can go round."""

    def __init__(self, table: Table, seats: Seats) -> None:
        self._table = table
        self._seats = seats
        self.people = [place for place in SEATS if not table.players[place].computer]
        self._looking: int | None = None
        self._holding: object = None

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def waiting_for(self) -> int | None:
        return self._table.turn if self._table.turn in self.people else None

    @property
    def viewer(self) -> int | None:
        """Whose hand is face up. Among computers, the crowd looks over the first one's shoulder."""
        return self._looking if self.shared else (self.people or [0])[0]

    def pad_of(self, place: int) -> int | None:
        return self._seats.pad(str(place))

    def plays(self, pad: int | None, place: int | None) -> bool:
        """The keyboard and the mouse, which have no pad number, play for everyone."""
        return (
            place is not None and place in self.people and (pad is None or self.pad_of(place) in (None, pad))
        )

    def claim(self, pad: int) -> None:
        """A pad with no place takes the one that lost its pad, or the one whose turn it is."""
        self._seats.sit(pad, [] if self.waiting_for is None else [str(self.waiting_for)])

    def look(self, holding: object, pad: int | None) -> None:
        """Until `let_go` hears of the same thing. Out of turn, only a player's own pad shows their hand."""
        goes_round = any(self.pad_of(place) is None for place in self.people)
        own = None if pad is None or goes_round else self._seats.seat(pad)
        if self.plays(pad, self.waiting_for):
            self._looking, self._holding = self.waiting_for, holding
        elif own is not None and self._looking is None:
            self._looking, self._holding = int(own), holding

    def let_go(self, holding: object) -> None:
        if holding == self._holding:
            self.hide()

    def hide(self) -> None:
        self._looking = self._holding = None

    def acted(self, place: int) -> None:
        """The hand hides as the turn passes, even if the button is still down."""
        if self._looking == place != self._table.turn:
            self.hide()
