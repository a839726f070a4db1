"""The moments between games."""

from collections.abc import Callable
from random import Random

from game.commands import Typed
from game.people import Result, Share
from game.workshop import Port
from scenes.games import GAMES
from scenes.kit.theme import MIDDLE
from scenes.settings.scene import SettingsScene
from tools.moments.moment import Moment
from tools.moments.schafkopf import CARDS
from tools.moments.streetfire import CAST, GAME, STAGE_NAMES
from tools.rehearsal import Rehearsal


def _serving(rehearsal: Rehearsal) -> None:
    rehearsal.venue.web.url = "http://192.168.1.10:8080"
    rehearsal.click((660, 940))
    rehearsal.send(Typed("123"))


def _idle(rehearsal: Rehearsal) -> None:
    rehearsal.wait(rehearsal.venue.settings.display.idle_seconds + 4)


def _settings(page: str, then: str = "") -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        rehearsal.stage.push(SettingsScene(rehearsal.venue, GAMES, page))
        rehearsal.press(then)

    return reach


def _plugging_in(rehearsal: Rehearsal) -> None:
    rehearsal.ports.append(Port("/dev/ttyACM0", "BBC micro:bit", is_board=True))
    rehearsal.machine.look()
    rehearsal.wait(0.1)


def _famous(then: str) -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        random = Random(1)
        for game in GAMES * 20:
            winner, loser = random.sample(STAGE_NAMES[:8], 2)
            score = 1 if game.name == GAME else random.randrange(20, 200, 10)
            shares = Share(winner, True, score), Share(loser, False, -score * (game.name == CARDS))
            rehearsal.venue.guest_book.add(Result(game.name, f"{winner} beat {loser}", shares))
        rehearsal.click((MIDDLE, 940))
        rehearsal.press(then)
        rehearsal.wait(2)

    return reach


MOMENTS = {
    "launcher": Moment(None, keys=("down", "up")),
    "server_off": Moment(None, reach=lambda rehearsal: rehearsal.click((660, 940))),
    "phones": Moment(None, reach=_serving, keys=("right", "left")),
    "settings": Moment(None, reach=_settings("Devices"), keys=("down", "right", "up", "left")),
    "sound_settings": Moment(None, reach=_settings("Sound"), keys=("down", "up")),
    "control_settings": Moment(None, reach=_settings("Controls"), keys=("down", "up")),
    "text_entry": Moment(None, reach=_settings("Network", "down return right return"), keys=("up", "down")),
    "plugged_in": Moment(None, reach=_plugging_in, keys=("right", "left")),
    "hall_of_fame": Moment(None, reach=_famous("")),
    "tonight": Moment(None, reach=_famous("right")),
    "idle_demo": Moment(None, CAST, _idle),
}
