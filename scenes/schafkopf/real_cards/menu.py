"""The three things that Funfair does for real cards, and the code that phones scan."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from game.events import Report
from game.phrases import Phrase
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.palette import BRASS, CREAM, DUSK, GOLD, NIGHT, PLUM
from scenes.kit.theme import BODY, LARGE, MIDDLE, SMALL, TITLE, L, S
from scenes.scene import Scene, Services
from scenes.schafkopf.deck import card_image
from scenes.schafkopf.real_cards.base import draw_code
from scenes.schafkopf.real_cards.desk import TournamentDesk
from scenes.schafkopf.real_cards.season import SeasonScene
from scenes.schafkopf.real_cards.tables import open_scorekeeper
from scenes.schafkopf.scene import SchafkopfScene

TILES = [Rect(60, 150 + 246 * row, 1220, 226) for row in range(3)]
CODE = Rect(1320, 150, 540, 718)
_TILES = (
    ("EA", Phrase("Scorekeeper"), Phrase("One table of four or five, and who pays whom at the end.")),
    (
        "GA",
        Phrase("Preisschafkopf"),
        Phrase("A tournament for up to 400: the draw, the sheets and the standings."),
    ),
    ("SA", Phrase("Season"), Phrase("This year's evenings, added up.")),
)


class RealCardsMenu(SchafkopfScene):
    name = "real_cards"
    invites_phones = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        opens: tuple[Callable[[], None], ...] = (
            partial(open_scorekeeper, services),
            self._pushing(TournamentDesk),
            self._pushing(SeasonScene),
        )
        self._tiles = [Item(rect, each) for rect, each in zip(TILES, opens, strict=True)]
        self._phones = Item(
            Rect(CODE.left + L, CODE.centery + 60, CODE.width - 2 * L, 80),
            services.web.start,
            say("Let phones join"),
        )
        self._back = Item(Rect(MIDDLE - 210, 900, 420, 72), self.leave, say("Back"))
        self._menu = Menu([*self._tiles, self._phones, self._back], services.sound)

    def _pushing(self, scene: Callable[[Services], Scene]) -> Callable[[], None]:
        return lambda: self.services.stack.push(scene(self.services))

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self.leave)

    def tick(self) -> Report:
        self._menu.items = [*self._tiles, *[self._phones] * (not self.services.web.url), self._back]
        if self._menu.focus not in self._menu.items:
            self._menu.focus = self._tiles[0]
        return Report()

    def draw(self, canvas: Surface, alpha: float) -> None:
        draw_fairground(canvas, self.time(alpha), behind=[*TILES, CODE])
        paint.place(canvas, text.sign(say("Real cards"), TITLE), (MIDDLE, 70))
        for item, (card, title, detail) in zip(self._tiles, _TILES, strict=True):
            rect, focused = item.rect, item is self._menu.focus
            widgets.panel(canvas, rect, *((PLUM, GOLD) if focused else (NIGHT, BRASS)))
            paint.place(canvas, card_image(card, 0.8, -6 * focused), (rect.left + 110, rect.centery))
            paint.place(
                canvas,
                text.sign(say(title), LARGE + S, GOLD if focused else DUSK),
                (rect.left + 220, rect.top + 80),
                "midleft",
            )
            text.write(
                canvas,
                say(detail),
                (rect.left + 224, rect.top + 160),
                "midleft",
                BODY,
                CREAM,
                rect.width - 250,
            )
        if not draw_code(canvas, self.services, CODE, say("Keep the score on a phone")):
            widgets.panel(canvas, CODE)
            words = self.services.web.status or "Each table can keep its own sheet on a phone."
            text.write_lines(
                canvas, say(words), (CODE.centerx, CODE.centery - 60), SMALL + 6, CODE.width - 2 * L
            )
        self._menu.draw(canvas)
        self.hint_bar(canvas, [(ARROWS, "Move"), (CONFIRM, "Choose"), (BACK, "Back")])
