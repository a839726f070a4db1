"""`funfair infection flash` and `funfair infection export`."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from game.errors import SetupError
from hardware.radio.flash import FIRMWARE, flash
from hardware.store.database import FILE, Database
from hardware.store.exports import write_new
from hardware.store.round_book import StoredRoundBook, curve_csv, players_csv


def flash_boards(program: str, drive: Path | None) -> None:
    for each in flash(program, drive):
        print(f"Copied the {program} onto {each}. Unplug it when its light has stopped blinking.")


def save_program(program: str, folder: Path) -> None:
    names = f"{program}.hex", f"{program}.ts"
    if there := [name for name in names if os.path.lexists(folder / name)]:
        raise SetupError(f"{folder / there[0]} is already there. Move it, or name another folder.")
    for name in names:
        write_new(folder / name, (FIRMWARE / name).read_bytes())
        print(f"Saved {folder / name}")


def export(folder: Path, what: str, number: int | None) -> None:
    path = folder / FILE
    try:
        database = Database(path if path.exists() else None)
    except sqlite3.Error as error:
        raise SetupError(f"{path} cannot be read: {error}.") from error
    with closing(database):
        book = StoredRoundBook(lambda: database)
        if not (numbers := book.numbers()):
            raise SetupError(f"No Infection has been played with the data folder {folder}.")
        if number and number not in numbers:
            raise SetupError(f"There is no round {number}. The latest is {numbers[-1]}.")
        if not (round_ := book.round(number or numbers[-1])):
            raise SetupError(f"Round {number or numbers[-1]} in {path} cannot be read.")
    sys.stdout.buffer.write((players_csv if what == "players" else curve_csv)(round_).encode())
