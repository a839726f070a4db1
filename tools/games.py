"""The games on offer. This is the only place where the platform meets them."""

from tools.infection.spec import INFECTION
from tools.schafkopf.spec import SCHAFKOPF
from tools.streetfire.spec import STREET_FIRE

GAMES = STREET_FIRE, SCHAFKOPF, INFECTION
