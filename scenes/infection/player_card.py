"""One board in the lobby: its player's name, a mask and a vaccine."""

from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command
from game.infection import orders
from game.infection.disease import NAME
from game.infection.host import Host, PlaygroundHost
from game.infection.messages import Kit
from game.infection.player import LONGEST_NAME, Player
from game.phrases import Phrase
from scenes.dialogs.name_entry import NameEntry, NamePicker
from scenes.infection import leds, tiles
from scenes.infection.names import shown_name
from scenes.kit import paint, text, widgets
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.palette import DUSK, GREEN, RED
from scenes.kit.theme import MIDDLE, SMALL, TITLE
from scenes.scene import Scene, Services

BOARD = Rect(MIDDLE - 560, 170, 1120, 700)
_EFFECTS = {
    Kit.MASK: Phrase("Stops {mask_works}%, both ways"),
    Kit.VACCINE: Phrase("Works in {vaccine_works}%"),
}
_SWITCHES = {  # off, and on
    Kit.MASK: (Phrase("Mask: no"), Phrase("Mask: yes")),
    Kit.VACCINE: (Phrase("Vaccine: no"), Phrase("Vaccine: yes")),
}


class PlayerCard(Scene):
    name = "player_card"
    game = NAME
    overlay = True

    def __init__(self, services: Services, host: Host, player: Player) -> None:
        super().__init__(services)
        self._host, self._player = host, player
        row = Rect(MIDDLE + 10, BOARD.top + 190, 460, 72)
        self._kit = {
            Item(row.move(0, 96 + 130 * index), partial(self._toggle, kit)): kit
            for index, kit in enumerate(_EFFECTS)
        }
        items = [
            Item(row, self._ask_name, Phrase("Name")),
            *self._kit,
            Item(row.move(0, 366), self._close, Phrase("Done")),
        ]
        if not isinstance(host, PlaygroundHost):
            items.append(Item(row.move(-480, 366), self._remove, Phrase("Has gone home")))
        self._menu = Menu(items, services.sound)

    def handle(self, command: Command) -> None:
        self._menu.handle(command, back=self._close)

    def draw(self, canvas: Surface, alpha: float) -> None:
        player, time = self._player, self.time(alpha)
        widgets.marquee(canvas, BOARD, time)
        name = shown_name(player.name)
        title = f"{player.letter} · {name}" if name else say("Board {letter}", letter=player.letter)
        paint.place(canvas, text.sign(title, TITLE - 12, width=BOARD.width - 140), (MIDDLE, BOARD.top + 106))
        paint.place(canvas, leds.board(player.letter[0], 270), (MIDDLE - 240, BOARD.top + 326))
        program = say("Funfair's program" if player.ours else "The stock program")
        text.write(canvas, program, (MIDDLE - 240, BOARD.top + 496), size=SMALL, colour=DUSK)
        for item, kit in self._kit.items():
            chosen = GREEN if player.ours and kit in player.kit else None
            label = say(_SWITCHES[kit][bool(chosen)])
            widgets.button(canvas, item.rect, label, focused=item is self._menu.focus, chosen=chosen)
            paint.place(canvas, tiles.kit_icon(kit, 52), (item.rect.left + 50, item.rect.centery))
            effect = say(_EFFECTS[kit], **self._host.master.course._asdict())
            note = effect if player.ours else say("Stock boards cannot take this")
            colour = DUSK if player.ours else RED
            text.write(canvas, note, (item.rect.centerx, item.rect.bottom + 28), size=SMALL, colour=colour)
        self._menu.draw(canvas)
        self.services.legend.bar(
            canvas, [(ARROWS, say("Move")), (CONFIRM, say("Choose")), (BACK, say("Done"))]
        )

    def _ask_name(self) -> None:
        """Unlike `ask_name`, it adds nobody to the list of players, from where no one could erase a slip."""
        services, current = self.services, shown_name(self._player.name)
        rename, known = partial(self._host.rename, self._player), services.player_store.names()
        services.stack.push(
            NamePicker(services, current, known, rename, LONGEST_NAME)
            if known
            else NameEntry(services, current, LONGEST_NAME, rename)
        )

    def _toggle(self, kit: Kit) -> None:
        if not self._player.ours:
            self.services.sound.play("refuse")
        self._host.order(orders.Equip(self._player.serial, self._player.kit ^ kit))

    def _remove(self) -> None:
        self._host.order(orders.Forget(self._player.serial))
        self._close()

    def _close(self) -> None:
        self.services.stack.close(self)
