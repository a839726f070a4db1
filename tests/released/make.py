"""Writes a release's folder for `tests/test_released.py`, with that release's code. See README.md here."""

import os

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import asyncio
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

from hardware.store.database import Database
from hardware.store.infection import SqlRoundStore
from hardware.store.players import SqlPlayerStore
from hardware.store.streetfire import SqlCalibrationStore
from hardware.streetfire.model import Model, load_model, model_bytes
from tests.hardware.web.server import serving, take_turn

SETTINGS = """version = 1

[match]
rounds = 1  # a short night

[fighter]
life = 20

[p1]
name = "Badger"

[infection]
minutes = 1
players = 4

[safety]
out_of_service = ["left/3"]
"""


def funfair(*words):
    command = [sys.executable, "main.py", *map(str, words), "--data", str(data)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


async def play_online():
    """One deal to its end, and the next one to its middle."""
    async with serving(data) as club:
        phones, random = [await club.phone(name) for name in ("Badger", "Crane", "Marten", "Möwe")], Random(2)
        await phones[0].ask("create", name="The pond")
        for phone in phones[1:]:
            await phone.ask("join", invitation=phones[0].latest("TableInfo")["invitation"])
        await phones[0].ask("start")
        while (state := await take_turn(phones, random))["turn"] is not None:
            pass
        await phones[0].ask("next", step=state["step"])
        for _ in range(9):
            await take_turn(phones, random)
        await phones[3].ask("statistics")
        return {
            kind: phones[3].latest(kind) for kind in ("TableInfo", "GameState", "ScoreSheet", "Statistics")
        }


out = Path(sys.argv[1]).resolve()
(data := out / "data").mkdir(parents=True)
(data / "settings.toml").write_text(SETTINGS)
for game in ("street-fire", "schafkopf", "infection"):
    (out / f"{game}.events.jsonl").write_bytes(
        funfair(game, "--demo", "--once", "--headless", "--fast", "--seed", 5, "--events", "-")
    )
(out / "deals.jsonl").write_bytes(funfair("schafkopf", "export"))
(out / "players.csv").write_bytes(funfair("infection", "export"))
(out / "messages.json").write_text(json.dumps(asyncio.run(play_online())) + "\n")
model = load_model()
with closing(Database(data / "funfair.db")) as database:
    SqlPlayerStore(lambda: database).meet("Crane")
    SqlRoundStore(lambda: database).name(-7, "Marten")
    SqlCalibrationStore(lambda: database).keep("Crane", {"left_jab": [model.motions["left_jab"]]})
# With the weights at 0 it has the format's every array, and packs into little.
blank = {name: array * 0 for name, array in model.weights.items()}
(out / "model.npz").write_bytes(model_bytes(Model(blank, model.motions)))
for path in (*data.glob(".*.lock"), *data.glob("*.log")):
    path.unlink()
funfair("backup", out / "backup.zip")
