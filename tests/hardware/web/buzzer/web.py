"""The least that a game with phones gives the server."""

from pathlib import Path
from typing import Literal

from game.phones import Message
from hardware.web.game_web import GameWeb


class Buzz(Message):
    type: Literal["buzz"]


WEB = GameWeb(folder=Path(__file__).parent, phone_messages=(Buzz,))
