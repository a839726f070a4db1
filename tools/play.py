"""The commands that open the window: a live show, and a replay."""

import logging
import secrets
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from assets.languages import TranslatingFormatter
from game.bindings import Bindings
from game.dmx.patch import NO_PATCH, DmxPatch
from game.events import ShowOpened
from game.phrases import Phrase
from game.shared_settings import Settings
from game.ticks import ticks
from hardware.controls.local_input import LocalInput
from hardware.ports import check_port
from hardware.priority import running_on_time
from hardware.rig.dmx.lights import DmxLights
from hardware.rig.dmx.patch_file import load_patch
from hardware.rig.dmx.senders import open_senders
from hardware.rig.emulator_link import EmulatorLink
from hardware.rig.guard_link import GuardLink
from hardware.rig.lights import Lights
from hardware.rig.osc import OscOut
from hardware.rig.patch import patches_of
from hardware.signals import asked_to_end
from hardware.store.crash_reports import CrashReports
from hardware.store.data_folder import background_log, locked, warn_if_unwritable
from hardware.store.event_log import EventLog
from hardware.store.replays import ReplayStore, read_recording
from hardware.store.screenshot import check_writable, save_screenshot
from hardware.store.settings.file import SettingsFile
from hardware.store.settings.saver import SettingsSaver
from hardware.store.sql_store import LazyDatabase
from hardware.system_devices import LocalDevices
from hardware.web.link import ServerLink
from scenes.kit.sound import Sound, open_sound
from scenes.menus.first_scene import open_first_scene, open_replay, replay_commands
from scenes.playable import Games
from scenes.runtime.loop import Loop, WallClock
from scenes.runtime.screen import Screen, start_video
from scenes.scene import Services
from scenes.show import Finish, Output
from tools.builder import ShowBuilder
from tools.game_spec import OpenContext, served_games
from tools.load_settings import load_settings
from tools.outputs import check_settings_inputs
from tools.reopening import Reopener
from tools.session import Opened, Session, run_session
from tools.toolbox import LocalToolbox

log = logging.getLogger(__name__)

EMULATOR_FOLDER = "emulator"


def show(flags: Namespace) -> int:
    with ExitStack() as on_exit:
        return run_show(flags, on_exit)


def replay(flags: Namespace) -> int:
    with ExitStack() as on_exit:
        return run_replay(flags, on_exit)


def run_show(flags: Namespace, on_exit: ExitStack) -> int:
    folder, file, settings = begin(flags, on_exit)
    on_exit.enter_context(locked(folder))
    on_exit.enter_context(background_log(folder / "funfair.log"))
    saver = on_exit.enter_context(closing(SettingsSaver(file)))
    bindings = Bindings(Games(flags.games).key_groups, settings.keys)
    session = Session(folder, saver, LazyDatabase(folder), bindings, open_logs(flags, on_exit))
    on_exit.callback(_close_database, session)
    session.reports = on_exit.enter_context(closing(CrashReports(folder)))
    on_exit.callback(_warn_of_unsaved_consoles, session)
    opener = Reopener(session, partial(open_show, flags, session), lambda: load_settings(flags)[2])
    last = run_session(opener, settings)
    on_exit.close()  # the valves do not wait for a picture
    if flags.screenshot:
        save_screenshot(last.paint(), flags.screenshot)
    return int(bool(flags.once and last.error_handler and last.error_handler.has_caught))


def _close_database(session: Session) -> None:
    """The latest, as a restore replaces it."""
    session.database.close()


def _warn_of_unsaved_consoles(session: Session) -> None:
    if session.web and (known := session.web.known_consoles) and (known.unsaved or known.forgetting):
        log.warning(
            "The disk did not take the changes to the tablets' pairings. Check them at the next start."
        )


def open_show(
    flags: Namespace, session: Session, settings: Settings, on_exit: ExitStack, *, first: bool
) -> Opened:
    if "partial_settings" in flags:
        flags.partial_settings.check(settings)
    for name, port in settings.serial_ports.items():
        check_port(name, port)
    seed, clock = secrets.randbits(32) if flags.seed is None else flags.seed, WallClock()
    builder = ShowBuilder(flags.games, settings, session.bindings, seed)
    services, folder = builder.services, session.folder
    listen_to_log(builder.notices, on_exit)
    on_exit.enter_context(asked_to_end(builder.stack.quit))  # until the guard, which closes first, has gone
    services.parts.add(on_exit.enter_context(closing(LocalToolbox(flags.games, session, services))))
    patch = services.lighting.patch = load_patch(settings, folder)
    wiring = _emulate_rig(builder, on_exit) if session.emulating else settings
    guard, web = _start_processes(flags, session, wiring, patch, on_exit)

    screen, services.sound = open_screen(flags, settings, on_exit)
    services.save, services.seeded = session.file.save, flags.seed is not None
    services.recorder = on_exit.enter_context(closing(ReplayStore(folder)))
    session.controls = session.controls or LocalInput(session.bindings)
    system = on_exit.enter_context(closing(LocalDevices(session.bindings.groups)))
    prints_result = flags.once and flags.events != "-"
    context = OpenContext(
        settings, on_exit, session.database, clock.now, folder, flags.command, flags.fast, prints_result
    )
    builder.add_controls(session.controls)
    builder.add_games(context)
    builder.add_web(web)
    builder.add_system(system)
    if guard:
        builder.add_rig(guard)
    builder.outputs += [*open_lights(wiring, clock, on_exit, services), *session.logs]
    if guard and wiring.dmx.send:
        senders = open_senders(wiring.dmx, patch, guarded=False)
        dmx = DmxLights(senders, services.lighting, clock.now, guard.show_lights)
        builder.outputs.append(on_exit.enter_context(closing(dmx)))
    reports = session.reports or on_exit.enter_context(closing(CrashReports(folder)))
    live = builder.build(screen, finish_of(flags), reports.write)

    warn_if_unwritable(folder)
    session.database.open_early()
    live.announce(ShowOpened(seed))
    open_first_scene(services, flags.command if first else None, demo=flags.demo and first)
    on_exit.callback(live.close)
    web.wait_until_ready()
    if guard:
        guard.wait_until_ready()
        on_exit.callback(guard.disarm, Phrase("the show ended"))  # before anything that is slow to close
    system.watch()
    if "partial_settings" in flags:
        flags.partial_settings.started()
    return Opened(live, services, Loop(live, clock, live.timings, fast=context.fast))


def _emulate_rig(builder: ShowBuilder, on_exit: ExitStack) -> Settings:
    """Returns settings for the outputs. The scenes keep the crew's own, so that these are never saved."""
    settings = builder.services.settings
    emulator = on_exit.enter_context(closing(EmulatorLink(settings)))
    builder.add_emulator(emulator)
    return emulator.in_place_of_the_rig(settings)


def _start_guard(flags: Namespace, session: Session, settings: Settings, patch: DmxPatch) -> GuardLink:
    """Between two guards nobody hears a stop, so a real rig that comes back starts in one."""
    never_arm = Phrase("--fast runs off the clock") if flags.fast else None
    if session.emulating:
        # In a folder of its own, so that safety.log stays a record of real flames.
        with suppress(OSError):
            (session.folder / EMULATOR_FOLDER).mkdir(exist_ok=True)
        return GuardLink(settings, session.folder / EMULATOR_FOLDER, never_arm=never_arm, dmx_patch=NO_PATCH)
    stopped_by = None if patch.why_no_flames(settings) else session.stopped_by  # lights have nothing to stop
    guard = GuardLink(settings, session.folder, never_arm=never_arm, stopped_by=stopped_by, dmx_patch=patch)
    session.stopped_by = Phrase("the settings were applied")
    return guard


def _start_processes(
    flags: Namespace, session: Session, settings: Settings, patch: DmxPatch, on_exit: ExitStack
) -> tuple[GuardLink | None, ServerLink]:
    """First of all, so that they start while the games make their art."""
    guard = None
    if settings.has_rig:
        guard = on_exit.enter_context(closing(_start_guard(flags, session, settings, patch)))
    known = (session.web.known_consoles, session.web.party) if session.web else ()
    web = ServerLink(settings, session.folder, served_games(flags.games), *known)
    session.web = on_exit.enter_context(closing(web))
    if settings.web.listen:
        session.web.start()
    return guard, session.web


def run_replay(flags: Namespace, on_exit: ExitStack) -> int:
    """No guard, port, socket or database is opened, whatever the settings say."""
    (_, _, settings), games = begin(flags, on_exit), Games(flags.games)
    recording = read_recording(flags.file, replay_commands(games))
    bindings = Bindings(games.key_groups, settings.keys)
    builder = ShowBuilder(flags.games, settings, bindings, seed=0)
    listen_to_log(builder.notices, on_exit)
    on_exit.enter_context(asked_to_end(builder.stack.quit))
    screen, builder.services.sound = open_screen(flags, settings, on_exit)
    builder.add_controls(LocalInput(bindings))
    builder.outputs += open_logs(flags, on_exit)
    replayed = builder.build(screen, finish_of(flags))
    replayed.announce(ShowOpened(recording.header.seed))
    scene = open_replay(builder.services, recording)
    Loop(replayed, WallClock(), replayed.timings, fast=flags.fast).run()
    if flags.screenshot:
        save_screenshot(replayed.paint(), flags.screenshot)
    return int(scene.strayed_at is not None)


def begin(flags: Namespace, on_exit: ExitStack) -> tuple[Path, SettingsFile, Settings]:
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    terminal.setFormatter(TranslatingFormatter())
    listen_to_log(terminal, on_exit)
    on_exit.enter_context(running_on_time())
    folder, file, settings = load_settings(flags)
    check_settings_inputs(flags, settings)
    if flags.screenshot:
        check_writable(flags.screenshot)
    return folder, file, settings


def finish_of(flags: Namespace) -> Finish:
    return Finish(flags.once, None if flags.seconds is None else ticks(flags.seconds))


def open_screen(flags: Namespace, settings: Settings, on_exit: ExitStack) -> tuple[Screen | None, Sound]:
    start_video(headless=flags.headless)
    if flags.headless:
        return None, Sound()
    screen = Screen(settings.display.number, fullscreen=settings.display.fullscreen)
    on_exit.enter_context(closing(screen))
    return screen, on_exit.enter_context(closing(open_sound(settings.sound.volume)))


def open_lights(
    settings: Settings, clock: WallClock, on_exit: ExitStack, services: Services | None = None
) -> list[Output]:
    """Those on OSC."""
    of_show = (services.lighting, services.rig, services.parts[Games].cues) if services else ()
    outputs: list[Output] = []
    for patch in patches_of(settings.osc, settings.arena) if settings.osc.outputs else ():
        out = on_exit.enter_context(closing(OscOut(patch.output.send)))
        outputs.append(on_exit.enter_context(closing(Lights(out, patch, clock.now, *of_show))))
    return outputs


def open_logs(flags: Namespace, on_exit: ExitStack) -> list[Output]:
    if not flags.events:
        return []
    outputs: list[Output] = [on_exit.enter_context(closing(EventLog(flags.events, patient=flags.fast)))]
    return outputs


def listen_to_log(handler: logging.Handler, on_exit: ExitStack) -> None:
    root = logging.getLogger()
    root.addHandler(handler)
    on_exit.callback(handler.close)
    on_exit.callback(root.removeHandler, handler)
