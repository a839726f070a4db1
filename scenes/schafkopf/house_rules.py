"""The table's options: a preset, the games, the house rules and the tariff."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.phrases import Phrase
from game.schafkopf.cards import Deck
from game.schafkopf.options import GAMES, PRESETS, WHEN_ALL_PASS, Level, Options, SchafkopfSettings
from game.schafkopf.thinking import WITHOUT_NUMBA, SearchService
from scenes.kit import text
from scenes.kit.menu import Item
from scenes.kit.palette import GOLD
from scenes.kit.theme import MIDDLE, SMALL, L
from scenes.scene import Services
from scenes.schafkopf.dials import Dials, RuleControl
from scenes.schafkopf.rules_dialog import BOARD, DONE, FIRST_DIAL, RulesDialog, Switches
from scenes.schafkopf.wording import money

DEALS = (0, 4, 5, 8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 36, 40, 48, 50, 60, 64, 80, 100)
CENTS = (0, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 500)


RULE_CONTROLS = {
    "deck": RuleControl("Deck", tuple(Deck), ("Long: 8 cards", "Short: 6 cards")),
    "legen": RuleControl("Legen", (False, True), ("No", "Yes")),
    "schiessen_limit": RuleControl(
        "Schiessen", range(5), ("No", "Kontra only", "Up to Retour", "Up to Sup", "Up to Resup")
    ),
    "schiessen_trick": RuleControl("Until card 2 of trick", range(1, 7)),
    "all_pass": RuleControl(
        "When all pass", tuple(WHEN_ALL_PASS), ("New deal", "Ramsch", "Stock", "Über Kreuz", "Muss-Spiel")
    ),
    "bock": RuleControl("Bock", (False, True), ("No", "Yes")),
    "laufende_from": RuleControl("Laufende from", range(1, 9)),
    "wenz_laufende_from": RuleControl("In Wenz and Geier from", range(1, 5)),
    "hints": RuleControl("Hints from the coach", (False, True), ("No", "Yes")),
    "sauspiel": RuleControl("Sauspiel", CENTS),
    "alone": RuleControl("Playing alone", CENTS),
    "schneider": RuleControl("Schneider, Schwarz", CENTS),
    "laufende": RuleControl("Each Laufender", CENTS),
    "ramsch": RuleControl("Ramsch", CENTS),
    "stock": RuleControl("Into the Stock", CENTS),
    "level": RuleControl("Computers", tuple(Level)[::-1], ("By the book", "Club player", "Expert")),
    "deals": RuleControl("Deals in an evening", DEALS, zero="No limit"),
}
PRESET_NAMES = {"usual": "Usual games", "tournament": "Tournament", "standard": "Standard", "pub": "Pub"}


def preset_of(options: Options) -> str:
    return next(
        (PRESET_NAMES[name] for name, preset in PRESETS.items() if preset.rules == options.rules),
        "Your own",
    )


def summary_of(options: Options) -> str:
    tariff = " / ".join(map(money, (options.sauspiel, options.alone, options.schneider)))
    return say("Rules: {preset}. Tariff: {tariff}.", preset=say(preset_of(options)), tariff=tariff)


class HouseRules(RulesDialog):
    name = "house_rules"

    def __init__(
        self,
        services: Services,
        options: Options | None = None,
        then: Callable[[Options], None] | None = None,
    ) -> None:
        """By default it shows and changes the settings."""
        self.options = options or services.settings.table(SchafkopfSettings).offered
        self._then = then or self._save
        switches: Switches = {}
        for index, (name, label) in enumerate(PRESET_NAMES.items()):
            item = Item(
                Rect(MIDDLE - 630 + 320 * index, 130, 300, 68), partial(self._change, **PRESETS[name].rules)
            )
            switches[item] = say(label), partial(self._is, PRESETS[name])
        for index, game in enumerate((GAMES[0], "hochzeit", *GAMES[1:])):
            item = Item(Rect(BOARD.left + L + 180 * index, 222, 170, 64), partial(self._toggle, game))
            switches[item] = say(game.title()), partial(self._allows, game)
        dials = Dials(RULE_CONTROLS, FIRST_DIAL, lambda: self.options, self._change, self._figure)
        super().__init__(services, Phrase("House rules"), switches, dials)

    def keep_rules(self) -> None:
        self._then(self.options)

    def draw_note(self, canvas: Surface) -> None:
        if self.services.parts[SearchService].lacks_numba:
            at = BOARD.left + L, BOARD.bottom - 28
            text.write(
                canvas, say(WITHOUT_NUMBA), at, "midleft", SMALL, GOLD, BOARD.width - DONE.width - 3 * L
            )

    def _is(self, preset: Options) -> bool:
        return self.options.rules == preset.rules

    def _allows(self, game: str) -> bool:
        return self.options.hochzeit if game == "hochzeit" else game in self.options.games

    def _toggle(self, game: str) -> None:
        if game == "hochzeit":
            self._change(hochzeit=not self.options.hochzeit)
        else:
            self._change(games=tuple({*self.options.games} ^ {game}))

    def _figure(self, control: RuleControl, value: int) -> str:
        return self.money(value) if control.values is CENTS else str(value)

    def _change(self, **changes: object) -> None:
        with suppress(ValueError):  # the last game stays on
            self.options = Options.model_validate(self.options.model_dump() | changes)

    def _save(self, options: Options) -> None:
        if options != self.services.settings.table(SchafkopfSettings).offered:
            self.change_settings(**options.model_dump(), offer_usual=False)
