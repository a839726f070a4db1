"""The pairing screen: the boards as they arrive, the disease, and seats for up to four people."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from game.commands import BACK, CONFIRM, RULES, Command, Press
from game.infection.disease import MOST_BOARDS
from game.infection.host import Host, PlaygroundHost
from game.infection.messages import Kit
from game.infection.orders import Start
from game.infection.player import Player
from game.infection.steering import KEYS, RUNNERS
from scenes.infection import leds, tiles
from scenes.infection.dials import Dials
from scenes.infection.player_card import PlayerCard
from scenes.infection.runners import SHIRTS
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.legend import Hint
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.motion import breathe
from scenes.kit.palette import BRASS, CREAM, DUSK, GOLD, GREEN, INK, RED
from scenes.kit.theme import MIDDLE, SMALL, TITLE, L, M, S
from scenes.scene import Services

PANEL = Rect(M, 130, 1246, 740)
START = Rect(MIDDLE - 230, 888, 460, 98)


class Lobby:
    def __init__(
        self,
        services: Services,
        host: Host,
        buttons: Mapping[str, Callable[[], object]],
        changed: Callable[[], None],
    ) -> None:
        self._services, self._host = services, host
        self._playground = host if isinstance(host, PlaygroundHost) else None
        self._area = Rect(
            PANEL.left + S, PANEL.top + 76, PANEL.width - 2 * S, 550 if self._playground else 600
        )
        self._dials = Dials(services, changed, playground=bool(self._playground))
        self._start = Item(START, self._begin)
        self._buttons = [
            Item(Rect(left, 902, 330, 70), callback, label)
            for left, (label, callback) in zip((M, 374, 1216, 1566), buttons.items(), strict=True)
        ]
        self._tiles: dict[Item, Player] = {}
        self.menu = Menu([self._start, *self._buttons, *self._dials.items], services.sound)

    def handle(self, command: Command) -> None:
        self._lay_out()
        if not (isinstance(command, Press) and self._playground and self._seat(self._playground, command)):
            self.menu.handle(command)

    def draw(self, canvas: Surface, time: float) -> None:
        self._lay_out()
        master, focus = self._host.master, self.menu.focus
        draw_fairground(canvas, time, behind=PANEL)
        paint.place(canvas, text.sign("Infection", TITLE, GREEN), (MIDDLE, 66))
        widgets.panel(canvas, PANEL)
        news, urgent = self.news()
        at = PANEL.centerx, PANEL.top + 44
        text.write(canvas, news, at, colour=RED if urgent else GOLD, width=PANEL.width - L)
        tiles.draw_tiles(
            canvas, [self._tile(each) for each in self._tiles.values()], [i.rect for i in self._tiles]
        )
        if focus in self._tiles:
            tiles.draw_focus(canvas, focus.rect)
        if not self._tiles:
            paint.place(
                canvas, leds.board(None, 280), self._area.center, opacity=0.5 + 0.5 * breathe(time, 0.5)
            )
        if self._playground:
            self._draw_seats(canvas, self._playground)
        else:
            text.write(canvas, self._advice(), (at[0], PANEL.bottom - 38), size=SMALL, colour=DUSK)
        self._dials.draw(canvas, focus, 0 if self._playground else sum(not p.ours for p in master.roster))
        self.menu.draw(canvas)
        widgets.button(canvas, START, master.obstacle or "Start!", focused=focus is self._start, size=52)
        verb = (
            "Name, mask, vaccine" if focus in self._tiles else "Start" if focus is self._start else "Choose"
        )
        legend, game = self._services.legend, self._playground
        seated = (
            legend.pad_in_use
            and game
            and any(game.steering.pad_of(who) is not None for who in game.steering.people)
        )
        hints: list[Hint] = [] if focus is self._start and master.obstacle else [(CONFIRM, verb)]
        back = "Leave the seat" if seated else "Back"
        legend.bar(canvas, [*hints, (ARROWS, "Move"), (RULES, "How to play"), (BACK, back)])

    def news(self) -> tuple[str, bool]:
        """The headline, and whether it needs the teacher."""
        master = self._host.master
        if trouble := self._host.radio.trouble:
            return trouble, True
        if master.hears_second_master:
            return "A second master is on the air. Switch it off, or press its reset button.", True
        if master.roster.turned_away:
            return f"Only {MOST_BOARDS} boards can play. The rest are not answered.", True
        if stale := sum(player.sits_out and not player.ours for player in master.roster):
            return f"Press the reset button on {stale} {'board' if stale == 1 else 'boards'}.", True
        if ready := len(master.players):
            return f"{ready} {'board is' if ready == 1 else 'boards are'} ready", False
        return "Switch on the boards", False

    def _advice(self) -> str:
        if self._host.radio.trouble:
            return "To make a gateway, go Back to the launcher and plug in a micro:bit there."
        return "If a board is on but not shown here, press its reset button."

    def _tile(self, player: Player) -> tiles.Tile:
        away, needs_reset = player.ours and player.out_of_range, player.sits_out and not player.ours
        note = "Out of range" if away else "Reset me" if needs_reset else ""
        label = f"{player.letter} · {player.name}" if player.name and len(self._tiles) <= 35 else player.label
        return tiles.Tile(player.letter[0], label, player.kit if player.ours else Kit.NONE, note)

    def _lay_out(self) -> None:
        players = sorted(self._host.master.roster, key=lambda player: player.number)
        if [*map(id, players)] == [*map(id, self._tiles.values())]:
            return
        focused = self._tiles.get(self.menu.focus)
        cells = tiles.lay_out(len(players), self._area, growing=True)
        self._tiles = {
            Item(cell, partial(self._open, each)): each for cell, each in zip(cells, players, strict=True)
        }
        self.menu.items = [self._start, *self._buttons, *self._dials.items, *self._tiles]
        if focused:
            self.menu.focus = next(
                (item for item, each in self._tiles.items() if each is focused), self._start
            )

    def _open(self, player: Player) -> None:
        self._services.stack.push(PlayerCard(self._services, self._host, player))

    def _begin(self) -> None:
        if self._host.master.obstacle:
            self._services.sound.play("refuse")
        self._host.order(Start())

    def _seat(self, host: PlaygroundHost, press: Press) -> bool:
        """A joins and B leaves."""
        steering = host.steering
        changes = [
            (who, button)
            for who, button in steering.buttons(press)
            if (button == "b") == (who in steering.people)
        ]
        for who, button in changes:
            host.seat(who, person=button == "a")
            if button == "b":
                steering.seats.free(RUNNERS[who])
            self._services.sound.play("choose" if button == "a" else "back")
        return bool(changes)

    def _draw_seats(self, canvas: Surface, host: PlaygroundHost) -> None:
        for who, group in enumerate(KEYS):
            chair = Rect(PANEL.left + M + 302 * who, PANEL.bottom - 106, 292, 86)
            joined, on_pad = who in host.steering.people, host.steering.pad_of(who) is not None
            canvas.blit(widgets.plate(chair.size, INK, SHIRTS[who] if joined else BRASS), chair)
            *ways, join, _ = group.actions
            if joined:
                left = text.write(
                    canvas, str(who + 1), (chair.left + 28, chair.centery), size=52, colour=SHIRTS[who]
                )
                at = (left.right + chair.right) // 2, chair.centery
                if on_pad:
                    text.write(canvas, "Gamepad", at, colour=CREAM)
                else:
                    paint.place(canvas, self._services.legend.hints([(tuple(ways), "")], pad=False), at)
            else:
                paint.place(
                    canvas, self._services.legend.hints([(join, f"Player {who + 1} joins")]), chair.center
                )
