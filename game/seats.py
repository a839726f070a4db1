"""Who holds which gamepad."""

from collections.abc import Iterable

from game.commands import Action, Press


class Seats:
    """A pad plays only its own seat. The keyboard plays every seat, so a flat battery never ends a game."""

    def __init__(self, names: Iterable[str]) -> None:
        self._pads: dict[str, int | None] = dict.fromkeys(names)
        self.lost: list[str] = []  # seats whose pad was pulled
        self.waiting: list[str] = []  # those of them that the game is paused for

    @property
    def is_ambiguous(self) -> bool:
        """Whether a pad that comes back could belong to more than one seat."""
        return len(self.lost) > 1

    def pad(self, seat: str) -> int | None:
        return self._pads[seat]

    def seat(self, pad: int) -> str | None:
        return next((seat for seat, held in self._pads.items() if held == pad), None)

    def sit(self, pad: int, among: Iterable[str]) -> str | None:
        """Gives a pad the seat that lost one, or else the first free one `among` these. None if in doubt."""
        if self.seat(pad) or self.is_ambiguous:
            return None
        seat = next((seat for seat in (*self.lost, *among) if self._pads[seat] is None), None)
        if seat:
            self.assign(pad, seat)
        return seat

    def assign(self, pad: int | None, seat: str) -> None:
        self._pads[seat] = pad
        self.lost = [other for other in self.lost if other != seat]
        self.waiting = [other for other in self.waiting if other != seat]

    def free(self, seat: str) -> None:
        self.assign(None, seat)

    def swap(self, one: str, other: str) -> None:
        """Two players change places. Each takes their pad along, or their claim to one that was pulled."""
        moved = {one: other, other: one}
        self._pads[one], self._pads[other] = self._pads[other], self._pads[one]
        self.lost = [moved.get(seat, seat) for seat in self.lost]
        self.waiting = [moved.get(seat, seat) for seat in self.waiting]

    def pull(self, pad: int) -> str | None:
        """Keeps the seat of a pad that has gone, and says which it is."""
        seat = self.seat(pad)
        if seat:
            self._pads[seat] = None
            self.lost.append(seat)
            self.waiting.append(seat)
        return seat

    def stop_waiting(self) -> None:
        self.waiting.clear()

    def actions(self, press: Press) -> list[Action]:
        """The seats' actions that this press may perform."""
        seats = self._pads if press.pad is None else [self.seat(press.pad)]
        return [action for seat in seats for action in press.actions if action.group == seat]
