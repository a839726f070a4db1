"""Carries out a console's orders to the show, and tells the consoles what is going on."""

from game.commands import Remote
from game.devices import Devices
from game.events import Report
from game.infection.messages import Health
from game.rig import Effect, Side
from game.shared_settings import Settings
from game.streetfire.commands import Conduct, Perform, Touch
from game.streetfire.match import NAME
from game.streetfire.ringmaster import ACTS
from game.streetfire.rules import Rules
from game.streetfire.view import MatchView, State
from game.web import ConsoleOrder, Json
from scenes.infection.scene import InfectionScene
from scenes.menus.launcher import Launcher
from scenes.operator.rig_check import RigCheck, set_service
from scenes.playable import Games
from scenes.runtime.scene_stack import SceneStack
from scenes.scene import Services
from scenes.schafkopf.scene import SchafkopfScene
from scenes.streetfire.arena import ArenaScene
from scenes.streetfire.challengers import Challengers
from scenes.streetfire.select import FighterSelect

TICKS_A_FRAME = 2


class ConsoleController:
    def __init__(self, services: Services, stack: SceneStack) -> None:
        self._services, self._stack = services, stack

    def obey(self, order: ConsoleOrder) -> None:
        details, arena = order.details, self._stack.find(ArenaScene)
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
                set_service(self._services, details["effect"], out=order.name == "out_of_service")

    def publish(self, tick: int, report: Report) -> None:
        if self._services.web.consoles and tick % TICKS_A_FRAME == 0:
            self._services.web.show_consoles(self._frame(report))

    def _open(self, name: str) -> None:
        if launcher := self._stack.find(Launcher):
            self._stack.uncover(launcher)
        for game in self._services.parts[Games]:
            if game.name == name:
                game.play(self._services)

    def _select(self, *, uncovered: bool) -> FighterSelect:
        if not self._stack.find(FighterSelect):
            self._open(NAME)
        select = self._stack.find(FighterSelect)
        assert select
        if uncovered:
            self._stack.uncover(select)
        return select

    def _run(self, order: str) -> None:
        """A new match starts from the fighters as they are now, which a rematch would not."""
        arena, select = self._stack.find(ArenaScene), self._stack.find(FighterSelect)
        between = not arena or (order == "start" and arena.match.phase in (State.MATCH_OVER, State.PRACTICE))
        elsewhere = self._stack.find(InfectionScene) or self._stack.find(SchafkopfScene)
        if order == "start" and select and isinstance(self._stack.top, Challengers):
            select.start(practice=False)
        elif order == "start" and between and not elsewhere:
            self._select(uncovered=True).start(practice=False)
        elif order == "end" and select and not arena:
            self._stack.uncover(select)
        else:
            self._stack.handle(Remote(order))

    def _touch(self, effect: Effect) -> None:
        """In the arena it joins the match's fire. Anywhere else it is the rig check's job."""
        scene = self._stack.showing[0]
        if effect not in self._services.settings.arena.effects():
            return
        if isinstance(scene, ArenaScene):
            scene.order(Touch(effect))
        elif self._services.rig and isinstance(scene, Launcher | FighterSelect | RigCheck):
            if not isinstance(scene, RigCheck):
                self._stack.push(scene := RigCheck(self._services, self._services.rig))
            scene.fire(effect, frozenset())

    def _frame(self, report: Report) -> Json:
        services, scene, select = self._services, self._stack.showing[0], self._stack.find(FighterSelect)
        rules, rig = (
            select.rules if select else services.settings.table(Rules),
            services.rig and services.rig.view,
        )
        return {
            "scene": scene.name,
            "game": None if scene.name in ("launcher", "idle_show", "idle_demo") else scene.game,
            "layout": _layout(services.settings),
            "entrants": {str(side): rules.entrant(side).model_dump(mode="json") for side in Side},
            "match": _match(report.view) if isinstance(report.view, MatchView) else None,
            "fire": {
                str(effect): sorted(map(str, sides))
                for effect, sides in (report.outputs.flames or {}).items()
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
                for each, status in services.parts[Devices].listed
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
