"""The busiest moment of each scene, reached by pressing keys. The frame benchmark and the tests draw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from game.commands import Typed
from game.infection.messages import Health
from game.infection.radio import Radio
from game.people import Result, Share
from game.schafkopf.actions import PlayCard
from game.schafkopf.computer import choose
from game.streetfire.contest import Contest
from game.streetfire.events import MatchOver, RoundOver, RoundStarted
from game.workshop import Port
from hardware.radio.room import EmulatedRoom
from hardware.web.link import WebLink
from scenes.games import GAMES
from scenes.infection.guess import Guess
from scenes.infection.scene import InfectionScene
from scenes.kit.theme import MIDDLE
from scenes.schafkopf.review import ReviewScene
from scenes.schafkopf.setup import CHAIRS
from scenes.schafkopf.table import TableScene
from scenes.settings.scene import SettingsScene
from scenes.show import Output
from scenes.streetfire.challengers import keep_contest
from tools.rehearsal import Rehearsal, ThinkersAtHand

CAST = ("p1.character=strongman", "p2.character=magician", "arena.ring=16")
# Both throw the biggest moves every three seconds, on three times the energy that a match can give them.
TIRELESS = (
    "fighter.life=1000",
    "fighter.energy_per_second=34",
    "moves.nyan_cat.per_round=0",
    "moves.ymca.per_round=0",
)
STAGE_NAMES = tuple(
    f"{colour} {animal}"
    for animal in ("Fox", "Otter", "Heron", "Salamander")
    for colour in ("Red", "Blue", "Golden", "Silver", "Green", "Wild", "Little", "Old")
)
VOLLEYS = ("x x x r n n n p t y", "x x x e n n n o t y c m")


@dataclass(frozen=True)
class Moment:
    game: str | None
    settings: Sequence[str] = ()
    reach: Callable[[Rehearsal], None] = lambda rehearsal: None
    keys: Sequence[str] = ()  # pressed in turn, to keep it busy
    every: int = 48  # frames
    gateway: Callable[[], Radio | None] = lambda: None

    def open(self, outputs: Sequence[Output] = (), web: WebLink | None = None) -> Rehearsal:
        rehearsal = Rehearsal(self.game, *self.settings, outputs=outputs, gateway=self.gateway(), web=web)
        rehearsal.frame()
        self.reach(rehearsal)
        return rehearsal

    def play(self, rehearsal: Rehearsal, frame: int) -> None:
        """One frame at 60 Hz: two ticks and a drawing."""
        if self.keys and frame % self.every == 0:
            keys = self.keys[frame // self.every % len(self.keys)]
            rehearsal.send(*map(rehearsal.bindings.press_key, keys.split()))
        rehearsal.show.tick()
        rehearsal.show.tick()
        rehearsal.show.paint(0.5)


def _pressing(keys: str) -> Callable[[Rehearsal], None]:
    return lambda rehearsal: rehearsal.press(keys)


def _brawl(then: str = "") -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        rehearsal.press("return")
        rehearsal.wait_for(RoundStarted)
        rehearsal.press(VOLLEYS[1])
        rehearsal.wait(3)
        rehearsal.press(then)

    return reach


def _knock_out(rehearsal: Rehearsal) -> None:
    rehearsal.press("return")
    rehearsal.wait_for(RoundStarted)
    rehearsal.press("x x x r")
    rehearsal.wait_for(RoundOver)


def _between_rounds(rehearsal: Rehearsal) -> None:
    _knock_out(rehearsal)
    rehearsal.wait(5)


def _victory(rehearsal: Rehearsal) -> None:
    _knock_out(rehearsal)
    rehearsal.wait_for(MatchOver)
    rehearsal.wait(1.6)


def _naming(rehearsal: Rehearsal) -> None:
    rehearsal.press("up return")
    rehearsal.send(Typed("The Human Cannonball"))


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


def _contest(names: int, fought: int) -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        random, contest = Random(1), Contest(line=STAGE_NAMES[:names])
        contest = contest.drawn(random) if fought else contest
        for _ in range(fought):
            contest = contest.won_by(random.choice(contest.pair or ()))
        keep_contest(rehearsal.venue, contest)
        rehearsal.press("down down down return")

    return reach


def _picking_a_name(rehearsal: Rehearsal) -> None:
    for name in STAGE_NAMES:
        rehearsal.venue.guest_book.meet(name)
    rehearsal.click((400, 200))


def _slowly(rehearsal: Rehearsal) -> None:
    _knock_out(rehearsal)
    rehearsal.wait(2.4)


def _checking(rehearsal: Rehearsal) -> None:
    rehearsal.press("f8 f9 f9 space")
    for at in ((1650, 170), (900, 650), (260, 170), (280, 330)):  # one is taken out of service
        rehearsal.click(at)


def _playing_cards(
    until: Callable[[TableScene], object], people: int = 1, then: str = "", careless: bool = False
) -> Callable[[Rehearsal], None]:
    """The computer's choices stand in for the people's."""

    def reach(rehearsal: Rehearsal) -> None:
        for chair in CHAIRS[1:people]:
            rehearsal.click((chair.centerx, chair.top + 450))
        rehearsal.click((MIDDLE, 920))
        scene = rehearsal.stage.top
        assert isinstance(scene, TableScene)
        while not until(scene):
            if (place := scene.hot_seat.waiting_for) is not None:
                view = scene.view(place)
                cards = [action for action in view.legal if isinstance(action, PlayCard)]
                scene.act(place, cards[-1] if careless and cards else choose(view))
            elif scene.picture.billed_for > 1:
                rehearsal.press("return")
            rehearsal.wait(0.1)
        rehearsal.press(then)

    return reach


def _coached(until: Callable[[TableScene], object]) -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        _playing_cards(until, careless=True)(rehearsal)
        rehearsal.venue.thinkers = ThinkersAtHand()
        rehearsal.press("w")
        rehearsal.wait(1)
        rehearsal.press("return" * isinstance(rehearsal.stage.top, ReviewScene))

    return reach


def _open_choice(scene: TableScene) -> bool:
    return _mid_deal(scene) and len(scene.view(0).legal) > 2


def _mid_deal(scene: TableScene) -> bool:
    view = scene.view()
    return len(view.tricks) >= 1 and len(view.trick.cards) >= 2 and scene.hot_seat.waiting_for is not None


def _paying(scene: TableScene) -> bool:
    bill = scene.view().bill
    return bool(bill and bill.doublings and len(bill.sums) > 1 and scene.picture.coins)


def _outbreak(until: Callable[[InfectionScene], object], then: str = "") -> Callable[[Rehearsal], None]:
    def reach(rehearsal: Rehearsal) -> None:
        scene = rehearsal.stage.top
        assert isinstance(scene, InfectionScene)
        rehearsal.press("period u r")
        rehearsal.wait_for(
            lambda: (
                sum(p.briefed for p in scene.host.master.roster) == rehearsal.venue.settings.infection.players
            )
        )
        rehearsal.press("return")
        rehearsal.wait_for(lambda: until(scene))
        for key in then.split():
            rehearsal.wait(2)
            rehearsal.press(key)

    return reach


def _picking_a_board(rehearsal: Rehearsal) -> None:
    rehearsal.wait(2)
    rehearsal.click((120, 260))


def _spreading(scene: InfectionScene) -> bool:
    return sum(player.looks is Health.DEAD for player in scene.host.master.players) >= 2


def _guessing(scene: InfectionScene) -> bool:
    return isinstance(scene.screen, Guess)


def _classroom() -> Radio:
    """A hundred boards behind a gateway, in rows a metre apart."""
    room = EmulatedRoom(100, Random(1))
    room.carry(np.indices((10, 10), float).reshape(2, -1).T)
    return room


CARDS = "schafkopf"
GAME = "street-fire"
PLAGUE = "infection"
BRIEF = ("infection.minutes=1", "infection.place=field")
BOARDS = (*BRIEF, "infection.players=100", "radio.port=/dev/ttyACM0")
DASHES = ("w up i t q", "d right l h period", "s down k g u", "a left j f r")
RIG = ("rig.serial=/dev/ttyUSB0", "osc.send=127.0.0.1:7700")
BRAWLERS = (*CAST, *TIRELESS)
FRAIL = (*CAST, "fighter.life=30")
EMULATED = ("gloves.emulate=true",)
EVERY_ACT = ("1 2 3 4 5 6 7 8 9",)

MOMENTS = {
    "launcher": Moment(None, keys=("down", "up")),
    "server_off": Moment(None, reach=lambda rehearsal: rehearsal.click((660, 940))),
    "phones": Moment(None, reach=_serving, keys=("right", "left")),
    "settings": Moment(None, reach=_settings("Devices"), keys=("down", "right", "up", "left")),
    "text_entry": Moment(None, reach=_settings("Network", "down return right return"), keys=("up", "down")),
    "plugged_in": Moment(None, reach=_plugging_in, keys=("right", "left")),
    "hall_of_fame": Moment(None, reach=_famous("")),
    "tonight": Moment(None, reach=_famous("right")),
    "challengers": Moment(GAME, reach=_contest(11, 0), keys=("up", "down")),
    "bracket": Moment(GAME, reach=_contest(29, 19), keys=("right", "left")),
    "name_picker": Moment(GAME, reach=_picking_a_name, keys=("down", "up")),
    "slow_motion": Moment(GAME, FRAIL, _slowly),
    "idle_demo": Moment(None, CAST, _idle),
    "fighter_select": Moment(GAME, keys=("c m",)),
    "name_entry": Moment(GAME, reach=_naming, keys=("up", "left")),
    GAME: Moment(GAME, BRAWLERS, _brawl(), VOLLEYS, 180),
    "longest_rails": Moment(GAME, (*BRAWLERS, "arena.per_rail=64", "arena.ring=64"), _brawl(), VOLLEYS, 180),
    "developer_view": Moment(GAME, BRAWLERS, _brawl("f3"), VOLLEYS, 180),
    "pause": Moment(GAME, BRAWLERS, _brawl("escape"), ("down", "up")),
    "controls": Moment(GAME, BRAWLERS, _brawl("f1"), ("up", "left")),
    "move_list": Moment(GAME, BRAWLERS, _brawl("f2")),
    "live_flames": Moment(GAME, (*BRAWLERS, *RIG), _brawl("f9 f9 space"), VOLLEYS, 180),
    "rig_check": Moment(
        None, (*CAST, *RIG), _checking, ("right return", "down return", "left return", "up return")
    ),
    "glove_practice": Moment(
        GAME, (*BRAWLERS, *EMULATED, "match.practice=true"), keys=("q x u t h", "x x s m g y"), every=90
    ),
    "calibration": Moment(
        GAME, (*CAST, *EMULATED), _pressing("down down return"), ("q j", "a u", "q j", "q j", "q j"), 90
    ),
    "knock_out": Moment(GAME, FRAIL, _knock_out),
    "ringmaster": Moment(GAME, FRAIL, _between_rounds, EVERY_ACT),
    "victory": Moment(GAME, (*FRAIL, "match.rounds=1"), _victory, EVERY_ACT),
    "table_setup": Moment(CARDS, keys=("up", "down")),
    "house_rules": Moment(CARDS, reach=_pressing("left return"), keys=("down", "right return", "up")),
    "guide": Moment(CARDS, reach=_pressing("f2"), keys=("right", "right", "left", "left")),
    # Enter gives the safe answer, plays the first legal card and deals again.
    CARDS: Moment(CARDS, reach=_playing_cards(_mid_deal), keys=("return",), every=20),
    "dealing": Moment(CARDS, ("schafkopf.legen=false",), _pressing("return"), ("return",), 20),
    "hot_seat": Moment(CARDS, reach=_playing_cards(_mid_deal, people=4), keys=("lshift", "return"), every=20),
    "paying": Moment(CARDS, reach=_playing_cards(_paying)),
    "hint": Moment(CARDS, reach=_coached(_open_choice)),
    "review": Moment(CARDS, reach=_coached(_paying), keys=("return",), every=90),
    "score_sheet": Moment(
        CARDS,
        reach=_playing_cards(lambda scene: len(scene.table.sheet) > 12, then="tab"),
        keys=("up", "down"),
    ),
    "table_menu": Moment(CARDS, reach=_playing_cards(_mid_deal, then="escape"), keys=("down", "up")),
    "pairing": Moment(
        PLAGUE, BOARDS, lambda rehearsal: rehearsal.wait(4), ("up", "left"), gateway=_classroom
    ),
    "outbreak": Moment(PLAGUE, BOARDS, _outbreak(_spreading), gateway=_classroom),
    PLAGUE: Moment(PLAGUE, reach=lambda rehearsal: rehearsal.wait(2), keys=("up", "down")),
    "playground": Moment(PLAGUE, ("infection.place=field",), _outbreak(_spreading), DASHES),
    "playground_200": Moment(PLAGUE, (*BRIEF, "infection.players=200"), _outbreak(_spreading), DASHES),
    "player_card": Moment(PLAGUE, reach=_picking_a_board, keys=("down return", "up")),
    "how_to_play": Moment(PLAGUE, reach=_pressing("f2")),
    "guess": Moment(PLAGUE, BRIEF, _outbreak(_guessing), ("right", "down", "left", "up")),
    "reveal": Moment(PLAGUE, BRIEF, _outbreak(_guessing, "return")),
    "curve": Moment(PLAGUE, BRIEF, _outbreak(_guessing, "return return")),
    "tree": Moment(PLAGUE, BRIEF, _outbreak(_guessing, "return return right")),
    "replay": Moment(PLAGUE, BRIEF, _outbreak(_guessing, "return return right right")),
}
