"""A table as the messages that a phone is sent. They go by place, and cards come only from a seat's view."""

from typing import Any

from game.schafkopf.actions import Action, Declare, Offer, PlayCard
from game.schafkopf.cards import SEATS
from game.schafkopf.contracts import Contract
from game.schafkopf.play import Trick
from game.schafkopf.room import Room
from game.schafkopf.table import Table
from game.schafkopf.view import SeatView

Json = dict[str, Any]


def table_info(room: Room, account: int) -> Json:
    chairs = [
        chair
        and {
            "name": chair.name,
            "computer": not chair.account,
            "stand_in": chair.stand_in,
            "left": chair.left,
        }
        for chair in room.chairs
    ]
    return {
        "type": "TableInfo",
        "id": room.id,
        "name": room.name,
        "private": room.private,
        "invitation": room.invitation,
        "players": chairs,
        "you": room.people[account],
        "admin": room.people.get(room.admin),
        "first": room.first,
        "options": room.options.model_dump(mode="json"),
        "started": room.table is not None,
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
