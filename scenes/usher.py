"""Carries out a console's orders to the show, and tells the consoles what is going on."""

from game.commands import Remote
from game.events import Report
from game.infection.messages import Health
from game.safety import fire_of
from game.settings import Settings
from game.streetfire.arena import Effect, Side
from game.streetfire.commands import Conduct, Perform, Touch
from game.streetfire.match import NAME
from game.streetfire.ringmaster import ACTS
from game.streetfire.view import MatchView, State
from game.web import ConsoleOrder, Json
from scenes.games import GAMES
from scenes.infection.scene import InfectionScene
from scenes.launcher import Launcher
from scenes.rig_check import RigCheck, set_service
from scenes.scene import Venue
from scenes.schafkopf.parlour import Parlour
from scenes.stage import Stage
from scenes.streetfire.arena import ArenaScene
from scenes.streetfire.challengers import Challengers
from scenes.streetfire.select import FighterSelect

TICKS_A_FRAME = 2


class Usher:
    def __init__(self, venue: Venue, stage: Stage) -> None:
        self._venue, self._stage = venue, stage

    def obey(self, order: ConsoleOrder) -> None:
        details, arena = order.details, self._stage.find(ArenaScene)
        match order.name:
            case "game":
                self._open(details["game"])
            case "start" | "pause" | "resume" | "end":
                self._run(order.name)
            case "practice":
                self._select(uncovered=True).start(practice=True)
            case "calibrate":
                self._select(uncovered=True).calibrate()
            case "fighter":
                self._select(uncovered=False).change(details["who"], **details["entrant"].model_dump())
            case "move" if arena:
                move = details["move"]
                arena.order(Conduct(move) if move in ACTS else Perform(details["who"], move))
            case "touch":
                self._touch(details["effect"])
            case "out_of_service" | "in_service":
                set_service(self._venue, details["effect"], out=order.name == "out_of_service")

    def publish(self, tick: int, report: Report) -> None:
        if self._venue.web.consoles and tick % TICKS_A_FRAME == 0:
            self._venue.web.show_consoles(self._frame(report))

    def _open(self, name: str) -> None:
        if launcher := self._stage.find(Launcher):
            self._stage.uncover(launcher)
        for game in GAMES:
            if game.name == name:
                game.play(self._venue)

    def _select(self, *, uncovered: bool) -> FighterSelect:
        if not self._stage.find(FighterSelect):
            self._open(NAME)
        select = self._stage.find(FighterSelect)
        assert select
        if uncovered:
            self._stage.uncover(select)
        return select

    def _run(self, order: str) -> None:
        """A new match starts from the fighters as they are now, which a rematch would not."""
        arena, select = self._stage.find(ArenaScene), self._stage.find(FighterSelect)
        between = not arena or (order == "start" and arena.match.phase in (State.MATCH_OVER, State.PRACTICE))
        elsewhere = self._stage.find(InfectionScene) or self._stage.find(Parlour)
        if order == "start" and select and isinstance(self._stage.top, Challengers):
            select.start(practice=False)
        elif order == "start" and between and not elsewhere:
            self._select(uncovered=True).start(practice=False)
        elif order == "end" and select and not arena:
            self._stage.uncover(select)
        else:
            self._stage.handle(Remote(order))

    def _touch(self, effect: Effect) -> None:
        """In the arena it joins the match's fire. Anywhere else it is the rig check's job."""
        scene = self._stage.showing[0]
        if effect not in self._venue.settings.arena.effects():
            return
        if isinstance(scene, ArenaScene):
            scene.order(Touch(effect))
        elif self._venue.rig and isinstance(scene, Launcher | FighterSelect | RigCheck):
            if not isinstance(scene, RigCheck):
                self._stage.push(scene := RigCheck(self._venue, self._venue.rig))
            scene.fire(effect, frozenset())

    def _frame(self, report: Report) -> Json:
        venue, scene, select = self._venue, self._stage.showing[0], self._stage.find(FighterSelect)
        rules, rig = select.rules if select else venue.settings, venue.rig and venue.rig.view
        return {
            "scene": scene.name,
            "game": None if scene.name in ("launcher", "idle_show", "idle_demo") else scene.game,
            "layout": _layout(venue.settings),
            "entrants": {str(side): rules.entrant(side).model_dump(mode="json") for side in Side},
            "match": _match(report.view) if isinstance(report.view, MatchView) else None,
            "fire": {
                str(effect): sorted(map(str, sides)) for effect, sides in (fire_of(report) or {}).items()
            },
            "rig": rig
            and {
                "standing": str(rig.standing),
                "cause": rig.trouble or rig.cause,
                "unreached": rig.unreached,
                "burning": sorted(map(str, rig.burning)),
                "out_of_service": sorted(map(str, rig.out_of_service)),
            },
            "devices": [
                {
                    "who": each.wearer,
                    "part": each.part,
                    "battery": status.battery,
                    "signal": status.signal,
                    "lost": status.lost or not status.heard,
                }
                for each, status in venue.wearables.statuses.items()
            ],
            "infection": _infection(scene) if isinstance(scene, InfectionScene) else None,
        }


def _layout(settings: Settings) -> Json:
    return {"per_rail": settings.arena.per_rail, "ring": settings.arena.ring}


def _match(view: MatchView) -> Json:
    fighters = {
        str(side): {
            "name": me.entrant.name,
            "life": round(me.life_left, 3),
            "energy": round(me.energy_left, 3),
            "wins": me.wins,
            "block": bool(me.windows),
        }
        for side, me in view.fighters.items()
    }
    winner = view.winner and str(view.winner)
    return {
        "state": str(view.state),
        "round": view.round,
        "clock": view.clock,
        "winner": winner,
        "fighters": fighters,
    }


def _infection(scene: InfectionScene) -> Json:
    master = scene.host.master
    looks = [player.looks for player in master.players]
    return {
        "phase": master.phase.name.lower(),
        "obstacle": master.obstacle,
        "boards": len(looks),
        "sick": looks.count(Health.SICK),
        "dead": looks.count(Health.DEAD),
    }
