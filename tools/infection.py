"""`funfair infection flash` and `funfair infection export`."""

import os
from contextlib import closing
from pathlib import Path

from game.errors import SetupError
from hardware.radio.flash import FIRMWARE, flash
from hardware.store.database import FILE, Database, open_for_export
from hardware.store.files import print_bytes, write_files
from hardware.store.round_book import StoredRoundBook, curve_csv, players_csv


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
        book = StoredRoundBook(lambda: database)
        if not (numbers := book.numbers()):
            raise SetupError(f"No Infection has been played with the data folder {folder}.")
        if number and number not in numbers:
            raise SetupError(f"There is no round {number}. The latest is {numbers[-1]}.")
        if not (round_ := book.round(number or numbers[-1])):
            raise SetupError(f"Round {number or numbers[-1]} in {path} cannot be read.")
    print_bytes((players_csv if what == "players" else curve_csv)(round_).encode())
