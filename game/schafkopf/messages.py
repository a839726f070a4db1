"""A table as the messages that a phone is sent. They go by place, and cards come only from a seat's view."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game import recording
from game.schafkopf.actions import Action, Declare, Offer, PlayCard
from game.schafkopf.advice import Advice
from game.schafkopf.cards import SEATS, points
from game.schafkopf.contracts import Contract
from game.schafkopf.deal import Deal
from game.schafkopf.options import Options
from game.schafkopf.play import Trick
from game.schafkopf.review import Mark, Review, Story, story_of_deal
from game.schafkopf.room import Chair, Room
from game.schafkopf.table import Player, Table
from game.schafkopf.view import SeatView

Json = recording.Json
SCREEN = "screen"  # the id of the big screen's table


class Lesson(NamedTuple):
    """What the coach may use for one player: their view, and the whole deal once it is over."""

    step: int
    leader: int
    view: SeatView
    deal: Deal | None

    def place_of(self, seat: int) -> int:
        return (self.leader + seat) % 4

    def story(self) -> Story:
        assert self.deal
        return story_of_deal(self.deal, [self.view.seat or 0])


def lesson(table: Table, place: int) -> Lesson:
    deal = table.deal
    return Lesson(table.step, table.leader, table.view(place), deal if deal.bill and deal.play else None)


def table_info(room: Room, account: int) -> Json:
    return _table_info(room, room.chairs, room.people[account], room.table is not None) | {
        "admin": room.people.get(room.admin)
    }


def screen_info(
    players: Sequence[Player], table: Table | None, stand_ins: Collection[int], place: int
) -> Json:
    """The big screen's table has no name and no administrator, and no rules until the cards are dealt."""
    chairs = [
        Chair(player.name, 0 if player.computer else player.phone or -1, each in stand_ins, player.left)
        for each, player in enumerate(players)
    ]
    room = Room(
        SCREEN, "", "", False, table.options if table else Options(), first=table.first_leader if table else 0
    )
    unset = {"invitation": None, "admin": None} | ({} if table else {"first": None, "options": None})
    return _table_info(room, chairs, place, table is not None) | unset


def _table_info(room: Room, chairs: Sequence[Chair | None], place: int, started: bool) -> Json:
    return {
        "type": "TableInfo",
        "id": room.id,
        "name": room.name,
        "private": room.private,
        "invitation": room.invitation,
        "players": [
            chair
            and {
                "name": chair.name,
                "computer": not chair.account,
                "stand_in": chair.stand_in,
                "left": chair.left,
            }
            for chair in chairs
        ],
        "you": place,
        "first": room.first,
        "options": room.options.model_dump(mode="json"),
        "started": started,
    }


def listing(room: Room) -> Json:
    names = [chair and chair.name for chair in room.chairs]
    return {"id": room.id, "name": room.name, "players": names, "started": room.table is not None}


def game_state(table: Table, place: int) -> Json:
    view, at = table.view(place), table.place_of
    by_place = [table.seat_of(each) for each in SEATS]
    sides, takers = view.sides, [at(trick.taker(view.order)) for trick in view.tricks]
    return {
        "type": "GameState",
        "step": table.step,
        "deal": table.number,
        "phase": view.phase.value,
        "turn": table.turn,
        "first": table.leader,
        "hand": view.hand,
        "held": [view.held[seat] for seat in by_place],
        "legal": [str(action) for action in view.legal],
        "titles": {str(action): title for action in view.legal if (title := _title(action))},
        "refused": {
            action.card: rule.value for action, rule in view.refused.items() if isinstance(action, PlayCard)
        },
        "legen": [at(seat) for seat in view.legen],
        "bids": [{"place": at(seat), "bid": bid and bid.title} for seat, bid in view.offers],
        "game": view.contract and _game(view.contract, None if view.declarer is None else at(view.declarer)),
        "schiessen": [at(seat) for seat in view.schiessen],
        "sides": [sides.get(seat) for seat in by_place],
        "trick": _trick(table, view.trick),
        "last_trick": _trick(table, view.tricks[-1]) | {"taker": takers[-1]} if takers else None,
        "tricks_won": [takers.count(each) for each in SEATS],
        "result": _result(table, view),
        "scores": table.totals,
    }


def score_sheet(table: Table, most: int = 200) -> Json:
    rows = [
        {"deal": number, "game": row.contract and _game(row.contract, row.declarer), "payout": row.payout}
        for number, row in list(enumerate(table.sheet, start=1))[-most:]
    ]
    return {"type": "ScoreSheet", "rows": rows, "scores": table.totals, "stock": table.stock}


def hint(lesson: Lesson, advice: Advice) -> Json:
    return {"type": "Hint", "step": lesson.step, **_advice(advice)}


def review(lesson: Lesson, review: Review) -> Json:
    story, at = review.story, lesson.place_of
    return {
        "type": "Review",
        "step": lesson.step,
        "state": "failed"
        if review.failed
        else "done"
        if review.progress == 1 and review.begun
        else "thinking",
        "game": _game(story.contract, None if story.declarer is None else at(story.declarer)),
        "side": sorted(map(at, story.side)),
        "hands": [story.hands[(place - lesson.leader) % 4] for place in SEATS],
        "tricks": [
            {
                "leader": at(each.leader),
                "cards": each.cards,
                "taker": at(story.taker(each)),
                "points": points(each.cards),
            }
            for each in story.tricks
        ],
        "marks": [mark_json(mark) | {"place": at(mark.seat)} for mark in review.marks],
    }


def mark_json(mark: Mark) -> Json:
    return {
        "trick": mark.trick,
        "seat": mark.seat,
        "action": str(mark.made),
        "title": mark.title,
        "cost": round(mark.cost),
        "better": _advice(mark.better),
    }


def _advice(advice: Advice) -> Json:
    chance = None if advice.chance is None else round(advice.chance, 2)
    return {
        "action": str(advice.action),
        "title": advice.title,
        "reason": advice.reason.value,
        "chance": chance,
    }


def _title(action: Action) -> str | None:
    if isinstance(action, Offer) and action.bid:
        return action.bid.title
    return action.contract.title if isinstance(action, Declare) else None


def _game(contract: Contract, declarer: int | None) -> Json:
    return {
        "kind": contract.kind.value,
        "suit": contract.suit,
        "tout": contract.tout,
        "title": contract.title,
        "declarer": declarer,
    }


def _trick(table: Table, trick: Trick) -> Json:
    return {"leader": table.place_of(trick.leader), "cards": trick.cards}


def _result(table: Table, view: SeatView) -> Json | None:
    if not (bill := view.bill):
        return None
    return {
        "winners": sorted(table.place_of(seat) for seat in bill.winners),
        "points": [bill.points[table.seat_of(place)] for place in SEATS],
        "sums": [{"item": line.item.value, "cents": line.amount, "times": line.times} for line in bill.sums],
        "doublings": [
            {"item": line.item.value, "factor": line.amount, "times": line.times} for line in bill.doublings
        ],
        "value": bill.value,
        "stock": sum(bill.from_stock),
        "payout": table.sheet[-1].payout,
    }
