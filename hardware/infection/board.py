"""An emulated board. It mirrors `assets/firmware/player.ts`, with ticks for its clock."""

from random import Random

from game.infection.disease import InfectionSettings
from game.infection.messages import (
    LETTERS,
    Badge,
    BoardReport,
    FromBoard,
    GameState,
    Health,
    HealthSet,
    HealthValue,
    InitialInfect,
    Kit,
    Message,
    PairConfirmation,
    PairRequest,
    State,
    Strain,
    TransmitVirus,
    letter,
)
from game.infection.radio import Button, Face
from game.ticks import ticks

BEAT = 32  # ticks
GLANCE_BEATS = 5  # how long a button's answer shows
DARING = 5  # points for a moment beside someone who is visibly sick
DEFAULT_STRAIN = Strain(0, InfectionSettings().disease, 0)


class Board:
    def __init__(self, serial: int, random: Random) -> None:
        self.serial = serial
        self._random = random
        self._beats = 0
        self._glance: tuple[Button, int] = "a", 0
        self.reset()

    def reset(self) -> None:
        self.state, self.strain = State.STOPPED, DEFAULT_STRAIN
        self.number, self.kit = -1, Kit.NONE
        self.health, self.score = Health.HEALTHY, 0
        self.is_zero, self.infector, self._source = False, 0, -1
        self._infected_at = 0

    @property
    def face(self) -> Face:
        button, until = self._glance
        glancing = self._beats < until
        if glancing and button == "b":
            return str(self.score)
        if glancing or self.state <= State.PAIRING:
            return letter(self.number) if self.number >= 0 else None
        return self.health if self.state is State.OVER else self.health.looks

    def press(self, button: Button) -> None:
        self._glance = button, self._beats + GLANCE_BEATS

    def beat(self, now: int) -> list[FromBoard]:
        self._beats += 1
        if self.state is State.RUNNING and self.health:
            incubation, death, *_ = self.strain.disease
            ill_for = now - self._infected_at
            self.health = Health(
                max(self.health, 1 + (ill_for >= ticks(incubation)) + (ill_for >= ticks(death)))
            )
        said = self._say()
        if self.strain.round and self.state is not State.STOPPED and self._beats % 4 == 0:
            said.append(self._report())
        return said

    def hear(self, message: Message, rssi: float, now: int) -> None:
        match message:
            case HealthValue() | TransmitVirus():
                if self.state is State.RUNNING and rssi > self.strain.disease.range_dbm:
                    self._meet(message, now)
            case GameState(state):
                self._follow(state)
            case Strain(round_):
                if self.strain.round not in (0, round_):
                    self.reset()
                self.strain = message
            case Badge() | PairConfirmation() | InitialInfect() | HealthSet() if message.to == self.serial:
                self._obey(message, now)

    def _say(self) -> list[FromBoard]:
        if self.state is State.PAIRING and self.number < 0:
            return [PairRequest(self.serial)]
        if self.state is State.RUNNING and self.health.contagious and self._beats % 2:
            muffled = Kit.MASK in self.kit and self._beats % 4 == 1
            return [] if muffled else [TransmitVirus(self.serial, min(self.number, self.number % LETTERS))]
        return (
            [HealthValue(self.serial, self.health)] if self.state in (State.INFECTING, State.RUNNING) else []
        )

    def _report(self) -> BoardReport:
        who = self.serial, self.strain.round, self.strain.edition, self.number, self.kit
        return BoardReport(*who, self.is_zero, self._source >= 0, self.health, self.infector, self.score)

    def _meet(self, message: HealthValue | TransmitVirus, now: int) -> None:
        if isinstance(message, HealthValue):
            if self.health is not Health.DEAD:
                self.score += DARING if message.health is Health.SICK and self.health < Health.SICK else 1
        elif self.health is Health.HEALTHY and Kit.VACCINE not in self.kit:
            draw = self._random.randrange(200 if Kit.MASK in self.kit else 100)
            if draw < self.strain.disease.chance:
                self.health, self.infector, self._infected_at = Health.INCUBATING, message.serial, now

    def _follow(self, state: State) -> None:
        if state is State.PAIRING and self.state > State.PAIRING:
            if self.strain.round and self.state is not State.OVER:
                return  # it is meant for a stock board that came late
            self.reset()
        self.state = state

    def _obey(self, message: Badge | PairConfirmation | InitialInfect | HealthSet, now: int) -> None:
        match message:
            case Badge(_, self.strain.round):
                self.number, self.kit, self._source = message.number, message.kit, message.source
            case PairConfirmation(_, icon) if self.state is State.PAIRING and self.number < 0:
                self.number = icon
            case InitialInfect() if self.health is Health.HEALTHY:
                self.health, self.is_zero, self._infected_at = Health.INCUBATING, True, now
            case HealthSet(_, health) if health > self.health:
                since = self.strain.disease.incubation_seconds if health >= Health.SICK else 0
                self.health, self._infected_at = health, now - ticks(since)
