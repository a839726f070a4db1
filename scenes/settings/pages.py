"""Which settings are on which page, and what each is for."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.gestures.devices import DEVICES


class Kind(Enum):
    CHOICE = auto()
    TEXT = auto()
    PORT = auto()  # one that is plugged in, or else any text
    DISPLAY = auto()


class Setting(NamedTuple):
    name: str  # as in the file
    label: str
    help: str
    kind: Kind = Kind.CHOICE
    values: Mapping[object, str] = {False: "Off", True: "On"}  # for a text, its usual value and no more
    live: bool = False  # it needs no device to be opened again

    @property
    def place(self) -> tuple[str, ...]:
        return tuple(self.name.split("."))


def _figures(form: str, *values: float) -> dict[object, str]:
    return {value: form.format(value) for value in values}


def _text(name: str, label: str, words: str, usual: str = "") -> Setting:
    return Setting(name, label, words, Kind.TEXT, {usual: usual} if usual else {})


_MAY: dict[object, str] = {False: "No", True: "Yes"}

PAGES: dict[str, tuple[Setting, ...]] = {
    "Display": (
        Setting("display.number", "The game is on display", "Choose the projector.", Kind.DISPLAY),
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
            values={0: "Never"} | _figures("{} s", 15, 30, 60, 120, 300),
            live=True,
        ),
        Setting("display.slow_motion", "Knock-out in slow motion", "On the screen only.", live=True),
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
    "Devices": (
        Setting("radio.port", "Infection's gateway", "With none, it is found on USB.", Kind.PORT),
        _text("gloves.listen", "Gloves send samples to", "An address of this laptop.", "0.0.0.0:3000"),
        _text("gloves.heartbeat", "and heartbeats to", "They say which glove is whose.", "0.0.0.0:55555"),
        Setting("gloves.emulate", "Emulated gloves", "The keys then go through the gesture recogniser."),
        *(
            Setting(
                f"gloves.{device.key}",
                str(device).capitalize(),
                "A serial port or an IP address. With none, its heartbeat finds it.",
                Kind.PORT,
            )
            for device in DEVICES
        ),
    ),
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
            values=_figures("{}", 38400, 57600, 115200),
        ),
        Setting(
            "arena.per_rail", "Effects on each rail", "From p1's end.", values=_figures("{}", *range(2, 65))
        ),
        Setting("arena.ring", "Effects on the ring", "The ringmaster's.", values=_figures("{}", *range(65))),
        Setting(
            "safety.max_burn_seconds",
            "Longest burn",
            "The guard shuts any valve after this long.",
            values=_figures("{:g} s", 0.25, 0.5, 0.75, 1, 1.5, 2),
        ),
        Setting(
            "safety.most_at_once",
            "Most flames at once",
            "In the whole arena.",
            values=_figures("{}", 1, 2, 4, 6, 8, 12, 16, 24, 32),
        ),
        Setting("safety.remote_arm", "A desk may arm", "Over OSC. A stop is always obeyed.", values=_MAY),
        Setting(
            "safety.console_arm", "A tablet may arm", "Once paired. A stop is always obeyed.", values=_MAY
        ),
    ),
    "Network": (
        _text("web.listen", "Phones and tablets", "The server then starts with Funfair.", "0.0.0.0:8080"),
        _text("web.url", "Address in the QR code", "With none, it is this laptop's."),
        _text("osc.send", "Send OSC to", "The desk, such as 192.168.1.20:7700. Put commas between several."),
        Setting(
            "osc.preset",
            "OSC addresses",
            "The manual's OSC page lists them.",
            values={"funfair": "Funfair's own", "qlcplus": "QLC+", "ola": "OLA"},
        ),
        Setting("osc.flames", "Flames over OSC", "No, if the desk has only lights.", values=_MAY),
        _text("osc.listen", "Hear OSC on", "For a desk's stop and cues.", "0.0.0.0:7701"),
        _text("osc.allow", "Obey OSC from", "Addresses or networks, such as 127.0.0.1, 192.168.1.20."),
    ),
}
