"""The game on the server."""

from hardware.web.game_web import GameWeb

WEB = GameWeb()
