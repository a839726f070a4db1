"""The operator's safety controls. They come before every scene, so they work in all of them."""

import logging

from pygame import Surface

from game import safety
from game.commands import Command, FocusGained, FocusLost, PadPulled, Press, Release
from game.safety import ARM, CHECK, HOLD, RESET, STOP, Rig, RigEvent, Standing
from game.ticks import ticks
from game.web import ConsoleOrder
from scenes.badge import draw_badge
from scenes.rig_check import open_rig_check
from scenes.scene import Venue
from scenes.stage import Stage

log = logging.getLogger(__name__)

CONFIRM_SECONDS = 3
REFOCUS_SECONDS = 0.5
CONSOLE_SECONDS = 0.35  # a console repeats its hold ten times a second

# Each event's sound, and the warning that goes on the screen.
_NEWS: dict[type[RigEvent], tuple[str, str | None]] = {
    safety.RigArmed: ("alert", None),
    safety.RigDisarmed: ("back", None),
    safety.RigReset: ("back", None),
    safety.RigRefused: ("refuse", "The flames cannot be armed: %s."),
    safety.RigTripped: ("alarm", "Flames shut and disarmed: %s."),
    safety.RigStopped: ("alarm", "Emergency stop: %s."),
}


class Operator:
    def __init__(self, venue: Venue, rig: Rig, stage: Stage) -> None:
        self._venue = venue
        self._rig = rig
        self._stage = stage
        self._holder: Release | None = None  # the release that ends the hold
        self._confirm_ticks = self._refocus_ticks = self._console_ticks = 0
        self._warned = False
        self._console_press: int | None = None  # the latest, which holds only until it first lapses

    @property
    def is_at_rest(self) -> bool:
        return self._rig.view.standing is Standing.DISARMED and not (
            self._confirm_ticks or self._rig.view.unreached
        )

    def handle(self, command: Command) -> bool:
        """Whether the command was the operator's alone."""
        match command:
            case Press():
                return self._press(command)
            case ConsoleOrder():
                return self._obey_console(command)
            case Release() if command == self._holder:
                self._hold(None)
            case FocusLost() if self._holder and self._holder.pad is None:
                self._hold(None)
            case FocusGained():
                self._refocus_ticks = ticks(REFOCUS_SECONDS)
            case PadPulled(pad) if self._holder and self._holder.pad == pad:
                self._hold(None)
        return False

    def tick(self) -> list[RigEvent]:
        self._confirm_ticks = max(0, self._confirm_ticks - 1)
        self._refocus_ticks = max(0, self._refocus_ticks - 1)
        news = self._rig.news()
        for event in news:
            sound, warning = _NEWS[type(event)]
            self._venue.sound.play(sound)
            if isinstance(event, safety.RigTripped) and self._rig.view.unreached:
                warning = None  # it would say that the flames are shut
            if warning:
                log.warning(warning, event.cause)
            else:
                log.info("%s: %s", event.kind, event.cause)
        self._watch_the_wires()
        # A control that was down before arming may be taped down, so it has to be pressed afresh.
        if self._holder and (not self._rig.view.standing.armed or self._is_playing(self._holder.pad)):
            self._hold(None)
        if self._console_ticks:
            self._console_hold(self._console_ticks - 1 if self._rig.view.standing.armed else 0)
        return news

    def _watch_the_wires(self) -> None:
        view = self._rig.view
        if view.unreached and not self._warned:
            self._venue.sound.play("alarm")
            log.warning("Shut the gas! A valve may still be open: %s.", view.trouble or view.cause)
        self._warned = view.unreached

    def draw(self, canvas: Surface) -> None:
        if self._venue.settings.why_no_flames and self.is_at_rest:
            return
        on_floor, confirming = self._stage.top.badge_on_floor, self._confirm_ticks > 0
        draw_badge(canvas, self._rig.view, self._venue.legend, on_floor=on_floor, confirming=confirming)

    def _press(self, press: Press) -> bool:
        by = f"the {press.control.upper()} key" if press.pad is None else "a gamepad"
        if press.means(STOP):
            self._confirm_ticks = 0
            self._rig.stop(by)
        elif press.means(HOLD):
            counts = not self._refocus_ticks if press.pad is None else not self._is_playing(press.pad)
            if counts and self._rig.view.standing.armed and not self._holder:
                self._hold(Release(press.control, press.pad))
        elif press.means(ARM):
            self._arm(by)
        elif press.means(RESET):
            self._rig.reset(by)
        elif press.means(CHECK):
            open_rig_check(self._venue)
        else:
            return False
        return True

    def _arm(self, by: str) -> None:
        """Two presses arm, and one disarms."""
        if self._rig.view.standing.armed:
            self._rig.disarm(by)
        elif self._confirm_ticks or self._rig.view.standing is Standing.STOPPED:
            self._confirm_ticks = 0
            self._rig.arm(by)
        else:
            self._confirm_ticks = ticks(CONFIRM_SECONDS)
            self._venue.sound.play("move")

    def _hold(self, holder: Release | None) -> None:
        self._holder = holder
        self._rig.hold(holder is not None or self._console_ticks > 0)

    def _obey_console(self, order: ConsoleOrder) -> bool:
        rig, allowed = self._rig, self._venue.settings.safety.console_arm
        match order.name:
            case "stop" | "reset" | "disarm":
                {"stop": rig.stop, "reset": rig.reset, "disarm": rig.disarm}[order.name]("a console")
            case "arm" if allowed:
                rig.arm("a console")
            case "hold" if allowed:
                afresh, self._console_press = (
                    order.details["press"] != self._console_press,
                    order.details["press"],
                )
                if rig.view.standing.armed and (afresh or self._console_ticks):
                    self._console_hold(ticks(CONSOLE_SECONDS))
            case "let_go":
                self._console_hold(0)
            case _:
                return False
        return True

    def _console_hold(self, ticks_left: int) -> None:
        self._console_ticks = ticks_left
        self._hold(self._holder)

    def _is_playing(self, pad: int | None) -> bool:
        return pad is not None and any(scene.is_playing(pad) for scene in self._stage.showing)
