"""`funfair doctor`: what is connected, and what to fix. It opens no valve."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pygame
from pygame._sdl2 import controller
from serial.tools import list_ports

from assets.languages import say
from game.dmx.patch import DmxPatch
from game.errors import SetupError
from game.phrases import Phrase
from game.shared_settings import Settings
from hardware.ports import why
from hardware.rig.dmx.patch_file import load_patch
from hardware.rig.guard_link import check_wiring
from hardware.store.files import try_writing
from scenes.maintenance.doctor import mark_of, summary_of
from scenes.maintenance.toolbox import CheckResult
from scenes.runtime.screen import start_video
from scenes.scene import Services
from tools.dmx_checks import dmx_findings
from tools.game_spec import Checks, Finding, GameSpec, fault
from tools.node_checks import node_findings, node_findings_in_show
from tools.osc_checks import osc_in_findings, osc_out_findings

LOW_DISK = 100_000_000


def examine_machine(
    games: Sequence[GameSpec], folder: Path, settings: Settings, seconds: float | None
) -> int:
    """Returns the exit status: 1 if there is a fault."""
    from rich.console import Console  # slow to import, and the show's start-up has no use for it
    from rich.table import Table
    from rich.text import Text

    check_wiring(settings)
    patch = load_patch(settings, folder)
    of_games = [game.examine(settings, seconds) for game in games if game.examine]
    checks = _checks(
        settings,
        folder,
        _start_and_list_displays(settings),
        _gamepads(settings),
        node_findings(settings),
        of_games,
        patch,
        held=False,
    )
    results, table, topic = results_of(checks), Table(box=None, show_header=False), None
    for result in results:
        style = "bold red" if result.fault else "yellow" if result.fix else "green"
        words = Text(f"{say(result.what)} {say(result.fix)}", overflow="fold")
        table.add_row("" if result.topic == topic else say(result.topic), Text(mark_of(result), style), words)
        topic = result.topic
    Console().print(table)
    print(f"\n{summary_of(results)}")
    return int(any(result.fault for result in results))


def checks_in_show(games: Sequence[GameSpec], folder: Path, services: Services) -> Checks:
    """What the show holds open is reported as the show sees it, and is not opened again.

    SDL is asked at once, as only this thread may. The other checks run when they are read, and may wait.
    """
    settings = services.settings
    of_games = [
        game.examine_in_show(services)
        if game.examine_in_show
        else game.examine(settings, None)
        if game.examine
        else {}
        for game in games
    ]
    displays, gamepads = list(_displays(settings)), list(_gamepads(settings))
    return _checks(
        settings,
        folder,
        displays,
        gamepads,
        node_findings_in_show(services),
        of_games,
        services.lighting.patch,
        held=True,
    )


def _checks(
    settings: Settings,
    folder: Path,
    displays: Iterable[Finding],
    gamepads: Iterable[Finding],
    nodes: Iterable[Finding],
    of_games: Sequence[Checks],
    dmx_patch: DmxPatch,
    *,
    held: bool,
) -> Checks:
    return {
        Phrase("Displays"): displays,
        Phrase("Gamepads"): gamepads,
        Phrase("Serial ports"): _serial_ports(),
        Phrase("Flame nodes"): nodes,
        Phrase("Out of service"): _service(settings),
        **{topic: found for checks in of_games for topic, found in checks.items()},
        Phrase("OSC out"): osc_out_findings(settings),
        Phrase("OSC in"): osc_in_findings(settings, held=held),
        "DMX": dmx_findings(settings.dmx, dmx_patch, held=held),
        Phrase("Data folder"): _folder(folder),
    }


def results_of(checks: Checks) -> list[CheckResult]:
    return [CheckResult(topic, *finding) for topic, findings in checks.items() for finding in findings]


def _start_and_list_displays(settings: Settings) -> Iterator[Finding]:
    try:
        start_video(headless=False)
    except SetupError:
        start_video(headless=True)
        yield Finding(Phrase("None."), Phrase("Start Funfair from a desktop, or use --headless."))
    else:
        yield from _displays(settings)


def _displays(settings: Settings) -> Iterator[Finding]:
    sizes, rates = pygame.display.get_desktop_sizes(), pygame.display.get_desktop_refresh_rates()
    for number, (width, height) in enumerate(sizes):
        yield Finding(
            Phrase(
                "{number}: {width}x{height} at {rate} Hz.",
                number=number,
                width=width,
                height=height,
                rate=rates[number] or 60,
            )
        )
    if settings.display.number >= len(sizes):
        yield fault(
            Phrase("There is no display {number}.", number=settings.display.number),
            Phrase("Plug the projector in, or change display.number under Settings, Display."),
        )


def _gamepads(settings: Settings) -> Iterator[Finding]:
    pygame.joystick.init()
    controller.init()
    for index in range(pygame.joystick.get_count()):
        name, model = (pad := pygame.Joystick(index)).get_name(), pad.get_guid()
        if model in settings.pads.by_model:
            yield Finding(Phrase("{pad}: taught its buttons, so it cannot hold the dead-man.", pad=name))
        else:
            guess = Phrase(
                "Its buttons are a guess, and it cannot hold the dead-man. Teach it: F1, Gamepads."
            )
            yield Finding(f"{name}.", "" if controller.is_controller(index) else guess)
    if not pygame.joystick.get_count():
        yield Finding(Phrase("None. The keyboard does everything."))


def _serial_ports() -> Iterator[Finding]:
    ports = sorted(list_ports.comports())
    yield from (Finding(f"{port.device}: {port.description}.") for port in ports)
    if not ports:
        yield Finding(Phrase("None."))


def _service(settings: Settings) -> Iterator[Finding]:
    if warning := settings.service_warning:
        yield fault(
            warning,
            Phrase("Correct it in the data folder's settings.toml, or the intended effect stays in service."),
        )
    elif effects := settings.safety.out_of_service:
        yield Finding(f"{', '.join(map(str, effects))}.")
    else:
        yield Finding(Phrase("Nothing."))


def _folder(folder: Path) -> Iterator[Finding]:
    try:
        try_writing(folder)
        free = shutil.disk_usage(folder).free
    except OSError as error:
        yield fault(
            Phrase("{folder}: {cause}.", folder=folder, cause=why(error)),
            Phrase("Make room, let Funfair write there, or choose another with --data."),
        )
        return
    yield Finding(
        Phrase("{folder}, {free:.1f} GB free.", folder=folder, free=free / 1e9),
        Phrase("Make room for the logs.") if free < LOW_DISK else "",
    )
