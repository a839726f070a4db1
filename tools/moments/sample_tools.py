"""Something for the tool screens to show, in a scripted show that has no data folder."""

from collections.abc import Sequence
from concurrent.futures import Future
from datetime import datetime, timedelta
from pathlib import Path

from game.dmx.nodes import Node
from game.dmx_settings import parse_output
from game.phrases import Phrase
from game.recording import ReplayHeader
from game.safety import EmulatorView
from scenes.maintenance.toolbox import CheckResult, DatedFile, Toolbox, finished
from tools.moments.moment import NAMES
from tools.moments.streetfire import GAME
from tools.node_checks import CHECK_THE_NODES
from tools.scripted_show import ScriptedShow

HOME, NIGHT = Path("/home/host"), datetime(2026, 6, 20, 23, 40)


class SampleToolbox(Toolbox):
    data_folder = HOME / ".local/share/funfair"
    exports_folder = data_folder / "exports"

    def examine(self) -> Future[list[CheckResult]]:
        ports = [
            CheckResult(Phrase("Serial ports"), f"COM{each}: USB Serial.", "", False) for each in range(3, 15)
        ]
        silent = CheckResult(Phrase("Flame nodes"), Phrase("No answer from any node."), CHECK_THE_NODES, True)
        return finished([*ports, silent])

    def find_nodes(self) -> Future[list[Node]]:
        strip = Node(parse_output("ddp://192.168.1.57"), "WLED", pixels=144)
        return finished([strip, Node(parse_output("artnet://192.168.1.30"), "Stage left", (0, 1))])

    def backup_folders(self) -> Future[list[Path]]:
        return finished([HOME / "Documents/Funfair", Path("/media/host/STICK/Funfair")])

    def backups(self) -> Future[list[DatedFile]]:
        return finished(
            _files(HOME / "Documents/Funfair", "funfair-{:%Y-%m-%d-%H%M%S}.zip", 3, timedelta(days=7))
        )

    def replays(self) -> Future[list[DatedFile]]:
        return finished(_files(HOME, f"{{:%Y-%m-%d-%H%M%S}}-{GAME}.jsonl", 300, timedelta(minutes=4)))

    def replay_headers(self, paths: Sequence[Path]) -> Future[dict[Path, ReplayHeader | None]]:
        return finished(
            {
                path: ReplayHeader(game=GAME, settings={"p1": {"name": first}, "p2": {"name": second}})
                for path, first, second in zip(paths, NAMES, NAMES[1:], strict=False)
            }
        )


def _files(folder: Path, name: str, count: int, apart: timedelta) -> list[DatedFile]:
    times = (NIGHT - index * apart for index in range(count))
    return [DatedFile(folder / name.format(time), time) for time in times]


class SampleEmulator:
    """Shows what the simulated guard lets burn."""

    def __init__(self, scripted: ScriptedShow) -> None:
        self._scripted = scripted

    @property
    def view(self) -> EmulatorView:
        rig, outputs = self._scripted.rig, self._scripted.report.outputs
        assert rig
        fire = {
            effect: sprays for effect, sprays in (outputs.flames or {}).items() if effect in rig.view.burning
        }
        return EmulatorView(True, fire, frozenset(rig.view.nodes), outputs.scoreboard)
