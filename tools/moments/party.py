"""The moments with a room full of phones."""

from collections.abc import Callable
from random import Random

from game.commands import Remote
from game.infection.messages import Health
from game.infection.phone_messages import Run, Tap, Vote
from game.rig import Side
from game.streetfire.arena import RAILS
from game.streetfire.audience.audience import Audience
from game.streetfire.events import MatchOver, RoundStarted
from game.streetfire.moves import BASIC
from game.streetfire.phone_messages import Cheer, Guard, JoinLine, Pick, Ready, Strike
from scenes.infection.guess import Guess
from scenes.infection.scene import InfectionScene
from tools.moments.infection import BRIEF, INFECTION
from tools.moments.moment import NAMES, Moment
from tools.moments.streetfire import GAME
from tools.scripted_phones import ScriptedPhones
from tools.scripted_show import ScriptedShow

WIFI = "web.wifi_name=Gasthaus", "web.wifi_password=lampions"


def phones_of(scripted: ScriptedShow) -> ScriptedPhones:
    assert isinstance(scripted.services.web, ScriptedPhones)
    return scripted.services.web


def invite(scripted: ScriptedShow, count: int) -> list[int]:
    names = (f"{NAMES[at % len(NAMES)]} {at // len(NAMES) + 1}".removesuffix(" 1") for at in range(count))
    accounts = [phones_of(scripted).join(name) for name in names]
    scripted.wait(0.5)
    return accounts


def _with_guests(count: int, keys: str = "", button: str = "") -> Callable[[ScriptedShow], None]:
    def reach(scripted: ScriptedShow) -> None:
        invite(scripted, count)
        if button:
            scripted.open(button)
        scripted.press(keys)

    return reach


def start_fight(scripted: ScriptedShow, guests: int = 200) -> None:
    """Twelve stand in line, the first two fight on their phones, and the others pick."""
    phones, accounts = phones_of(scripted), invite(scripted, guests)
    for account in accounts[:12]:
        phones.send(account, JoinLine(join=True))
    scripted.wait(0.3)
    for account in accounts[2:]:
        side = Side.P1 if account % 3 else Side.P2
        phones.send(account, Pick(match=scripted.services.parts[Audience].picks.number, side=side))
    for account in accounts[:2]:
        phones.send(account, Ready())
    if scripted.services.has_valves:  # then only the crew starts a fight
        scripted.wait(0.3)
        scripted.send(Remote("start"))
    scripted.wait_for(RoundStarted)


def _cheering(scripted: ScriptedShow, frame: int) -> None:
    phones, guests = phones_of(scripted), len(scripted.services.web.party.guests)
    for account in range(3 + frame % 30, guests + 1, 30):
        phones.send(account, Cheer(side=Side.P1 if account % 3 else Side.P2, taps=2))
    if frame % 20 == 0:
        turn = frame // 20
        move = Strike(strike=BASIC[turn // 2 % 4], rail=RAILS[turn // 3 % 2]) if turn % 5 else Guard()
        phones.send(1 + turn % 2, move)


def _after_a_fight(then: str) -> Callable[[ScriptedShow], None]:
    def reach(scripted: ScriptedShow) -> None:
        start_fight(scripted, 30)
        phones_of(scripted).send(2, Strike(strike="jab", rail=RAILS[0]))
        scripted.wait_for(MatchOver)
        scripted.wait(3)
        scripted.press(then)
        scripted.wait(0.5)

    return reach


def start_outbreak(scripted: ScriptedShow, guests: int) -> InfectionScene:
    scene = scripted.stack.top
    assert isinstance(scene, InfectionScene)
    host = scene.host_for_guests
    assert host
    invite(scripted, guests)
    scripted.wait_for(lambda: sum(each.configured for each in host.master.roster) == len(host.room.boards))
    scripted.press("return")
    return scene


def running_with(guests: int) -> Callable[[ScriptedShow], None]:
    def reach(scripted: ScriptedShow) -> None:
        scene = start_outbreak(scripted, guests)
        scripted.wait_for(lambda: any(each.looks is Health.SICK for each in scene.host.master.players))

    return reach


def _steering(scripted: ScriptedShow, frame: int) -> None:
    phones, random = phones_of(scripted), Random(frame)
    for account in range(1 + frame % 10, len(phones.party.guests) + 1, 10):
        phones.send(account, Run(across=random.randint(-10, 10), down=random.randint(-10, 10)))
    if frame % 30 == 0:
        phones.send(random.randint(1, len(phones.party.guests)), Tap(type="find_me"))


def _voting(scripted: ScriptedShow) -> None:
    scene, random = start_outbreak(scripted, 20), Random(1)
    scripted.wait_for(lambda: isinstance(scene.screen, Guess))
    assert isinstance(scene.screen, Guess)
    for account in range(1, 18):
        phones_of(scripted).send(account, Vote(letter=random.choice(scene.screen.suspects[:5]).letter))
    scripted.wait(1)


SHORT = "match.rounds=1", "match.round_seconds=4", "safety.phone_flames=true"
MOMENTS = {
    "cheering": Moment(GAME, reach=start_fight, phones=True, meanwhile=_cheering),
    "picks_paid": Moment(GAME, SHORT, _after_a_fight(""), phones=True),
    "line_of_guests": Moment(GAME, SHORT, _after_a_fight("return"), ("up", "down"), phones=True),
    "class_lobby": Moment(INFECTION, reach=_with_guests(20), keys=("up", "down"), phones=True),
    "class_running": Moment(INFECTION, BRIEF, running_with(20), phones=True, meanwhile=_steering),
    "phones_100": Moment(INFECTION, BRIEF, running_with(100), phones=True, meanwhile=_steering),
    "vote": Moment(INFECTION, BRIEF, _voting, phones=True),
    "launcher_inviting": Moment(None, reach=_with_guests(12), keys=("right", "left"), phones=True),
    "launcher_two_codes": Moment(None, WIFI, _with_guests(0), phones=True),
    "phones_two_codes": Moment(None, WIFI, _with_guests(0, button="Phones"), phones=True),
    "guests": Moment(None, reach=_with_guests(40, "f4"), keys=("up", "down"), phones=True),
}
