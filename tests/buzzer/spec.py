"""Buzzer, as the platform sees it. `python -m tests.buzzer.spec` is Funfair with this fourth game."""

import sys
from pathlib import Path

from hardware.web.game_web import GameWeb
from scenes.kit import paint, widgets
from scenes.kit.palette import CREAM, CRIMSON
from scenes.settings_pages import Setting, figures
from tests.buzzer.rules import NAME, Buzz, BuzzerTables
from tests.buzzer.scene import BuzzerScene
from tests.buzzer.store import SqlScores
from tools.command_line import run_command_line
from tools.game_spec import GameSpec
from tools.games import GAMES

FOLDER = Path(__file__).parent
POINTS = Setting(
    "buzzer.points", "Points", "For the first to buzz.", values=figures("{}", 1, 5, 10), live=True
)

BUZZER = GameSpec(
    name=NAME,
    title="Buzzer",
    blurb="The first phone to buzz wins.",
    keys=(),
    poster=lambda canvas, rect, time: paint.place(canvas, widgets.lamp(130, CRIMSON, CREAM), rect.center),
    prepare=lambda settings: None,
    play=lambda services: services.stack.push(BuzzerScene(services)),
    demo=BuzzerScene,
    settings=(BuzzerTables,),
    pages={"Buzzer": (POINTS,)},
    open=lambda context: [SqlScores(context.database)],
    web=GameWeb(folder=FOLDER / "page", phone_messages=(Buzz,)),
    words=FOLDER,
)

if __name__ == "__main__":
    sys.exit(run_command_line(sys.argv[1:], (*GAMES, BUZZER)))
