"""The main menu: a booth for each game. When left alone, it starts a silent demo."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, CONTROLS, FULLSCREEN, Command, DeviceCommand, Press
from game.events import Report
from game.ticks import ticks
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import ARROWS, Item, Menu, in_a_line
from scenes.kit.motion import breathe
from scenes.kit.palette import BRASS, CREAM, GOLD, INK, NIGHT, blend, css
from scenes.kit.theme import LARGE, MIDDLE, SMALL, WIDTH, XL, L, M
from scenes.menus.hall_of_fame import HallOfFame
from scenes.menus.idle import IdleDemo, IdleShow
from scenes.menus.phones import PhonesScene
from scenes.menus.rig_check import open_rig_check
from scenes.playable import Playable
from scenes.scene import Scene, Services
from scenes.settings.scene import SettingsScene

SIGN = Rect(MIDDLE - 520, 24, 1040, 226)
BOOTH_TOP, BOOTH_HEIGHT, WIDEST_BOOTH = 286, 590, 1100
CAPTION = 150
AWNING = 74


class Launcher(Scene):
    name = "launcher"
    notices_above = SIGN.bottom  # clear of the buttons

    def __init__(self, services: Services, games: Sequence[Playable]) -> None:
        super().__init__(services)
        self._games = tuple(games)
        self._idle = 0
        self._demos = 0
        width = min(WIDEST_BOOTH, (WIDTH - 2 * XL + L) // len(games) - L)
        left = MIDDLE - ((width + L) * len(games) - L) // 2
        booth = Rect(left, BOOTH_TOP, width, BOOTH_HEIGHT)
        self._booths = {
            Item(booth.move(index * (width + L), 0), partial(game.play, services)): game
            for index, game in enumerate(games)
        }
        buttons: tuple[tuple[str, Callable[[], object]], ...] = (
            ("Settings", lambda: services.stack.push(SettingsScene(services, self._games))),
            ("Phones", lambda: services.stack.push(PhonesScene(services))),
            ("Hall of fame", lambda: services.stack.push(HallOfFame(services, games))),
            ("Watch a demo", self._start_demo),
            *([("Rig check", partial(open_rig_check, services))] if services.rig else []),
            ("Quit", services.stack.quit),
        )
        row = in_a_line(buttons, 906, 276, 70)
        self._menu = Menu([*self._booths, *row], services.sound)
        self.game = games[0].name

    def handle(self, command: Command) -> None:
        if isinstance(command, DeviceCommand) and not command.shows_someone_is_there:
            return
        self._idle = 0
        if isinstance(command, Press) and command.means(BACK):
            self._menu.focus = self._menu.items[-1]  # only moves to Quit, so that a slip cannot end the night
        self._menu.handle(command)
        if self._menu.focus in self._booths:
            self.game = self._booths[self._menu.focus].name

    def tick(self) -> Report:
        self._idle += self.services.stack.top is self
        if 0 < ticks(self.services.settings.display.idle_seconds) <= self._idle:
            self._start_idle_show()
        return Report()

    def uncovered(self) -> None:
        self._idle = 0

    def draw(self, canvas: Surface, alpha: float) -> None:
        time = self.time(alpha)
        draw_fairground(canvas, time)
        paint.shine(canvas, paint.glow(1800, 200, (110, 56, 22)), (MIDDLE, BOOTH_TOP + BOOTH_HEIGHT + 30))
        widgets.marquee(canvas, SIGN, time)
        paint.shine(canvas, paint.glow(980, 166, (120, 50, 10)), SIGN.center)
        paint.place(canvas, text.sign("FUNFAIR", 146), (MIDDLE, SIGN.centery + 2))
        for item, game in self._booths.items():
            if item is self._menu.focus:
                _draw_booth(canvas, item.rect, game, time, focused=True)
            else:
                canvas.blit(_resting_booth(game, item.rect.size), item.rect)
            paint.place(
                canvas, _awning(item.rect.width + L), (item.rect.centerx, item.rect.top - 12), "midtop"
            )
        self._menu.draw(canvas)
        verb = "Play" if self._menu.focus in self._booths else "Choose"
        self.services.legend.bar(
            canvas, [(CONFIRM, verb), (ARROWS, "Move"), (CONTROLS, "Controls"), (FULLSCREEN, "Fullscreen")]
        )

    def _start_idle_show(self) -> None:
        """Shows the hall of fame, if anyone is in it, and then a demo."""
        self._idle, hall = 0, HallOfFame(self.services, self._games)
        if hall.is_empty:
            self._start_demo()
        else:
            self.services.stack.push(IdleShow(self.services, hall, self._start_demo))

    def _start_demo(self) -> None:
        self._idle = 0
        self.services.stack.push(IdleDemo(self.services, self._games[self._demos % len(self._games)]))
        self._demos += 1


@paint.kept
def _resting_booth(game: Playable, size: paint.Size) -> Surface:
    """A still picture of a booth. Only the booth with the focus is animated."""
    still = paint.opaque(size)
    still.fill(INK)
    _draw_booth(still, still.get_rect(), game, 1.0, focused=False)
    return still


def _draw_booth(canvas: Surface, rect: Rect, game: Playable, time: float, *, focused: bool) -> None:
    widgets.panel(canvas, rect, NIGHT, blend(GOLD, CREAM, round(breathe(time, 0.7), 1)) if focused else BRASS)
    window = Rect(rect.left + 4, rect.top + M, rect.width - 8, rect.height - CAPTION - M)
    game.draw_poster(canvas, window, time)
    if not focused:
        paint.shade(canvas, 0.5, window)
    canvas.fill(BRASS, (*window.bottomleft, window.width, 4))
    title = text.sign(game.title, LARGE + M, width=rect.width - L)
    paint.place(canvas, title, (rect.centerx, window.bottom + 58))
    text.write(canvas, game.blurb, (rect.centerx, rect.bottom - 34), size=SMALL, width=rect.width - L)
    if focused:
        widgets.bulbs(canvas, Rect(rect.left + M, window.bottom + 2, rect.width - 2 * M, 0), time)


@cache
def _awning(width: int) -> Surface:
    count = width // 76 | 1
    step = width / count
    stripes = "".join(
        f'<path d="M{20 + (width - 40) * index / count} 2L{step * index} 44q{step / 2} 54 {step} 0'
        f'L{20 + (width - 40) * (index + 1) / count} 2Z" fill="{("#c22c3c", "#f6e3c2")[index % 2]}" '
        f'stroke="{css(INK)}" stroke-width="2"/>'
        for index in range(count)
    )
    fold = f'<path d="M20 2H{width - 20}L{width} 44H0Z" fill="{css(INK)}" opacity="0.22"/>'
    return paint.svg(stripes + fold, (width, AWNING))
