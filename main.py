"""Funfair: reads the command line, builds the parts and wires them together."""

import os

# Before pygame is imported: its greeting would land among the events on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# numpy's helper threads would only spin beside the loop.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gc
import logging
import secrets
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random

from assets import ASSETS
from game.bindings import Bindings
from game.errors import SetupError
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
from hardware.store.data_folder import data_folder, patient_log
from hardware.store.database import open_for_show
from hardware.store.event_log import EventLog
from hardware.store.exports import RecordPrinter
from hardware.store.round_book import StoredRoundBook
from hardware.store.score_book import StoredScoreBook
from hardware.store.screenshot import check_writable, save_screenshot
from hardware.store.settings_file import SettingsFile
from hardware.store.style_book import StoredStyleBook
from hardware.thinkers.expert import choose_cache
from hardware.thinkers.pool import ThinkerPool
from hardware.wearables.gear import Gear
from hardware.web.link import WebLink
from scenes.games import GAMES, KEY_GROUPS, open_first_scene
from scenes.kit.legend import Legend
from scenes.kit.sound import Sound, open_sound
from scenes.loop import Loop, WallClock
from scenes.scene import Venue
from scenes.screen import Screen, start_video
from scenes.show import Finish, Output, Show
from scenes.stage import Stage
from tools import schafkopf
from tools.bench import BENCHES, run_bench
from tools.command_line import parse


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return run(parse(argv, {game.name: game.blurb for game in GAMES}, BENCHES))
    except SetupError as error:
        print(f"funfair: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130


def run(flags: Namespace) -> int:
    match flags.command, flags.errand:
        case "settings", _:
            sys.stdout.buffer.write((ASSETS / "settings.example.toml").read_bytes())
        case "bench", _:
            run_bench(
                flags.bench,
                flags.samples,
                *([flags] if flags.bench == "bots" else flags.folders),
                as_json=flags.json,
            )
        case "doctor", _:
            folder, _, settings = load_settings(flags)
            return int(import_module("tools.doctor").examine(folder, settings, flags.seconds))
        case "serve", _:
            folder, _, settings = load_settings(flags)
            import_module("tools.serve").run(folder, settings, flags.seconds, flags.seed)
        case "rig", "emulate":
            import_module("tools.rig_emulator").serve(flags.listen)
        case "schafkopf", str():
            return run_schafkopf_errand(flags)
        case "infection" | "gloves", str():
            return run_errand(flags)
        case _:
            with ExitStack() as on_exit:
                run_show(flags, on_exit)
    return 0


def run_schafkopf_errand(flags: Namespace) -> int:
    match flags.errand:
        case "score":
            return schafkopf.score(flags.file)
        case "review":
            return schafkopf.review(flags.file, flags.think_ms, flags.seed, as_json=flags.json)
        case "bot":
            return schafkopf.bot(flags.level, flags.seed, flags.think_ms)
        case "export":
            return schafkopf.export(data_folder(flags.data), flags.what, flags.evening)
    choose_cache()
    import_module("tools.schafkopf.train").train(flags.out, flags.steps, flags.seed)
    return 0


def run_errand(flags: Namespace) -> int:
    """Imported only when asked for, to keep start-up short."""
    match flags.errand:
        case "flash":
            import_module("tools.infection").flash_boards(flags.program, flags.drive)
        case "export":
            import_module("tools.infection").export(data_folder(flags.data), flags.what, flags.round)
        case "classify":
            return int(import_module("tools.gloves.errands").classify(flags.files, flags.role, flags.model))
        case "play":
            gloves = load_settings(flags)[2].gloves
            import_module("tools.gloves.errands").play(flags.files, flags.who, gloves, flags.gap)
        case "record":
            folder, _, settings = load_settings(flags)
            record = import_module("tools.gloves.errands").record
            record(flags.move, flags.who, flags.takes, flags.out or folder / "takes", settings.gloves)
        case "train":
            train = import_module("tools.gloves.train").train
            train(flags.sets, flags.out, flags.check, flags.seed, flags.steps, tune=flags.tune)
    return 0


def load_settings(flags: Namespace) -> tuple[Path, SettingsFile, Settings]:
    folder = data_folder(flags.data)
    file = SettingsFile(flags.config or folder / "settings.toml", required=bool(flags.config))
    return folder, file, file.load(KEY_GROUPS, flags.overrides)


def run_show(flags: Namespace, on_exit: ExitStack) -> None:
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    listen_to_log(terminal, on_exit)
    folder, file, settings = load_settings(flags)
    check_port("radio.port", settings.radio.port)
    if flags.screenshot:
        check_writable(flags.screenshot)
    on_exit.enter_context(patient_log(folder / "funfair.log"))
    stage = Stage()
    on_exit.enter_context(asked_to_end(stage.quit))  # until the guard, which closes before this, has gone
    guard = None
    if settings.has_rig:
        never_arm = "--fast runs off the clock" if flags.fast else None
        guard = on_exit.enter_context(closing(GuardLink(settings, folder, never_arm=never_arm)))

    web = on_exit.enter_context(closing(WebLink(settings, folder)))
    if settings.web.listen:
        web.start()

    start_video(headless=flags.headless)
    screen = (
        None if flags.headless else Screen(settings.display.number, fullscreen=settings.display.fullscreen)
    )
    sound = Sound() if flags.headless else open_sound(settings.sound.volume)
    seed = secrets.randbits(32) if flags.seed is None else flags.seed
    bindings, clock = Bindings(KEY_GROUPS, settings.keys), WallClock()
    desk, legend = Desk(bindings), Legend(bindings, keycap)
    gear = on_exit.enter_context(closing(Gear(settings.gloves, clock.now)))
    database = cache(partial(open_for_show, folder))
    score_book = on_exit.enter_context(closing(StoredScoreBook(database, folder)))
    thinkers = on_exit.enter_context(closing(ThinkerPool(patient=flags.fast)))
    venue = Venue(
        stage,
        settings,
        sound,
        legend,
        Random(seed),
        file.save,
        guard,
        score_book,
        desk.rumble,
        flags.seed is not None,
        radios=Radios(
            EmulatedRoom,
            partial(Gateway, settings.radio.port, [settings.rig.serial, *settings.gloves.ports.values()]),
        ),
        round_book=on_exit.enter_context(closing(StoredRoundBook(database, folder))),
        wearables=gear,
        web=web,
        thinkers=thinkers,
        style_book=on_exit.enter_context(closing(StoredStyleBook(database))),
    )
    finish = Finish(flags.once, None if flags.seconds is None else ticks(flags.seconds))
    inputs = [desk.poll, gear.poll, web.poll, thinkers.poll, *([guard.poll] if guard else [])]
    outputs: list[Output] = [*([guard] if guard else []), web, *open_outputs(flags, settings, clock, on_exit)]
    show = Show(stage, venue, inputs, outputs, screen, finish)
    listen_to_log(show.notices, on_exit)
    show.announce(ShowOpened(seed))
    open_first_scene(venue, flags.command, demo=flags.demo)
    web.wait_until_ready()
    if guard:
        guard.wait_until_ready()
        on_exit.callback(guard.disarm, "the show ended")  # before anything that is slow to close

    gc.freeze()  # a full collection over everything imported would cost a frame
    real_boards = flags.command == "infection" and settings.radio.port  # which keep their own time
    Loop(show, clock, show.timings, fast=flags.fast and not real_boards).run()
    on_exit.close()  # the valves do not wait for a picture
    if flags.screenshot:
        save_screenshot(show.paint(), flags.screenshot)


def open_outputs(flags: Namespace, settings: Settings, clock: WallClock, on_exit: ExitStack) -> list[Output]:
    outputs: list[Output] = []
    if settings.osc.send:
        lights = Lights(OscOut(settings.osc.send), Patch(settings.osc, settings.arena), clock.now)
        outputs.append(on_exit.enter_context(closing(lights)))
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
