"""The doctor's checks of the desks that OSC goes to, and of where it comes in."""

import select
import socket
from collections.abc import Iterator
from ipaddress import ip_network
from itertools import chain

from game.address import Address
from game.errors import SetupError
from game.phrases import Phrase
from game.shared_settings import Settings
from hardware.ports import resolve, why
from hardware.rig.cues import Cues
from hardware.rig.listener import bind, is_allowed
from hardware.rig.osc import encode
from hardware.rig.patch import patches_of
from tools.game_spec import Finding, fault

REFUSAL_SECONDS = 0.2


def osc_out_findings(settings: Settings) -> Iterator[Finding]:
    """Raises SetupError at once for a fault in a cue map. The desks are asked when the findings are read."""
    patches = patches_of(settings.osc, settings.arena)
    for patch in patches:
        Cues(patch)
    return chain(_targets(settings), (fault("", warning) for patch in patches for warning in patch.warnings))


def _targets(settings: Settings) -> Iterator[Finding]:
    yield from map(_target, settings.osc.addresses)
    if not settings.osc.outputs:
        yield Finding(Phrase("Not in use: osc.send is not set."))


def _target(address: Address) -> Finding:
    """OSC has no replies, but a machine that is up refuses a datagram for a closed port."""
    try:
        family, place = resolve(address)
    except OSError:
        return fault(
            Phrase("{address}: the name is unknown.", address=address), Phrase("Use the desk's IP address.")
        )
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        try:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            probe.connect(place)
            probe.send(encode("/doctor"))
            if select.select([probe], [], [], REFUSAL_SECONDS)[0]:
                probe.recv(65_535)  # on Windows, a reply that does not fit is an error
        except ConnectionError:
            return fault(
                Phrase("{address}: nothing listens there.", address=address),
                Phrase("Start the desk's OSC input, and check its port."),
            )
        except OSError as error:
            return fault(
                Phrase("{address}: {cause}.", address=address, cause=why(error)),
                Phrase("Check the cable, and that both are on one network."),
            )
    return Finding(
        Phrase("{address} did not refuse a message. OSC cannot tell whether it arrived.", address=address)
    )


def osc_in_findings(settings: Settings, *, held: bool) -> Iterator[Finding]:
    """`held` says that the show's own guard listens there."""
    osc = settings.osc
    if not osc.listen:
        fix = (
            Phrase("Set it under Settings, Network, or no console can arm.")
            if settings.safety.remote_arm
            else ""
        )
        yield Finding(Phrase("Not in use: osc.listen is not set."), fix)
        return
    try:
        if not held:
            bind(osc.listen).close()
        host = resolve(osc.listen)[1][0]
    except (SetupError, OSError) as error:
        yield fault(
            str(error), Phrase("Close the program that has the port, or use an address of this machine.")
        )
        return
    yield Finding(
        Phrase(
            "{address}, from {senders}. A console may arm."
            if settings.safety.remote_arm
            else "{address}, from {senders}. A console may not arm.",
            address=osc.listen,
            senders=", ".join(osc.allow) or Phrase("nobody", "from"),
        )
    )
    if not is_allowed(host, ("127.0.0.0/8", "::1")) and all(
        ip_network(each).is_loopback for each in osc.allow
    ):
        yield fault(
            Phrase("Only this machine is obeyed, even for a stop."),
            Phrase("Add the console's address to osc.allow under Settings, Network."),
        )
