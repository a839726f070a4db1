"""Schafkopf on the server: online tables, the coach, and the big screen's table."""

from typing import TYPE_CHECKING

from assets import ASSETS
from assets.cards import BACK, card_svg, suit_svg
from game.schafkopf.cards import SUITS, Deck
from game.schafkopf.options import GAMES, PRESETS
from game.web import Json
from hardware.web.game_web import GameWeb, ServerContext

if TYPE_CHECKING:
    from hardware.web.phones import PhoneEndpoint


def _open(context: ServerContext) -> "PhoneEndpoint":
    from hardware.web.schafkopf.tables import open_tables

    return open_tables(context)


def _cards() -> dict[str, bytes]:
    cards = {f"/cards/{card}.svg": card_svg(card).encode() for card in (*Deck.LONG.cards, BACK)}
    return cards | {f"/cards/{suit}.svg": suit_svg(suit, 48).encode() for suit in SUITS}


def _facts() -> Json:
    presets = {name: preset.model_dump(mode="json") for name, preset in PRESETS.items()}
    return {"games": GAMES, "presets": presets}


WEB = GameWeb(
    folder=ASSETS / "web" / "schafkopf",
    console_script="console.js",
    facts=_facts,
    files=_cards,
    open=_open,
    at_root=True,
)
