"""What the tools do between the closing of a show and its opening again: a restore, or a change of rig."""

import logging
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from assets.languages import say
from game.errors import SetupError
from game.phrases import Phrase, phrase_of
from game.shared_settings import Settings
from hardware.child import wait_for_closing_children
from hardware.store import backup
from hardware.store.files import temporary_beside, why_unwritable
from hardware.store.sql_store import LazyDatabase
from scenes.maintenance.backups import RestoreReport
from scenes.maintenance.emulator import EmulatorScene
from scenes.maintenance.lights.scene import LightsScene
from tools.backup import restore_report
from tools.session import Opened, Opener, Restore, Session, ShowLights, SwitchEmulator

log = logging.getLogger(__name__)


class Reopener:
    """An `Opener` that first carries out the session's request."""

    def __init__(self, session: Session, open_show: Opener, load_settings: Callable[[], Settings]) -> None:
        self._session, self._open_show, self._load_settings = session, open_show, load_settings

    def __call__(self, settings: Settings, on_exit: ExitStack, *, first: bool) -> Opened:
        request, self._session.request = self._session.request, None
        match request:
            case SwitchEmulator(on):
                return self._switch_emulator(settings, on_exit, on=on)
            case Restore(source):
                return self._restore(source, settings, on_exit)
        opened = self._open_show(settings, on_exit, first=first)
        if isinstance(request, ShowLights):
            opened.services.stack.push(LightsScene(opened.services))
        return opened

    def _switch_emulator(self, settings: Settings, on_exit: ExitStack, *, on: bool) -> Opened:
        was_on, self._session.emulating = self._session.emulating, on
        if not on and settings.has_rig:
            self._session.stopped_by = Phrase("the real rig is connected again")
        try:
            opened = self._open_show(settings, on_exit, first=False)
        except SetupError:
            self._session.emulating = was_on
            raise
        if on:
            opened.services.stack.push(EmulatorScene(opened.services))
        elif settings.has_rig:
            log.warning("The emulator is off. The REAL rig is connected.")
        return opened

    def _restore(self, source: Path, settings: Settings, on_exit: ExitStack) -> Opened:
        folder, notes = self._session.folder, list[str]()
        had_settings = (folder / backup.SETTINGS).exists()
        try:
            aside = self._swap_stores(source, notes.append)
        except SetupError as error:
            opened = self._open_show(settings, on_exit, first=False)
            opened.services.stack.push(RestoreReport(opened.services, [say(str(error))], restored=False))
            return opened
        try:
            opened = self._open_with_restored_settings(on_exit)
        except SetupError as error:
            wait_for_closing_children()
            _put_settings_back(folder, aside, had_settings=had_settings)
            self._session.bindings.use_keys(settings.keys)
            opened = self._open_show(settings, on_exit, first=False)
            notes.append(
                say("The backup's settings do not work here, so the earlier ones stay: {error}", error=error)
            )
        report = restore_report(folder, source, aside, notes)
        opened.services.stack.push(RestoreReport(opened.services, report, restored=True))
        return opened

    def _swap_stores(self, source: Path, tell: Callable[[str], None]) -> Path | None:
        session = self._session
        if cause := why_unwritable(session.folder):  # closing the database would lose what waits for the disk
            raise SetupError(
                "Nothing can be restored for now: {cause}. Nothing was changed.", cause=phrase_of(cause)
            )
        session.file.save({})  # or a change that waits would later land in the restored file
        session.database.close()
        session.database = LazyDatabase(session.folder)
        aside = backup.restore(source, session.folder, tell, by_the_show=True)
        session.web = None  # it remembers tablets that now have to be paired again
        return aside

    def _open_with_restored_settings(self, on_exit: ExitStack) -> Opened:
        settings = self._load_settings()
        self._session.bindings.use_keys(settings.keys)
        with ExitStack() as parts:
            opened = self._open_show(settings, parts, first=False)
            on_exit.enter_context(parts.pop_all())
        return opened


def _put_settings_back(folder: Path, aside: Path | None, *, had_settings: bool) -> None:
    """Or the next start would fail, with no screen on which to mend the setting."""
    present = folder / backup.SETTINGS
    with suppress(OSError):
        if not had_settings:
            present.unlink()
        elif aside and (aside / backup.SETTINGS).exists():
            with temporary_beside(present) as copy:
                shutil.copy2(aside / backup.SETTINGS, copy)
                copy.replace(present)
