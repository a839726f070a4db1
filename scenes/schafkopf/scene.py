"""What all of Schafkopf's scenes share: their language, their settings and their strip of hints."""

from collections.abc import Sequence

from pygame import Surface

from assets.languages import translate
from game.schafkopf.options import SchafkopfSettings
from game.schafkopf.table import NAME
from scenes.kit.legend import Hint
from scenes.scene import Scene

# Each language's name, in the other one's menu.
OTHER_LANGUAGE = {"en": ("de", "Deutsch"), "de": ("en", "English")}


class SchafkopfScene(Scene):
    game = NAME

    @property
    def language(self) -> str:
        return self.services.settings.table(SchafkopfSettings).language

    def say(self, english: str, **fields: object) -> str:
        return translate(self.language, english, self.services.words, **fields)

    def money(self, cents: int, *, signed: bool = False) -> str:
        figure = f"{cents / 100:{'+' if signed and cents else ''}.2f}".replace("-", "\N{MINUS SIGN}")
        return figure.replace(".", ",") if self.language == "de" else figure

    def hint_bar(self, canvas: Surface, hints: Sequence[Hint]) -> None:
        self.services.legend.bar(canvas, [(keys, self.say(label)) for keys, label in hints])

    def keep(self, **changes: object) -> None:
        """Changes `[schafkopf]` for tonight, and in the settings file."""
        before = self.services.settings.table(SchafkopfSettings).model_dump(mode="json")
        after = SchafkopfSettings.model_validate(before | changes)
        self.services.settings = self.services.settings.model_copy(update={NAME: after})
        changed: dict[tuple[str, ...], object] = {
            (NAME, key): value for key, value in after.model_dump(mode="json").items() if value != before[key]
        }
        if changed:
            self.services.remember(changed)

    def switch_language(self) -> None:
        self.keep(language=OTHER_LANGUAGE[self.language][0])

    def leave(self) -> None:
        self.services.sound.play("back")
        self.services.stack.close(self)
