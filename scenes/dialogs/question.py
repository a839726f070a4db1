"""A question before something that cannot be undone."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, LEFT, PAUSE, RIGHT, Command, Press
from scenes.kit import paint, text, widgets
from scenes.kit.legend import Hint
from scenes.kit.menu import Menu, in_a_line
from scenes.kit.theme import BODY, MIDDLE, TITLE, M
from scenes.scene import Scene, Services

Callback = Callable[[], object]


class Options(Scene):
    """A question with several answers. The first has the focus, and Back closes it with no answer."""

    name = "question"
    overlay = True

    def __init__(
        self, services: Services, title: str, detail: str, answers: Sequence[tuple[str, Callback | None]]
    ) -> None:
        super().__init__(services)
        self.game = services.stack.top.game
        self._title, self._detail = title, detail
        step = min(420, 1680 // len(answers))
        self._board = Rect(0, 290, max(1120, step * len(answers) + 140), 450).move_to(centerx=MIDDLE)
        buttons = [(label, partial(self._answer, callback)) for label, callback in answers]
        self._menu = Menu(in_a_line(buttons, self._board.bottom - 160, step - M, 84), services.sound)
        self._way_out = next((label for label, callback in answers if callback is None), self.say("Cancel"))

    def handle(self, command: Command) -> None:
        if isinstance(command, Press) and (command.means(BACK) or command.means(PAUSE)):
            self._answer(None)
        else:
            self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        board = self._board
        widgets.marquee(canvas, board, self.time(alpha))
        paint.place(
            canvas, text.sign(self._title, TITLE - 8, width=board.width - 140), (MIDDLE, board.top + 116)
        )
        text.write_lines(canvas, self._detail, (MIDDLE, board.top + 220), BODY, board.width - 120)
        self._menu.draw(canvas)
        hints: list[Hint] = [((LEFT, RIGHT), self.say("Move")), (CONFIRM, self.say("Choose"))]
        self.services.legend.bar(canvas, [*hints, (BACK, self._way_out)])

    def _answer(self, callback: Callback | None) -> None:
        self.services.stack.close(self)
        if callback:
            callback()


class Question(Options):
    def __init__(
        self,
        services: Services,
        title: str,
        detail: str,
        no: str,
        yes: str,
        then: Callback,
        otherwise: Callback | None = None,
    ) -> None:
        super().__init__(services, title, detail, [(no, otherwise), (yes, then)])
