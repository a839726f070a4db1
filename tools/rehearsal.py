"""The real show on a simulated clock, played by script: for benchmarks, screenshots and tests."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from pygame import Surface

from game.bindings import Bindings
from game.commands import Command, Pointer
from game.events import Event, Report
from game.infection.radio import Radio, Radios
from game.infection.round import RoundBook
from game.people import GuestBook
from game.recording import Recorder
from game.schafkopf.table import ScoreBook
from game.schafkopf.thinking import Pending, Problem, Thinkers, Urgency
from game.settings import Settings
from game.ticks import seconds, ticks
from game.web import Web
from game.workshop import Port
from hardware.controls.desk import Desk
from hardware.controls.keyboard import keycap
from hardware.radio.room import EmulatedRoom
from hardware.rig.guard_link import GuardLink
from hardware.store.database import Database
from hardware.store.guest_book import StoredGuestBook
from hardware.store.round_book import StoredRoundBook
from hardware.store.score_book import StoredScoreBook
from hardware.store.settings_check import Draft
from hardware.store.settings_file import parse_override
from hardware.thinkers.expert import load_expert
from hardware.thinkers.pool import ThinkerPool
from hardware.wearables.gear import Gear
from hardware.web.link import WebLink
from hardware.workshop import Machine
from scenes.games import KEY_GROUPS, open_first_scene
from scenes.kit.legend import Legend
from scenes.kit.sound import Sound
from scenes.safety_net import WriteReport
from scenes.scene import Venue
from scenes.screen import start_video
from scenes.show import Output, Show
from scenes.stage import Stage
from tools.dry_rig import DryRig

E = TypeVar("E", bound=Event)


def settings_with(*overrides: str) -> Settings:
    draft = Draft(KEY_GROUPS)
    for override in overrides:
        draft.merge(parse_override(override), "--set")
    return draft.settings()


class ThinkersAtHand(Thinkers):
    """The real player, in this process and off the clock."""

    def ask(self, problem: Problem, urgency: Urgency = Urgency.MOVE) -> Pending:
        return Pending(problem, urgency, load_expert()(problem), settled=True)


class Rehearsal:
    def __init__(
        self,
        game: str | None = None,
        *overrides: str,
        demo: bool = False,
        seed: int = 1,
        sound: Sound | None = None,
        outputs: Sequence[Output] = (),
        score_book: ScoreBook | None = None,
        round_book: RoundBook | None = None,
        gateway: Radio | None = None,
        web: WebLink | None = None,
        thinkers: Thinkers | None = None,
        guest_book: GuestBook | None = None,
        recorder: Recorder | None = None,
        write_report: WriteReport | None = None,
        guard: GuardLink | None = None,
    ) -> None:
        start_video(headless=True)
        settings = settings_with(*overrides)
        self.bindings = Bindings(KEY_GROUPS, settings.keys)
        self.stage = Stage()
        self.rig = DryRig(settings) if settings.has_rig and not guard else None  # nothing is sent or opened
        self._tick = 0
        self.events: list[Event] = []
        self.report = Report()
        self.saved: dict[tuple[str, ...], object] = {}
        self._commands: list[Command] = []
        legend = Legend(self.bindings, keycap)
        self.rumbled: list[int] = []
        book = score_book or StoredScoreBook(lambda: Database(None))
        self.gear = Gear(settings.gloves, lambda: seconds(self._tick))
        self.ports: list[Port] = []  # as if plugged in
        self.machine = Machine(KEY_GROUPS, self.ports.copy)
        self.machine.look()
        self.venue = Venue(
            self.stage,
            settings,
            sound or Sound(),
            legend,
            Random(seed),
            self.saved.update,
            guard or self.rig,
            book,
            self.rumbled.append,
            radios=Radios(EmulatedRoom, (lambda: gateway) if gateway else None),
            round_book=round_book or StoredRoundBook(lambda: Database(None)),
            wearables=self.gear,
            web=web or Web(),
            thinkers=thinkers or Thinkers(),
            guest_book=guest_book or StoredGuestBook(lambda: Database(None)),
            recorder=recorder or Recorder(),
            workshop=self.machine,
        )
        self.show = Show(
            self.stage,
            self.venue,
            [
                Desk(self.bindings).poll,
                self.gear.poll,
                self.machine.poll,
                *(
                    each.poll
                    for each in (web, guard, thinkers)
                    if isinstance(each, WebLink | GuardLink | ThinkerPool)
                ),
                self._scripted,
            ],
            [*filter(None, (guard or self.rig, web)), *outputs, self],
            write_report=write_report,
        )
        open_first_scene(self.venue, game, demo=demo)
        self.show.tick()

    def send(self, *commands: Command) -> None:
        """Delivered in the next tick."""
        self._commands += commands

    def press(self, keys: str) -> None:
        """Keys with spaces between them, a tick apart."""
        for key in keys.split():
            self.send(self.bindings.press_key(key))
            self.show.tick()

    def wait(self, duration: float) -> None:
        for _ in range(ticks(duration)):
            self.show.tick()

    def wait_for(self, wanted: type[Event] | Callable[[], object], limit: float = 600) -> None:
        for _ in range(ticks(limit)):
            self.show.tick()
            if isinstance(wanted, type):
                if any(isinstance(event, wanted) for event in self.report.events):
                    return
            elif wanted():
                return
        raise TimeoutError(f"still waiting for {wanted} after {limit} s")

    def click(self, at: tuple[int, int]) -> None:
        self.send(Pointer(at, clicked=True))
        self.show.tick()

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def scene(self) -> str:
        return self.stage.top.name

    def frame(self) -> Surface:
        return self.show.paint()

    def publish(self, tick: int, report: Report) -> None:
        self._tick, self.report = tick, report
        self.events += report.events

    def _scripted(self) -> list[Command]:
        commands, self._commands = self._commands, []
        return commands
