"""The rig check: each effect with its node's status, to be fired on its own or taken out of service."""

import math
from functools import cache, partial

from pygame import Rect, Surface

from assets.languages import say
from game.commands import BACK, CONFIRM, Command, Press
from game.dmx.fixtures import Role
from game.events import Report
from game.phrases import Phrase
from game.rig import Effect, Place, Side
from game.safety import NodeStatus, Rig, RigCheckView, Standing
from game.ticks import ticks
from scenes.kit import fairground, flame_art, paint, text, widgets
from scenes.kit.menu import ARROWS, Item, Menu
from scenes.kit.palette import BRASS, CREAM, DUSK, GOLD, GREEN, INK, PLUM, RED, Colour, css, dim
from scenes.kit.theme import LARGE, MIDDLE, SMALL, TITLE, XS, L, M
from scenes.places import PLACES, effect_name
from scenes.scene import Scene, Services

PUFF_SECONDS = 0.3
MOST_NAMED = 2  # of an effect's fixtures
BOARD = Rect(L, 232, 1920 - 2 * L, 756)
GRID = Rect(BOARD.left + 150, BOARD.top + M, BOARD.width - 150 - M, 620)
SERVICE, IDENTIFY = Phrase("In or out of service"), Phrase("Identify")
TOOLS: dict[str, frozenset[Side] | None] = {
    Phrase("Fire", "verb"): frozenset(),
    Phrase("Fire with p1's spray"): frozenset({Side.P1}),
    Phrase("Fire with p2's spray"): frozenset({Side.P2}),
    IDENTIFY: None,
    SERVICE: None,
}
# A word, a colour and a mark.
STATUSES = {
    NodeStatus.READY: (Phrase("ready"), GREEN, "M5 15L12 22 25 7"),
    NodeStatus.SWITCHED_OFF: (Phrase("not armed"), GOLD, "M15 4V17M15 25V26"),
    NodeStatus.SILENT: (Phrase("no answer"), RED, "M6 6L24 24M24 6L6 24"),
    NodeStatus.UNASKED: (Phrase("asking"), DUSK, "M5 15H6M15 15H16M25 15H26"),
}


def open_rig_check(services: Services) -> None:
    """Opens the rig check, or closes it if it is open, so that one key does both."""
    if isinstance(services.stack.top, RigCheck):
        services.stack.close(services.stack.top)
    elif services.rig:
        services.stack.push(RigCheck(services, services.rig))


def set_service(services: Services, effect: Effect, *, out: bool) -> None:
    if services.rig:
        effects = services.rig.view.out_of_service - {effect} | ({effect} if out else set())
        services.rig.take_out_of_service(effects)
        if services.emulator:  # a rehearsal must not put a faulty burner of the real rig back in service
            return
        safety = services.settings.safety.model_copy(update={"out_of_service": tuple(sorted(effects))})
        services.settings = services.settings.model_copy(update={"safety": safety})
        services.remember({("safety", "out_of_service"): [str(each) for each in sorted(effects)]})


class RigCheck(Scene):
    name = "rig_check"

    def __init__(self, services: Services, rig: Rig) -> None:
        super().__init__(services)
        self._rig = rig
        self._tool = next(iter(TOOLS))
        self._trial = RigCheckView({})
        self._fired_at = -math.inf
        self.message = ""
        patch, is_sent = services.lighting.patch, services.settings.dmx.send and not services.emulator
        self._fixtures = patch.by_effect() if is_sent else {}
        self._cells = {Item(rect, partial(self._use_on, effect)): effect for effect, rect in self._lay_out()}
        tools = [tool for tool, sprays in TOOLS.items() if services.has_valves or not sprays]
        left = MIDDLE + 8 - 371 * len(tools) // 2
        self._tools = {
            Item(Rect(left + index * 371, 136, 355, 72), partial(self._pick, tool)): tool
            for index, tool in enumerate(tools)
        }
        self._menu = Menu([*self._cells, *self._tools], services.sound)

    def _lay_out(self) -> list[tuple[Effect, Rect]]:
        arena = self.services.settings.arena
        columns = 8 if len(arena.effects()) <= 32 and arena.per_rail <= 8 else 16
        rows = [
            row[start : start + columns]
            for row in map(arena.row, Place)
            for start in range(0, len(row), columns)
        ]
        width, height = GRID.width // columns, min(270, GRID.height // len(rows))
        top = GRID.centery - height * len(rows) // 2
        return [
            (effect, Rect(GRID.left + column * width, top + line * height, width - XS, height - XS))
            for line, row in enumerate(rows)
            for column, effect in enumerate(row)
        ]

    def handle(self, command: Command) -> None:
        if isinstance(command, Press) and command.means(BACK):
            self.services.stack.close(self)
        else:
            focus = self._menu.focus
            self._menu.handle(command)
            if self._menu.focus is not focus and isinstance(command, Press):
                self.message = ""

    def tick(self) -> Report:
        if self.age - self._fired_at > ticks(PUFF_SECONDS):
            self._trial = RigCheckView({})
        return Report(view=self._trial if self.services.stack.top is self else None)

    def _pick(self, tool: str) -> None:
        self._tool, self.message = tool, ""

    def _use_on(self, effect: Effect) -> None:
        view, colours = self._rig.view, TOOLS[self._tool]
        if self._tool == IDENTIFY:
            self.services.lighting.identify(effect)
        elif colours is None:
            out = effect not in view.out_of_service
            set_service(self.services, effect, out=out)
            self.message = say(
                "{effect} is out of service." if out else "{effect} is back in service.",
                effect=effect_name(effect),
            )
        else:
            self.fire(effect, colours)

    def fire(self, effect: Effect, colours: frozenset[Side]) -> None:
        view = self._rig.view
        if effect in view.out_of_service:
            self.message = say("{effect} is out of service.", effect=effect_name(effect))
        elif not self._trial.fire:
            self._trial, self._fired_at = RigCheckView({effect: colours}), self.age
            live = view.standing is Standing.LIVE
            self.message = (
                ""
                if live
                else say("Only its light came on. For a flame, arm and then hold the dead-man control.")
            )

    def draw(self, canvas: Surface, alpha: float) -> None:
        fairground.draw_fairground(canvas, self.time(alpha))
        paint.place(canvas, text.sign(say("Rig check"), TITLE), (MIDDLE, 68))
        for item, tool in self._tools.items():
            chosen = GOLD if tool == self._tool else None
            widgets.button(canvas, item.rect, say(tool), focused=item is self._menu.focus, chosen=chosen)
        widgets.panel(canvas, BOARD)
        for item, effect in self._cells.items():
            self._draw_cell(canvas, item, effect)
        view, focus = self._rig.view, self._cells.get(self._menu.focus)
        top_line, colour = (
            (self.message, GOLD) if self.message else (self._describe(focus) if focus else "", CREAM)
        )
        text.write(canvas, top_line, (MIDDLE, BOARD.bottom - 84), colour=colour, width=BOARD.width - L)
        warning = None if view.trouble else self.services.settings.service_warning
        colour = RED if view.trouble or warning else DUSK
        wires = say(warning) if warning else self._wires()
        text.write(canvas, wires, (MIDDLE, BOARD.bottom - 38), "center", SMALL, colour, BOARD.width - L)
        self.services.legend.bar(
            canvas,
            [(ARROWS, say("Move")), (CONFIRM, say(self._tool if focus else "Choose")), (BACK, say("Back"))],
        )

    def _draw_cell(self, canvas: Surface, item: Item, effect: Effect) -> None:
        view, rect = self._rig.view, item.rect
        out, focused, roomy = effect in view.out_of_service, item is self._menu.focus, rect.width > 150
        fill = dim(RED, 0.7) if effect in view.burning else INK if out else PLUM
        canvas.blit(widgets.plate(rect.size, fill, GOLD if focused else BRASS, 12, 8 if focused else 2), rect)
        if effect.number == 1:
            text.write(
                canvas,
                say(PLACES[effect.place]),
                (BOARD.left + 78, rect.centery),
                size=44,
                colour=GOLD,
                width=124,
            )
        node, status = view.nodes.get(effect, (None, None))
        word, colour, mark = STATUSES[status] if status else ("", DUSK, "")
        if out:
            word, colour, mark = Phrase("taken out"), RED, "M15 3A12 12 0 1 0 15.1 3M7 7L23 23"
        if roomy:
            if effect in view.burning:
                self._draw_flame(canvas, rect, effect)
            text.write(canvas, str(effect.number), (rect.centerx, rect.centery - 36), size=LARGE + XS)
            slot = next((slot for _, slot in self._fixtures.get(effect, ())), None)
            if where := (node and say("node {node}", node=node)) or (slot and "DMX {} / {}".format(*slot)):
                text.write(
                    canvas, where, (rect.centerx, rect.centery + 10), "center", SMALL, DUSK, rect.width - XS
                )
            if word:
                row = paint.place(
                    canvas, text.line(say(word), SMALL, colour), (rect.centerx + 18, rect.centery + 44)
                )
                paint.place(canvas, _mark(mark, colour), (row.left - 4, row.centery), "midright")
        else:
            text.write(
                canvas, str(effect.number), (rect.centerx - 18 * bool(word), rect.centery), size=SMALL + 2
            )
            if word:
                paint.place(canvas, _mark(mark, colour), (rect.centerx + 22, rect.centery))

    def _draw_flame(self, canvas: Surface, rect: Rect, effect: Effect) -> None:
        frames = flame_art.flame(self._trial.fire.get(effect, frozenset()), 0.8, 1.0).frames
        image, left, top = frames[flame_art.frame_at(self.time(0), None) or 0]
        paint.shine(
            canvas, image, (rect.centerx + left + image.width / 2, rect.bottom + top + image.height / 2)
        )

    def _describe(self, effect: Effect) -> str:
        view = self._rig.view
        parts = []
        if effect in view.nodes:
            node, status = view.nodes[effect]
            parts.append(say("node {node}, {status}", node=node, status=STATUSES[status][0]))
        for fixture, (universe, address) in self._fixtures.get(effect, [])[:MOST_NAMED]:
            at = say("universe {universe}, address {address}", universe=universe, address=address)
            parts.append(f"{fixture.kind} ({at})")
        parts.append(say("out of service" if effect in view.out_of_service else "in service"))
        return f"{effect_name(effect)}: {', '.join(parts)}"

    def _wires(self) -> str:
        settings, view = self.services.settings, self._rig.view
        parts = []
        emulating = self.services.emulator is not None
        if settings.rig.serial or emulating:
            answering = sum(
                status in (NodeStatus.READY, NodeStatus.SWITCHED_OFF) for _, status in view.nodes.values()
            )
            count = Phrase("{answering} of {nodes} nodes answer", answering=answering, nodes=len(view.nodes))
            port = say("Rig emulator") if emulating else settings.rig.serial
            parts.append(f"{port}: {say(view.trouble or count)}.")
        if settings.osc.outputs and not emulating:
            desks = ", ".join(map(str, settings.osc.addresses))
            parts.append(say("OSC goes to {desks}, and has no replies.", desks=desks))
        if settings.dmx.send and not emulating:
            outputs = say("DMX goes to {outputs}.", outputs=", ".join(map(str, settings.dmx.send)))
            parts.append(f"{say(view.trouble)}." if view.trouble and not settings.rig.serial else outputs)
            fixtures = [each for each in self.services.lighting.patch.fixtures if each.is_guarded]
            slots = (
                slot for each in fixtures for slot, channel in each.slots() if channel.role is Role.SAFETY
            )
            if safety := ", ".join("{} / {}".format(*slot) for slot in dict.fromkeys(slots)):
                parts.append(say("Safety channels: {addresses}.", addresses=safety))
        return "  ".join(parts) or say("Nothing is connected: see Settings, Rig and Network.")


@cache
def _mark(outline: str, colour: Colour) -> Surface:
    return paint.svg(paint.path(outline, stroke=css(colour), width=4), (30, 30))
