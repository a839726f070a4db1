"""The commands under `funfair infection`, and `funfair doctor`'s check of the gateway."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from assets.languages import say
from game.errors import SetupError
from game.infection.disease import InfectionSettings, RadioSettings
from game.infection.experiments import simulate
from game.infection.simulation import Trial
from game.shared_settings import Settings
from hardware.infection.flash import flash, program_files
from hardware.infection.flasher import copied
from hardware.infection.gateway import SILENCE_SECONDS, Gateway, boards_on_usb
from hardware.ports import check_port
from hardware.store.database import FILE, Database, open_for_export, open_or_replace
from hardware.store.files import check_output, print_bytes, write_files, write_output
from hardware.store.infection import SqlRoundStore, curve_csv, players_csv
from hardware.store.players import SqlPlayerStore
from tools.game_spec import Finding
from tools.infection.lesson_tools import erase_names
from tools.progress import with_progress


def flash_boards(program: str, drive: Path | None) -> None:
    for each in flash(program, drive):
        print(say(copied(program, [each])))


def save_program(program: str, folder: Path) -> None:
    files = {folder / name: data for name, data in program_files(program).items()}
    if there := [path for path in files if os.path.lexists(path)]:
        raise SetupError("{path} is already there. Move it, or name another folder.", path=there[0])
    write_files(files)
    for path in files:
        print(say("Saved {path}", path=path))


def export(folder: Path, what: str, number: int | None) -> None:
    path = folder / FILE
    database = open_for_export(path) if path.exists() else Database(None)
    with closing(database):
        store = SqlRoundStore(lambda: database)
        if not (numbers := store.numbers()):
            raise SetupError("No Infection has been played with the data folder {folder}.", folder=folder)
        if number and number not in numbers:
            raise SetupError(
                "There is no round {number}. The latest is {latest}.", number=number, latest=numbers[-1]
            )
        number = number or numbers[-1]
        if not (round_ := store.round(number)):
            raise SetupError("Round {number} in {path} cannot be read.", number=number, path=path)
    print_bytes((players_csv if what == "players" else curve_csv)(round_).encode())


def print_outcomes(settings: Settings, runs: int, seed: int | None) -> None:
    trial = Trial.by(settings.table(InfectionSettings))
    outcomes = simulate(trial, runs, seed and seed % 2**64)
    for outcome in outcomes if sys.stdout.isatty() else with_progress(outcomes, say("Simulating"), runs):
        print_bytes(json.dumps(outcome._asdict()).encode() + b"\n")


def print_lesson(path: Path) -> None:
    from tools.infection.lesson_plan import lesson_pdf

    check_output("lesson", path)
    write_output("lesson", path, lesson_pdf())
    print(say("Saved {path}", path=path))


def erase(folder: Path) -> None:
    with closing(open_or_replace(folder / FILE) if (folder / FILE).exists() else Database(None)) as database:
        erase_names(folder, SqlRoundStore(lambda: database), SqlPlayerStore(lambda: database))
    print(say("All names are erased. Backups still hold them."))


def gateway_findings(settings: Settings) -> Iterator[Finding]:
    named, taken = settings.table(RadioSettings).port, ports_of_others(settings)
    check_port("radio.port", named)
    if not (ports := [named] if named else boards_on_usb(taken)):
        yield Finding(say("No micro:bit is plugged in. Infection plays in the playground."))
        return
    with closing(Gateway(named, taken)) as gateway:
        gateway.searched.wait((len(ports) + 1) * SILENCE_SECONDS)
        refusals, trouble = gateway.refusals, gateway.trouble
    if refusals:
        yield from (Finding(say(refusal), fault=True) for refusal in refusals)
    elif trouble:  # unless it is named, the board may be a player
        yield Finding(say(trouble), say("See docs/reference/boards.md."), fault=bool(named))
    else:
        yield Finding(say("The gateway answers."))


def ports_of_others(settings: Settings) -> list[str]:
    return [port for name, port in settings.serial_ports.items() if name != "radio.port"]
