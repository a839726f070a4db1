"""One run of the show, which closes and opens its devices again whenever their settings are changed."""

import gc
import logging
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from game.bindings import Bindings
from game.errors import SetupError
from game.phrases import Phrase
from game.shared_settings import Settings
from hardware.child import wait_for_closing_children
from hardware.controls.local_input import LocalInput
from hardware.store.crash_reports import CrashReports
from hardware.store.settings.file import SettingsFile
from hardware.store.settings.saver import SettingsSaver
from hardware.store.sql_store import LazyDatabase
from hardware.web.link import ServerLink
from scenes.runtime.loop import Loop
from scenes.scene import Services
from scenes.show import Output, Show

log = logging.getLogger(__name__)


class Restore(NamedTuple):
    backup: Path


class SwitchEmulator(NamedTuple):
    on: bool


class ShowLights:
    """To open again at the screen for the lights."""


Request = Restore | SwitchEmulator | ShowLights


@dataclass
class Session:
    """What stays open when settings are applied."""

    folder: Path
    file: SettingsFile | SettingsSaver
    database: LazyDatabase  # with whatever a full disk has not taken yet
    bindings: Bindings
    logs: list[Output]
    controls: LocalInput | None = None  # opened with the first window, and kept so that pads stay plugged in
    stopped_by: str | None = None  # why the next guard starts in an emergency stop
    reports: CrashReports | None = None
    web: ServerLink | None = None  # the latest, which knows the consoles that were let in
    emulating: bool = False  # never saved, so every start is with the real rig
    request: Request | None = None  # for when the show has closed


class Opened(NamedTuple):
    show: Show
    services: Services
    loop: Loop


class Opener(Protocol):
    def __call__(self, settings: Settings, on_exit: ExitStack, *, first: bool) -> Opened: ...


def run_session(open_show: Opener, settings: Settings) -> Show:
    """Runs the show again after each Apply. If it fails with the new settings, the old ones return."""
    applied, tick, warning = None, 0, ""
    while True:
        with ExitStack() as parts:
            try:
                show, services, loop = open_show(
                    applied.settings if applied else settings, parts, first=not tick
                )
            except SetupError as error:
                if not applied:
                    raise
                applied, warning = None, Phrase("Nothing was changed. {error}", error=error)
            else:
                if applied:
                    services.remember(applied.changes)
                if warning:
                    log.warning("%s", warning)
                show.ticks = tick
                gc.freeze()  # a full collection over everything imported would cost a frame
                loop.run()
                if not services.system.restart:
                    return show
                settings, applied, tick, warning = services.settings, services.system.restart, show.ticks, ""
        gc.unfreeze()
        wait_for_closing_children()
