"""The game on a console."""

from scenes.game_console import GameConsole


class Console(GameConsole):
    pass
