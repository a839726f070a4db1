"""One run of the program: commands in, a tick of the stage, and its report out."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from pygame import Surface

from game.commands import (
    CONTROLS,
    DEVELOPER,
    FULLSCREEN,
    Announcement,
    Command,
    PadPlugged,
    Pointer,
    Press,
    Quit,
)
from game.events import Event, Report
from game.ticks import ticks
from game.web import ConsoleOrder
from scenes.controls import ControlsScene
from scenes.developer import DeveloperView
from scenes.loop import Timings
from scenes.notices import Notices
from scenes.operator import Operator
from scenes.scene import Venue
from scenes.screen import Screen, new_canvas
from scenes.stage import Stage
from scenes.usher import Usher

POINTER_SECONDS = 3
BACKLOG = 1024  # commands between two ticks; past that, the oldest are dropped


class Output(Protocol):
    def publish(self, tick: int, report: Report) -> None:
        """Must not wait for anything."""


@dataclass(frozen=True)
class Finish:
    """When the show ends by itself."""

    once: bool = False
    after_ticks: int | None = None


class Show:
    def __init__(
        self,
        stage: Stage,
        venue: Venue,
        inputs: Sequence[Callable[[], list[Command]]],
        outputs: Sequence[Output] = (),
        screen: Screen | None = None,
        finish: Finish = Finish(),
    ) -> None:
        self.ticks = 0
        self.timings = Timings()
        self.notices = Notices()
        self.canvas = new_canvas()
        self._stage = stage
        self._venue = venue
        self._inputs = inputs
        self._outputs = outputs
        self._screen = screen
        self._finish = finish
        self._developer = DeveloperView(self.timings, venue.wearables)
        self._usher = Usher(venue, stage)
        self._announced: list[Event] = []
        self._waiting: deque[Command] = deque(maxlen=BACKLOG)
        self._pointer_until = 0
        self.operator = Operator(venue, venue.rig, stage) if venue.rig else None

    @property
    def running(self) -> bool:
        return self._stage.running

    @property
    def frame_rate(self) -> float:
        return self._screen.refresh_rate if self._screen else 0

    @property
    def pressed(self) -> bool:
        return any(isinstance(command, Press) for command in self._waiting)

    def announce(self, event: Event) -> None:
        self._announced.append(event)

    def listen(self) -> None:
        """The safety controls act at once. Everything else waits for its tick."""
        for poll in self._inputs:
            for command in poll():
                if isinstance(command, Press):
                    self._venue.legend.pad_in_use = command.pad is not None
                if not (self.operator and self.operator.handle(command)):
                    self._waiting.append(command)

    def tick(self) -> None:
        self.ticks += 1
        self.listen()
        while self._waiting:
            self._handle(self._waiting.popleft())
        if self.operator:
            self._announced += self.operator.tick()
        report = self._stage.tick()
        if self._announced:
            report = replace(report, events=[*self._announced, *report.events])
            self._announced = []
        for output in self._outputs:
            output.publish(self.ticks, report)
        self._usher.publish(self.ticks, report)
        self._developer.publish(self.ticks, report)
        self.notices.tick()
        limit = self._finish.after_ticks
        if (self._finish.once and report.finished) or (limit is not None and self.ticks >= limit):
            self._stage.quit()

    def draw(self, alpha: float, meanwhile: Callable[[], None]) -> None:
        self.paint(alpha)
        if self._screen:
            meanwhile()
            self._screen.show(self.canvas, meanwhile)
            self._screen.show_pointer(self.ticks < self._pointer_until)

    def paint(self, alpha: float = 0.0) -> Surface:
        self._stage.draw(self.canvas, alpha)
        self._developer.draw(self.canvas, self._stage.showing)
        self.notices.draw(self.canvas)
        if self.operator:
            self.operator.draw(self.canvas)
        return self.canvas

    def _handle(self, command: Command) -> None:
        match command:
            case Quit():
                self._stage.quit()
            case ConsoleOrder():
                self._usher.obey(command)
                return
            case Announcement(event):
                self.announce(event)
            case Pointer(at) if self._screen:
                command = replace(command, at=self._screen.on_canvas(at))
                self._pointer_until = self.ticks + ticks(POINTER_SECONDS)
            case PadPlugged(model=model):
                self.notices.post(f"Gamepad connected: {model}")
            case Press() if not self._stage.top.capturing and self._handle_everywhere(command):
                return
        self._stage.handle(command)

    def _handle_everywhere(self, press: Press) -> bool:
        if press.means(DEVELOPER):
            self._developer.visible = not self._developer.visible
        elif press.means(FULLSCREEN) and self._screen:
            self._screen.toggle_fullscreen()
        elif press.means(CONTROLS) and not isinstance(self._stage.top, ControlsScene):
            self._stage.push(ControlsScene(self._venue, self._stage.showing[0].game))
        else:
            return False
        return True
