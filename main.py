"""Funfair: reads the command line, builds the parts and wires them together."""

import os

# Before pygame is imported: its greeting would land among the events on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# numpy's helper threads would only spin beside the loop.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import logging
import secrets
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

from assets import ASSETS
from game.bindings import Bindings
from game.events import ShowOpened
from game.infection.radio import Radios
from game.settings import Settings
from game.ticks import ticks
from hardware.controls.desk import Desk
from hardware.controls.keyboard import keycap
from hardware.ports import check_port
from hardware.radio.gateway import Gateway
from hardware.radio.room import EmulatedRoom
from hardware.rig.guard_link import GuardLink
from hardware.rig.lights import Lights
from hardware.rig.osc import OscOut
from hardware.rig.patch import Patch
from hardware.signals import asked_to_end
from hardware.store.crash_reports import CrashReports
from hardware.store.data_folder import claimed, data_folder, patient_log, warn_if_unwritable
from hardware.store.database import OpenedOnDemand
from hardware.store.event_log import EventLog
from hardware.store.exports import RecordPrinter
from hardware.store.files import print_bytes
from hardware.store.guest_book import StoredGuestBook
from hardware.store.replays import TapeShelf, read_recording
from hardware.store.round_book import StoredRoundBook
from hardware.store.score_book import StoredScoreBook
from hardware.store.screenshot import check_writable, save_screenshot
from hardware.store.settings_file import SettingsFile
from hardware.store.settings_saver import SettingsSaver
from hardware.store.style_book import StoredStyleBook
from hardware.thinkers.pool import ThinkerPool
from hardware.wearables.gear import Gear
from hardware.web.link import WebLink
from hardware.workshop import Machine
from scenes.games import GAMES, KEY_GROUPS, open_first_scene, open_theatre, recorded_commands
from scenes.kit.legend import Legend
from scenes.kit.sound import Sound, open_sound
from scenes.loop import Loop, WallClock
from scenes.scene import Venue
from scenes.screen import Screen, start_video
from scenes.show import Finish, Output, Show
from scenes.stage import Stage
from tools.bench import BENCHES, run_bench
from tools.command_line import parse
from tools.errands import load_settings, run_errand
from tools.exit_status import exit_status
from tools.night import Lasting, Opened, run_night
from tools.outputs import check_outputs, refuse_to_overwrite_the_model


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status(lambda: run(parse(argv, {game.name: game.blurb for game in GAMES}, BENCHES)))


def run(flags: Namespace) -> int:
    check_outputs(flags)
    match flags.command, flags.errand:
        case "settings", _:
            print_bytes((ASSETS / "settings.example.toml").read_bytes())
        case "bench", _:
            run_bench(
                flags.bench,
                flags.samples,
                *([flags] if flags.bench in ("bots", "soak") else flags.folders),
                as_json=flags.json,
            )
        case "doctor", _:
            folder, _, settings = load_settings(flags)
            return int(import_module("tools.doctor").examine(folder, settings, flags.seconds))
        case "serve", _:
            folder, _, settings = load_settings(flags)
            import_module("tools.serve").run(folder, settings, flags.seconds, flags.seed)
        case "backup" | "restore", _:
            errand = getattr(
                import_module("tools.backup"), "save" if flags.command == "backup" else "restore"
            )
            errand(data_folder(flags.data), flags.file)
        case "rig", "emulate":
            import_module("tools.rig_emulator").serve(flags.listen)
        case "schafkopf" | "infection" | "gloves", str():
            return run_errand(flags)
        case _:
            with ExitStack() as on_exit:
                return (run_replay if flags.command == "replay" else run_show)(flags, on_exit)
    return 0


def run_show(flags: Namespace, on_exit: ExitStack) -> int:
    folder, file, settings = begin(flags, on_exit)
    on_exit.enter_context(claimed(folder))
    on_exit.enter_context(patient_log(folder / "funfair.log"))
    database = on_exit.enter_context(closing(OpenedOnDemand(folder)))
    saver = on_exit.enter_context(closing(SettingsSaver(file)))
    lasting = Lasting(folder, saver, database, Bindings(KEY_GROUPS, settings.keys), open_logs(flags, on_exit))
    lasting.reports = on_exit.enter_context(closing(CrashReports(folder)))
    night = run_night(partial(open_show, flags, lasting), settings)
    on_exit.close()  # the valves do not wait for a picture
    if flags.screenshot:
        save_screenshot(night.paint(), flags.screenshot)
    return int(bool(flags.once and night.net and night.net.has_caught))


def open_show(
    flags: Namespace, lasting: Lasting, settings: Settings, on_exit: ExitStack, *, first: bool
) -> Opened:
    check_port("radio.port", settings.radio.port)
    stage, folder, clock = Stage(), lasting.folder, WallClock()
    on_exit.enter_context(asked_to_end(stage.quit))  # until the guard, which closes before this, has gone
    guard = None
    if settings.has_rig:
        never_arm = "--fast runs off the clock" if flags.fast else None
        guard = GuardLink(settings, folder, never_arm=never_arm, stopped_by=lasting.stopped_by)
        on_exit.callback(guard.close)
        lasting.stopped_by = "the settings were applied"  # between two guards, nobody hears a stop
    known_consoles = lasting.web and lasting.web.known_consoles
    web = lasting.web = on_exit.enter_context(closing(WebLink(settings, folder, known_consoles)))
    if settings.web.listen:
        web.start()

    screen, sound = open_screen(flags, settings, on_exit)
    seed = secrets.randbits(32) if flags.seed is None else flags.seed
    desk = lasting.desk = lasting.desk or Desk(lasting.bindings)
    gear = on_exit.enter_context(closing(Gear(settings.gloves, clock.now)))
    thinkers = on_exit.enter_context(closing(ThinkerPool(patient=flags.fast)))
    machine = on_exit.enter_context(closing(Machine(KEY_GROUPS)))
    database = lasting.database
    other_ports = [settings.rig.serial, *settings.gloves.ports.values()]
    venue = Venue(
        stage,
        settings,
        sound,
        Legend(lasting.bindings, keycap),
        Random(seed),
        lasting.file.save,
        guard,
        StoredScoreBook(database, folder),
        desk.rumble,
        flags.seed is not None,
        radios=Radios(EmulatedRoom, partial(Gateway, settings.radio.port, other_ports)),
        round_book=StoredRoundBook(database, folder),
        wearables=gear,
        web=web,
        thinkers=thinkers,
        style_book=StoredStyleBook(database),
        guest_book=StoredGuestBook(database),
        recorder=on_exit.enter_context(closing(TapeShelf(folder))),
        workshop=machine,
    )
    inputs = [desk.poll, gear.poll, web.poll, thinkers.poll, machine.poll, *([guard.poll] if guard else [])]
    outputs: list[Output] = [
        *([guard] if guard else []),
        web,
        *open_lights(settings, clock, on_exit),
        *lasting.logs,
    ]
    reports = lasting.reports or on_exit.enter_context(closing(CrashReports(folder)))
    show = Show(stage, venue, inputs, outputs, screen, finish_of(flags), reports.write)
    listen_to_log(show.notices, on_exit)
    warn_if_unwritable(folder)
    database.open_early()
    show.announce(ShowOpened(seed))
    open_first_scene(venue, flags.command if first else None, demo=flags.demo and first)
    on_exit.callback(show.close)
    web.wait_until_ready()
    if guard:
        guard.wait_until_ready()
        on_exit.callback(guard.disarm, "the show ended")  # before anything that is slow to close
    machine.watch()
    real_boards = flags.command == "infection" and settings.radio.port  # which keep their own time
    return Opened(show, venue, Loop(show, clock, show.timings, fast=flags.fast and not real_boards))


def run_replay(flags: Namespace, on_exit: ExitStack) -> int:
    """No guard, port, socket or database is opened, whatever the settings say."""
    _, _, settings = begin(flags, on_exit)
    recording, stage = read_recording(flags.file, recorded_commands()), Stage()
    on_exit.enter_context(asked_to_end(stage.quit))
    screen, sound = open_screen(flags, settings, on_exit)
    bindings = Bindings(KEY_GROUPS, settings.keys)
    legend, radios = Legend(bindings, keycap), Radios(EmulatedRoom)
    venue = Venue(stage, settings, sound, legend, Random(0), lambda changes: None, radios=radios)
    show = Show(stage, venue, [Desk(bindings).poll], open_logs(flags, on_exit), screen, finish_of(flags))
    listen_to_log(show.notices, on_exit)
    show.announce(ShowOpened(recording.heading.seed))
    theatre = open_theatre(venue, recording)
    Loop(show, WallClock(), show.timings, fast=flags.fast).run()
    if flags.screenshot:
        save_screenshot(show.paint(), flags.screenshot)
    return int(theatre.strayed_at is not None)


def begin(flags: Namespace, on_exit: ExitStack) -> tuple[Path, SettingsFile, Settings]:
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    listen_to_log(terminal, on_exit)
    loaded = load_settings(flags)
    refuse_to_overwrite_the_model(flags, loaded[2])
    if flags.screenshot:
        check_writable(flags.screenshot)
    return loaded


def finish_of(flags: Namespace) -> Finish:
    return Finish(flags.once, None if flags.seconds is None else ticks(flags.seconds))


def open_screen(flags: Namespace, settings: Settings, on_exit: ExitStack) -> tuple[Screen | None, Sound]:
    start_video(headless=flags.headless)
    if flags.headless:
        return None, Sound()
    screen = Screen(settings.display.number, fullscreen=settings.display.fullscreen)
    return on_exit.enter_context(closing(screen)), open_sound(settings.sound.volume)


def open_outputs(flags: Namespace, settings: Settings, clock: WallClock, on_exit: ExitStack) -> list[Output]:
    """Both kinds at once, for a program that wires a show of its own."""
    return [*open_lights(settings, clock, on_exit), *open_logs(flags, on_exit)]


def open_lights(settings: Settings, clock: WallClock, on_exit: ExitStack) -> list[Output]:
    if not settings.osc.send:
        return []
    lights = Lights(OscOut(settings.osc.send), Patch(settings.osc, settings.arena), clock.now)
    return [on_exit.enter_context(closing(lights))]


def open_logs(flags: Namespace, on_exit: ExitStack) -> list[Output]:
    outputs: list[Output] = []
    if flags.events:
        outputs.append(on_exit.enter_context(closing(EventLog(flags.events, patient=flags.fast))))
    if flags.once and flags.events != "-":
        outputs.append(RecordPrinter())
    return outputs


def listen_to_log(handler: logging.Handler, on_exit: ExitStack) -> None:
    root = logging.getLogger()
    root.addHandler(handler)
    on_exit.callback(handler.close)
    on_exit.callback(root.removeHandler, handler)


if __name__ == "__main__":
    sys.exit(main())
