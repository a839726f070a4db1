"""What a console's orders do in one game, and what the console shows of it."""


class GameConsole:
    pass
