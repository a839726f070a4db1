"""Infection on the server: its part of the console."""

from assets import ASSETS
from hardware.web.game_web import GameWeb

WEB = GameWeb(folder=ASSETS / "web" / "infection", console_script="console.js")
