"""Buzzer's rules: once a round is open, the first phone to buzz wins it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from game.phones import Message
from game.rig import Effect, Place, RigOutputs
from game.settings_table import SettingsTable

NAME = "buzzer"


class BuzzerSettings(SettingsTable):
    points: int = Field(default=1, ge=1, le=100)


class BuzzerTables(SettingsTable):
    buzzer: BuzzerSettings = BuzzerSettings()


class Buzz(Message):
    type: Literal["buzz"]


@dataclass(frozen=True)
class Round(RigOutputs):
    is_open: bool

    @property
    def lights(self):
        return {Effect(Place.LEFT, 1): (0.0, 1.0, 0.0)} if self.is_open else {}
