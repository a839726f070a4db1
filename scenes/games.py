"""The games on offer. A new one is listed here and nowhere else."""

from game.commands import MENU, Group
from game.safety import SAFETY
from scenes.attraction import Attraction
from scenes.infection.booth import INFECTION
from scenes.launcher import Launcher
from scenes.scene import Venue
from scenes.schafkopf.booth import SCHAFKOPF
from scenes.streetfire.booth import STREET_FIRE

GAMES: tuple[Attraction, ...] = (STREET_FIRE, SCHAFKOPF, INFECTION)

KEY_GROUPS: tuple[Group, ...] = (*(group for game in GAMES for group in game.keys), SAFETY, MENU)


def open_first_scene(venue: Venue, name: str | None, *, demo: bool = False) -> None:
    """The launcher is always underneath, so that leaving a game leads there."""
    for game in GAMES:
        game.prepare(venue.settings)
    venue.stack.push(Launcher(venue, GAMES))
    game = next((game for game in GAMES if game.name == name), GAMES[0])
    if demo:
        venue.stack.push(game.demo(venue))
    elif name:
        game.play(venue)
