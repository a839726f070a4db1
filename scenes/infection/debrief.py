"""The pages about a finished round: curve, tree, replay, scores, a comparison and a hundred more runs."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial

from pygame import Rect, Surface

from assets.languages import current_language, say
from game.commands import BACK, CONFIRM, DOWN, LEFT, RIGHT, UP, Command, Pointer, Press, Typed
from game.errors import SetupError
from game.infection.round import Round, RoundStore
from game.infection.tracing import with_shown_infector
from game.phrases import Phrase
from game.ticks import seconds
from scenes.dialogs.name_entry import RUB_OUT
from scenes.infection import letter_entry, pages
from scenes.infection.dials import ask_label
from scenes.infection.lesson_tools import LessonTools
from scenes.infection.many_runs import ManyRuns
from scenes.infection.pages import INSIDE, PAGE, SCORES_A_PAGE
from scenes.infection.pen import Pen
from scenes.infection.replay import Replay
from scenes.infection.report import RoundReport
from scenes.infection.spread_page import spread_page
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.legend import Hint
from scenes.kit.menu import Item, Menu
from scenes.kit.motion import ease_out
from scenes.kit.palette import DUSK, GOLD, GREEN, INK, NIGHT
from scenes.kit.theme import MIDDLE, SMALL, L, M
from scenes.scene import Services

log = logging.getLogger(__name__)

TABS = (
    Phrase("Curve"),
    Phrase("Tree"),
    Phrase("Replay", "sped up"),
    Phrase("Scores", "points"),
    Phrase("Compare"),
    Phrase("100 runs"),
)
SCROLLING = "Replay", "Scores", "Compare"
WIPE_SECONDS = 0.7


@cache
def _page_surface() -> Surface:
    """The surface that pages are painted on. It is shared, because only one debrief shows at a time."""
    return paint.opaque((PAGE.right, PAGE.bottom))


class Debrief:
    def __init__(self, services: Services, number: int, round_: Round, leave: Callable[[], object]) -> None:
        self._services, self._leave = services, leave
        slot = Rect(M, 902, 214, 76)
        self._tabs = {
            Item(slot.move(226 * index, 0), partial(self._choose, tab)): tab for index, tab in enumerate(TABS)
        }
        self._export_button = Item(slot.move(1386, 0), self._export, Phrase("Export"))
        next_round = Item(Rect(1636, 902, 260, 76), leave, Phrase("Next round"))
        label = Item(Rect(M, 36, 250, 70), self._ask_label, Phrase("Label"))
        self._buttons = [*self._tabs, self._export_button, next_round, label]
        self._menu = Menu(self._buttons, services.sound)
        self.letters = letter_entry.LetterEntry(self.enter_letter, services.sound)
        self.runs: ManyRuns | None = None
        self._exporting: Future[str] | None = None
        self._still = _page_surface()
        self.note = ""
        self.tab: str = TABS[0]
        self._open(number, round_)

    def _open(self, number: int, round_: Round) -> None:
        self.close()
        self.number, self.round = number, round_
        self._others = [each for each in self._services.parts[RoundStore].numbers() if each != number]
        self._other = max(0, sum(each < number for each in self._others) - 1)
        self._first_score, self.note, self._exporting = 0, "", None
        self.turn_to(self.tab)

    def turn_to(self, tab: str) -> None:
        self.tab, self.replay, self.letters.own = tab, Replay(self.round), ""
        self._menu.items = [*self._buttons, *self.letters.items * self._takes_letters]
        if tab == "100 runs" and (not self.runs or self.runs.error):
            seed = self._services.random.getrandbits(64)
            self.runs = ManyRuns(self._services.parts[LessonTools].run_many(self.round, seed))
        self._menu.focus = next(item for item, each in self._tabs.items() if each == tab)
        self._age = 0
        self._painted_in: str | None = None  # the language of the still page, if it is up to date

    def close(self) -> None:
        if self.runs:
            self.runs.stop()
        self.runs = None

    @property
    def has_letters_to_read(self) -> bool:
        return any(case.stock for case in self.round.ill[1:])

    @property
    def _takes_letters(self) -> bool:
        return self.tab == "Tree" and self.has_letters_to_read

    def enter_letter(self, own: str, shown: str) -> None:
        """Raises RefusedError."""
        self._revise(with_shown_infector(self.round, own, shown))
        self._services.sound.play("coin")

    def _ask_label(self) -> None:
        def keep(label: str) -> None:
            self._revise(self.round.model_copy(update={"label": label}))

        ask_label(self._services, self.round.label, keep)

    def _revise(self, round_: Round) -> None:
        self.round, self._painted_in = round_, None
        self._services.parts[RoundStore].replace(self.number, round_)

    def handle(self, command: Command) -> None:
        match command:
            case Typed(letters) if self._takes_letters:
                for letter in re.findall("[A-Z]", letters.upper()):
                    self.letters.type(letter)
            case Press() if self.letters.own and (command.means(BACK) or command.means(RUB_OUT)):
                self.letters.own = ""
            case Press(control, pad=None) if self._takes_letters and len(control) == 1:
                pass  # it is a letter here, whatever it is bound to
            case Press() if command.means(BACK):
                self._leave()
            case Press() if self.tab in SCROLLING and (command.means(UP) or command.means(DOWN)):
                self._scroll(1 if command.means(DOWN) else -1)
            case Pointer(at, clicked=True) if self.tab == "Replay" and PAGE.collidepoint(at):
                self.replay.point(at)
            case _:
                self._menu.handle(command)
                tab = self._tabs.get(self._menu.focus, self.tab)
                if isinstance(command, Press) and tab != self.tab:
                    self.turn_to(tab)

    def tick(self) -> None:
        self._age += 1
        self.replay.tick()
        if self.runs and self.runs.tick() and self.tab == "100 runs":
            self._painted_in = None
        if self._exporting and self._exporting.done():
            self._finish_export(self._exporting)

    def draw(self, canvas: Surface, time: float) -> None:
        if self._painted_in != current_language():
            self._paint()
        draw_fairground(canvas, time, behind=PAGE)
        paint.place(canvas, pages.verdict(self.round), (MIDDLE, 66))
        title = say("Round {number}", number=self.number)
        paint.place(canvas, text.caption(title), (PAGE.right, 46), "midright")
        label = self.round.label or say(self.round.where)
        paint.place(canvas, text.caption(label, SMALL, DUSK, 430), (PAGE.right, 90), "midright")
        canvas.blit(self._still, PAGE, PAGE)
        if self.tab == "Replay":
            self.replay.draw(canvas)
        elif self.tab == "100 runs" and self.runs:
            self.runs.draw(canvas)
        elif hidden := round((INSIDE.width + L) * (1 - ease_out(seconds(self._age) / WIPE_SECONDS))):
            wipe = Rect(INSIDE.right + L // 2 - hidden, INSIDE.top - 12, hidden, INSIDE.height + M)
            paint.flood(canvas, NIGHT, wipe)
        if self._takes_letters:
            self.letters.draw(canvas, self.round)
        for item, tab in self._tabs.items():
            chosen = GREEN if tab == self.tab else None
            widgets.button(canvas, item.rect, say(tab), focused=item is self._menu.focus, chosen=chosen)
        self._menu.draw(canvas)
        if self.note and self._menu.focus is self._export_button:
            slip = Rect(PAGE.left + L, PAGE.bottom - 100, PAGE.width - 2 * L, 76)
            widgets.panel(canvas, slip, INK, GOLD if self._exporting else GREEN)
            text.write(canvas, say(self.note), slip.center, size=SMALL, width=slip.width - L)
        self._services.legend.bar(canvas, self._hints())

    def _paint(self) -> None:
        still, self._painted_in = self._still, current_language()
        for top in (PAGE.top, PAGE.bottom - M):  # behind the round corners
            still.fill(INK, (PAGE.left, top, PAGE.width, M))
        widgets.panel(still, PAGE)
        match self.tab:
            case "Curve":
                pages.curve_page(still, INSIDE, self.round)
            case "Tree":
                room = INSIDE.height - letter_entry.HEIGHT * self._takes_letters
                pages.tree_page(still, INSIDE.move_to(h=room), self.round)
            case "Replay":
                self.replay.draw_still(still)
            case "Scores":
                pages.scores_page(still, INSIDE, self.round, self._first_score)
            case "Compare":
                pages.compare_page(still, INSIDE, {self.number: self.round} | self._beside())
            case "100 runs" if self.runs:
                spread_page(Pen(still), INSIDE, self.round, self.runs.spread)

    def _beside(self) -> dict[int, Round]:
        picked = self._others[self._other :][:1]
        return {
            number: round_ for number in picked if (round_ := self._services.parts[RoundStore].round(number))
        }

    def _choose(self, tab: str) -> None:
        if tab != self.tab:
            self.turn_to(tab)
        elif tab == "Replay":
            self.replay.toggle()
        elif tab == "Compare":
            for number, round_ in self._beside().items():
                self.tab = TABS[0]
                self._open(number, round_)

    def _scroll(self, way: int) -> None:
        self.replay.step(way)
        if self.tab == "Scores" and 0 <= self._first_score + way * SCORES_A_PAGE < len(self.round.cases):
            self._first_score += way * SCORES_A_PAGE
        elif self.tab == "Compare" and self._others:
            self._other = (self._other + way) % len(self._others)
        if self.tab in ("Scores", "Compare"):
            self._painted_in = None
        self._services.sound.play("move")

    def _export(self) -> None:
        if self._exporting:
            return
        parts = self._services.parts
        report = RoundReport(self.number, self.round, self._beside(), self.runs.result if self.runs else None)
        try:
            self._exporting, self.note = (
                parts[LessonTools].export(parts[RoundStore], report),
                Phrase("Saving…"),
            )
        except SetupError as error:
            log.warning("%s", error)

    def _finish_export(self, export: Future[str]) -> None:
        self._exporting, self.note = None, ""
        try:
            self.note = Phrase("Saved as {files}", files=export.result())
        except SetupError as error:
            log.warning("%s", error)

    def _hints(self) -> list[Hint]:
        hints: list[Hint] = [(CONFIRM, say(self._menu.focus.label))] if self._menu.focus.label else []
        if self.tab == "Replay":
            verb = say("Pause" if self.replay.playing else Phrase("Play", "a recording"))
            hints = [*(hints or [(CONFIRM, verb)]), ((UP, DOWN), say("Case by case"))]
        elif self.tab == "Compare" and self._others:
            hints = [
                *(hints or [(CONFIRM, say("Open the other round"))]),
                ((UP, DOWN), say("Pick the other round")),
            ]
        elif self.tab == "Scores" and len(self.round.cases) > SCORES_A_PAGE:
            hints.append(((UP, DOWN), say("More")))
        return [((LEFT, RIGHT), say("Turn the page")), *hints, (BACK, say("Next round"))]
