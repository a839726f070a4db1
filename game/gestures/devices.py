"""The six gloves and two headsets, what is known of each, and the `[gloves]` table of the settings."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from game.address import MaybeHostPort
from game.events import Event
from game.streetfire.commands import Conduct, Perform, Reading
from game.table import Table

if TYPE_CHECKING:  # keeps numpy out of the guard, which reads the settings
    from game.gestures.recogniser import Examples

EMPTY_MILLIVOLTS, FULL_MILLIVOLTS = 3000, 3700
LOW_BATTERY = 0.25
TRACE_SAMPLES = 100


class Device(NamedTuple):
    wearer: str  # p1, p2 or ringmaster
    part: str  # left, right or headset

    @property
    def key(self) -> str:
        return f"{self.wearer}_{self.part}"

    @property
    def call_sign(self) -> str:
        """Its name in a heartbeat."""
        return f"SSF{self.wearer.replace('ringmaster', 'rm')}{self.part[0]}".upper()

    def __str__(self) -> str:
        return f"{self.wearer}'s {self.part}{' glove' * (self.part != 'headset')}"


WEARERS = ("p1", "p2", "ringmaster")
GLOVES = tuple(Device(wearer, hand) for wearer in WEARERS for hand in ("left", "right"))
DEVICES = (*GLOVES, Device("p1", "headset"), Device("p2", "headset"))

Source = Annotated[str, Field(max_length=400), AfterValidator(str.strip)]


def as_ip(source: str) -> str | None:
    try:
        return str(ip_address(source))
    except ValueError:
        return None


class GlovesSettings(Table):
    listen: MaybeHostPort = None
    heartbeat: MaybeHostPort = None
    emulate: bool = False
    model: Source = ""
    baud: int = Field(default=57600, ge=1200, le=1_000_000)
    p1_left: Source = ""
    p1_right: Source = ""
    p1_headset: Source = ""
    p2_left: Source = ""
    p2_right: Source = ""
    p2_headset: Source = ""
    ringmaster_left: Source = ""
    ringmaster_right: Source = ""

    @property
    def sources(self) -> dict[Device, str]:
        return {device: source for device in DEVICES if (source := getattr(self, device.key))}

    @property
    def fixed(self) -> dict[str, Device]:
        return {ip: device for device, source in self.sources.items() if (ip := as_ip(source))}

    @property
    def ports(self) -> dict[Device, str]:
        return {device: source for device, source in self.sources.items() if not as_ip(source)}

    @property
    def in_use(self) -> bool:
        return bool(self.listen or self.heartbeat or self.emulate or self.sources)

    @model_validator(mode="after")
    def _each_has_its_own(self) -> Self:
        if len({*self.sources.values()}) < len(self.sources):
            raise ValueError("must give each glove and headset an address or a port of its own")
        for device, port in self.ports.items():
            if port.partition(":")[0].replace(".", "").isdigit():
                raise ValueError(
                    f"must have a bare IP address or a serial port as {device.key}, not {port!r}"
                )
        return self


@dataclass
class Status:
    """A device as the crew needs to see it."""

    source: str = ""
    heard: bool = False  # ever
    lost: bool = False
    trouble: str = ""
    millivolts: int | None = None
    signal: int | None = None
    good: int = 0  # samples or readings
    skipped: int = 0
    moving: bool = False
    # The latest forces or attentions, from 0 to 1.
    trace: deque[float] = field(default_factory=lambda: deque(maxlen=TRACE_SAMPLES))

    @property
    def battery(self) -> float | None:
        if self.millivolts is None:
            return None
        return max(0, min(1, (self.millivolts - EMPTY_MILLIVOLTS) / (FULL_MILLIVOLTS - EMPTY_MILLIVOLTS)))

    def __str__(self) -> str:
        facts = (
            "LOST" * self.lost,
            "" if self.battery is None else f"battery {self.battery:.0%}",
            "" if self.signal is None else f"signal {self.signal}",
            f"{self.good} read",
            f"{self.skipped} skipped" * bool(self.skipped),
        )
        return ", ".join(filter(None, facts))


@dataclass(frozen=True)
class DeviceFound(Event):
    who: str
    device: str


@dataclass(frozen=True)
class DeviceLost(Event):
    who: str
    device: str


class Wearables:
    """What a scene can ask of the gloves and headsets. These are none at all."""

    @property
    def statuses(self) -> Mapping[Device, Status]:
        """Of those that were heard, or are named in the settings."""
        return {}

    def fit(self, wearer: str, examples: "Examples") -> None:
        """Adapts to whoever wears these gloves now."""

    def mime(self, command: Perform | Conduct | Reading) -> None:
        """Has an emulated device send the bytes that would give this command."""
