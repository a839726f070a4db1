"""Adapters for released names whose arguments have changed. Only `game/old_names/table.py` refers to them."""

from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from game.commands import Group
from game.events import Report
from game.infection.radio import Radio, Radios
from game.infection.round import RoundStore
from game.parts import Parts
from game.rig import Fire
from game.schafkopf.table import ScoreStore
from game.schafkopf.thinking import Thinkers
from game.shared_settings import Settings
from game.streetfire.gestures.calibration import CalibrationStore
from game.streetfire.gestures.devices import Wearables
from hardware.infection.flash import Flasher
from hardware.schafkopf.pool import ThinkerPool
from hardware.store.schafkopf.exports import RecordPrinter
from hardware.store.settings import check, file
from scenes.dialogs import name_entry
from scenes.menus.first_scene import replay_commands
from scenes.playable import Games
from scenes.runtime.loop import WallClock
from scenes.runtime.show import Output
from scenes.scene import Services
from scenes.settings.pages import pages_with
from tools import command_line, doctor, play
from tools.bench import commands as bench
from tools.game_spec import settings_of
from tools.games import GAMES
from tools.moments.moment import with_gateway
from tools.scripted_show import ScriptedShow

AllSettings = settings_of(GAMES)
PAGES = pages_with(GAMES)


class Draft(check.SettingsDraft):
    def __init__(self, groups: Sequence[Group]) -> None:
        super().__init__(groups, AllSettings)


class SettingsFile(file.SettingsFile):
    def load(
        self, groups: Sequence[Group], overrides: Sequence[str] = (), *, model: type[Settings] = AllSettings
    ) -> Settings:
        return super().load(groups, overrides, model=model)


def _part(kind: type) -> property:
    return property(lambda services: services.parts[kind], lambda services, part: services.parts.add(part))


score_book, round_book, style_book = _part(ScoreStore), _part(RoundStore), _part(CalibrationStore)
thinkers, wearables, radios = _part(Thinkers), _part(Wearables), _part(Radios)
gear = property(lambda show: show.services.parts[Wearables])


class Venue(Services):
    def __init__(
        self, stack: Any, settings: Settings, sound: Any, legend: Any, random: Random, save: Any,
        rig: Any = None, score_book: Any = None, rumble: Any = lambda pad: None, seeded: bool = True,
        round_book: Any = None, wearables: Any = None, style_book: Any = None, web: Any = None,
        thinkers: Any = None, guest_book: Any = None, recorder: Any = None, workshop: Any = None,
        *, radios: Radios,
    ) -> None:  # fmt: skip
        given = filter(None, (score_book, round_book, wearables, style_book, thinkers, radios))
        parts = Parts([Games(GAMES), *given], [replace(radios, gateway=None)])
        named = {"web": web, "player_store": guest_book, "recorder": recorder, "system": workshop}
        shared = {name: part for name, part in named.items() if part}
        super().__init__(
            stack, settings, sound, legend, random, save, rig, rumble, seeded, parts=parts, **shared
        )


class Rehearsal(ScriptedShow):
    def __init__(
        self, game: str | None = None, *overrides: str, score_book: Any = None, round_book: Any = None,
        gateway: Radio | None = None, thinkers: Any = None, guest_book: Any = None, **more: Any,
    ) -> None:  # fmt: skip
        parts = [*filter(None, (score_book, round_book, thinkers)), *with_gateway(gateway)]
        inputs = [thinkers.poll] if isinstance(thinkers, ThinkerPool) else []
        super().__init__(game, *overrides, parts=parts, inputs=inputs, player_store=guest_book, **more)


_flasher = cache(Flasher)


def flash(self: object, program: str) -> None:
    _flasher().begin(program)


def fire_of(report: Report) -> Fire | None:
    return report.outputs.flames


def recorded_commands() -> dict[str, dict[str, type]]:
    return replay_commands(Games(GAMES))


def ask_name(venue: Services, current: str, known: Sequence[str], done: Callable[[str], None]) -> None:
    name_entry.ask_name(venue, current, done, known=known)


def parse(argv: Sequence[str] | None, games: Mapping[str, str], benches: Mapping[str, str]) -> Namespace:
    return command_line.parse_flags(argv, GAMES, bench.add_bench_commands)


def examine(folder: Path, settings: Settings, seconds: float | None = None) -> int:
    return doctor.examine_machine(GAMES, folder, settings, seconds)


def run_bench(name: str, samples: int | None, *more: object, as_json: bool) -> None:
    flags = next((each for each in more if isinstance(each, Namespace)), Namespace(folder=[*more, None][0]))
    bench.run(Namespace(**vars(flags) | {"bench": name, "samples": samples, "json": as_json}))


def open_logs(flags: Namespace, on_exit: ExitStack) -> list[Output]:
    return [
        *play.open_logs(flags, on_exit),
        *([RecordPrinter()] if flags.once and flags.events != "-" else []),
    ]


def open_outputs(flags: Namespace, settings: Settings, clock: WallClock, on_exit: ExitStack) -> list[Output]:
    return [*play.open_lights(settings, clock, on_exit), *open_logs(flags, on_exit)]
