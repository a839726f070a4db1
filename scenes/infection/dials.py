"""The lobby's panel for the experiment: a disease, vaccines and masks, a label and a prediction."""

from collections.abc import Callable
from functools import partial
from statistics import median_low

from pygame import Rect, Surface

from assets.languages import say
from game.infection.disease import PRESETS, SHARES, InfectionSettings
from game.infection.host import Host
from game.infection.messages import Health
from game.infection.round import LONGEST_LABEL
from game.phrases import Phrase
from scenes.dialogs.name_entry import ask_text
from scenes.infection import leds
from scenes.infection.describe import illness, sentence
from scenes.infection.disease_settings import TIMES, DiseaseSettings, change_settings, limits_of
from scenes.infection.prediction import Prediction
from scenes.kit import paint, text, widgets
from scenes.kit.menu import Item
from scenes.kit.palette import CREAM, DUSK, GOLD, GREEN, RED
from scenes.kit.theme import SMALL, M
from scenes.scene import Services

PANEL = Rect(1290, 130, 606, 740)
ROW = 112
LEFT, WIDTH = PANEL.left + M, PANEL.width - 2 * M
PERCENTS = 0, 25, 50, 75, 100
MEASURES = {"vaccinated": Phrase("Vaccinated"), "masked": Phrase("Masked")}
RULES = (
    (Health.HEALTHY, Phrase("Mingle to score. One of you is infected, and still smiles.")),
    (Health.SICK, Phrase("Coming close passes it on. Can you stay well?")),
)


def _row(top: int, count: int) -> list[Rect]:
    step = (WIDTH + 8) // count
    return [Rect(LEFT + step * index, PANEL.top + top, step - 8, 56) for index in range(count)]


def _draw_rules(canvas: Surface) -> None:
    for row, (face, words) in enumerate(RULES):
        y = PANEL.top + 376 + 108 * row
        paint.place(canvas, leds.board(face, 90), (LEFT + 60, y))
        text.write_lines(canvas, say(words), (PANEL.centerx + 66, y), SMALL + 2, WIDTH - 140)


def ask_label(services: Services, label: str, keep: Callable[[str], None]) -> None:
    ask_text(services, Phrase("What is different this time?"), label, LONGEST_LABEL, keep)


class Dials:
    def __init__(
        self,
        services: Services,
        changed: Callable[[], None],
        host: Host | None = None,
        *,
        playground: bool = False,
    ) -> None:
        """`playground` and `stock_boards` are the first release's, and now follow from `host`."""
        self._services, self._changed, self._host = services, changed, host
        self._change = partial(change_settings, services, changed)
        self._presets = {
            Item(rect, partial(self._pick, name)): name
            for rect, name in zip(_row(78, 4), PRESETS, strict=True)
        }
        self._shares = {
            Item(rect, partial(self._change, **{key: percent})): (key, percent)
            for index, key in enumerate(MEASURES)
            for rect, percent in zip(_row(362 + ROW * index, len(PERCENTS)), PERCENTS, strict=True)
        }
        self._details = Item(_row(252, 1)[0], self._open_details)
        self._label, self._predict = map(Item, _row(552, 2), (self._ask_label, self._open_prediction))
        self._experiments = Item(self._label.rect, self.offer_experiments)
        settings = services.settings.table(InfectionSettings)
        self._has_experiments = bool(settings.vaccinated or settings.masked or (host and host.notes.label))

    @property
    def items(self) -> list[Item]:
        experiments = [*self._shares, self._label] if self._has_experiments else [self._experiments]
        return [*self._presets, self._details, *experiments, self._predict]

    @property
    def first_experiment(self) -> Item:
        return next(iter(self._shares))

    def offer_experiments(self) -> None:
        """A first round needs none, so the rules stand in their place until then."""
        self._has_experiments = True

    def draw(self, canvas: Surface, focus: Item, stock_boards: int = 0) -> None:
        def button(item: Item, label: str, *, on: object = False) -> None:
            widgets.button(
                canvas, item.rect, label, focused=item is focus, chosen=GREEN if on else None, size=SMALL
            )

        settings, host = self._services.settings.table(InfectionSettings), self._host
        widgets.panel(canvas, PANEL)
        text.write(canvas, say("The disease"), (PANEL.centerx, PANEL.top + 44), colour=GOLD)
        for item, name in self._presets.items():
            button(item, say(PRESETS[name].title), on=name == settings.preset)
        master = host and host.master
        in_play = (
            (master.disease_in_play, master.course_in_play) if master else (settings.disease, settings.course)
        )
        text.write_lines(
            canvas, sentence(illness(*in_play)), (PANEL.centerx, PANEL.top + 194), SMALL, WIDTH, DUSK
        )
        button(self._details, say("Change the details"))
        label, predictions = (host.notes.label, host.notes.predictions) if host else ("", {})
        if self._has_experiments:
            for item, (key, percent) in self._shares.items():
                button(item, f"{percent}%", on=getattr(settings, key) == percent)
                if not percent:
                    at = LEFT, item.rect.top - 22
                    text.write(canvas, say(MEASURES[key]), at, "midleft", SMALL, CREAM)
            button(self._label, label or say("Label"), on=label)
        else:
            _draw_rules(canvas)
            button(self._experiments, say("Vaccines, masks"))
        predicted = predictions and say("Predicted: {count}", count=median_low(predictions.values()))
        button(self._predict, predicted or say("Predict"), on=predictions)
        limits = host and limits_of(host)
        advice = Phrase("Change one thing, predict, play, and compare.") if self._has_experiments else ""
        note = say(limits or advice)
        text.write_lines(
            canvas, note, (PANEL.centerx, PANEL.bottom - 66), SMALL, WIDTH, RED if limits else DUSK
        )

    def _pick(self, name: str) -> None:
        """A range that was measured stays, since it belongs to the room."""
        shares = {key: getattr(PRESETS[name].course, key) for key in SHARES}
        self._change(preset=name, chance=0, **dict.fromkeys(TIMES, 0), **shares)

    def _open_details(self) -> None:
        if self._host:
            self._services.stack.push(DiseaseSettings(self._services, self._host, self._changed))

    def _ask_label(self) -> None:
        if host := self._host:
            ask_label(self._services, host.notes.label, partial(setattr, host.notes, "label"))

    def _open_prediction(self) -> None:
        if self._host:
            self._services.stack.push(Prediction(self._services, self._host))
