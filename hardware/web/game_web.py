"""What the server needs to know about a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameWeb:
    pass
