"""Who holds which gamepad."""

from collections.abc import Iterable

from game.commands import Action, Press


class Seats:
    """A pad plays only its own seat. The keyboard plays every seat, so a flat battery never ends a game."""

    def __init__(self, names: Iterable[str]) -> None:
        self._pads: dict[str, int | None] = dict.fromkeys(names)
        self.waiting: list[str] = []  # seats whose pad was pulled, first come first served

    def pad(self, seat: str) -> int | None:
        return self._pads[seat]

    def seat(self, pad: int) -> str | None:
        return next((seat for seat, held in self._pads.items() if held == pad), None)

    def sit(self, pad: int, among: Iterable[str]) -> str | None:
        """Gives a pad the seat that waits for one, or else the first free seat `among` those offered."""
        if self.seat(pad):
            return None
        seat = next((seat for seat in (*self.waiting, *among) if self._pads[seat] is None), None)
        if seat:
            self._pads[seat] = pad
            self.waiting = [other for other in self.waiting if other != seat]
        return seat

    def free(self, seat: str) -> None:
        self._pads[seat] = None
        self.waiting = [other for other in self.waiting if other != seat]

    def pull(self, pad: int) -> str | None:
        """Keeps the seat of a pad that has gone, and says which it is."""
        seat = self.seat(pad)
        if seat:
            self._pads[seat] = None
            self.waiting.append(seat)
        return seat

    def stop_waiting(self) -> None:
        self.waiting.clear()

    def actions(self, press: Press) -> list[Action]:
        """The seats' actions that this press may perform."""
        seats = self._pads if press.pad is None else [self.seat(press.pad)]
        return [action for seat in seats for action in press.actions if action.group == seat]
