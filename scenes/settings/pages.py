"""The platform's settings on screen, page by page. Games add theirs."""

from collections.abc import Iterable

from game.shared_settings import LANGUAGES
from scenes.playable import Playable
from scenes.settings_pages import Kind, Setting, figures, text_setting

_YES_NO: dict[object, str] = {False: "No", True: "Yes"}

PLATFORM_PAGES: dict[str, tuple[Setting, ...]] = {
    "Display": (
        Setting("display.number", "Show the game on display", "Choose the projector.", Kind.DISPLAY),
        Setting("display.fullscreen", "Fullscreen", "Other shapes than 16:9 get black bars.", live=True),
        Setting(
            "display.operator_window",
            "Operator's window",
            "The rig, the devices, the warnings and pairing go to a window on the laptop.",
            live=True,
        ),
        Setting(
            "display.idle_seconds",
            "Hall of fame and demo after",
            "They play by themselves when the launcher is left alone.",
            values={0: "Never"} | figures("{} s", 15, 30, 60, 120, 300),
            live=True,
        ),
        Setting("display.slow_motion", "Knock-out in slow motion", "On the screen only.", live=True),
        Setting(
            "language",
            "Language \N{MIDDLE DOT} Sprache",
            "For screens and phones. What has no German yet stays English.",
            values=dict(LANGUAGES.items()),
            live=True,
        ),
    ),
    "Sound": (
        Setting(
            "sound.volume",
            "Volume",
            "It goes to the laptop's usual output.",
            values={step / 10: f"{step * 10}%" if step else "Silent" for step in range(11)},
            live=True,
        ),
    ),
    "Controls": (),
    "Devices": (),
    "Rig": (
        Setting(
            "rig.serial",
            "Flame nodes' port",
            "Such as COM3 or socket://127.0.0.1:7040. Flames need a hard-wired stop too.",
            Kind.PORT,
        ),
        Setting(
            "rig.baud",
            "Baud",
            "As the nodes are set.",
            values=figures("{}", 38400, 57600, 115200),
        ),
        Setting(
            "arena.per_rail", "Effects on each rail", "From p1's end.", values=figures("{}", *range(2, 65))
        ),
        Setting(
            "arena.ring",
            "Effects on the ring",
            "The outer ring, which the ringmaster lights.",
            values=figures("{}", *range(65)),
        ),
        Setting(
            "safety.max_burn_seconds",
            "Longest burn",
            "The guard shuts any valve after this long.",
            values=figures("{:g} s", 0.25, 0.5, 0.75, 1, 1.5, 2),
        ),
        Setting(
            "safety.most_at_once",
            "Most flames at once",
            "In the whole arena.",
            values=figures("{}", 1, 2, 4, 6, 8, 12, 16, 24, 32),
        ),
        Setting("safety.remote_arm", "A desk may arm", "Over OSC. A stop is always obeyed.", values=_YES_NO),
        Setting(
            "safety.console_arm", "A tablet may arm", "Once paired. A stop is always obeyed.", values=_YES_NO
        ),
    ),
    "Network": (
        text_setting(
            "web.listen", "Phones and tablets", "The server then starts with Funfair.", "0.0.0.0:8080"
        ),
        text_setting("web.url", "Address in the QR code", "With none, it is this laptop's."),
        text_setting(
            "osc.send", "Send OSC to", "The desk, such as 192.168.1.20:7700. Put commas between several."
        ),
        Setting(
            "osc.preset",
            "OSC addresses",
            "The manual's OSC page lists them.",
            values={"funfair": "Funfair's own", "qlcplus": "QLC+", "ola": "OLA"},
        ),
        Setting("osc.flames", "Flames over OSC", "No, if the desk has only lights.", values=_YES_NO),
        text_setting("osc.listen", "Listen for OSC on", "For a desk's stop and cues.", "0.0.0.0:7701"),
        text_setting(
            "osc.allow", "Accept OSC from", "Addresses or networks, such as 127.0.0.1, 192.168.1.20."
        ),
    ),
}


def pages_with(games: Iterable[Playable]) -> dict[str, tuple[Setting, ...]]:
    pages = dict(PLATFORM_PAGES)
    for game in reversed([*games]):
        for title, settings in game.pages.items():
            pages[title] = (*pages.get(title, ()), *settings)
    return pages
