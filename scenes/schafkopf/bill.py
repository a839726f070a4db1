"""The sum after a deal, item by item."""

from typing import NamedTuple

from pygame import Rect, Surface

from game.players import PlayerResult, Result
from game.schafkopf.cards import SEATS
from game.schafkopf.contracts import Kind
from game.schafkopf.scoring import Bill, Item, Line
from game.schafkopf.table import NAME, Table
from game.schafkopf.view import SeatView
from scenes.kit import paint, text, widgets
from scenes.kit.theme import BODY, BRASS, CREAM, DUSK, GOLD, INK, LARGE, MIDDLE, NIGHT, PLUM, SMALL, XS, M, S
from scenes.schafkopf import layout
from scenes.schafkopf.scene import SchafkopfScene

BOARD = Rect(M, layout.TRAY.top, layout.LAST_TRICK.left - S - M, layout.TRAY.height)
TILE_SECONDS = 0.22


class Tile(NamedTuple):
    label: str
    figure: str


def headline(scene: SchafkopfScene, view: SeatView, bill: Bill, names: list[str]) -> str:
    """`names` go by seat."""
    winners = [names[seat] for seat in sorted(bill.winners)]
    if view.contract is None:
        return scene.say("All pass: into the Stock" if any(bill.payout) else "All pass: a new deal")
    if view.contract.kind is Kind.RAMSCH and len(winners) == 1:
        return f"Durchmarsch: {winners[0]}"
    if len(winners) == 3:
        return scene.say("{name} loses", name=names[min(set(range(4)) - bill.winners)])
    if len(winners) == 2:
        return scene.say("{first} and {second} win", first=winners[0], second=winners[1])
    return scene.say("{name} wins", name=winners[0])


def result_of(scene: SchafkopfScene, table: Table) -> Result:
    """Of the deal that has just been played."""
    view, payout = table.view(), table.sheet[-1].payout
    assert view.bill
    assert view.contract
    names = [table.players[table.place_of(seat)].name for seat in SEATS]
    words = (
        f"{view.contract.title}: {headline(scene, view, view.bill, names)} ({scene.money(view.bill.value)})"
    )
    people = (pair for pair in zip(table.players, payout, strict=True) if not pair[0].computer)
    return Result(NAME, words, tuple(PlayerResult(player.name, cents > 0, cents) for player, cents in people))


def tiles(scene: SchafkopfScene, view: SeatView, bill: Bill, names: list[str]) -> list[Tile]:
    if view.contract is None:
        return [Tile(scene.say("Each pays"), scene.money(-bill.payout[0]))] if any(bill.payout) else []
    row = _count(scene, view, bill, names)
    for index, line in enumerate(bill.sums):
        row.append(Tile(_label(scene, line), "+ " * bool(index) + scene.money(line.amount)))
    row += [Tile(_label(scene, line), f"\N{MULTIPLICATION SIGN} {line.amount}") for line in bill.doublings]
    row.append(Tile(scene.say("Value"), f"= {scene.money(bill.value)}"))
    return row + [Tile("Stock", scene.money(stock, signed=True)) for stock in [sum(bill.from_stock)] if stock]


def _count(scene: SchafkopfScene, view: SeatView, bill: Bill, names: list[str]) -> list[Tile]:
    """What decided the game, with the side that the headline names first."""
    contract, sides = view.contract, view.sides
    if contract is None or contract.kind is Kind.SIE:
        return []
    if contract.kind is Kind.RAMSCH:
        return [Tile(name, str(points)) for name, points in zip(names, bill.points, strict=True)]
    if contract.tout or contract.kind is Kind.BETTEL:
        ours = sum(sides[trick.taker(view.order)] for trick in view.tricks)
        return [Tile(scene.say("Tricks"), f"{ours} : {len(view.tricks) - ours}")]
    named = {seat: seat in bill.winners for seat in SEATS} if len(bill.winners) == 2 else sides
    ours = sum(points for seat, points in enumerate(bill.points) if named[seat])
    return [Tile(scene.say("Points"), f"{ours} : {sum(bill.points) - ours}")]


def _label(scene: SchafkopfScene, line: Line) -> str:
    if line.item is Item.BASE:
        return scene.say("Base")
    counted = line.item is Item.LAUFENDE or line.times > 1
    return f"{line.times} " * counted + scene.say(line.item.title())


def draw_bill(canvas: Surface, title: str, row: list[Tile], age: float) -> None:
    widgets.panel(canvas, BOARD, NIGHT, GOLD)
    middle = min(MIDDLE, BOARD.centerx)
    paint.place(
        canvas,
        text.sign(title, LARGE + XS, GOLD, BOARD.width - 2 * M),
        (middle, BOARD.top + 54 if row else BOARD.centery),
    )
    width = min(230, (BOARD.width - M) // max(1, len(row)))
    for index, tile in enumerate(row[: int(age / TILE_SECONDS)]):
        rect = Rect(middle - width * len(row) // 2 + index * width + 4, BOARD.top + 108, width - XS, 124)
        total = tile.figure.startswith("=")
        canvas.blit(widgets.plate(rect.size, GOLD if total else PLUM, CREAM if total else BRASS), rect)
        text.write(
            canvas,
            tile.label,
            (rect.centerx, rect.top + 32),
            size=SMALL + 2,
            colour=INK if total else DUSK,
            width=rect.width - XS,
        )
        text.write(
            canvas,
            tile.figure,
            (rect.centerx, rect.top + 84),
            size=BODY + S,
            colour=INK if total else CREAM,
            width=rect.width - S,
        )
