"""Infection from pairing to debrief. It is one scene, because the master must keep sending throughout."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from pygame import Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, PAUSE, RULES, Command, FileDropped, PadPulled, Press, Remote
from game.events import Event, Report
from game.infection import events, orders
from game.infection.disease import FEWEST_BOARDS, NAME, InfectionSettings, RadioSettings
from game.infection.host import Host, Notes, PlaygroundHost
from game.infection.looks import OutbreakView
from game.infection.master import Phase
from game.infection.player import SEAT_NAMES
from game.infection.radio import NO_GATEWAY, Radios
from game.infection.round import Round, RoundStore
from game.infection.steering import RUNNERS, Steering
from game.phrases import Phrase
from game.ticks import seconds, ticks
from scenes.dialogs.pad_seating import PadLost, PadSeating
from scenes.dialogs.question import Question
from scenes.infection.board_setup import BoardSetup
from scenes.infection.chase import Chase, round_screen
from scenes.infection.debrief import Debrief
from scenes.infection.guess import Guess
from scenes.infection.how_to_play import HowToPlay
from scenes.infection.lesson_tools import LessonTools
from scenes.infection.lobby import Lobby
from scenes.infection.outbreak import Outbreak
from scenes.infection.sounds_and_warnings import announce
from scenes.infection.teacher import TeacherScene
from scenes.kit import paint
from scenes.scene import Lamps, Scene, Services

log = logging.getLogger(__name__)

FADE_SECONDS = 0.25
IGNORE_INPUT_SECONDS = 0.7  # the guess screen ignores input for this long, so that a last dash accuses nobody
VERDICT, DEMO_PAGE = ticks(1), ticks(5)


class InfectionScene(Scene):
    name = game = NAME

    def __init__(self, services: Services, *, demo: bool = False) -> None:
        """With no port named it opens in the playground, and changes over when it finds a board on USB."""
        super().__init__(services)
        self._demo, self._covered = demo, False
        self._steering = Steering(set() if demo else {0})
        self._seating = PadSeating(self, self._steering.seats, self._runner_name, self._join)
        self._boards: Host | None = None
        named = bool(services.settings.table(RadioSettings).port)
        if (open_gateway := services.parts[Radios].gateway) and (named or not demo):
            start_at = services.settings.table(InfectionSettings).start_at or FEWEST_BOARDS * demo
            self._boards = Host(services, open_gateway(), start_at)
        self._looking = not named
        self._played: tuple[int, Round] | None = None
        self._erasing: Future[None] | None = None
        self._notes = Notes()  # they outlast a change of host
        self.screen: Lobby | Outbreak | Guess | Debrief
        self._use(self._boards if named and self._boards else self._new_playground())

    @property
    def is_paused(self) -> bool:
        return self._covered and isinstance(self.screen, Chase)

    @property
    def host_for_guests(self) -> PlaygroundHost | None:
        return self.host if isinstance(self.host, PlaygroundHost) and not self._demo else None

    def handle(self, command: Command) -> None:
        screen = self.screen
        if isinstance(command, Press):
            self._steering.notice(command)
        match command:
            case Press() if command.means(RULES):
                self._how_to_play()
            case Press() if isinstance(screen, Outbreak) and command.means(PAUSE):
                self._ask_to_stop()
            case PadPulled():
                self._steering.handle(command)
            case Press() if self._seats_a_pad(command):
                pass
            case FileDropped(path) if isinstance(screen, Lobby):
                self._open_teacher().import_from(Path(path))
            case Remote(order):
                self._obey(order)
            case Press() if (
                isinstance(screen, Lobby) and command.means(BACK) and not self.is_playing(command.pad)
            ):
                self._leave()
            case _ if not isinstance(screen, Guess) or seconds(self.age - self._since) > IGNORE_INPUT_SECONDS:
                screen.handle(command)

    def tick(self) -> Report:
        if self._erasing and self._erasing.done():
            self._start_without_names()
        # Also for a board that cannot be used, so that the teacher sees why.
        found_board = self._boards and self._boards.radio.trouble != NO_GATEWAY
        if self._looking and found_board and isinstance(self.screen, Lobby):
            self._switch()
        if isinstance(self.screen, Chase) and self._steering.seats.waiting and not self._covered:
            self.services.stack.push(PadLost(self._seating, self._stop))
        news = [] if self.is_paused else self.host.step()
        announce(news, self.services.sound)
        finished = self._move_on(news)
        healths = (player.looks for player in self.host.master.roster)
        view = OutbreakView.of(healths) if isinstance(self.screen, Outbreak | Guess) else None
        return Report(NAME, news, view, finished)

    def draw(self, canvas: Surface, alpha: float) -> None:
        if isinstance(self.screen, Outbreak):
            self.screen.draw(canvas, self.time(alpha), alpha)
        else:
            self.screen.draw(canvas, self.time(alpha))
        share = seconds(self.age - self._since) / FADE_SECONDS
        if self._since and not self._covered and share < 1:
            paint.shade(canvas, 0.3 + 0.7 * share)

    def covered(self) -> None:
        self._covered = True
        self._steering.let_go()

    def uncovered(self) -> None:
        self._covered = False

    def closed(self) -> None:
        self._close_recordings()
        if isinstance(self.screen, Debrief):
            self.screen.close()
        if self._boards:
            self._boards.radio.close()

    def _close_recordings(self) -> None:
        for host in {self.host, self._boards or self.host}:
            host.recording.close()

    def is_playing(self, pad: int | None) -> bool:
        return (
            pad is not None and isinstance(self.host, PlaygroundHost) and bool(self._steering.seats.seat(pad))
        )

    def _seats_a_pad(self, press: Press) -> bool:
        if isinstance(self.screen, Chase):
            return self._seating.handle(press)
        in_lobby = isinstance(self.screen, Lobby) and isinstance(self.host, PlaygroundHost)
        return in_lobby and press.means(CONFIRM) and self._seating.handle(press, RUNNERS)

    def _join(self, seat: str) -> None:
        if isinstance(self.screen, Lobby) and isinstance(self.host, PlaygroundHost):
            self.host.seat(RUNNERS.index(seat), person=True)

    def _runner_name(self, seat: str) -> str:
        return say(SEAT_NAMES[RUNNERS.index(seat)])

    def inspect(self) -> list[str | Lamps]:
        master = self.host.master
        ours, away = sum(p.ours for p in master.roster), sum(p.out_of_range for p in master.roster)
        return [
            say("{phase}, radio round {number}", phase=master.phase.name.lower(), number=master.strain.round),
            say(
                "{count} boards: {ours} with Funfair's program, {away} out of range",
                count=len(master.roster.players),
                ours=ours,
                away=away,
            ),
            say(self.host.radio.trouble or "The gateway answers."),
        ]

    def _move_on(self, news: list[Event]) -> bool:
        """Returns whether the crowd has seen the result."""
        screen, phase, shown = self.screen, self.host.master.phase, self.age - self._since
        match screen:
            case Lobby() | Debrief() if phase not in (Phase.PAIRING, Phase.OVER):
                self._run()
            case Outbreak() if phase is Phase.PAIRING:
                self.services.stack.uncover(self)
                self._use(self.host)
            case Outbreak() if phase is Phase.OVER:
                self._finish()
            case Chase():
                screen.tick()
            case Guess() if self._played:
                if screen.tick():
                    news.append(events.Revealed(self._played[1].patient_zero))
                if screen.done:
                    self._show(Debrief(self.services, *self._played, self._next_round))
            case Debrief():
                screen.tick()
        return self._present(screen, shown) if self._demo else isinstance(screen, Guess) and shown == VERDICT

    def _present(self, screen: object, shown: int) -> bool:
        """Turns the pages of a demo. Returns whether the crowd has seen the result."""
        if isinstance(screen, Guess):
            screen.accuse(None)
            screen.done = shown >= DEMO_PAGE
        elif isinstance(screen, Debrief) and shown == DEMO_PAGE:
            screen.turn_to("Tree")
        elif isinstance(screen, Debrief) and shown == 2 * DEMO_PAGE:
            self._next_round()
        return isinstance(screen, Debrief) and shown == DEMO_PAGE - 1

    def _show(self, screen: Lobby | Outbreak | Guess | Debrief) -> None:
        if isinstance(before := getattr(self, "screen", None), Debrief):
            before.close()
        self.screen, self._since, self.takes_files = screen, self.age, isinstance(screen, Lobby)

    def _new_playground(self) -> PlaygroundHost:
        settings = self.services.settings.table(InfectionSettings)
        start_at = settings.players if self._demo else min(settings.start_at, settings.players)
        return PlaygroundHost(self.services, self._steering, start_at)

    def _use(self, host: Host) -> None:
        self.host, host.notes = host, self._notes
        self._prescribe()
        buttons: dict[str, Callable[[], object]] = {
            Phrase("Real boards" if isinstance(host, PlaygroundHost) else "Playground"): self._switch,
            Phrase("Past rounds"): self._look_back,
            Phrase("How to play"): self._how_to_play,
            Phrase("Back"): self._leave,
            Phrase("Set up boards"): self._set_up_boards,
            Phrase("Teacher"): self._open_teacher,
        }
        self._show(lobby := Lobby(self.services, host, buttons, self._settings_changed))
        if self._played:
            lobby.dials.offer_experiments()

    def _switch(self) -> None:
        self._looking = False
        if self.host is self._boards:
            self._use(self._new_playground())
        elif self._boards:
            self._boards.radio.hear()  # what piled up meanwhile is stale
            self._use(self._boards)

    def _prescribe(self) -> None:
        settings = self.services.settings.table(InfectionSettings)
        self.host.order(orders.Prescribe(settings.disease))
        self.host.order(orders.Arrange.by(settings))

    def _settings_changed(self) -> None:
        settings, host, lobby = self.services.settings.table(InfectionSettings), self.host, self.screen
        self._prescribe()
        if (
            isinstance(host, PlaygroundHost)
            and isinstance(lobby, Lobby)
            and settings.players != host.fewest_runners
        ):
            place, since = lobby.menu.items.index(lobby.menu.focus), self._since
            self._use(self._new_playground())
            assert isinstance(self.screen, Lobby)
            self.screen.menu.focus, self._since = self.screen.menu.items[place], since

    def _run(self) -> None:
        self.services.stack.uncover(self)
        self._steering.let_go()
        self._steering.seats.stop_waiting()
        self._show(round_screen(self.services, self.host))

    def _finish(self) -> None:
        self.services.stack.uncover(self)
        round_ = self.host.write_up(self.services.settings.table(InfectionSettings))
        self._played = self.services.parts[RoundStore].add(round_), round_
        if not self._demo:
            self.services.player_store.add(round_.result)
        self.services.sound.play("fanfare" if round_.won else "toll")
        self._show(Guess(self.services, round_))

    def _next_round(self) -> None:
        if self.host.master.phase is Phase.OVER:
            self.host.next_round()
            self._notes = Notes()
        self._use(self.host)

    def _look_back(self) -> None:
        store = self.services.parts[RoundStore]
        for number in reversed(store.numbers()):
            if round_ := store.round(number):
                self._show(Debrief(self.services, number, round_, self._next_round))
                return
        log.warning("No round has been played yet.")

    def _obey(self, order: str) -> None:
        if order == "end":
            self._stop()
        elif order == "start" and isinstance(self.screen, Lobby):
            self.host.order(orders.Start())
        elif order == "start" and isinstance(self.screen, Guess | Debrief):
            self._next_round()

    def _stop(self) -> None:
        self.host.order(orders.Stop())

    def _how_to_play(self) -> None:
        master = self.host.master
        self.services.stack.push(HowToPlay(self.services, master.disease_in_play, master.course_in_play))

    def _open_teacher(self) -> TeacherScene:
        self.services.stack.push(teacher := TeacherScene(self.services, lambda: self.host, self._erase_names))
        return teacher

    def _erase_names(self) -> Future[None]:
        """The replays end here, because what they have not yet written holds names too."""
        services, parts = self.services, self.services.parts
        self._close_recordings()
        self._erasing = parts[LessonTools].erase_names(
            parts[RoundStore], services.player_store, services.recorder
        )
        return self._erasing

    def _start_without_names(self) -> None:
        on_boards, self._erasing, self._played = self.host is self._boards, None, None
        self._boards = self._boards and Host(self.services, self._boards.radio, 0)
        self._use(self._boards if self._boards and on_boards else self._new_playground())

    def _set_up_boards(self) -> None:
        boards = self._boards
        self.services.stack.push(BoardSetup(self.services, lambda: bool(boards and not boards.radio.trouble)))

    def _ask_to_stop(self) -> None:
        if self._demo:
            self._close()
            return
        title, detail = say("Stop the round?"), say("Survivors are those who are well, and can be heard.")
        no, yes = say("Play on"), say("Stop now")
        self.services.stack.push(Question(self.services, title, detail, no, yes, self._stop))

    def _leave(self) -> None:
        if self._boards and any(not player.ours for player in self._boards.master.players):
            title, detail = (
                say("Leave Infection?"),
                say("Stock boards will have to be reset before they pair again."),
            )
            self.services.stack.push(
                Question(self.services, title, detail, say("Stay"), say("Leave"), self._close)
            )
        else:
            self._close()

    def _close(self) -> None:
        self.services.sound.play("back")
        self.services.stack.close(self)
