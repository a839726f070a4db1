"""`funfair infection flash`, `funfair infection export`, and `funfair doctor`'s check of the gateway."""

import os
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from game.errors import SetupError
from game.infection.disease import RadioSettings
from game.shared_settings import Settings
from hardware.infection.flash import FIRMWARE, flash
from hardware.infection.gateway import SILENCE_SECONDS, Gateway, boards_on_usb
from hardware.ports import check_port
from hardware.store.database import FILE, Database, open_for_export
from hardware.store.files import print_bytes, write_files
from hardware.store.infection import SqlRoundStore, curve_csv, players_csv
from tools.game_spec import Finding


def flash_boards(program: str, drive: Path | None) -> None:
    for each in flash(program, drive):
        print(f"Copied the {program} onto {each}. Unplug it when its light has stopped blinking.")


def save_program(program: str, folder: Path) -> None:
    names = f"{program}.hex", f"{program}.ts"
    if there := [name for name in names if os.path.lexists(folder / name)]:
        raise SetupError(f"{folder / there[0]} is already there. Move it, or name another folder.")
    write_files({folder / name: (FIRMWARE / name).read_bytes() for name in names})
    for name in names:
        print(f"Saved {folder / name}")


def export(folder: Path, what: str, number: int | None) -> None:
    path = folder / FILE
    database = open_for_export(path) if path.exists() else Database(None)
    with closing(database):
        store = SqlRoundStore(lambda: database)
        if not (numbers := store.numbers()):
            raise SetupError(f"No Infection has been played with the data folder {folder}.")
        if number and number not in numbers:
            raise SetupError(f"There is no round {number}. The latest is {numbers[-1]}.")
        if not (round_ := store.round(number or numbers[-1])):
            raise SetupError(f"Round {number or numbers[-1]} in {path} cannot be read.")
    print_bytes((players_csv if what == "players" else curve_csv)(round_).encode())


def gateway_findings(settings: Settings) -> Iterator[Finding]:
    named, taken = settings.table(RadioSettings).port, ports_of_others(settings)
    check_port("radio.port", named)
    if not named and not boards_on_usb(taken):
        yield Finding("No micro:bit is plugged in. Infection plays in the playground.")
        return
    with closing(Gateway(named, taken)) as gateway:
        at_first, deadline = gateway.trouble, time.monotonic() + 2 * SILENCE_SECONDS
        while gateway.trouble == at_first and time.monotonic() < deadline:
            time.sleep(0.05)
        trouble = gateway.trouble
    yield (
        Finding(trouble, "See docs/boards.md.", fault=bool(named))
        if trouble
        else Finding("The gateway answers.")
    )


def ports_of_others(settings: Settings) -> list[str]:
    return [port for name, port in settings.serial_ports.items() if name != "radio.port"]
