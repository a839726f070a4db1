"""Phones and tablets: starts the server, shows the guests' code, and pairs a tablet."""

import logging
from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, LEFT, RIGHT, Command, Press, Typed
from game.errors import SetupError
from game.events import Report
from game.phrases import Phrase, phrase_of
from game.system_devices import Changes
from game.web import CODE_DIGITS
from scenes.dialogs.question import Options
from scenes.dialogs.server_questions import server_choices
from scenes.invitation import draw_invitation
from scenes.kit import paint, text, widgets
from scenes.kit.fairground import draw_fairground
from scenes.kit.menu import ARROWS, Item, Menu, in_a_line
from scenes.kit.palette import CRIMSON, DUSK, GOLD, INK, PLUM
from scenes.kit.theme import LARGE, MIDDLE, TITLE, L, M
from scenes.menus.guests import GuestsScene
from scenes.menus.phones_panels import PANEL, draw_console, draw_guests, draw_panel, draw_paragraph
from scenes.scene import Scene, Services
from scenes.settings.entry import TextEntry
from scenes.settings.scene import NOT_BY_PAD

log = logging.getLogger(__name__)

PLAYERS = PANEL.move_to(left=L)
ADAPTER = Rect(PLAYERS.left + L, PLAYERS.bottom - 88, PLAYERS.width - 2 * L, 64)
INVITATION = Rect(PLAYERS.left + M, PLAYERS.top + 92, PLAYERS.width - 2 * M, 548)


class PhonesScene(Scene):
    name = "phones"
    invites_phones = takes_text = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._typed, self._wants_password = "", False
        # Guests would scan the console's code too, so it waits until there is a use for it.
        self._shows_console = services.rig is not None or services.web.consoles > 0
        self._lay_out()

    def _lay_out(self) -> None:
        web = self.services.web
        forget, stop = server_choices(self.services)
        tablet = forget if self._shows_console else (Phrase("Pair a tablet"), self._show_console)
        self._serving, self._has_choice = self._state()
        back = Phrase("Back"), lambda: self.services.stack.close(self)
        guests = Phrase("Guests"), lambda: self.services.stack.push(GuestsScene(self.services))
        choices: list[tuple[str, Callable[[], object]]] = (
            [back, guests, (Phrase("Wi-Fi code"), self._ask_for_wifi), tablet, stop]
            if self._serving
            else [(Phrase("Let phones join"), web.start), back]
        )
        items = in_a_line(choices, 904, 348 if self._serving else 420, 76)
        if self._has_choice:
            arrow = ADAPTER.move_to(width=80)
            items += [
                Item(arrow, partial(self._step_address, -1), "\N{LEFT-POINTING DOUBLE ANGLE QUOTATION MARK}"),
                Item(
                    arrow.move_to(right=ADAPTER.right),
                    partial(self._step_address, 1),
                    "\N{RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK}",
                ),
            ]
        self._menu = Menu(items, self.services.sound)

    def _show_console(self) -> None:
        if not self._shows_console:
            self._shows_console = True
            self._lay_out()

    def _state(self) -> tuple[bool, bool]:
        """Whether the server runs, and whether there are addresses to choose from."""
        web = self.services.web
        return web.url is not None, bool(web.url and len(web.addresses) > 1)

    def _step_address(self, step: int) -> None:
        """The adapter is remembered, as its address may change. Only one with several needs the address."""
        web = self.services.web
        if web.address:
            chosen = web.addresses[(web.addresses.index(web.address) + step) % len(web.addresses)]
            has_several = sum(each.adapter == chosen.adapter for each in web.addresses) > 1
            adapter = chosen.host if has_several else chosen.adapter
            web.set_adapter(adapter)
            self._change(adapter=adapter)

    def _change(self, **values: str) -> None:
        services = self.services
        changes: Changes = {("web", key): value for key, value in values.items()}
        try:
            services.settings = services.system.changed(services.settings, changes)
        except SetupError as error:
            log.warning("%s", phrase_of(error))
        else:
            services.remember(changes)

    def _ask_for_wifi(self) -> None:
        answers = [
            (say("Done"), None),
            (say("Type it"), partial(self._type_wifi, "wifi_name", say("The Wi-Fi's name"))),
            (say("No code"), partial(self._change, wifi_name="", wifi_password="")),
        ]
        detail = say("A second code joins the Wi-Fi. Anyone who sees it can read the password.")
        self.services.stack.push(Options(self.services, say("Wi-Fi code"), detail, answers))

    def _type_wifi(self, key: str, title: str) -> None:
        def take(value: str) -> None:
            self._change(**{key: value})
            self._wants_password = key == "wifi_name" and bool(value)

        self.services.stack.push(
            TextEntry(self.services, title, getattr(self.services.settings.web, key), take)
        )

    def uncovered(self) -> None:
        if self._wants_password:
            self._wants_password = False
            self._type_wifi("wifi_password", say("The Wi-Fi's password, if it has one"))

    def tick(self) -> Report:
        if (self._serving, self._has_choice) != self._state():
            self._lay_out()
        return Report()

    def handle(self, command: Command) -> None:
        match command:
            case Typed(digits) if self._serving and digits.isdecimal():
                self._show_console()
                self._typed += digits
                if len(self._typed) >= CODE_DIGITS:
                    self.services.web.pair(self._typed[:CODE_DIGITS])
                    self._typed = ""
            case Press("backspace"):
                self._typed = self._typed[:-1]
            case Press() if command.means(BACK):
                self.services.stack.close(self)
            case Press(pad=int()) if (
                command.means(CONFIRM) and self._serving and self._menu.focus.label != "Back"
            ):
                # Pads are in the crowd's hands, and two of these buttons take STOP from the tablets.
                log.warning(NOT_BY_PAD)
            case _:
                self._menu.handle(command)

    def draw(self, canvas: Surface, alpha: float) -> None:
        web = self.services.web
        draw_fairground(canvas, self.time(alpha), behind=(PLAYERS, PANEL))
        paint.place(canvas, text.sign(say("Phones and tablets"), TITLE), (MIDDLE, 70))
        draw_panel(canvas, PLAYERS, say("Play on your phone"))
        if web.url:
            self._draw_invitation(canvas)
        else:
            _draw_phone(canvas)
            draw_paragraph(
                canvas, PLAYERS, say("Join this laptop's Wi-Fi, scan a code and play. No app, no internet.")
            )
        if self._shows_console:
            draw_console(canvas, web, len(self._typed))
        else:
            draw_guests(canvas, web)
        for item in self._menu.items:
            widgets.button(canvas, item.rect, say(item.label), focused=item is self._menu.focus)
        focus = self._menu.focus
        verb = say("Another network" if ADAPTER.contains(focus.rect) else focus.label)
        moves = ARROWS if self._has_choice else (LEFT, RIGHT)
        self.services.legend.bar(canvas, [(moves, say("Move")), (CONFIRM, verb), (BACK, say("Back"))])

    def _draw_invitation(self, canvas: Surface) -> None:
        web = self.services.web
        draw_invitation(canvas, self.services, INVITATION)
        if not web.party.door_open:
            draw_paragraph(
                canvas, INVITATION, say("The door is closed. Those who are in can always come back.")
            )
        if web.address:
            network = say(
                "{adapter} ({number} of {count})" if self._has_choice else "{adapter}",
                adapter=web.address.adapter,
                number=web.addresses.index(web.address) + 1,
                count=len(web.addresses),
            )
            text.write(canvas, network, ADAPTER.center, colour=DUSK, width=ADAPTER.width - 190)


def _draw_phone(canvas: Surface) -> None:
    phone = paint.place(
        canvas, widgets.plate((250, 420), INK, DUSK, 34, 10), (PLAYERS.centerx, PLAYERS.top + 310)
    )
    for row, (label, colour) in enumerate(
        ((say("Scan"), PLUM), (say(Phrase("Join", "on a phone")), PLUM), (say("Play!"), CRIMSON)), start=-1
    ):
        at = phone.centerx, phone.centery + 108 * row
        paint.place(canvas, widgets.plate((190, 84), colour, GOLD), at)
        text.write(canvas, label, at, size=LARGE, width=166)
