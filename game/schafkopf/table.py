"""An evening at one table: four players, deal after deal, and the score sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

from game.errors import SetupError
from game.events import Event
from game.schafkopf import events
from game.schafkopf.actions import Action, Legen, Offer, PlayCard, Schiessen
from game.schafkopf.cards import SEATS, Card, points
from game.schafkopf.contracts import Contract
from game.schafkopf.deal import Deal
from game.schafkopf.options import Options
from game.schafkopf.record import Record, record_of
from game.schafkopf.view import SeatView

NAME = "schafkopf"
COMPUTERS = ("Resi", "Sepp", "Vroni", "Wastl")
STEPS_A_DEAL = 1000
CALLS = ("kontra", "retour", "sup", "resup")


class Player(NamedTuple):
    name: str
    computer: bool = False
    phone: int = 0  # the account of someone who plays from a phone
    left: bool = False  # they have left. For a computer: it keeps a chair that was left, for a newcomer
    stand_in: bool = False  # the computer plays until their phone is back

    @property
    def automatic(self) -> bool:
        return self.computer or self.left or self.stand_in

    @property
    def key(self) -> tuple[bool, str]:
        """Within an evening, as in the hall of fame, a person is known by name: their phone may change."""
        return self.computer, self.name.casefold()


class Row(NamedTuple):
    """A line of the score sheet, by place."""

    contract: Contract | None
    declarer: int | None
    payout: tuple[int, ...]
    players: tuple[Player, ...] = ()  # who played this deal

    @property
    def counts(self) -> bool:
        """False if all passed and nobody paid."""
        return bool(self.contract or any(self.payout))


@dataclass
class Column:
    """One player's part of the score sheet."""

    player: Player
    total: int = 0
    payouts: dict[int, int] = field(default_factory=dict)  # by the number of each deal that they played


class Sheet:
    """An evening's deals. They belong to those who played them, and not to a chair."""

    stock = 0

    def __init__(self, players: Sequence[Player], rows: Iterable[Row] = ()) -> None:
        """A row that names no players was played by these."""
        self.players = tuple(players)
        self.sheet: list[Row] = []
        self._columns: dict[object, Column] = {}
        for row in rows:
            self._add(row)

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals of those who sit at the table now."""
        return tuple(column.total for column in self.columns[:4])

    @property
    def columns(self) -> list[Column]:
        """The four at the table by place, and then those who sat there earlier."""
        earlier = dict(self._columns)
        present = [earlier.pop(key, Column(player)) for key, player in _keyed(self.players)]
        return [*present, *earlier.values()]

    def _add(self, row: Row) -> Row:
        row = row._replace(players=row.players or tuple(Player(*player[:3]) for player in self.players))
        self.sheet.append(row)
        self.stock -= sum(row.payout)
        for (key, player), cents in zip(_keyed(row.players), row.payout, strict=True):
            column = self._columns.setdefault(key, Column(player))
            column.player, column.payouts[len(self.sheet)] = player, cents
            column.total += cents
        return row


def _keyed(players: Sequence[Player]) -> list[tuple[object, Player]]:
    """Another program may seat two players of one name, who must not share a column."""
    keys = [player.key for player in players]
    return [((each.key, keys[:place].count(each.key)), each) for place, each in enumerate(players)]


class DealLog(Protocol):
    """Stores each deal and each action, before anyone is told of it."""

    def dealt(self, number: int, cards: Sequence[Card]) -> None: ...

    def acted(self, place: int, action: Action, result: tuple[Record, Row] | None) -> None:
        """`result` comes with a deal's last action."""


class Table(Sheet):
    """Players keep their places, while the seats of the rules move round with the lead."""

    def __init__(
        self,
        players: Sequence[Player],
        options: Options,
        first_leader: int,
        cards: Sequence[Card],
        sheet: Sequence[Row] = (),
        steps_before: int = 0,
    ) -> None:
        super().__init__(players, sheet)
        self.options = options
        self.first_leader = first_leader
        self.log: DealLog | None = None
        self.number = len(self.sheet) + 1
        self.deal = Deal(cards, options, self.stock)
        self.step = steps_before + self.number * STEPS_A_DEAL  # rises with each action and each deal

    @property
    def leader(self) -> int:
        return (self.first_leader + self.number - 1) % 4

    @property
    def turn(self) -> int | None:
        return None if self.deal.turn is None else self.place_of(self.deal.turn)

    def place_of(self, seat: int) -> int:
        return (self.leader + seat) % 4

    def seat_of(self, place: int) -> int:
        return (place - self.leader) % 4

    def names_by_seat(self) -> list[str]:
        return [self.players[self.place_of(seat)].name for seat in SEATS]

    def view(self, place: int | None = None) -> SeatView:
        return self.deal.view(None if place is None else self.seat_of(place))

    def next_deal(self, cards: Sequence[Card]) -> list[Event]:
        if not self.deal.bill:
            raise ValueError("the deal is not over")
        self.deal = Deal(cards, self.options, self.stock)
        self.number += 1
        self.step += STEPS_A_DEAL - self.step % STEPS_A_DEAL
        if self.log:
            self.log.dealt(self.number, cards)
        return [events.DealStarted(self.number, self.leader)]

    def act(self, place: int, action: Action) -> list[Event]:
        """Raises IllegalActionError, and then nothing has changed."""
        deal, had_begun = self.deal, self.deal.play is not None
        deal.act(self.seat_of(place), action)
        self.step += 1
        happened = self._events_of(place, action)
        play, result = deal.play, None
        declarer = None if not play or play.declarer is None else self.place_of(play.declarer)
        if play and not had_begun:
            happened.append(events.Declared(declarer, str(play.contract)))
        if deal.bill:
            payout = tuple(deal.bill.payout[self.seat_of(each)] for each in SEATS)
            result = record_of(deal), self._add(Row(play.contract if play else None, declarer, payout))
            happened.append(
                events.DealOver(result[0]) if play else events.AllPassed(result[0] if any(payout) else None)
            )
        if self.log:
            self.log.acted(place, action, result)
        return happened

    def _events_of(self, place: int, action: Action) -> list[Event]:
        play = self.deal.play
        match action:
            case Legen(True):
                return [events.Doubled(place, "legen")]
            case Schiessen(True):
                return [events.Doubled(place, CALLS[len(self.deal.schiessen) - 1])]
            case Legen() | Schiessen():
                return [events.Declined(place)]
            case Offer(bid):
                return [events.Offered(place, bid.name.lower() if bid else None)]
            case PlayCard(card) if play and not play.trick.cards:
                taken = events.TrickTaken(self.place_of(play.trick.leader), points(play.tricks[-1].cards))
                return [events.CardPlayed(place, card), taken]
            case PlayCard(card):
                return [events.CardPlayed(place, card)]
        return []


def shuffled(options: Options, random: Random) -> list[Card]:
    return random.sample(options.deck.cards, len(options.deck.cards))


class ScoreStore:
    """Stores the big screen's evenings. This base class keeps nothing, for demos and replays."""

    @property
    def waits_for_disk(self) -> bool:
        return False

    def names(self) -> list[str]:
        """Everyone who has played, the most recent first."""
        return []

    def begin(self, table: Table, *, demo: bool = False) -> None:
        """Starts storing a new evening."""

    def resume(self, *, demo: bool = False) -> Table | None:
        """The table that was left without being ended, at the card where it stopped."""
        return None

    def reseat(self, table: Table, place: int) -> None:
        """Stores that someone has left that place or come back to it."""

    def end(self, table: Table) -> None:
        """Closes its score sheet."""

    def export(self, table: Table) -> str:
        """Writes its records and its score sheet to files, and says where. Raises SetupError if it cannot."""
        raise SetupError("This table is not being saved.")
