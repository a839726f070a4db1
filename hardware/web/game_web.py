"""How a game describes its part of the server. `docs/reference/adding-a-game.md` walks through an example."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from game.address import Address
from game.party import NO_GUESTS, Party
from game.phones import Message
from game.shared_settings import Settings
from game.web import Json
from hardware.store.accounts import Accounts
from hardware.store.database import Database
from hardware.web import limits
from hardware.web.pairings import KnownConsoles

if TYPE_CHECKING:  # it imports aiohttp, which the show does without
    from hardware.web.phones import PhoneEndpoint


class ServerContext(NamedTuple):
    """What a game gets when it opens an endpoint of its own."""

    settings: Settings
    folder: Path  # the data folder
    database: Database
    accounts: Accounts
    random: Random
    to_show: Callable[[object], None]
    on_exit: ExitStack
    repeat: Callable[[Callable[[], float]], None]  # calls a function, waits the seconds it returns, and so on


@dataclass(frozen=True, kw_only=True)
class GameWeb:
    """It is pickled for the server's process, which imports the modules of its models and functions."""

    folder: Path | None = None  # served at /NAME/, where index.html is the phone's page
    phone_messages: tuple[type[Message], ...] = ()  # each reaches the game's scene as a `Phone`
    console_messages: tuple[type[Message], ...] = ()  # each reaches the show as a `ConsoleOrder`
    console_script: str | None = None  # a file in the folder
    facts: Callable[[], Json] = dict  # added to /facts.json
    files: Callable[[], Mapping[str, bytes]] = dict  # generated ones, by the path of their URL
    open: "Callable[[ServerContext], PhoneEndpoint] | None" = None  # for a game that runs in the server
    at_root: bool = False  # its page and socket are also at / and /ws
    messages_a_second: int = limits.MESSAGES[1]  # from one phone; more for a game that streams motion


class ServedGame(NamedTuple):
    name: str
    title: str
    web: GameWeb
    words: Path | None = None


@dataclass(frozen=True)
class ServerConfig:
    settings: Settings
    address: Address
    folder: Path
    games: tuple[ServedGame, ...]
    consoles: KnownConsoles | None = None  # what an earlier server of this show knew
    party: Party = NO_GUESTS  # likewise
