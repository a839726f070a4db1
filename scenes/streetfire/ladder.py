"""The ladder for one player: its screen between two fights, and its fights."""

from collections.abc import Callable

from pygame import Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, LEFT, RIGHT, Command
from game.events import Report
from game.players import Result, is_somebody
from game.seats import Seats
from game.streetfire.characters import Entrant
from game.streetfire.events import MatchEnded, RoundStarted
from game.streetfire.ladder import RUNGS, Climb
from game.streetfire.match import NAME
from game.streetfire.rules import Rules
from scenes.dialogs.name_entry import ask_name
from scenes.dialogs.question import Question
from scenes.kit import paint, text
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import Menu, in_a_line
from scenes.kit.theme import MIDDLE, TITLE
from scenes.scene import Scene, Services
from scenes.streetfire import ladder_boards
from scenes.streetfire.arena import ArenaScene
from scenes.streetfire.backdrop import StageTour
from scenes.streetfire.notes import load_ladder, save_ladder
from scenes.streetfire.wording import CLIMBED, shown_name


def record_climb(services: Services, climb: Climb) -> None:
    save_ladder(services, load_ladder(services).with_climb(climb))
    if climb.is_over and climb.score and is_somebody(climb.name):
        services.player_store.add(Result(NAME, CLIMBED.format(name=climb.name, score=climb.score)))


class LadderFight(ArenaScene):
    def __init__(self, services: Services, rules: Rules, seats: Seats, climb: Climb) -> None:
        super().__init__(services, rules, seats, self._score)
        self._climb, self._number = climb, climb.beaten + 1
        self._undecided = False

    def _score(self, winner: str) -> None:
        """Goes by the view, because a climber may have an opponent's name."""
        self._climb, self._undecided = self._climb.after(self.match.view()), False
        record_climb(self.services, self._climb)

    def tick(self) -> Report:
        """Ending a fight ends the climb, or nobody would ever lose one. A restart only repeats the fight."""
        report = super().tick()
        for event in report.events:
            self._undecided |= isinstance(event, RoundStarted)
            if isinstance(event, MatchEnded) and self._undecided:
                record_climb(self.services, self._climb.given_up())
        return report

    def _footer(self) -> str:
        score = self._climb.score
        return say(
            "Fight {number} of {count} · {score:,} points", number=self._number, count=len(RUNGS), score=score
        )

    def _way_on(self) -> str:
        return say("To the ladder")


class LadderScene(Scene):
    name = "ladder"
    game = NAME

    def __init__(self, services: Services, rules: Rules, climber: Entrant, seats: Seats) -> None:
        super().__init__(services)
        self._rules, self._climber, self._seats = rules, climber, seats
        self._latest = load_ladder(services).climb
        self.climb = self._latest if self._latest and self._can_go_on(self._latest) else self._new_climb()
        self._lay_out()

    def _new_climb(self) -> Climb:
        return Climb(name=self._climber.name, rules=self._rules.match.rules)

    def _can_go_on(self, climb: Climb) -> bool:
        """Names on the fighter screen do not outlast a restart, so "Player 1" is offered anyone's climb."""
        is_theirs = climb.name == self._climber.name or not is_somebody(self._climber.name)
        is_open = not climb.is_over or self._needs_a_name(climb)
        return is_theirs and is_open and climb.rules is self._rules.match.rules

    def _needs_a_name(self, climb: Climb) -> bool:
        return climb.is_over and not is_somebody(climb.name) and load_ladder(self.services).would_list(climb)

    def _lay_out(self) -> None:
        choices: list[tuple[str, Callable[[], object]]]
        if self.climb.is_over:
            choices = [(say("Enter your name"), self._ask_name)] * self._needs_a_name(self.climb)
            choices.append((say("Start again"), self._start_again))
        else:
            self.services.parts[StageTour].prepare(self._next_rules())
            choices = [(say("Fight!"), self.fight)]
            choices += [(say("Stop here"), self._ask_to_stop)] * bool(self.climb.beaten)
        self._menu = Menu(in_a_line([*choices, (say("Back"), self._leave)], 912, 400), self.services.sound)

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._leave)

    def tick(self) -> Report:
        if (latest := load_ladder(self.services).climb) and latest != self._latest:
            self._latest = self.climb = latest
            self._lay_out()
        return Report()

    def fight(self) -> None:
        """Also for a console's Start, which may come while the last result is still showing."""
        self.services.stack.uncover(self)
        self.tick()
        self._record(self._new_climb() if self.climb.is_over else self.climb)
        self.services.stack.push(LadderFight(self.services, self._next_rules(), self._seats, self.climb))

    def _start_again(self) -> None:
        self._record(self._new_climb())

    def _next_rules(self) -> Rules:
        return self.climb.next_fight(self._rules, self._climber.character)

    def _record(self, climb: Climb) -> None:
        record_climb(self.services, climb)
        self.tick()

    def _ask_name(self) -> None:
        ask_name(self.services, "", self._sign)

    def _sign(self, name: str) -> None:
        if is_somebody(name):
            self._record(self.climb.model_copy(update={"name": name}))
            self.services.sound.play("fanfare")

    def _ask_to_stop(self) -> None:
        title, detail = say("Stop here?"), say("The score counts, and the next climb starts at the bottom.")
        self.services.stack.push(
            Question(
                self.services,
                title,
                detail,
                say("No"),
                say("Stop here"),
                lambda: self._record(self.climb.given_up()),
            )
        )

    def _leave(self) -> None:
        self.services.stack.close(self)

    def draw(self, canvas: Surface, alpha: float) -> None:
        ladder = load_ladder(self.services)
        draw_fairground(canvas, self.time(alpha), behind=ladder_boards.BOARDS)
        paint.place(canvas, text.sign(_headline(self.climb), TITLE - 8, width=1180), (MIDDLE, 64))
        ladder_boards.draw_rungs(canvas, self.climb)
        ladder_boards.draw_score(canvas, self.climb)
        ladder_boards.draw_high_scores(canvas, ladder.high_scores(self.climb.rules), self.climb)
        self._menu.draw(canvas)
        verb = self._menu.focus.label.rstrip("!")
        self.services.legend.bar(canvas, [(CONFIRM, verb), ((LEFT, RIGHT), say("Move")), (BACK, say("Back"))])


def _headline(climb: Climb) -> str:
    if climb.lost:
        return say("The climb is over")
    if climb.is_over:
        return say("{name} is at the top!", name=shown_name(climb.name))
    return say(
        "{first} against {second}", first=shown_name(climb.name), second=RUNGS[climb.beaten].opponent.name
    )
