"""A Preisschafkopf's rules: those of a published tournament, or any others."""

from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.phrases import Phrase
from game.schafkopf.cards import Deck
from game.schafkopf.real_cards.points import MOST_DEALS, MOST_ROUNDS, PRESETS, TournamentRules, WhenAllPass
from game.schafkopf.real_cards.tournament import Tournament
from scenes.kit import text
from scenes.kit.menu import Item
from scenes.kit.palette import DUSK
from scenes.kit.theme import MIDDLE, SMALL, L
from scenes.scene import Services
from scenes.schafkopf.dials import Dials, RuleControl
from scenes.schafkopf.rules_dialog import BOARD, FIRST_DIAL, RulesDialog, Switches

POINTS = (*range(31), *range(35, 101, 5), *range(110, 301, 10))
_NO_YES = (False, True), (Phrase("No"), Phrase("Yes"))
CONTROLS = {
    "rounds": RuleControl(Phrase("Rounds"), range(1, MOST_ROUNDS + 1)),
    "deals": RuleControl(Phrase("Deals in a round"), range(1, MOST_DEALS + 1)),
    "deck": RuleControl(Phrase("Deck"), tuple(Deck), (Phrase("Long: 8 cards"), Phrase("Short: 6 cards"))),
    "all_pass": RuleControl(
        Phrase("When all pass"),
        tuple(WhenAllPass),
        (Phrase("Kreuz: leader"), Phrase("Kreuz: Eichel Ober"), "Muss-Spiel", Phrase("No points")),
    ),
    "kontra": RuleControl("Kontra", *_NO_YES),
    "only_winners": RuleControl(Phrase("Only winners write"), *_NO_YES),
    "two_columns": RuleControl(Phrase("Plus and minus columns"), *_NO_YES),
    "ties_by_lot": RuleControl(
        Phrase("A tie"), (False, True), (Phrase("Shares the rank"), Phrase("Goes by lot"))
    ),
    "stand_ins": RuleControl(
        Phrase("Those left over"), (False, True), (Phrase("Tables of five"), Phrase("Get stand-ins"))
    ),
    "sauspiel": RuleControl("Sauspiel", POINTS[1:]),
    "wenz": RuleControl("Wenz", POINTS[1:]),
    "solo": RuleControl("Solo", POINTS[1:]),
    "herz_solo": RuleControl("Herz-Solo", POINTS, zero=Phrase("As any Solo")),
    "schneider": RuleControl("Schneider, Schwarz", POINTS),
    "laufende": RuleControl(Phrase("Each Laufender"), POINTS),
    "tout": RuleControl("Tout", POINTS, zero=Phrase("Twice the game")),
    "sie": RuleControl("Sie", POINTS, zero=Phrase("Four times a Solo")),
}


def preset_of(rules: TournamentRules) -> str:
    return next((name for name, preset in PRESETS.items() if preset == rules), Phrase("Your own"))


class TournamentRulesScene(RulesDialog):
    name = "tournament_rules"

    def __init__(self, services: Services, tournament: Tournament) -> None:
        self._tournament, self.rules = tournament, tournament.plan.rules
        switches: Switches = {}
        for index, (name, preset) in enumerate(PRESETS.items()):
            item = Item(
                Rect(MIDDLE - 710 + 360 * index, 136, 340, 68), partial(self._change, **preset.model_dump())
            )
            switches[item] = name, partial(self._is, preset)
        dials = Dials(CONTROLS, FIRST_DIAL, lambda: self.rules, self._change)
        super().__init__(services, Phrase("Rules"), switches, dials)

    def keep_rules(self) -> None:
        if self.rules != self._tournament.plan.rules:
            self._tournament.set_rules(self.rules)

    def draw_note(self, canvas: Surface) -> None:
        note = say(
            "Each winner writes the game's points once."
            if self.rules.only_winners
            else "The points are what each opponent pays. A lone player gets three times as many."
        )
        text.write(canvas, note, (MIDDLE, 256), size=SMALL + 2, colour=DUSK, width=BOARD.width - 2 * L)

    def _is(self, preset: TournamentRules) -> bool:
        return self.rules == preset

    def _change(self, **changes: object) -> None:
        self.rules = TournamentRules.model_validate(self.rules.model_dump() | changes)
