"""Every setting, with its default and its range. `assets/settings.example.toml` explains them."""

from pydantic import Field

from game.gestures.devices import GlovesSettings
from game.infection.disease import InfectionSettings, RadioSettings
from game.safety import Safety
from game.schafkopf.options import SchafkopfSettings
from game.streetfire.rules import Rules
from game.table import Table
from game.web import WebSettings
from game.wiring import Osc, SerialRig

# The version of the settings file's format.
VERSION = 1


class Display(Table):
    fullscreen: bool = False
    number: int = Field(default=0, ge=0, le=15)
    idle_seconds: float = Field(default=30, ge=0, le=3600)
    operator_window: bool = False
    slow_motion: bool = True


class Sound(Table):
    volume: float = Field(default=0.8, ge=0, le=1)


class Settings(Rules):
    version: int = Field(default=VERSION, ge=1, le=VERSION)
    display: Display = Display()
    sound: Sound = Sound()
    osc: Osc = Osc()
    rig: SerialRig = SerialRig()
    safety: Safety = Safety()
    gloves: GlovesSettings = GlovesSettings()
    schafkopf: SchafkopfSettings = SchafkopfSettings()
    infection: InfectionSettings = InfectionSettings()
    radio: RadioSettings = RadioSettings()
    web: WebSettings = WebSettings()
    keys: dict[str, dict[str, str]] = Field(default_factory=dict)

    @property
    def has_rig(self) -> bool:
        return bool(self.osc.send or self.osc.listen or self.rig.serial)

    @property
    def why_no_flames(self) -> str | None:
        return None if self.osc.flames or self.rig.serial else "only lights are connected"

    @property
    def service_warning(self) -> str | None:
        """A slip of the finger would otherwise leave the faulty effect in service."""
        unknown = sorted({*self.safety.out_of_service} - {*self.arena.effects()})
        if not unknown:
            return None
        return (
            f"safety.out_of_service names {', '.join(map(str, unknown))}, but each rail has "
            f"{self.arena.per_rail} effects and the ring has {self.arena.ring}."
        )
