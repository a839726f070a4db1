"""Schafkopf on the server: online tables, the coach, and the big screen's table."""

from hardware.web.game_web import GameWeb

WEB = GameWeb()
