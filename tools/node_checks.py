"""The doctor's checks of the flame nodes on the serial link. They only ask for each node's status."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping

import serial

from game.phrases import Phrase, joined
from game.rig import Effect
from game.safety import NodeStatus
from game.shared_settings import Settings
from hardware.ports import PORT_ERRORS, why
from hardware.rig import frames
from hardware.rig.port import open_port
from scenes.scene import Services
from tools.game_spec import Finding, fault

CHECK_THE_NODES = Phrase("Check their power, the cable and rig.baud.")


def node_findings(settings: Settings) -> Iterator[Finding]:
    rig = settings.rig
    if not rig.serial:
        yield Finding(Phrase("Not in use: rig.serial is not set."))
        return
    try:
        with open_port(rig) as port:
            statuses = {
                effect: (node, _ask(port, node)) for effect, node in rig.nodes(settings.arena).items()
            }
    except PORT_ERRORS as error:
        yield _port_fault(rig.serial, why(error))
    else:
        yield from _findings_of(settings, statuses)


def node_findings_in_show(services: Services) -> Iterable[Finding]:
    """The guard has the port, and keeps asking the nodes by itself."""
    settings = services.settings
    if services.emulator:
        advice = Phrase("Switch the emulator off to check the real ones.")
        return [Finding(Phrase("The emulator stands in for them."), advice)]
    if not (settings.rig.serial and services.rig):
        return [Finding(Phrase("Not in use: rig.serial is not set."))]
    view = services.rig.view
    if view.trouble:
        return [_port_fault(settings.rig.serial, view.trouble)]
    if not view.nodes or any(status is NodeStatus.UNASKED for _, status in view.nodes.values()):
        return [Finding(Phrase("The guard has not asked them all yet."), Phrase("Check again in a moment."))]
    return _findings_of(settings, view.nodes)


def _port_fault(port: str, cause: str) -> Finding:
    if "another program" in cause:
        fix = Phrase("Close that program.")
    elif "permission" in cause and sys.platform == "linux":
        fix = Phrase("Join the group that owns it (dialout on Debian), and log in again.")
    elif "stopped answering" in cause:
        fix = CHECK_THE_NODES
    else:
        fix = Phrase("Plug it in, or change rig.serial under Settings, Rig.")
    return fault(Phrase("{port} cannot be used: {cause}.", port=port, cause=cause), fix)


def _findings_of(settings: Settings, nodes: Mapping[Effect, tuple[int, NodeStatus]]) -> Iterator[Finding]:
    if answering := sum(status is not NodeStatus.SILENT for _, status in nodes.values()):
        yield Finding(
            Phrase(
                "{answering} of {nodes} answer on {port}.",
                answering=answering,
                nodes=len(nodes),
                port=settings.rig.serial,
            )
        )

    def named(wanted: NodeStatus) -> Phrase:
        found = [(effect, node) for effect, (node, status) in nodes.items() if status is wanted]
        return joined(
            (Phrase("{effect} (node {node})", effect=effect, node=node) for effect, node in found), ", "
        )

    if silent := named(NodeStatus.SILENT):
        what = (
            Phrase("No answer from {nodes}.", nodes=silent)
            if answering
            else Phrase("No answer from any node.")
        )
        yield fault(what, CHECK_THE_NODES)
    if switched_off := named(NodeStatus.SWITCHED_OFF):
        yield fault(Phrase("Not armed: {nodes}.", nodes=switched_off), Phrase("Arm them at the node."))
    if len(nodes) < len(settings.arena.effects()):
        yield Finding(
            Phrase("Some effects have no node."),
            Phrase(
                "Add to rig.left_nodes, rig.right_nodes or rig.ring_nodes in the data folder's settings.toml."
            ),
        )


def _ask(port: serial.Serial, node: int) -> NodeStatus:
    port.write(frames.ask_status(node))
    replies, deadline = frames.Deframer(), time.perf_counter() + frames.REPLY_SECONDS
    while time.perf_counter() < deadline:
        time.sleep(frames.QUIET_SECONDS)
        for number, armed in filter(None, map(frames.read_status, replies.feed(port.read(256)))):
            if number == node:
                return NodeStatus.READY if armed else NodeStatus.SWITCHED_OFF
    return NodeStatus.SILENT
