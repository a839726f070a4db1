"""`funfair rig emulate`: the emulated rig on a TCP port, drawn in the terminal, for rehearsals."""

import select
import socket
import time

from rich.live import Live
from rich.table import Table

from game.address import Address
from game.rig import Arena, Place
from game.wiring import BARS, TIMERS, SerialRig
from hardware.ports import cannot_listen
from hardware.rig.emulator import EmulatedRig, FlameNode

FRAME_SECONDS = 0.05
LOOK_SECONDS = 0.001  # often enough to tell whether a frame came while a node was replying
_ARENA = Arena(ring=16)


def serve(address: Address) -> None:
    """Serves one program at a time. The valves stay as they are when it disconnects, as real ones do."""
    try:
        server = socket.create_server(
            tuple(address), family=socket.AF_INET6 if ":" in address.host else socket.AF_INET
        )
    except OSError as error:
        raise cannot_listen("--listen", address, error) from error
    print(
        f"The flame nodes' port (Settings, Rig) is rig.serial=socket://{address}. Ctrl-C ends this.",
        flush=True,
    )
    rig, cable, drawn, looked = EmulatedRig(), None, 0.0, 0.0
    with server, Live(auto_refresh=False) as live:
        while True:
            select.select([cable or server], [], [], LOOK_SECONDS if cable else FRAME_SECONDS)
            since, looked = looked, time.monotonic()
            if select.select([cable or server], [], [], 0)[0]:
                cable = _carry(cable, rig, since) if cable else server.accept()[0]
            if time.monotonic() - drawn >= FRAME_SECONDS:
                drawn = time.monotonic()
                live.update(picture(rig, connected=cable is not None), refresh=True)


def _carry(cable: socket.socket, rig: EmulatedRig, since: float) -> socket.socket | None:
    try:
        if data := cable.recv(4096):
            cable.sendall(rig.feed(data, time.monotonic(), since))
            return cable
    except OSError:
        pass
    cable.close()
    return None


def picture(rig: EmulatedRig, *, connected: bool) -> Table:
    table = Table(show_header=False, title="Connected" if connected else "Waiting for Funfair")
    table.caption = "^ flame, 1 2 with that spray, * igniter, . off, X hung"
    nodes = SerialRig().nodes(_ARENA)
    for place in Place:
        table.add_row(place, "  ".join(_sign(rig.nodes[nodes[effect]]) for effect in _ARENA.row(place)))
    for side, (node, _) in BARS.items():
        board = rig.boards[node]
        table.add_row(f"{side} life", f"[green]{'#' * board.life:44}[/] {'BLOCK!' if board.block_ms else ''}")
        table.add_row(f"{side} energy", f"[yellow]{'=' * board.energy}")
    table.add_row("timer", str(rig.boards[TIMERS[0]].timer))
    return table


def _sign(node: FlameNode) -> str:
    if node.hung:
        return "[reverse]X[/]"
    for valve, sign in (("p1", "[bold red]1[/]"), ("p2", "[bold blue]2[/]"), ("flame", "[bold yellow]^[/]")):
        if valve in node.open:
            return sign
    return "*" if node.igniter else "."
