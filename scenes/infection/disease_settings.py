"""Every value of the disease, each with a minus and a plus."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from game.infection.disease import NAME, PLACE_NAMES, PLACES, PRESETS, InfectionSettings
from game.infection.host import Host, PlaygroundHost
from game.phrases import Phrase
from scenes.infection.describe import range_words
from scenes.infection.range_screen import RangeScreen
from scenes.kit import paint, text, widgets
from scenes.kit.menu import ARROWS, Menu, in_a_line, next_value
from scenes.kit.palette import DUSK, RED
from scenes.kit.steppers import Steppers
from scenes.kit.theme import MIDDLE, SMALL, TITLE, WIDTH, L, M
from scenes.scene import Scene, Services

BOARD = Rect(M, 100, WIDTH - 2 * M, 870)
TIMES = "latent_seconds", "incubation_seconds", "death_seconds"
FOR_TONIGHT = "vaccinated", "masked"  # the next lesson should not begin with this one's experiment
_SECONDS = (1, 2, 3, 5, 7, 10, 13, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 180, 240, 300, 600)
_PERCENT = range(0, 101, 10)
_FEW = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 100)
STOCK_NOTE = Phrase("Stock boards play only the original: no masks, vaccines, recovery or other times.")
OUTDATED_NOTE = Phrase("Some boards have an older player, in which every case dies. Set them up again.")


class Dial(NamedTuple):
    label: str
    values: Sequence[int]
    form: str


DIALS = {
    "minutes": Dial(Phrase("Length", "of a round"), (1, 2, 3, 4, 5, 7, 10, 15), "{} min"),
    "latent_seconds": Dial(Phrase("Contagious after"), (0, *_SECONDS), "{} s"),
    "incubation_seconds": Dial(Phrase("Sick after"), _SECONDS[1:], "{} s"),
    "death_seconds": Dial(Phrase("Dead or well after"), _SECONDS[1:], "{} s"),
    "fatal": Dial(Phrase("Cases who die"), _PERCENT, "{}%"),
    "carriers": Dial(Phrase("Cases with no signs"), _PERCENT, "{}%"),
    "range_dbm": Dial(Phrase("Range", "disease"), range(-43, -67, -2), "{} dBm"),
    "chance": Dial(Phrase("Chance", "disease"), (1, 2, *range(5, 101, 5)), "{}%"),
    "vaccine_works": Dial(Phrase("A vaccine works in"), _PERCENT, "{}%"),
    "mask_works": Dial(Phrase("A mask stops"), _PERCENT, "{}%"),
    "tests": Dial(Phrase("Tests"), _FEW, "{}"),
    "quarantine_places": Dial(Phrase("Places in quarantine"), _FEW, "{}"),
    "players": Dial(Phrase("Players"), (4, 8, 12, 16, 24, 32, 48, 70, 100, 150, 200), "{}"),
}


def change_settings(services: Services, changed: Callable[[], None], **changes: object) -> None:
    before = services.settings.table(InfectionSettings).model_dump()
    with suppress(ValueError):  # nobody dies before falling sick
        after = InfectionSettings.model_validate(before | changes)
        services.settings = services.settings.model_copy(update={NAME: after})
        new = {
            key: value for key, value in changes.items() if value != before[key] and key not in FOR_TONIGHT
        }
        services.remember({(NAME, key): value for key, value in new.items()})
        changed()


def limits_of(host: Host) -> str:
    """What some of the boards cannot do."""
    players = host.master.players
    if isinstance(host, PlaygroundHost):
        return ""
    return (
        STOCK_NOTE
        if any(not p.ours for p in players)
        else OUTDATED_NOTE
        if any(p.is_outdated for p in players)
        else ""
    )


class DiseaseSettings(Scene):
    name = "disease_settings"
    game = NAME
    overlay = True

    def __init__(self, services: Services, host: Host, changed: Callable[[], None]) -> None:
        super().__init__(services)
        self._host, self._changed = host, changed
        labels = {"place": Phrase("Where"), **{key: dial.label for key, dial in DIALS.items()}}
        buttons: list[tuple[str, Callable[[], object]]] = [(Phrase("Done"), self._close)]
        if not isinstance(host, PlaygroundHost):
            del labels["players"]
            buttons.append((Phrase("Set the range with two boards"), self._measure))
        self._steppers = Steppers(
            labels, Rect(BOARD.left + L, BOARD.top + 150, 860, 62), 7, self._step, self._shown
        )
        self._menu = Menu(
            [*in_a_line(buttons, BOARD.bottom - 110, 620, 76), *self._steppers.items], services.sound
        )

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._close)

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.panel(canvas, BOARD)
        paint.place(canvas, text.sign(say("The disease"), TITLE - 8), (MIDDLE, BOARD.top + 74))
        self._steppers.draw(canvas)
        self._menu.draw(canvas)
        limits = limits_of(self._host)
        note = say(
            limits or "Times count from the infection. The chance applies about twice a second, within range."
        )
        text.write(
            canvas, note, (MIDDLE, BOARD.bottom - 170), size=SMALL, colour=RED if limits else DUSK, width=1780
        )
        self.services.legend.bar(
            canvas, [(ARROWS, say("Move")), (CONFIRM, say("Choose")), (BACK, say("Done"))]
        )

    @property
    def _settings(self) -> InfectionSettings:
        return self.services.settings.table(InfectionSettings)

    def _value(self, key: str) -> int:
        settings = self._settings
        return int((settings.model_dump() | settings.disease._asdict() | settings.course._asdict())[key])

    def _shown(self, key: str) -> str:
        if key == "place":
            return say(PLACE_NAMES[self._settings.place])
        return (
            range_words(self._value(key)) if key == "range_dbm" else DIALS[key].form.format(self._value(key))
        )

    def _step(self, key: str, way: int) -> None:
        if key == "place":
            places = list(PLACES)
            self._change(
                place=places[(places.index(self._settings.place) + way) % len(places)], range_dbm=0, chance=0
            )
            return
        values, times = DIALS[key].values, {name: self._value(name) for name in TIMES}
        value = next_value(values, self._value(key), way if values[1] > values[0] else -way)
        if key == "latent_seconds" and PRESETS[self._settings.preset].latent_seconds:
            value = max(1, value)  # 0 would mean the preset's own
        others = dict.fromkeys(times, 0) if key == "minutes" else times if key in times else {}
        self._change(**others | {key: value})

    def _change(self, **changes: object) -> None:
        change_settings(self.services, self._changed, **changes)

    def _measure(self) -> None:
        self.services.stack.push(
            RangeScreen(self.services, self._host, lambda dbm: self._change(range_dbm=dbm))
        )

    def _close(self) -> None:
        self.services.stack.close(self)
