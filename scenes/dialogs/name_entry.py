"""A name from the list of players, or a new one: typed, or spelt out with a pad or the mouse."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, PAUSE, Action, Command, Composing, Press, Typed
from game.names import MAX_NAME, cleaned, clusters, shortened
from game.phrases import Phrase
from scenes.kit import paint, shaping, text, widgets
from scenes.kit.legend import Hint
from scenes.kit.menu import ARROWS, Item, Menu, in_a_line
from scenes.kit.motion import breathe
from scenes.kit.palette import CREAM, DUSK, GOLD, INK
from scenes.kit.theme import LARGE, MIDDLE, XL, XS, L
from scenes.scene import Scene, Services

BOARD = Rect(MIDDLE - 560, 130, 1120, 770)
FIELD = Rect(MIDDLE - 476, BOARD.top + 150, 952, 100)
LETTERS = ("ABCDEFGHIJ-", "KLMNOPQRST'", "UVWXYZÄÖÜßÉ", "1234567890.")
KEY, STEP = (88, 72), (96, 82)
RUB_OUT = Action("menu", "rub_out", Phrase("Delete"), "backspace", "x")

PICKER = Rect(MIDDLE - 760, 130, 1520, 790)
COLUMNS, SHOWN = 4, 20


def ask_name(
    services: Services,
    current: str,
    done: Callable[[str], None],
    *,
    taken: Collection[str] = (),
    known: Sequence[str] | None = None,
    longest: int = MAX_NAME,
) -> None:
    """Opens the list of known names, or the keyboard if there are none. The answer is remembered."""

    def meet(name: str) -> None:
        services.player_store.meet(name)
        done(name)

    away = {name.casefold() for name in taken}
    known = services.player_store.names() if known is None else known
    names = [name for name in known if name.casefold() not in away]
    services.stack.push(
        NamePicker(services, current, names, meet, longest)
        if names
        else NameEntry(services, current, longest, meet)
    )


def ask_text(services: Services, title: str, current: str, longest: int, done: Callable[[str], None]) -> None:
    """For anything but a player's name. The answer is not remembered."""
    entry = NameEntry(services, current, longest, done)
    entry.title = title
    services.stack.push(entry)


class NamePicker(Scene):
    name = "name_picker"
    overlay = takes_text = True

    def __init__(
        self,
        services: Services,
        current: str,
        known: Sequence[str],
        done: Callable[[str], None],
        longest: int = MAX_NAME,
    ) -> None:
        super().__init__(services)
        self._current, self._known, self._done, self._longest = current, known, done, longest
        self._turn_to(0)

    def _turn_to(self, first: int) -> None:
        buttons: list[tuple[str, Callable[[], object]]] = [(self.say("Type a name"), self._type)]
        if len(self._known) > SHOWN:
            later = first + SHOWN if first + SHOWN < len(self._known) else 0
            buttons.append((self.say("More names"), partial(self._turn_to, later)))
        slot = Rect(PICKER.left + 68, PICKER.top + 280, 334, 72)
        names = [
            Item(slot.move(350 * (index % COLUMNS), 90 * (index // COLUMNS)), partial(self._pick, name), name)
            for index, name in enumerate(self._known[first:][:SHOWN])
        ]
        self._menu = Menu([*in_a_line(buttons, PICKER.top + 160, 480, 80), *names], self.services.sound)
        self._menu.focus = self._menu.items[(len(buttons) - 1) * bool(self.age)]

    def handle(self, command: Command) -> None:
        match command:
            case Typed(letters) | Composing(letters) if self.age and letters.strip():
                self._type(command)
            case Press(control, pad=None) if len(control) == 1:
                pass  # it is a letter here, whatever it is bound to
            case Press() if command.means(BACK):
                self.services.stack.close(self)
            case _:
                self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        widgets.marquee(canvas, PICKER, self.time(alpha))
        paint.place(canvas, text.sign(self.say("What is your name?"), LARGE + 8), (MIDDLE, PICKER.top + 92))
        self._menu.draw(canvas)
        hints: list[Hint] = [(ARROWS, "Move"), (CONFIRM, "Choose"), (BACK, "Cancel")]
        self.services.legend.bar(canvas, [(keys, self.say(label)) for keys, label in hints])

    def _type(self, first: Command | None = None) -> None:
        self.services.stack.close(self)
        self.services.stack.push(entry := NameEntry(self.services, self._current, self._longest, self._done))
        if first:
            entry.age = 1  # so that the next letter of a quick typist counts too
            entry.handle(first)

    def _pick(self, name: str) -> None:
        self._done(shortened(name, self._longest))
        self.services.stack.close(self)


class NameEntry(Scene):
    name = "name_entry"
    overlay = takes_text = True
    title: str = Phrase("What is your name?")
    letters: Sequence[Sequence[str]] = LETTERS

    def __init__(self, services: Services, current: str, longest: int, done: Callable[[str], None]) -> None:
        super().__init__(services)
        self._current = current
        self._longest = longest
        self._done = done
        self._typed = self._composing = ""
        across = 10 * STEP[0] // len(self.letters[0])
        key = Rect(FIELD.left, FIELD.bottom + 28, across - XS, KEY[1])
        letters = [
            Item(key.move(column * across, row * STEP[1]), partial(self._pick, letter), letter)
            for row, line in enumerate(self.letters)
            for column, letter in enumerate(line)
        ]
        buttons = (
            ("Done", 2, self._finish),
            ("Delete", 0, self._rub_out),
            (Phrase("Space"), 1, partial(self._type, " ")),
        )
        commands = [
            Item(Rect(key.x + column * 320, key.y + 4 * STEP[1], 312, KEY[1]), callback, self.say(label))
            for label, column, callback in buttons
        ]
        self._menu = Menu([*commands, *letters], services.sound)
        if services.legend.pad_in_use:
            self._menu.focus = letters[0]

    def handle(self, command: Command) -> None:
        match command:
            # The key that opened this screen may arrive as text too.
            case Typed(letters) if self.age:
                self._composing = ""
                self._type(letters)
                self._menu.focus = self._menu.items[0]
            case Composing(letters):
                self._composing = letters[: self._longest]
            case Press(pad=None) if self._composing:
                pass  # Enter, Backspace and the arrows belong to the input method
            case Press("backspace") | Press(RUB_OUT.button, pad=int()):
                self._rub_out()
            case Press(pad=int()) if command.means(PAUSE):
                self._finish()
            case Press(control, pad=None) if len(control) == 1 or control == "space":
                pass  # it is a letter here, whatever it is bound to
            case Press() if command.means(BACK):
                self.services.stack.close(self)
            case _:
                self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        time = self.time(alpha)
        widgets.marquee(canvas, BOARD, time)
        paint.place(
            canvas, text.sign(self.say(self.title), LARGE + 8, width=FIELD.width), (MIDDLE, BOARD.top + 92)
        )
        widgets.panel(canvas, FIELD, INK, GOLD)
        typed = self._typed + self._composing
        shown, colour = (typed, GOLD if self._composing else CREAM) if typed else (self._current, DUSK)
        words = text.write(canvas, shown, FIELD.center, size=XL, colour=colour, width=FIELD.width - 2 * L)
        if breathe(time) > 0.3:
            on_the_right = typed and not shaping.starts_on_the_right(typed)
            canvas.fill(GOLD, (words.right + 4 if on_the_right else words.left - 10, FIELD.top + 18, 5, 64))
        self._menu.draw(canvas)
        verb = "Done" if self._menu.focus is self._menu.items[0] else "Choose"
        hints: list[Hint] = [(ARROWS, Phrase("Type, or pick letters")), (CONFIRM, verb), (BACK, "Cancel")]
        if self.services.legend.pad_in_use:
            hints[2:2] = (RUB_OUT, RUB_OUT.label), (PAUSE, "Done")
        self.services.legend.bar(canvas, [(keys, self.say(label)) for keys, label in hints])

    def _pick(self, letter: str) -> None:
        self._type(letter if self._typed[-1:] in ("", " ", "-") else letter.lower())

    def _type(self, letters: str) -> None:
        # Cleaned as if a letter followed, so that a space or a joiner at the end stays.
        typed = cleaned(f"{self._typed}{letters}x")[:-1]
        self.services.sound.play("move" if len(typed) <= self._longest else "refuse")
        self._typed = shortened(typed, self._longest)

    def _rub_out(self) -> None:
        self._typed = "".join(clusters(self._typed)[:-1])

    def _finish(self) -> None:
        self._done(cleaned(self._typed) or self._current)
        self.services.stack.close(self)
