"""Adapters for released names whose arguments have changed. Only `game/old_names/table.py` refers to them."""

import time
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, Literal

from pydantic import TypeAdapter

from game import phones
from game.address import Address
from game.commands import Group
from game.events import Report
from game.infection.radio import Radio, Radios
from game.infection.round import RoundStore
from game.parts import Parts
from game.rig import Fire
from game.schafkopf import requests
from game.schafkopf.screen_views import screen_views
from game.schafkopf.table import NAME as SCHAFKOPF
from game.schafkopf.table import ScoreStore
from game.schafkopf.thinking import Thinkers
from game.shared_settings import Settings
from game.streetfire.gestures.calibration import CalibrationStore
from game.streetfire.gestures.devices import Wearables
from game.web import Web
from hardware.infection.flash import Flasher
from hardware.schafkopf.pool import ThinkerPool
from hardware.store.schafkopf.exports import RecordPrinter
from hardware.store.settings import check, file
from hardware.web import protocol, streetfire
from hardware.web.consoles import ConsoleEndpoint
from hardware.web.game_web import ServerConfig
from hardware.web.link import ServerLink
from hardware.web.pairings import Pairings
from hardware.web.site import Routes
from scenes.dialogs import name_entry
from scenes.menus.first_scene import replay_commands
from scenes.playable import Games
from scenes.runtime.loop import WallClock
from scenes.runtime.show import Output
from scenes.scene import Services
from scenes.settings.pages import pages_with
from tools import command_line, doctor, play
from tools.bench import commands as bench
from tools.game_spec import served_games, settings_of
from tools.games import GAMES
from tools.moments.moment import with_gateway
from tools.scripted_show import ScriptedShow
from tools.serve import run_server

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
        parts = Parts(given, [Games(GAMES), replace(radios, gateway=None)])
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


SERVED = served_games(GAMES)
WISH = protocol.parser(*requests.MESSAGES)
CONSOLE_WISH = protocol.parser(*protocol.CONSOLE_MESSAGES, *streetfire.WEB.console_messages)
SAID = TypeAdapter(phones.Request)
run_serve = partial(run_server, SERVED)


class Plain(phones.Message):
    type: Literal["ping", "tables", "statistics", "leave", "start", "finish"]


class Order(phones.Message):
    type: Literal[
        "ping", "take_over", "stop", "reset", "disarm", "let_go",
        "start", "pause", "resume", "end", "practice", "calibrate",
    ]  # fmt: skip


class Phone(phones.Phone):
    def __init__(
        self, ticket: int, account: int, name: str, wish: str, step: int = 0, action: str = "", place: int = 0
    ) -> None:
        message = WISH.validate_python({"type": wish, "step": step, "action": action, "place": place})
        super().__init__(ticket, account, name, SCHAFKOPF, message)


class Briefing(ServerConfig):
    def __init__(self, settings: Settings, address: Address, folder: Path) -> None:
        super().__init__(settings, address, folder, SERVED)


class WebLink(ServerLink):
    def __init__(self, settings: Settings, folder: Path) -> None:
        super().__init__(settings, folder, SERVED)


class Consoles(ConsoleEndpoint):
    def __init__(self, accounts: Any, settings: Settings, to_show: Any) -> None:
        super().__init__(settings, to_show, Pairings(accounts, settings.web.session_days, time.time), SERVED)


class Site(Routes):
    def __init__(self, settings: Settings, door: Any, club: Any, consoles: Any) -> None:
        super().__init__(settings.web, SERVED, door, {SCHAFKOPF: club}, consoles)


def offer(self: Web, players: Any, table: Any, stand_ins: frozenset[int]) -> None:
    self.show_phones(screen_views(players, table, stand_ins, paused=bool(table and vars(self).get("paused"))))


def pause(self: Web, paused: bool) -> None:
    vars(self)["paused"] = paused
