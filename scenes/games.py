"""The games on offer. A new one is listed here and nowhere else."""

from pydantic import ValidationError

from game.commands import MENU, Group
from game.errors import SetupError
from game.recording import Check, Recording
from game.safety import SAFETY
from game.schafkopf.record import complaint
from scenes.attraction import Attraction
from scenes.infection.booth import INFECTION
from scenes.launcher import Launcher
from scenes.replays.theatre import Theatre
from scenes.scene import Venue
from scenes.schafkopf.booth import SCHAFKOPF
from scenes.streetfire.booth import STREET_FIRE

GAMES: tuple[Attraction, ...] = (STREET_FIRE, SCHAFKOPF, INFECTION)

KEY_GROUPS: tuple[Group, ...] = (*(group for game in GAMES for group in game.keys), SAFETY, MENU)


def launcher(venue: Venue) -> Launcher:
    return Launcher(venue, GAMES)


def open_first_scene(venue: Venue, name: str | None, *, demo: bool = False) -> None:
    """The launcher is always underneath, so that leaving a game leads there."""
    for game in GAMES:
        game.prepare(venue.settings)
    venue.stack.push(launcher(venue))
    game = next((game for game in GAMES if game.name == name), GAMES[0])
    if demo:
        venue.stack.push(game.demo(venue))
    elif name:
        game.play(venue)


def recorded_commands() -> dict[str, dict[str, type]]:
    """Each game's, by name."""
    return {
        game.name: {kind.__name__: kind for kind in (*game.replays.commands, Check)}
        for game in GAMES
        if game.replays
    }


def open_theatre(venue: Venue, recording: Recording) -> Theatre:
    """Raises SetupError."""
    [replays] = (game.replays for game in GAMES if game.name == recording.heading.game and game.replays)
    try:
        theatre = Theatre(venue, recording, replays.reel(venue, recording.heading))
    except ValueError as error:
        cause = complaint(error) if isinstance(error, ValidationError) else error
        raise SetupError(f"The replay's first line is wrong: {cause}.") from error
    venue.stack.push(theatre)
    return theatre
