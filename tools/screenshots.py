"""Draws the pictures in the docs from the running program: `python -m tools.screenshots`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from game.streetfire.events import RoundStarted
from tools.moments import MOMENTS
from tools.scripted_show import ScriptedShow

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE = 1280, 720
FILM_SIZE, FILM_RATE, FILM_FROM, FILM_SECONDS = (768, 432), 20, 6, 7
FRAMES_IN = {
    "launcher": 90,
    "fighter_select": 90,
    "arcade_move_list": 30,
    "first_fight": 20,
    "rig_check": 30,
    "schafkopf": 0,
    "hot_seat": 0,
    "paying": 130,
    "table_setup": 30,
    "infection": 0,
    "playground": 40,
    "tracing": 0,
    "curve": 0,
    "many_runs": 0,
    "clinic": 0,
    "calibration": 330,
    "settings": 40,
    "rig_emulator": 40,
    "guests": 30,
    "lights": 60,
    "patch": 30,
    "hall_of_fame": 40,
    "bracket": 40,
    "ladder": 40,
    "hint": 0,
    "review": 60,
    "scorekeeper": 0,
    "tournament_desk": 0,
    "find_your_table": 0,
}
IN_GERMAN = "launcher", "schafkopf"  # for README.de.md


def _moment(name: str, frames: int, *settings: str) -> ScriptedShow:
    scripted = replace(MOMENTS[name], settings=(*MOMENTS[name].settings, *settings)).open()
    for frame in range(frames):
        MOMENTS[name].play(scripted, frame)
    if not frames:  # a table that waits for a person: let the cards come to rest
        scripted.wait(3)
    return scripted


def _save(name: str, scripted: ScriptedShow) -> None:
    for _ in range(12):  # puppets are smoothed a few parts a frame
        frame = scripted.frame()
    pygame.image.save(pygame.transform.smoothscale(frame, SIZE), FOLDER / f"{name}.jpg")


def _film_a_fight() -> None:
    """Between two computers. With one palette and no dithering, a frame stores only what has moved."""
    fighters = (("p1", "Anna", "acrobat"), ("p2", "Ben", "strongman"))
    cast = [
        f"{side}.{each}"
        for side, name, character in fighters
        for each in (f"name={name}", f"character={character}", "player=hard")
    ]
    scripted, frames = ScriptedShow("street-fire", *cast, "match.rules=arcade"), []
    scripted.press("return")
    scripted.wait_for(RoundStarted)
    scripted.wait(FILM_FROM)
    for _ in range(FILM_SECONDS * FILM_RATE):
        scripted.wait(1 / FILM_RATE)
        frame = pygame.transform.smoothscale(scripted.frame(), FILM_SIZE)
        frames.append(Image.frombytes("RGB", FILM_SIZE, pygame.image.tobytes(frame, "RGB")))
    samples = Image.fromarray(np.vstack([np.asarray(each) for each in frames[::FILM_RATE]]))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(FOLDER / "fight.gif", save_all=True, append_images=rest, duration=1000 // FILM_RATE, loop=0)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    _film_a_fight()
    for name, frames in FRAMES_IN.items():
        _save(name, _moment(name, frames))
    for name in IN_GERMAN:
        _save(f"{name}_de", _moment(name, FRAMES_IN[name], "language=de"))


if __name__ == "__main__":
    main()
