"""Giving a gamepad a seat, and giving it back after the pad was pulled. Every game does it this way."""

from collections.abc import Callable, Iterable
from functools import partial

from game.commands import Command, PadPulled, Press
from game.seats import Seats
from scenes.dialogs.question import Options, Question
from scenes.scene import Scene


class PadSeating:
    def __init__(
        self,
        scene: Scene,
        seats: Seats,
        name_of: Callable[[str], str],
        on_seated: Callable[[str], object] = lambda seat: None,
    ) -> None:
        """`name_of` says who sits in a seat."""
        self.scene, self.seats, self.name_of, self._on_seated = scene, seats, name_of, on_seated
        self._returned: str | None = None

    def handle(self, command: Command, offered: Iterable[str] = ()) -> bool:
        """Returns whether it was a press that only served to seat its pad. A new pad gets an offered seat."""
        match command:
            case PadPulled(pad):
                self.seats.pull(pad)
            case Press(pad=int(pad)) if not self.seats.seat(pad) and self.seats.is_ambiguous:
                self.scene.services.stack.push(WhosePad(self, pad))
                return True
            case Press(pad=int(pad)) if seat := self.seats.sit(pad, offered):
                self.scene.services.sound.play("choose")
                self.confirm(pad, seat)
                return True
        return False

    def confirm(self, pad: int, seat: str) -> None:
        self.seats.assign(pad, seat)
        self._returned = seat
        self._on_seated(seat)

    def news(self) -> tuple[str, str] | None:
        """A headline and advice for a pause dialog, if a pad is missing or has just come back."""
        say, names = self.scene.say, [self.name_of(seat) for seat in self.seats.waiting]
        if len(names) > 1:
            headline = say("{names} have lost their gamepads", names=", ".join(names))
            return headline, say("Plug them in and press a button, or play on without them.")
        if names:
            headline = say("{name} has lost the gamepad", name=names[0])
            return headline, say("Plug it in and press a button, or play on without it.")
        if self._returned:
            headline = say("{name} is back", name=self.name_of(self._returned))
            return headline, say("Play on when everyone is ready.")
        return None


class WhosePad(Options):
    """A pad gets a new number each time it is plugged in, so only its holder knows whose it is."""

    def __init__(self, seating: PadSeating, pad: int) -> None:
        services, say = seating.scene.services, seating.scene.say
        self._seating, self._pad = seating, pad
        names = [(seating.name_of(seat), partial(self._choose, seat)) for seat in seating.seats.lost]
        # No name has the focus, so that hammering one button cannot pick the wrong one.
        answers = [(say("Not now"), None), *names]
        super().__init__(services, say("Whose gamepad is this?"), say("Choose your name with it."), answers)
        services.rumble(pad)

    def handle(self, command: Command) -> None:
        match command:
            case PadPulled(self._pad):
                self.services.stack.close(self)
            case Press(pad=int(pad)) if pad != self._pad:
                pass  # its holder would choose their own name, for somebody else's pad
            case _:
                super().handle(command)

    def _choose(self, seat: str) -> None:
        self._seating.confirm(self._pad, seat)


class PadLost(Question):
    """Holds up a game that has no pause menu of its own, until the pads are back or the players go on."""

    def __init__(self, seating: PadSeating, stop: Callable[[], object]) -> None:
        say = seating.scene.say
        super().__init__(seating.scene.services, "", "", say("Play on"), say("Stop now"), stop)
        self._seating = seating
        self._show_news()

    def handle(self, command: Command) -> None:
        """The last pad to come back may choose Play on with its first press."""
        if not self._seating.handle(command) or not self._seating.seats.lost:
            super().handle(command)
        self._show_news()

    def uncovered(self) -> None:
        self._show_news()

    def closed(self) -> None:
        self._seating.seats.stop_waiting()

    def _show_news(self) -> None:
        self._title, self._detail = self._seating.news() or ("", "")
