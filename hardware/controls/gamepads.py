"""Gamepads of any make, mapped to one layout. They can be plugged in and pulled out at any time."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.bindings import Bindings
from game.commands import Command, PadPlugged, PadPulled, Release

log = logging.getLogger(__name__)

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "left_stick",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "right_stick",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "left_shoulder",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "right_shoulder",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "dpad_up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "dpad_down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "dpad_left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "dpad_right",
}
# The best guess for a pad that SDL has no layout for. With twelve buttons or more, 6 and 7 are L2 and R2.
# They are left out, because a guess must not hold the dead-man. On a smaller pad, Back is either 6 or 8.
_RAW_BUTTONS = dict(enumerate(["a", "b", "x", "y", "left_shoulder", "right_shoulder"])) | {
    8: "back",
    9: "start",
}
_RAW_SMALL = _RAW_BUTTONS | {6: "back", 7: "start"}
_RAW_LARGE = _RAW_BUTTONS | {10: "left_stick", 11: "right_stick"}
# The left stick works like the d-pad. Each axis has a button for its negative end and one for its positive.
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("dpad_left", "dpad_right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("dpad_up", "dpad_down"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("left_trigger",) * 2,
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("right_trigger",) * 2,
}
# Stick thresholds, far apart so that a worn stick does not chatter. A diagonal pushes both ways.
PUSHED, CENTRED = 0.55, 0.3
RUMBLE_MS = 180


class Gamepads:
    def __init__(self, bindings: Bindings) -> None:
        # A pad's stop, and the release of its trigger, must arrive while another window has the focus.
        os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
        controller.init()
        pygame.joystick.init()
        self._bindings = bindings
        # By instance id: an index changes whenever another pad comes or goes.
        self._mapped: dict[int, controller.Controller] = {}
        self._raw: dict[int, pygame.joystick.JoystickType] = {}
        self._pushed: dict[tuple[int, str], str] = {}

    def translate(self, event: pygame.Event) -> Iterator[Command]:
        if event.type == pygame.JOYDEVICEADDED:
            yield from self._plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            yield from self._pull(event.instance_id)
        else:
            for button, down in self._buttons(event):
                pad = event.instance_id
                yield self._bindings.press_button(button, pad) if down else Release(button, pad)

    def rumble(self, pad: int) -> None:
        """Vibrates briefly, if the pad has a motor."""
        if device := self._mapped.get(pad) or self._raw.get(pad):
            with suppress(pygame.error):
                device.rumble(0.5, 0.8, RUMBLE_MS)

    def _buttons(self, event: pygame.Event) -> Iterator[tuple[str, bool]]:
        # A pad with a layout reports each press twice, once by layout and once raw.
        raw = self._raw.get(getattr(event, "instance_id", -1))
        guess = _RAW_LARGE if raw and raw.get_numbuttons() >= 12 else _RAW_SMALL
        match event.type:
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button in _BUTTONS:
                yield _BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                yield from self._lean(event.instance_id, "stick", event.axis, event.value / 32767)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if raw and event.button in guess:
                yield guess[event.button], event.type == pygame.JOYBUTTONDOWN
            case pygame.JOYAXISMOTION if raw and event.axis < 2:  # the other axes differ from pad to pad
                yield from self._lean(event.instance_id, "stick", event.axis, event.value)
            case pygame.JOYHATMOTION if raw:
                yield from self._lean(event.instance_id, "hat", 0, event.value[0])
                yield from self._lean(event.instance_id, "hat", 1, -event.value[1])

    def _lean(self, pad: int, part: str, axis: int, value: float) -> Iterator[tuple[str, bool]]:
        place = pad, f"{part} {axis}"
        button, pushed = _AXES[axis][value > 0], self._pushed.get(place)
        if pushed and (abs(value) < CENTRED or pushed != button):
            yield self._pushed.pop(place), False
        if abs(value) > PUSHED and place not in self._pushed:
            self._pushed[place] = button
            yield button, True

    def _plug(self, index: int) -> Iterator[Command]:
        try:
            joystick = pygame.Joystick(index)
            pad = joystick.get_instance_id()
            if pad in self._mapped or pad in self._raw:
                return
            if controller.is_controller(index):
                self._mapped[pad] = controller.Controller(index)
            else:
                self._raw[pad] = joystick
            yield PadPlugged(pad, joystick.get_name())
        except pygame.error as error:  # pulled again before it could be opened
            log.warning("A gamepad could not be opened: %s", error)

    def _pull(self, pad: int) -> Iterator[Command]:
        device = self._mapped.pop(pad, None) or self._raw.pop(pad, None)
        self._pushed = {place: button for place, button in self._pushed.items() if place[0] != pad}
        if device:
            device.quit()
            yield PadPulled(pad)
