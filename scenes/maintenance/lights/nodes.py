"""The nodes and LED strips that answer on the network. One press puts one to use."""

from collections.abc import Callable, Sequence
from functools import partial

from assets.languages import say
from game.dmx.draft import Draft
from game.dmx.nodes import Node
from game.dmx.rows import MOST_PIXELS, PatchRow
from game.dmx_settings import DDP, parse_output
from game.errors import SetupError
from game.phrases import Phrase
from scenes.maintenance import icons
from scenes.maintenance.list_scene import ListScene
from scenes.scene import Services
from scenes.settings.entry import TextEntry

USUAL_PIXELS = 60


class NodeList(ListScene[Node]):
    name = "nodes"
    title, verb, rows_in_view = Phrase("Find lights"), Phrase("Use it"), 4
    when_empty = Phrase("Nothing answered. Are the lights and this laptop on one network?")

    def __init__(self, services: Services, draft: Draft, apply: Callable[[], None]) -> None:
        super().__init__(
            services, [(Phrase("Look again"), self._look), (Phrase("Type a strip's address"), self._ask)]
        )
        self._draft, self._apply = draft, apply
        self._typed = ""  # a strip's address, until its pixels are asked for
        self._look()

    def _look(self) -> None:
        self.show([])
        self.wait_for(self.toolbox.find_nodes, self.show)

    def _ask(self) -> None:
        entry = TextEntry(self.services, say("The strip's address"), "", partial(setattr, self, "_typed"))
        self.services.stack.push(entry)

    def uncovered(self) -> None:
        host, self._typed = self._typed.removeprefix("http://"), ""
        if host:

            def take(pixels: str) -> None:
                self.attempt(lambda: self.choose(_strip(host, pixels)))

            self.services.stack.push(
                TextEntry(self.services, say("How many pixels?"), str(USUAL_PIXELS), take)
            )

    def choose(self, entry: Node) -> None:
        if entry.pixels:
            self._draft.add_strip(entry.output, entry.pixels)
        elif entry.output not in self._draft.outputs:
            self._draft.outputs.append(entry.output)
        self._apply()

    def cells(self, entry: Node) -> Sequence[str]:
        return entry.name, entry.output.address.host if entry.output.address else "", say(entry.detail)

    def icon(self, entry: Node) -> str:
        return icons.STRIP if entry.pixels else icons.BULB

    def footnote(self) -> str:
        return say("Art-Net nodes and WLED strips answer. An sACN node does not: add it under Send to.")


def _strip(host: str, pixels: str) -> Node:
    try:
        output = parse_output(f"{DDP}://{host}")
    except ValueError as error:
        raise SetupError("The address {rule}.", rule=error) from error
    return Node(output, host, pixels=int(PatchRow(0, {"pixels": pixels}).number("pixels", 1, MOST_PIXELS)))
