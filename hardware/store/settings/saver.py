"""Saves the settings that are changed during a show, and retries while the disk refuses them."""

import logging
import threading

from game.errors import SetupError
from game.system_devices import Changes
from hardware.store.retry import Retrier
from hardware.store.settings.file import SettingsFile

log = logging.getLogger(__name__)


class SettingsSaver:
    def __init__(self, file: SettingsFile) -> None:
        self._file = file
        self._unsaved: dict[tuple[str, ...], object] = {}  # at most one value for each setting
        self._lock = threading.Lock()
        self._retrier = Retrier(lambda: self.save({}))

    def save(self, changes: Changes) -> None:
        """Saves these and any earlier unsaved changes. Raises SetupError if that fails for now."""
        with self._lock:
            self._unsaved |= changes
            try:
                if self._unsaved:
                    self._file.save(self._unsaved)
            except SetupError:
                self._retrier.start()
                raise
            self._unsaved.clear()

    def close(self) -> None:
        try:
            self._retrier.close()
        except SetupError as error:
            lost = ", ".join(f"{'.'.join(place)} = {value}" for place, value in self._unsaved.items())
            log.warning("%s Set these again at the next start: %s", error, lost)
