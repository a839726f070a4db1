"""The busiest moment of each scene, reached by pressing keys. The frame benchmark and the tests draw them."""

from tools.moments import fairground, infection, schafkopf, streetfire
from tools.moments.infection import BOARDS, BRIEF, DASHES, PLAGUE
from tools.moments.moment import Moment
from tools.moments.schafkopf import CARDS
from tools.moments.streetfire import (
    BRAWLERS,
    CAST,
    EMULATED,
    EVERY_ACT,
    FRAIL,
    GAME,
    RIG,
    STAGE_NAMES,
    TIRELESS,
    VOLLEYS,
)

__all__ = [
    "BOARDS",
    "BRAWLERS",
    "BRIEF",
    "CARDS",
    "CAST",
    "DASHES",
    "EMULATED",
    "EVERY_ACT",
    "FRAIL",
    "GAME",
    "MOMENTS",
    "PLAGUE",
    "RIG",
    "STAGE_NAMES",
    "TIRELESS",
    "VOLLEYS",
    "Moment",
]

MOMENTS = fairground.MOMENTS | streetfire.MOMENTS | schafkopf.MOMENTS | infection.MOMENTS
