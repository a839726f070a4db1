"""What to do with a device that has just been plugged in."""

from collections.abc import Callable
from functools import partial

from game.infection.disease import NAME
from game.workshop import Port
from scenes.attraction import Attraction
from scenes.question import Options
from scenes.scene import Venue
from scenes.settings.pages import PAGES
from scenes.settings.scene import SettingsScene


def is_in_use(venue: Venue, port: Port) -> bool:
    settings = venue.settings
    return port.name in (settings.rig.serial, settings.radio.port, *settings.gloves.ports.values())


def offer(venue: Venue, games: tuple[Attraction, ...], port: Port) -> None:
    """Nothing is sent to it until somebody has said what it is."""

    def open_settings(page: str) -> None:
        venue.stack.push(scene := SettingsScene(venue, games, page))
        if page == "Rig" and not venue.legend.pad_in_use:
            scene.change(PAGES[page][0], port.name)

    answers: list[tuple[str, Callable[[], object] | None]] = [("Not now", None)]
    if port.is_board:
        title, detail = "A micro:bit!", "Infection takes one gateway, and a board for each player."
        answers += [
            (f"Make it a {each}", partial(venue.workshop.flash, each)) for each in ("player", "gateway")
        ]
        answers += [("Play Infection", partial(game.play, venue)) for game in games if game.name == NAME]
    else:
        title, detail = "What is this?", f"{port.description or 'Something'} was plugged in, as {port.name}."
        answers += [
            ("The flame nodes", partial(open_settings, "Rig")),
            ("A glove or headset", partial(open_settings, "Devices")),
        ]
    venue.stack.push(Options(venue, title, detail, answers))
