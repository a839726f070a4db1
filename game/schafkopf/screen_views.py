"""What the big screen's table tells its phones, and the server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.phones import PhoneViews
from game.recording import Json
from game.schafkopf.messages import Lesson, game_state, lesson, score_sheet, screen_info
from game.schafkopf.table import NAME, Player, Row, Table


@dataclass(frozen=True)
class Offer:
    """The big screen's card table, as the server knows it."""

    is_open: bool
    accounts: tuple[int, ...] = ()  # by place; 0 for a computer, someone at the screen, or one who has left
    messages: Mapping[int, list[Json]] | None = None
    paid: tuple[str, Sequence[int], Row] | None = None  # a finished deal's cards, accounts and result
    left: frozenset[int] = frozenset()  # places
    lessons: Mapping[int, Lesson] | None = None


def screen_views(
    players: Sequence[Player], table: Table | None, stand_ins: frozenset[int], *, paused: bool = False
) -> PhoneViews:
    """The same object until something changes, so it is cheap to call each tick."""
    return _views(tuple(players), table, table and table.step, stand_ins, paused)


@lru_cache(maxsize=1)
def _views(
    players: Sequence[Player], table: Table | None, step: int | None, stand_ins: frozenset[int], paused: bool
) -> PhoneViews:
    accounts = tuple(0 if player.left else player.phone for player in players)
    messages, lessons = {}, {}
    for place, account in enumerate(accounts):
        if account:
            messages[account] = [screen_info(players, table, stand_ins, place) | {"paused": paused}]
        if account and table:
            messages[account] += [game_state(table, place), score_sheet(table)]
            lessons[account] = lesson(table, place)
    paid = None
    if table and table.deal.bill:
        cards = " ".join(card for hand in table.deal.hands for card in hand)
        paid = cards, [player.phone for player in players], table.sheet[-1]
    left = frozenset(place for place, each in enumerate(players) if each.left)
    return PhoneViews(NAME, messages, Offer(True, accounts, messages, paid, left, lessons))
