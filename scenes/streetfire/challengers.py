"""The line of challengers and the bracket on the big screen. Both are saved after every change."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from game.events import Report
from game.names import MAX_NAME
from game.phrases import Phrase
from game.streetfire.audience.audience import Audience
from game.streetfire.contest import Contest
from game.streetfire.formats import minutes_for
from game.streetfire.match import NAME
from game.streetfire.rules import Rules
from scenes.dialogs.name_entry import ask_name
from scenes.dialogs.question import Question
from scenes.invitation import draw_invitation
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import ARROWS, Item, Menu, in_a_line
from scenes.kit.palette import BLUE, CREAM, DUSK, GOLD, RED
from scenes.kit.theme import BODY, MIDDLE, SMALL, TITLE, L, M
from scenes.scene import Scene, Services
from scenes.streetfire.bracket import bracket_picture
from scenes.streetfire.notes import load_contest, save_contest
from scenes.streetfire.stands import draw_best_pickers

BOARD = Rect(L, 124, 1920 - 2 * L, 770)
OPTIONS = Rect(BOARD.right - 280, 32, 280, 64)
UNDER_THE_FINAL = Rect(MIDDLE - 220, BOARD.bottom - 220, 440, 210)
ROWS = 8
LONG_MINUTES = 20


class Challengers(Scene):
    name = "challengers"
    game = NAME

    def __init__(
        self,
        services: Services,
        call_up: Callable[[], object],
        last: tuple[str, str] = ("", ""),
        on_back: Callable[[], object] = lambda: None,
        open_options: Callable[[], object] | None = None,
    ) -> None:
        """`call_up` is called for Next fight. `last` are the names that have red and blue now."""
        super().__init__(services)
        self._call_up, self._on_back, self._message = call_up, on_back, ""
        self.contest = load_contest(services)
        self._last, self._open_options = last, open_options
        self._lay_out()

    def _lay_out(self, focus: str = "") -> None:
        contest, choices = self.contest, list[tuple[str, Callable[[], object]]]()
        self._corners = dict(zip(contest.pair_after(*self._last) or (), (RED, BLUE), strict=False))
        if contest.pair:
            choices.append((say("Next fight"), self._fight))
        if not contest.draw:
            choices.append((say("Add a name"), self._ask_name))
            choices += [(say("Draw a bracket"), self._draw_lots)] * bool(contest.pair)
            choices += [(say("Clear the line"), self._ask_to_clear)] * bool(contest.line)
        else:
            choices += [(say("Add a name"), self._ask_name)] * bool(contest.open_byes)
            choices += [(say("Walkover"), self._ask_who_goes_on)] * bool(contest.pair)
            choices += [(say("Undo a result"), lambda: self._change(self.contest.undone()))] * bool(
                contest.winners
            )
            choices.append((say("End the bracket"), self._ask_to_end))
        choices.append((say("Back"), self._leave))
        buttons = in_a_line(choices, 912, min(320, (BOARD.width + M) // len(choices) - M))
        options = [Item(OPTIONS, self._open_options, say("Options"))] if self._open_options else []
        self._names = {
            Item(_slot(index), partial(self._ask_to_remove, name)): name
            for index, name in enumerate(() if contest.draw else contest.line)
        }
        self._menu = Menu([*buttons, *self._names, *options], self.services.sound)
        usual = buttons[-1 if contest.champion else 0]  # one Enter too many must not undo the final
        self._menu.focus = next((item for item in buttons if item.label == focus), usual)

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._leave)

    def _change(self, contest: Contest, focus: str = "") -> None:
        self.contest, self._message = contest, ""
        save_contest(self.services, contest)
        self._lay_out(focus)

    def tick(self) -> Report:
        if (contest := load_contest(self.services)) != self.contest:  # a tablet or a phone has changed a name
            focus = self._menu.focus.label if self.contest.pair else ""  # with the first pair, Next fight
            self.contest = contest
            self._lay_out(focus)
        return Report()

    def _leave(self) -> None:
        self.services.stack.close(self)
        self._on_back()

    def _fight(self) -> None:
        self.services.stack.close(self)
        self._call_up()

    def _ask_name(self) -> None:
        ask_name(self.services, "", self._join, taken=self.contest.line, longest=MAX_NAME)

    def _join(self, name: str) -> None:
        if refusal := self.contest.why_not_join(name):
            self._message = say(refusal)
            self.services.sound.play("refuse")
        elif name:
            self._change(self.contest.joined_by(name), say("Add a name"))

    def _draw_lots(self) -> None:
        self._change(self.contest.drawn(self.services.shuffler))
        self.services.sound.play("fanfare")

    def _ask(self, title: str, detail: str, yes: str, then: Contest) -> None:
        self.services.stack.push(
            Question(self.services, title, detail, say("No"), yes, partial(self._change, then))
        )

    def _ask_to_remove(self, name: str) -> None:
        self._ask(
            say("Leave the line?"),
            say("{name} can join it again later.", name=name),
            say(Phrase("Leave", "the line")),
            self.contest.left_by(name),
        )

    def _ask_to_clear(self) -> None:
        self._ask(
            say("Clear the line?"), say("The names stay on the list of players."), say("Clear it"), Contest()
        )

    def _ask_to_end(self) -> None:
        after = self.contest.without_bracket()
        if self.contest.champion:
            self._change(after)
        else:
            self._ask(
                say("End the bracket?"),
                say("It has no champion yet, and cannot be taken up again."),
                say("End it"),
                after,
            )

    def _ask_who_goes_on(self) -> None:
        first, second = self.contest.pair or ("", "")
        wins = {name: partial(self._change, self.contest.won_by(name)) for name in (first, second)}
        self.services.stack.push(
            Question(
                self.services,
                say("Who goes on?"),
                say("Without a fight."),
                first,
                second,
                wins[second],
                wins[first],
            )
        )

    def draw(self, canvas: Surface, alpha: float) -> None:
        contest, time = self.contest, self.time(alpha)
        draw_fairground(canvas, time)
        paint.place(canvas, text.sign(headline(contest), TITLE - 8, width=1180), (MIDDLE, 64))
        if contest.draw:
            canvas.blit(bracket_picture(contest, BOARD.size), BOARD)
            self._draw_time_left(canvas)
        else:
            self._draw_line(canvas)
        self._draw_for_guests(canvas)
        if contest.champion:
            widgets.bulbs(canvas, BOARD.inflate(-4, -4), time)
        self._menu.draw(canvas)
        verb = self._menu.focus.label or say("Leave the line")
        self.services.legend.bar(canvas, [(CONFIRM, verb), (ARROWS, say("Move")), (BACK, say("Back"))])

    def _draw_for_guests(self, canvas: Surface) -> None:
        """In the columns that the line does not need yet, or under the bracket's final."""
        services, names = self.services, len(self.contest.line)
        picks, party = services.parts[Audience].picks, services.web.party
        if self.contest.draw:
            draw_best_pickers(canvas, picks, party, UNDER_THE_FINAL)
            return
        if names <= 2 * ROWS:
            draw_best_pickers(canvas, picks, party, _column(2))
        if names <= 3 * ROWS:
            draw_invitation(canvas, services, _column(3))

    def _draw_time_left(self, canvas: Surface) -> None:
        """The quick format is mentioned only when the bracket would be long."""
        rules, bouts = self.services.settings.table(Rules), self.contest.bouts_left
        lines = [(self._message, RED)] * bool(self._message)
        if bouts > 1 and not lines:
            minutes, quick = minutes_for(bouts, rules), minutes_for(bouts, rules.with_match(quick=True))
            lines.append((say("{bouts} fights: up to {minutes} min", bouts=bouts, minutes=minutes), CREAM))
            if minutes > max(quick, LONG_MINUTES):
                lines.append((say("Quick format, in Options: {minutes} min", minutes=quick), DUSK))
        for row, (words, colour) in enumerate(lines):
            text.write(
                canvas, words, (MIDDLE, BOARD.top + 36 + 38 * row), size=SMALL, colour=colour, width=640
            )

    def _draw_line(self, canvas: Surface) -> None:
        widgets.panel(canvas, BOARD)
        streak = self.contest.streak
        advice = say("The winner stays on, and the loser goes to the back. Or draw a knock-out bracket.")
        if streak > 1:
            advice = say(
                "{name} has won {streak} in a row. Who can stop it?", name=self.contest.line[0], streak=streak
            )
        elif self.contest.retired:
            advice = _farewell(self.contest)
        colour = RED if self._message else GOLD if streak > 1 or self.contest.retired else DUSK
        text.write(
            canvas, self._message or advice, (MIDDLE, BOARD.top + 46), colour=colour, width=BOARD.width - L
        )
        for item, name in self._names.items():
            on = self._corners.get(name)
            widgets.button(
                canvas, item.rect, name, focused=item is self._menu.focus, chosen=on, size=BODY + 4
            )
        for index in range(4 * ROWS):
            left, middle = _slot(index).midleft
            taken = index < len(self._names)
            text.write(
                canvas, str(index + 1), (left - 12, middle), "midright", SMALL, CREAM if taken else DUSK
            )
            if not taken:
                canvas.blit(widgets.plate(_slot(index).size, (22, 12, 32), (52, 32, 66)), _slot(index))


def headline(contest: Contest) -> str:
    if contest.champion:
        return say("{name} is the champion!", name=contest.champion)
    if contest.pair:
        return say("{first} against {second}", first=contest.pair[0], second=contest.pair[1])
    return say("Who dares?")


def who_is_next(contest: Contest, *, fighting: bool) -> str:
    """For the arena. While the pair is `fighting`, it names those after them."""
    names = _on_deck(contest) if fighting else contest.pair or ()
    if contest.retired and not fighting:
        return _farewell(contest)
    if len(names) == 2:
        return say("Next: {first} against {second}", first=names[0], second=names[1])
    return say("Next: {name}", name=names[0]) if names else ""


@lru_cache(maxsize=1)  # it is asked for in every frame of a fight
def _on_deck(contest: Contest) -> tuple[str, ...]:
    return contest.on_deck


def _farewell(contest: Contest) -> str:
    return say(
        "{name} retires unbeaten on a streak of {wins}!", name=contest.retired, wins=contest.retired_after
    )


def _column(index: int) -> Rect:
    """With the room for its numbers."""
    return _slot(index * ROWS).union(_slot((index + 1) * ROWS - 1)).inflate(52, 0).move(-26, 0)


def _slot(index: int) -> Rect:
    return Rect(BOARD.left + 76 + 446 * (index // ROWS), BOARD.top + 94 + 82 * (index % ROWS), 384, 68)
