"""The table scene: it turns presses into actions, lets the computers play, and sets the pace."""

from collections.abc import Sequence

from pygame import Surface

from game.commands import (
    CONFIRM,
    PAUSE,
    RULES,
    Command,
    FocusLost,
    Grip,
    PadPulled,
    Pointer,
    Press,
    Release,
)
from game.events import Event, Report
from game.phones import Phone
from game.schafkopf import events
from game.schafkopf.actions import Action, Legen, PlayCard, Schiessen
from game.schafkopf.hot_seat import DECLINE, DOUBLE, LOOK, SHEET, WHY, HotSeat, new_seats
from game.schafkopf.options import SchafkopfSettings
from game.schafkopf.rules import IllegalActionError, Rule
from game.schafkopf.table import NAME, Table, shuffled
from game.schafkopf.tape import DealTape
from game.schafkopf.thinking import Pending, Thinkers
from game.schafkopf.view import Phase, SeatView
from game.seats import Seats
from game.ticks import ticks
from scenes.dialogs.pad_seating import PadSeating
from scenes.kit import widgets
from scenes.kit.sound import Sound
from scenes.kit.theme import SMALL
from scenes.scene import Lamps, Services
from scenes.schafkopf import layout
from scenes.schafkopf.bill import result_of
from scenes.schafkopf.choices import Choices
from scenes.schafkopf.coach import HIGH_NOTE, NOTE, Coach
from scenes.schafkopf.guide import Guide
from scenes.schafkopf.phones import Hands, Phones, answer
from scenes.schafkopf.picture import TRICK_SECONDS, Picture
from scenes.schafkopf.prompter import Prompter
from scenes.schafkopf.review import ReviewScene
from scenes.schafkopf.scene import SchafkopfScene
from scenes.schafkopf.sheet import ScoreSheet
from scenes.schafkopf.table_menu import TableMenu

# Seconds until a computer acts after each kind of event. A pace that varied would betray its cards.
PACE: dict[type[Event], float] = {
    events.DealStarted: 1.4,
    events.Doubled: 1.2,
    events.Declined: 0.35,
    events.Offered: 0.8,
    events.Declared: 1.5,
    events.CardPlayed: 0.6,
    events.TrickTaken: TRICK_SECONDS + 0.4,
}
DEAF_SECONDS, RESULT_SECONDS, PASSED_SECONDS, LINGER_SECONDS = 0.6, 3.0, 2.5, 6.0
CURTAIN_TICKS = 14


class TableScene(SchafkopfScene):
    name = "card_table"

    def __init__(
        self, services: Services, table: Table, seats: Seats | None = None, *, resumed: bool = False
    ) -> None:
        super().__init__(services)
        self.table = table
        self.seats = seats or new_seats()
        self.seats.stop_waiting()
        self._seating = PadSeating(self, self.seats, lambda seat: table.players[int(seat)].name)
        self.hot_seat = HotSeat(table, self.seats)
        self.phones = Phones(table, services, Hands(self.act, self._deal_when_seen))
        self.coach = Coach(self)
        self._tape = DealTape(services.recorder, table)
        self._move: Pending | None = None
        self.choices: Choices | None = None
        self.refusal: Rule | None = None
        self._covered = self._ended_here = self._deal_wanted = False
        self._happened: list[Event] = []
        self._views: dict[int | None, SeatView] = {}
        self._ready_at = self._changed_at = self._parted = 0
        self.picture = Picture(self, table, self.phones)
        self._heard([] if resumed else [events.DealStarted(table.number, table.leader)])

    def view(self, place: int | None = None) -> SeatView:
        if place not in self._views:
            self._views[place] = self.table.view(place)
        return self._views[place]

    def handle(self, command: Command) -> None:
        hot_seat = self.hot_seat
        match command:
            case _ if self._seating.handle(command):
                pass
            case PadPulled(pad):
                hot_seat.let_go(Release(str(LOOK.button), pad))
            case Phone():
                answer(self.services, command, self.phones.grant)
            case FocusLost():
                hot_seat.hide()
            case Release() | Grip(down=False):
                hot_seat.let_go(command)
            case Grip():
                hot_seat.look(Grip(down=False), None)
            case Press():
                self._press(command)
            case Pointer():
                self._point(command)
        self._offer_choices()

    def _point(self, pointer: Pointer) -> None:
        if pointer.clicked and layout.MENU.collidepoint(pointer.at):
            self._open_menu()
        elif pointer.clicked and layout.COACH.collidepoint(pointer.at) and self._coach_offers():
            self._ask_coach()
        elif pointer.clicked and self.table.deal.bill:
            self._deal_again()
        elif self.choices and not (pointer.clicked and self._too_soon()):
            self.choices.handle(pointer)

    def tick(self) -> Report:
        if self.seats.waiting and not self._covered:
            self._open_menu()
        if not self._covered:
            self._play_on()
        self.phones.tick(paused=self._covered)
        self._offer_choices()
        if self.coach.tick() and self.choices and self.coach.advice:
            self.choices.point_at(self.coach.advice.action)
        self._tape.tick()
        happened, self._happened = self._happened, []
        viewer = self.hot_seat.viewer
        self._parted = min(CURTAIN_TICKS, self._parted + 1) if viewer is not None else 0
        focus = self.choices.card if self.choices else None
        self.picture.follow(
            self.view(viewer), self.view(), happened, open_hand=not self.hot_seat.shared, focus=focus
        )
        return Report(
            NAME, happened, self.view(), self._ended_here and self.picture.billed_for >= RESULT_SECONDS
        )

    def covered(self) -> None:
        self._covered = True
        self.hot_seat.hide()

    def uncovered(self) -> None:
        self._covered, self.choices = False, None  # the language may have changed

    def is_playing(self, pad: int) -> bool:
        return self.seats.seat(pad) is not None

    def inspect(self) -> list[str | Lamps]:
        view = self.view()
        return [
            f"deal {self.table.number}, {view.phase}, place {self.table.turn} to act, game {view.contract}"
        ]

    def _press(self, press: Press) -> None:
        hot_seat = self.hot_seat
        if press.pad is not None and press.means(CONFIRM):
            hot_seat.claim(press.pad)
        if press.means(PAUSE):
            self._open_menu()
        elif press.means(RULES):
            self.services.stack.push(Guide(self.services))
        elif press.means(SHEET):
            self.services.stack.push(ScoreSheet(self.services, self.table))
        elif self.table.deal.bill:
            if press.means(CONFIRM):
                self._deal_again()
            elif press.means(WHY):
                self._ask_coach()
        elif press.means(LOOK):
            hot_seat.look(Release(press.control, press.pad), press.pad)
        else:
            self._press_to_play(press)

    def _press_to_play(self, press: Press) -> None:
        hot_seat, phase = self.hot_seat, self.view().phase
        viewer, waiting = hot_seat.viewer, hot_seat.waiting_for
        if press.means(DECLINE) and waiting is not None and hot_seat.plays(press.pad, waiting):
            if phase in (Phase.LEGEN, Phase.SCHIESSEN):  # which takes no look at the cards
                self.act(waiting, Legen(False) if phase is Phase.LEGEN else Schiessen(False))
        elif viewer is None or not hot_seat.plays(press.pad, viewer):
            return
        elif press.means(DOUBLE):
            self.act(viewer, Legen(True) if phase is Phase.LEGEN else Schiessen(True))
        elif self.choices and press.means(WHY):
            self.refusal = self.choices.view.refused.get(PlayCard(self.choices.card or ""))
            if not self.refusal:
                self._ask_coach()
        elif self.choices and not (press.means(CONFIRM) and self._too_soon()):
            self.refusal = None
            self.choices.handle(press)

    def _coach_offers(self) -> str:
        if self.table.deal.bill:
            return "Review" if self.table.deal.play and self.picture.billed_at is not None else ""
        return "Hint" if self.choices and self.table.options.hints else ""

    def _ask_coach(self) -> None:
        if self._coach_offers() == "Review":
            self.services.stack.push(ReviewScene(self.services, self.table))
        elif self.choices:
            self.coach.ask(self.choices.view, self.table.step)

    def _too_soon(self) -> bool:
        """A double press on the last offer must not name a game as well."""
        return self.view().phase is Phase.DECLARING and self.age - self._changed_at < ticks(DEAF_SECONDS)

    def _play_on(self) -> None:
        place, billed_for = self.table.turn, self.picture.billed_for
        if place is None:
            waits = LINGER_SECONDS if self.table.deal.play else PASSED_SECONDS
            watched = any(not player.computer for player in self.table.players) and self.table.deal.play
            if (billed_for >= waits and not watched) or (self._deal_wanted and billed_for >= RESULT_SECONDS):
                self._deal_again()
        elif self._is_automatic(place):
            if not self._move:
                think_ms = self.services.settings.table(SchafkopfSettings).think_ms
                self._move = self.services.parts[Thinkers].ask_for_move(
                    self.view(place), think_ms, self.table.step
                )
                self._ready_at = max(self._ready_at, self.age + ticks(self._move.patience))
            if self.age >= self._ready_at:
                self.act(place, self._move.take().action)

    def _is_automatic(self, place: int) -> bool:
        # A lone player who may not double has nobody to hide that from.
        idle_question = not self.hot_seat.shared and self.view(place).legal == (Schiessen(False),)
        return self.table.players[place].computer or place in self.phones.stand_ins or idle_question

    def act(self, place: int, action: Action) -> None:
        try:
            happened = self.table.act(place, action)
        except IllegalActionError as error:
            self.refusal = error.rule
            if not self.hot_seat.shared:  # the others would hear it
                self.services.sound.play("refuse")
        else:
            self.hot_seat.acted(place)
            self._ended_here = any(isinstance(event, events.DealOver) for event in happened)
            self._tape.acted(place, action, happened)
            if self._ended_here and not all(player.computer for player in self.table.players):
                self.services.player_store.add(result_of(self, self.table))
            self._heard(happened)

    def _deal_when_seen(self) -> None:
        """A phone has the bill before the big screen has counted it out."""
        self._deal_wanted = True

    def _deal_again(self) -> None:
        if self.picture.billed_for >= DEAF_SECONDS:
            happened = self.table.next_deal(shuffled(self.table.options, self.services.shuffler))
            self.hot_seat.hide()
            self._deal_wanted = False
            self.phones.seat_newcomers()
            self._tape = DealTape(self.services.recorder, self.table)
            self._views.clear()
            self.picture, self._ended_here = Picture(self, self.table, self.phones), False
            self._heard(happened)

    def _heard(self, happened: Sequence[Event]) -> None:
        self._happened += happened
        self._views.clear()
        if self._move:
            self._move.drop()
        self.choices = self.refusal = self._move = None
        self.coach.forget()
        self._changed_at = self.age
        self._ready_at = self.age + ticks(max((PACE.get(type(event), 0) for event in happened), default=1))
        if self.view().phase is Phase.BIDDING and not self.view().offers:
            self._ready_at = self.age + ticks(PACE[events.DealStarted])
            self.services.sound.play("shuffle")
        waiting = self.hot_seat.waiting_for
        if waiting is not None and (pad := self.hot_seat.pad_of(waiting)) is not None:
            self.services.rumble(pad)

    def _offer_choices(self) -> None:
        """The choices betray a hand too, so they show only while it does."""
        place = self.hot_seat.waiting_for
        if self.hot_seat.viewer is None:
            self.refusal = None
        if place is None or place != self.hot_seat.viewer:
            self.choices = None
        elif self.choices is None:
            # The others could count the clicks along a hand.
            sound = Sound() if self.hot_seat.shared else self.services.sound
            self.choices = Choices(self, sound, self.view(place), lambda action: self.act(place, action))

    def _open_menu(self) -> None:
        self.services.stack.push(TableMenu(self.services, self.table, self.seats, self))

    def prompter(self) -> Prompter:
        view = self.view(self.hot_seat.viewer)
        return Prompter(self, self.table, self.hot_seat, view, self.choices, self.refusal)

    def draw(self, canvas: Surface, alpha: float) -> None:
        prompter, billed = self.prompter(), self.picture.billed_at is not None
        self.picture.draw(canvas, alpha)
        widgets.button(canvas, layout.MENU, self.say("Menu"), focused=False, size=SMALL + 2)
        if self.hot_seat.shared and not billed and self._parted < CURTAIN_TICKS:
            prompter.draw_curtain(canvas, self._parted / CURTAIN_TICKS)
        if offer := self._coach_offers():
            widgets.button(canvas, layout.COACH, self.say(offer), focused=False, size=SMALL + 2)
        prompter.draw_question(canvas)
        if self.choices and self.coach.asked and not self.refusal:
            self.coach.draw(canvas, HIGH_NOTE if self.view().phase is Phase.SCHIESSEN else NOTE)
        self.hint_bar(canvas, prompter.hints(billed=billed))
