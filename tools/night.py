"""One run of the show, which closes and opens its devices again whenever their settings are changed."""

import gc
import logging
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from game.bindings import Bindings
from game.errors import SetupError
from game.settings import Settings
from hardware.child import wait_for_the_dismissed
from hardware.controls.desk import Desk
from hardware.store.crash_reports import CrashReports
from hardware.store.database import OpenedOnDemand
from hardware.store.settings_file import SettingsFile
from hardware.store.settings_saver import SettingsSaver
from hardware.web.link import WebLink
from scenes.loop import Loop
from scenes.scene import Venue
from scenes.show import Output, Show

log = logging.getLogger(__name__)


@dataclass
class Lasting:
    """What stays open all night."""

    folder: Path
    file: SettingsFile | SettingsSaver
    database: OpenedOnDemand  # with whatever a full disk has not taken yet
    bindings: Bindings
    logs: list[Output]
    desk: Desk | None = None  # it needs the first window, and knows the pads from then on
    stopped_by: str | None = None  # why the next guard starts in an emergency stop
    reports: CrashReports | None = None
    web: WebLink | None = None  # the latest, which knows the consoles that were let in


class Opened(NamedTuple):
    show: Show
    venue: Venue
    loop: Loop


class Opener(Protocol):
    def __call__(self, settings: Settings, on_exit: ExitStack, *, first: bool) -> Opened: ...


def run_night(open_show: Opener, settings: Settings) -> Show:
    """Changes that cannot be opened are dropped, so that nobody is left with a show that does not start."""
    tried, tick, news = None, 0, ""
    while True:
        with ExitStack() as parts:
            try:
                show, venue, loop = open_show(tried.settings if tried else settings, parts, first=not tick)
            except SetupError as error:
                if not tried:
                    raise
                tried, news = None, f"Nothing was changed. {error}"
            else:
                if tried:
                    venue.remember(tried.changes)
                if news:
                    log.warning("%s", news)
                show.ticks = tick
                gc.freeze()  # a full collection over everything imported would cost a frame
                loop.run()
                if not venue.workshop.reopening:
                    return show
                settings, tried, tick, news = venue.settings, venue.workshop.reopening, show.ticks, ""
        gc.unfreeze()
        wait_for_the_dismissed()
