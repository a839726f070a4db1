"""How a game describes itself to the platform. `docs/reference/adding-a-game.md` walks through an example."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from game.commands import Command
from game.settings_table import SettingsTable
from game.shared_settings import Settings, settings_model
from hardware.store.database import Database
from hardware.web.game_web import GameWeb, ServedGame
from scenes.playable import Playable
from scenes.scene import Services
from scenes.show import Output
from tools.flags import Commands


class Device(Protocol):
    def poll(self) -> list[Command]:
        """Must not wait."""

    def close(self) -> None: ...


D = TypeVar("D", bound=Device)


@dataclass
class OpenContext:
    """What a game gets when it opens its stores and devices."""

    settings: Settings
    on_exit: ExitStack
    database: Callable[[], Database]
    now: Callable[[], float]
    folder: Path | None = None  # the data folder; None in a scripted show, which starts no process or radio
    first_game: str | None = None  # the one that the command line names
    fast: bool = False  # off the clock. A game whose devices keep their own time clears it
    prints_result: bool = False  # standard output is free for the result of `--once`
    inputs: list[Callable[[], list[Command]]] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)

    def add_device(self, device: D) -> D:
        """It is polled each tick, and closed with the show."""
        self.on_exit.callback(device.close)
        self.inputs.append(device.poll)
        return device


class Finding(NamedTuple):
    """A line of `funfair doctor`."""

    what: str
    fix: str = ""
    fault: bool = False  # something that the settings ask for will not work


def fault(what: str, fix: str) -> Finding:
    return Finding(what, fix, fault=True)


Checks = Mapping[str, Iterable[Finding]]  # by topic


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec(Playable):
    settings: tuple[type[SettingsTable], ...] = ()  # models whose fields become tables of the settings file
    open: Callable[[OpenContext], Iterable[object]] | None = None  # gives its parts, for `services.parts`
    demo_parts: tuple[object, ...] = ()  # what it needs even in a demo or a replay
    web: GameWeb | None = None
    words: Path | None = None  # a folder with its `de.po`, unless its phrases are in the shipped one
    add_commands: Callable[[ArgumentParser, Commands], None] | None = None  # to its own parser, or beside it
    examine: Callable[[Settings, float | None], Checks] | None = None  # may listen for that many seconds
    # In place of `examine` on screen, for a game whose devices the show holds open. It must not wait.
    examine_in_show: Callable[[Services], Checks] | None = None


def settings_of(games: Sequence[GameSpec]) -> type[Settings]:
    return settings_model(tuple(model for game in games for model in game.settings))


def words_of(games: Sequence[GameSpec]) -> tuple[Path, ...]:
    return tuple(game.words for game in games if game.words)


def served_games(games: Sequence[GameSpec]) -> tuple[ServedGame, ...]:
    """What the server's process needs of each. The rest would load pygame there."""
    return tuple(ServedGame(game.name, game.title, game.web or GameWeb(), game.words) for game in games)
