"""Radio packets: bytes in, messages out. `docs/reference/boards.md` has the formats."""

from struct import Struct

from game.infection.disease import Disease
from game.infection.messages import (
    LETTERS,
    Badge,
    BoardReport,
    Condition,
    ConditionSet,
    ConditionValue,
    GameState,
    Health,
    HealthSet,
    HealthValue,
    InitialInfect,
    Kit,
    Message,
    PairConfirmation,
    PairRequest,
    RangeCall,
    RangePing,
    State,
    Strain,
    TransmitVirus,
)

MARK = 0xF1  # tells Funfair's kinds from anyone else's, and would change with their format

_STOCK = Struct("<Biii")  # kind, from, value, to
_STRAIN = Struct("<BBHHHbBB")
_BADGE = Struct("<BBiHHBh")
_REPORT = Struct("<BBiHBhBiH")
_CONDITION_SET = Struct("<BBiHBBHB")
_CONDITION_VALUE = Struct("<BBiHBB")
_RANGE_CALL = bytes([12, MARK])
_RANGE_PING = Struct("<BBiib")


def encode(message: Message) -> bytes:
    match message:
        case Strain(round_, disease, edition):
            return _STRAIN.pack(7, MARK, round_, *disease, edition)
        case Badge(to, round_, number, kit, source):
            return _BADGE.pack(8, MARK, to, round_, number, kit, source)
        case BoardReport(
            serial, round_, edition, number, kit, is_zero, knows_source, health, infector, score
        ):
            flags = int(kit) | is_zero << 2 | knows_source << 3 | health << 4
            return _REPORT.pack(9, MARK, serial, round_, edition, number, flags, infector, min(score, 0xFFFF))
        case ConditionSet(to, round_, edition, condition, latent, mask):
            return _CONDITION_SET.pack(10, MARK, to, round_, edition, condition, latent, mask)
        case ConditionValue(serial, round_, edition, condition):
            return _CONDITION_VALUE.pack(11, MARK, serial, round_, edition, condition)
        case RangeCall():
            return _RANGE_CALL
        case RangePing(serial, other, dbm):
            return _RANGE_PING.pack(13, MARK, serial, other, dbm)
        case _:
            return _STOCK.pack(*_stock_fields(message))


def _stock_fields(message: Message) -> tuple[int, int, int, int]:
    match message:
        case HealthValue(serial, health):
            return 3, serial, health, 0
        case TransmitVirus(serial, icon):
            return 5, serial, icon, 0
        case PairRequest(serial):
            return 0, serial, 0, 0
        case PairConfirmation(to, icon):
            return 1, 0, icon, to
        case HealthSet(to, health):
            return 2, 0, health, to
        case InitialInfect(to):
            return 4, 0, 0, to
        case GameState(state):
            return 6, 0, state, 0
    raise TypeError(f"{message} is not one of the published program's")


def decode(packet: bytes) -> Message | None:
    """None for anything that neither program would send. Other lessons use group 42 too."""
    match packet[:2], len(packet):
        case b"\x07\xf1", _STRAIN.size:
            _, _, round_, *disease, edition = _STRAIN.unpack(packet)
            return Strain(round_, Disease(*disease), edition) if round_ else None
        case b"\x08\xf1", _BADGE.size:
            _, _, to, round_, number, kit, source = _BADGE.unpack(packet)
            return Badge(to, round_, number, Kit(kit), source) if kit < 4 else None
        case b"\x09\xf1", _REPORT.size:
            _, _, serial, round_, edition, number, flags, infector, score = _REPORT.unpack(packet)
            facts = Kit(flags & 3), bool(flags & 4), bool(flags & 8), Health(flags >> 4 & 3)
            report = BoardReport(serial, round_, edition, number, *facts, infector, score)
            return report if serial and flags < 64 else None
        case _, _STOCK.size:
            return _decode_stock(*_STOCK.unpack(packet)) or _decode_lesson(packet)
    return _decode_lesson(packet)


def _decode_lesson(packet: bytes) -> Message | None:
    match packet[:2], len(packet):
        case b"\x0a\xf1", _CONDITION_SET.size:
            _, _, to, round_, edition, flags, latent, mask = _CONDITION_SET.unpack(packet)
            is_valid = flags < 32 and mask <= 100
            return ConditionSet(to, round_, edition, Condition(flags), latent, mask) if is_valid else None
        case b"\x0b\xf1", _CONDITION_VALUE.size:
            _, _, serial, round_, edition, flags = _CONDITION_VALUE.unpack(packet)
            return (
                ConditionValue(serial, round_, edition, Condition(flags)) if serial and flags < 32 else None
            )
        case b"\x0d\xf1", _RANGE_PING.size:
            _, _, serial, other, dbm = _RANGE_PING.unpack(packet)
            return RangePing(serial, other, dbm) if serial else None
    return RangeCall() if packet == _RANGE_CALL else None


def _decode_stock(kind: int, sender: int, value: int, to: int) -> Message | None:
    match kind, bool(sender), bool(to):
        case 3, True, False if 0 <= value <= Health.DEAD:
            return HealthValue(sender, Health(value))
        case 5, True, False if -1 <= value < LETTERS:
            return TransmitVirus(sender, value)
        case 0, True, False if value == 0:
            return PairRequest(sender)
        case 1, False, True if 0 <= value < LETTERS:
            return PairConfirmation(to, value)
        case 2, False, True if 0 <= value <= Health.DEAD:
            return HealthSet(to, Health(value))
        case 4, False, True if value == 0:
            return InitialInfect(to)
        case 6, False, False if 0 <= value <= State.OVER:
            return GameState(State(value))
    return None
