"""The lights: a preview, where they are sent, and the way to the patch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from assets.languages import say
from game.dmx.draft import Draft
from game.dmx.patch import DmxPatch
from game.dmx_settings import ARTNET, ENTTEC, SACN
from game.errors import SetupError
from game.events import Report
from game.phrases import Phrase
from game.system_devices import Changes
from scenes.dialogs.question import Options, Question
from scenes.kit import text, widgets
from scenes.kit.menu import Item, next_value
from scenes.kit.palette import GOLD, GREEN
from scenes.kit.theme import L, M
from scenes.lights_preview import LightsPreview
from scenes.maintenance.lights.nodes import NodeList
from scenes.maintenance.lights.patch import PatchList
from scenes.maintenance.tool_scene import CONTENT, ToolScene
from scenes.playable import Games, Playable
from scenes.scene import Scene, Services
from scenes.settings.entry import TextEntry

TITLE = Phrase("Lights")
PREVIEW = CONTENT.move_to(height=250)
ROWS = [Rect(CONTENT.left + 250, PREVIEW.bottom + M + 94 * row, CONTENT.width - 250, 76) for row in range(4)]
LABELS = Phrase("Preview"), Phrase("Master"), Phrase("Send to"), Phrase("Patch")
MASTERS = [step / 10 for step in range(11)]
PORTS_OFFERED = 2


class LightsScene(ToolScene):
    name = "lights"
    title = TITLE

    def __init__(self, services: Services, dropped: Path | None = None) -> None:
        self.draft = Draft(services.settings.dmx, services.lighting.patch)
        self._preview = LightsPreview(self.draft.patch, PREVIEW)
        self._demo: Scene | None = None
        self._shown: Playable | None = None
        games: list[Playable | None] = [None, *services.parts[Games]]
        width = (ROWS[0].width + M) // len(games)
        self._looks = {
            Item(ROWS[0].move_to(width=width - M).move(width * index, 0), partial(self._show, game)): game
            for index, game in enumerate(games)
        }
        less, self._blackout = ROWS[1].move_to(width=90), Item(_right_end(ROWS[1]), self._switch_blackout)
        self._outputs = Item(_left_part(ROWS[2]), self._ask_for_outputs)
        self._patch = Item(ROWS[3], lambda: services.stack.push(PatchList(services, self.draft, self.apply)))
        find = Item(_right_end(ROWS[2]), self._find, Phrase("Find lights"))
        items = [
            *self._looks,
            Item(less, partial(self._step_master, -1), "\N{MINUS SIGN}"),
            Item(less.move_to(right=_left_part(ROWS[1]).right), partial(self._step_master, 1), "+"),
            self._blackout,
            self._outputs,
            find,
            self._patch,
        ]
        super().__init__(services, items, [(Phrase("Apply"), self.apply)])
        if not self.draft.outputs:
            self.menu.focus = find
        if dropped:
            self.wait_for(partial(self.toolbox.read_patch, dropped), self._import)

    def _import(self, patch: DmxPatch) -> None:
        self.draft.patch = patch
        self._patch.choose()

    def _show(self, game: Playable | None) -> None:
        self.closed()
        self._shown, self._demo = game, game.demo(self.services.cut_off()) if game else None

    def closed(self) -> None:
        if self._demo:
            self._demo.closed()

    def tick(self) -> Report:
        if self._demo:  # only its lights are used: it asks for no flame, and fires no cue
            self._demo.age += 1
            self.services.lighting.rehearsal = self._demo.tick()
        return super().tick()

    def _step_master(self, direction: int) -> None:
        services = self.services
        changes: Changes = {("dmx", "master"): next_value(MASTERS, services.lighting.master, direction)}
        services.settings = services.system.changed(services.settings, changes)
        services.lighting.master = services.settings.dmx.master
        services.remember(changes)

    def _switch_blackout(self) -> None:
        self.services.lighting.is_blackout = not self.services.lighting.is_blackout

    def _find(self) -> None:
        self.services.stack.push(NodeList(self.services, self.draft, self.apply))

    def _ask_for_outputs(self) -> None:
        services, now = self.services, ", ".join(map(str, self.draft.outputs))
        free = [each.name for each in services.system.ports if f"{ENTTEC}:{each.name}" not in now]
        answers: list[tuple[str, Callable[[], object] | None]] = [
            ("Art-Net", partial(self._ask_for_node, ARTNET, say("The node's IP address"))),
            ("sACN", partial(self._ask_for_node, SACN, say("The node's IP address, or none for multicast"))),
            *(
                (f"Enttec {port}", partial(self.send_to, f"{now}, {ENTTEC}:{port}"))
                for port in free[-PORTS_OFFERED:]
            ),
            (
                say("Type it"),
                lambda: services.stack.push(TextEntry(services, say(LABELS[2]), now, self.send_to)),
            ),
            (say("Nowhere"), partial(self.send_to, "")),
        ]
        detail = say("Add a node. A USB widget is offered when it is plugged in.")
        services.stack.push(Options(services, say(LABELS[2]), detail, answers))

    def _ask_for_node(self, protocol: str, title: str) -> None:
        def add(host: str) -> None:
            if host or protocol == SACN:
                output = f"{protocol}://{host}" if host else f"{SACN}:"
                self.send_to(", ".join([*map(str, self.draft.outputs), output]))

        self.services.stack.push(TextEntry(self.services, title, "", add))

    def send_to(self, outputs: str) -> None:
        services = self.services
        if changed := self.attempt(
            partial(services.system.changed, services.settings, {("dmx", "send"): outputs})
        ):
            self.draft.outputs = list(changed.dmx.send)

    def apply(self) -> None:
        """Raises SetupError."""
        draft = self.draft
        for line, fault in draft.patch.faults.items():
            raise SetupError("Line {line}: {fault}", line=line, fault=fault)
        if not draft.patch.rows:
            raise SetupError("The patch needs a fixture.")
        if not draft.is_changed:
            raise SetupError("Everything is in force, and saved.")
        use = partial(
            self.toolbox.use_lights, draft.outputs, draft.patch.rows if draft.has_new_rows else None
        )
        if not draft.reaches_new_fixtures:
            use()
            return
        self.services.stack.uncover(self)
        detail = say("A light's level would fire one that is not patched as a flame.")
        words = say("Any flame projectors?"), detail, say("See the patch"), say("None, or all patched")
        self.services.stack.push(
            Question(self.services, *words, partial(self.attempt, use), self._patch.choose)
        )

    def leave(self) -> None:
        if not self.draft.is_changed:
            super().leave()
            return
        detail = say("The devices are closed and opened again. It takes a moment.")
        words = say("Apply the changes?"), detail, say("Apply"), say("Drop them")
        self.services.stack.push(
            Question(self.services, *words, super().leave, partial(self.attempt, self.apply))
        )

    def footnote(self) -> str:
        draft = self.draft
        if draft.is_changed:
            return say("The changes wait for Apply.")
        if not draft.outputs:
            return say("The preview needs no hardware. F5 shows it during any game, and F6 is the blackout.")
        warning = next(draft.patch.warnings(draft.outputs), "")
        return say(warning or "F5 shows the preview during any game, and F6 is the blackout.")

    def draw_content(self, canvas: Surface, alpha: float) -> None:
        lighting, patch, focus = self.services.lighting, self.draft.patch, self.menu.focus
        if self._preview.patch is not patch:
            self._preview = LightsPreview(patch, PREVIEW)
        self._preview.draw(canvas, lighting.picture, self.time(0))
        for label, row in zip(LABELS, ROWS, strict=True):
            text.write(canvas, say(label), (CONTENT.left, row.centery), "midleft", width=250 - M)
        meter = _left_part(ROWS[1]).inflate(-2 * (90 + M), -L)
        widgets.bar(canvas, meter.move_to(width=meter.width - 120), lighting.master, GOLD)
        text.write(canvas, f"{lighting.master:.0%}", meter.midright, "midright", colour=GOLD)
        size = say(
            "Fixtures: {count}. Universes: {universes}.",
            count=len(patch.rows),
            universes=", ".join(map(str, patch.universes)) or "-",
        )
        faults = say(" Faults: {count}.", count=len(patch.faults)) * bool(patch.faults)
        buttons = [
            *(
                (item, say(game.title if game else "Idle"), game is self._shown)
                for item, game in self._looks.items()
            ),
            (self._blackout, say("Blackout"), lighting.is_blackout),
            (self._outputs, ", ".join(map(str, self.draft.outputs)) or say("Nowhere"), False),
            (self._patch, size + faults, False),
        ]
        for item, words, is_on in buttons:
            widgets.button(canvas, item.rect, words, focused=item is focus, chosen=GREEN if is_on else None)


def _right_end(row: Rect) -> Rect:
    return row.move_to(width=360).move_to(right=row.right)


def _left_part(row: Rect) -> Rect:
    return row.move_to(width=row.width - 360 - M)
