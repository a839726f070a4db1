"""The organiser's desk at a Preisschafkopf. Its rows are the steps of the evening, from the top."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from assets.languages import say
from game.commands import Command, FileDropped
from game.errors import RefusedError
from game.events import Report
from game.phrases import Phrase, joined
from game.schafkopf.real_cards.draw import STAND_IN, repeats
from game.schafkopf.real_cards.tournament import Tournament
from scenes.dialogs.question import Options, Question
from scenes.maintenance import icons
from scenes.maintenance.list_scene import IN_VIEW
from scenes.maintenance.task_list import Task, TaskList
from scenes.scene import Scene, Services
from scenes.schafkopf.paperwork import Paperwork
from scenes.schafkopf.real_cards.base import ClubScene
from scenes.schafkopf.real_cards.board import TournamentBoard
from scenes.schafkopf.real_cards.corrections import CorrectionList
from scenes.schafkopf.real_cards.entries import EntryList, ask_for_text
from scenes.schafkopf.real_cards.rules import TournamentRulesScene, preset_of
from scenes.schafkopf.real_cards.sheets import SheetList

COLUMNS = 0, 520
ABOUT_SHEETS = Phrase("A list to hang up, and a sheet for each table")
ABOUT_THE_ROOM = Phrase("Find your table, and the live standings")
ABOUT_RESULTS = Phrase("As PDF and as a spreadsheet")


class TournamentDesk(ClubScene, TaskList):
    name = "tournament_desk"
    takes_files = True

    def __init__(self, services: Services) -> None:
        super().__init__(
            services,
            [(Phrase("Change the title"), self._ask_title), (Phrase("New tournament"), self._ask_for_new)],
        )
        self.tournament = self.club.tournament or self.club.new_tournament()
        self._shown: object = None
        self._look()

    def _push(self, scene: Callable[..., Scene], *arguments: object) -> None:
        self.services.stack.push(scene(self.services, *arguments))

    def _opening(self, scene: Callable[[Services, Tournament], Scene]) -> Callable[[], object]:
        return partial(self._push, scene, self.tournament)

    def _look(self) -> None:
        tournament, plan = self.tournament, self.tournament.plan
        self._shown, self.title = (tournament, tournament.changes), Phrase("{title}", title=plan.title)
        rules = Phrase(
            "{preset}: {rounds} rounds of {deals} deals",
            preset=preset_of(plan.rules),
            rounds=plan.rules.rounds,
            deals=plan.rules.deals,
        )
        entered = Phrase("{count} have entered. Type, import or scan more.", count=len(tournament.playing))
        board, log = self._opening(TournamentBoard), partial(self._push, CorrectionList, plan.id)
        steps = [
            Task(icons.PULSE, Phrase("Rules"), rules, self._opening(TournamentRulesScene)),
            Task(icons.PEOPLE, Phrase("Entries"), entered, self._opening(EntryList)),
            Task(icons.DICE, Phrase("The draw"), self._about_the_draw(), self._draw),
            Task(icons.LAPTOP, Phrase("Show the room"), ABOUT_THE_ROOM, board),
        ]
        missing = Phrase("Still to come: {count}", count=len(tournament.missing))
        after_the_draw = [
            Task(icons.PRINTER, Phrase("Print the sheets"), ABOUT_SHEETS, self._print_sheets),
            Task(icons.SHEET, Phrase("Type the sheets in"), missing, self._opening(SheetList)),
            Task(icons.PRINTER, Phrase("Print the results"), ABOUT_RESULTS, self._print_results),
            Task(icons.REWIND, Phrase("Corrections"), Phrase("Who changed what, and when"), log),
        ]
        if plan.rounds:
            self.set_rows(IN_VIEW, COLUMNS)
        else:
            self.set_rows(len(steps))
        self.refresh(steps + after_the_draw * bool(plan.rounds))

    def _about_the_draw(self) -> Phrase:
        rounds = self.tournament.plan.rounds
        if not rounds:
            return Phrase("Draw round {round}", round=1)
        tables = rounds[-1]
        counts = {
            Phrase("Tables: {count}"): len(tables),
            Phrase("with five: {count}"): sum(len(table) > 4 for table in tables),
            Phrase("stand-ins: {count}"): sum(table.count(STAND_IN) for table in tables),
            Phrase("pairs that meet again: {count}"): repeats(rounds),
        }
        parts = [Phrase(words.template, count=count) for words, count in counts.items() if count]
        return joined([Phrase("Round {round}", round=len(rounds)), joined(parts, ", ")], ". ")

    def tick(self) -> Report:
        if self._shown != (self.tournament, self.tournament.changes):
            self._look()
        return super().tick()

    def use(self, command: Command) -> None:
        if isinstance(command, FileDropped):
            self.services.stack.push(entries := EntryList(self.services, self.tournament))
            entries.import_from(Path(command.path))
        else:
            super().use(command)

    def choose(self, entry: Task) -> None:
        self.news = ""
        entry.do()

    def _draw(self) -> None:
        """Only the first is drawn without a question, so that a second press draws nothing."""
        tournament, drawn = self.tournament, len(self.tournament.plan.rounds)
        if not drawn:
            self._draw_next()
            return
        answers: list[tuple[str, Callable[[], object] | None]] = [(say("Cancel"), None)]
        if drawn < tournament.plan.rules.rounds:
            answers.append((say("Draw round {round}", round=drawn + 1), self.guarded(self._draw_next)))
        if tournament.may_undo_draw:
            answers.append((say("Take round {round} back", round=drawn), self.guarded(tournament.undo_draw)))
        if len(answers) == 1:
            raise RefusedError("not_now", "The last round has been drawn.")
        detail = say(
            "Sheets still to come: {count}. They can be typed in later.", count=len(tournament.missing)
        )
        self._push(
            Options, say("The draw"), detail if tournament.missing else say("All sheets are in."), answers
        )

    def _draw_next(self) -> None:
        self.tournament.draw_round(self.services.shuffler)
        self._push(TournamentBoard, self.tournament)

    def _print_sheets(self) -> None:
        self.save_file(partial(self.services.parts[Paperwork].print_sheets, self.tournament))

    def _print_results(self) -> None:
        corrections = self.club.store.corrections(self.tournament.plan.id)
        self.save_file(partial(self.services.parts[Paperwork].print_results, self.tournament, corrections))

    def _ask_title(self) -> None:
        ask_for_text(
            self.services,
            Phrase("What is the tournament called?"),
            self.tournament.plan.title,
            self.guarded(self.tournament.set_title),
        )

    def _ask_for_new(self) -> None:
        def begin() -> None:
            self.tournament = self.club.new_tournament()

        detail = say("This one cannot be opened again. Print its results first.")
        self._push(Question, say("A new tournament?"), detail, say("Cancel"), say("New tournament"), begin)
