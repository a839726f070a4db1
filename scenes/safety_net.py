"""An error in a scene shuts the valves, is written down, and leads back to the launcher."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from game.ticks import ticks
from scenes.games import launcher
from scenes.scene import Venue
from scenes.stage import Stage

log = logging.getLogger(__name__)

# So many errors in so short a time mean that the launcher itself is broken, and then the program ends.
HOPELESS, WITHIN = 10, ticks(2)

WriteReport = Callable[[Exception, Sequence[str]], object]  # returns where it went, or None


class SafetyNet:
    def __init__(self, stage: Stage, venue: Venue, write_report: WriteReport) -> None:
        self._stage, self._venue, self._write_report = stage, venue, write_report
        self._falls: deque[int] = deque(maxlen=HOPELESS)

    @property
    def has_caught(self) -> bool:
        return bool(self._falls)

    def catch(self, error: Exception, tick: int, facts: Callable[[], Sequence[str]]) -> None:
        if self._venue.rig:
            self._venue.rig.disarm("an error in the game")
        lines: Sequence[str] = ()
        with suppress(Exception):
            lines = facts()
        report = self._write_report(error, lines)
        self._falls.append(tick)
        if len(self._falls) == HOPELESS and tick - self._falls[0] < WITHIN:
            raise error
        log.info("The error was:", exc_info=error)
        log.warning("Something went wrong, and the game was closed.%s", f" See {report}" if report else "")
        self._stage.start_over(launcher(self._venue))
