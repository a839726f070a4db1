"""The last tricks with open cards, solved exactly."""

from typing import Annotated, Any

from game.schafkopf.search.compiled import Ints, compiled, first
from game.schafkopf.search.core import Game, decided, legal, payout, play
from game.schafkopf.search.networks import Mind

HUGE = 1 << 60


class Line:
    """Alpha-beta's stack, as numba cannot keep a recursive function on disk."""

    untried: Annotated[Ints, 33]
    floor: Annotated[Ints, 33]
    ceiling: Annotated[Ints, 33]


@compiled
def _is_ours(positions: Any, depth: int, seat: int) -> bool:
    """In a Ramsch nobody has a side, and all the others are taken to be against us."""
    turn, side = positions[depth].turn, positions[depth].side
    return bool(turn == seat or (side != 0 and side >> turn & 1 == side >> seat & 1))


@compiled
def solve(game: Game, positions: Any, line: Line, mind: Mind, seat: int) -> int:
    """The seat's payout from `positions[0]` with perfect play. The other positions are scratch space."""
    depth, line.floor[0], line.ceiling[0] = 0, -HUGE, HUGE
    line.untried[0] = legal(game, positions[0])
    while True:
        if decided(game, positions[depth]):
            cents = payout(game, positions[depth], seat)
        elif line.untried[depth] and line.floor[depth] < line.ceiling[depth]:
            card = first(line.untried[depth])
            line.untried[depth] ^= 1 << card
            positions[depth + 1] = positions[depth]
            line.floor[depth + 1], line.ceiling[depth + 1] = line.floor[depth], line.ceiling[depth]
            depth += 1
            play(game, positions[depth], card)
            line.untried[depth] = legal(game, positions[depth])
            mind.work += depth & 1
            continue
        else:
            cents = line.floor[depth] if _is_ours(positions, depth, seat) else line.ceiling[depth]
        if depth == 0:
            return cents
        depth -= 1
        if _is_ours(positions, depth, seat):
            line.floor[depth] = max(line.floor[depth], cents)
        else:
            line.ceiling[depth] = min(line.ceiling[depth], cents)
