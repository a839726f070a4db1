"""player.ts on its own, told what to do packet by packet."""

import struct
from collections import Counter
from itertools import pairwise

import pytest

from game.infection.disease import Disease
from game.infection.messages import (
    Badge,
    BoardReport,
    GameState,
    Health,
    HealthSet,
    HealthValue,
    InitialInfect,
    Kit,
    PairConfirmation,
    PairRequest,
    State,
    Strain,
    TransmitVirus,
)
from hardware.infection.packets import encode
from tests.firmware.room import NEAR, PLAYER, BoardError

ROUND, OTHER = 40000, -123456789
PAIRING, INFECTING, RUNNING, OVER = map(GameState, list(State)[1:])
COUGH = TransmitVirus(OTHER, 3)


def strain(round_=ROUND, incubation=20, death=40, range_dbm=-45, chance=100, edition=0):
    return Strain(round_, Disease(incubation, death, range_dbm, chance), edition)


def badge(board, number=2, kit=Kit.NONE, source=-1, round_=ROUND):
    return Badge(board.serial, round_, number, kit, source)


def stock(kind, value, to=0):
    return struct.pack("<Biii", kind, OTHER, value, to)


def report(room):
    return room.listen(1.3, BoardReport)[-1]


@pytest.fixture
def board(room):
    return room.add(PLAYER)


@pytest.fixture
def playing(room, board):
    room.say(strain(), badge(board), RUNNING)
    return board


def test_it_asks_to_pair_until_it_has_a_letter(room, board):
    room.say(PairConfirmation(board.serial, 9))  # too early
    assert room.listen(2) == []
    room.say(PAIRING, PairConfirmation(OTHER, 8))
    assert set(room.listen(1)) == {PairRequest(board.serial)}
    room.say(PairConfirmation(board.serial, 1), PairConfirmation(board.serial, 7))
    assert room.listen(2) == []
    assert board.inside.screen == [":Ghost:", "B"]


@pytest.mark.parametrize(("number", "name"), [(0, "A"), (25, "Z"), (26, "A2"), (51, "Z2"), (249, "P10")])
def test_a_badge_names_it(room, board, number, name):
    room.say(strain(edition=7), PAIRING, badge(board, number, Kit.MASK))
    assert report(room) == BoardReport(board.serial, ROUND, 7, number, Kit.MASK, False, False, 0, 0, 0)
    assert board.inside.screen[-1] == name


def test_left_alone_it_has_the_published_disease(room, board):
    room.say(RUNNING, InitialInfect(board.serial))
    seen = []
    for seconds in (19.5, 1, 19, 1):
        room.run(seconds)
        seen.append(board.inside.health)
    assert seen == [Health.INCUBATING, Health.SICK, Health.SICK, Health.DEAD]
    assert board.inside.screen[-3:] == [":Happy:", ":Sad:", ":Skull:"]
    assert (board.inside.rangeDbm, board.inside.chance) == (-45, 40)


@pytest.mark.parametrize(
    ("kit", "health", "values", "coughs"),
    [(0, 0, 100, 0), (0, 1, 50, 50), (0, 2, 50, 50), (0, 3, 100, 0), (Kit.MASK, 2, 50, 25)],
)
def test_it_talks_at_a_stock_boards_rate(room, board, kit, health, values, coughs):
    room.say(strain(incubation=100, death=200), badge(board, 29, kit), HealthSet(board.serial, health))
    room.say(RUNNING)
    said = Counter(room.listen(27))
    assert said[HealthValue(board.serial, health)] == pytest.approx(values, rel=0.05)
    assert said[TransmitVirus(board.serial, 3)] == pytest.approx(coughs, rel=0.05)
    reports = sum(count for message, count in said.items() if isinstance(message, BoardReport))
    assert reports == pytest.approx(25, abs=1)


def test_its_packets_are_spread_out_and_not_in_step(room, playing):
    gaps = [b.ms - a.ms for a, b in pairwise(room.record(20))]
    assert min(gaps) > 100
    assert len({gap for gap in gaps if gap > 200}) > 3


@pytest.mark.parametrize(
    ("chance", "kit", "expected"),
    [(0, 0, 0), (100, 0, 1), (40, 0, 0.4), (40, Kit.MASK, 0.2), (100, Kit.VACCINE, 0)],
)
def test_it_catches_with_the_stated_chance(room, board, chance, kit, expected):
    trials = range(1, 1001)
    caught = 0
    for trial in trials:
        room.say(
            strain(trial, chance=chance), badge(board, kit=kit, round_=trial), RUNNING, COUGH, signal=NEAR
        )
        caught += board.inside.health
    assert caught / len(trials) == pytest.approx(expected, rel=0.12)


def test_it_catches_only_in_range_and_remembers_the_first_infector(room, playing):
    room.say(strain(range_dbm=-60))
    room.say(COUGH, signal=-60)
    assert report(room).health is Health.HEALTHY
    room.say(COUGH, TransmitVirus(77, 5), InitialInfect(playing.serial), signal=-59)
    told = report(room)
    assert (told.health, told.infector, told.is_zero) == (Health.INCUBATING, OTHER, False)


def test_infecting_freezes_it(room, playing):
    room.say(strain(incubation=1, death=2), INFECTING, COUGH, HealthValue(OTHER, 0), signal=NEAR)
    assert (playing.inside.health, playing.inside.score) == (Health.HEALTHY, 0)
    room.say(InitialInfect(playing.serial))
    said = {message for message in room.listen(5) if not isinstance(message, BoardReport)}
    assert said == {HealthValue(playing.serial, Health.INCUBATING)}


def test_an_illness_goes_on_from_where_the_master_puts_it_and_never_back(room, playing):
    room.run(60)
    room.say(HealthSet(playing.serial, Health.SICK), HealthSet(playing.serial, Health.INCUBATING))
    room.run(19.5)
    assert playing.inside.health == Health.SICK
    room.run(1)
    assert playing.inside.health == Health.DEAD
    room.say(strain(incubation=500, death=600))
    assert report(room).health is Health.DEAD


@pytest.mark.parametrize(("health", "score"), [(0, 8), (1, 8), (2, 4), (3, 0)])
def test_contacts_score_and_daring_scores_more(room, playing, health, score):
    everyone = [HealthValue(OTHER, theirs) for theirs in Health]
    room.say(HealthSet(playing.serial, health), *everyone)
    room.say(*everyone, signal=NEAR)
    assert report(room).score == score


def test_a_huge_score_is_capped_in_the_report(room, playing):
    room.say(*[HealthValue(OTHER, Health.SICK)] * 13200, signal=NEAR)
    assert (playing.inside.score, report(room).score) == (66000, 65535)


@pytest.mark.parametrize(
    ("history", "face", "story"),
    [
        (lambda board: [], ":Happy:", "NEVER ILL"),
        (lambda board: [InitialInfect(board.serial)], ":Confused:", "PATIENT ZERO"),
        (lambda board: [TransmitVirus(OTHER, 0)], ":Confused:", "INFECTED BY A"),
        (lambda board: [COUGH, badge(board, source=29)], ":Confused:", "INFECTED BY D2"),
        (lambda board: [TransmitVirus(OTHER, -1)], ":Confused:", "INFECTED BY ?"),
        (lambda board: [HealthSet(board.serial, Health.DEAD)], ":Skull:", "INFECTED BY ?"),
    ],
)
def test_afterwards_it_tells_its_story(room, playing, history, face, story):
    room.say(HealthValue(OTHER, 0), *history(playing), OVER, signal=NEAR)
    shown = len(playing.inside.screen) - 1
    reports = room.listen(25)
    assert playing.inside.screen[shown:][:5] == ["C", face, story, "SCORE 1", "C"]
    assert len(reports) == pytest.approx(25 / 1.08, abs=1.5)  # a scroll holds nothing up


@pytest.mark.parametrize("news", [strain(ROUND + 1), PAIRING])
def test_the_next_round_resets_it_and_cuts_a_scroll_short(room, playing, news):
    new = vars(room.add(PLAYER).inside)
    room.say(badge(playing, kit=Kit.MASK, source=4), *[COUGH] * 20, HealthValue(OTHER, 0), OVER, signal=NEAR)
    room.run_until(lambda: playing.inside.screen[-1] == "INFECTED BY E")
    room.say(news)
    now = vars(playing.inside)
    assert now["screen"][-1] == ":Ghost:"
    changed = {name for name in new if new[name] != now[name]} - {"screen", "infectedAt"}
    assert changed == ({"stage"} if news is PAIRING else {"roundId", "chance"})


def test_its_first_round_is_adopted_without_a_reset(room, board):
    room.say(PAIRING, PairConfirmation(board.serial, 4), RUNNING, InitialInfect(board.serial), strain())
    told = report(room)
    assert (told.round, told.number, told.is_zero) == (ROUND, 4, True)


@pytest.mark.parametrize("state", [INFECTING, RUNNING])
@pytest.mark.parametrize("has_round", [False, True])
def test_pairing_mid_round_resets_it_only_under_a_board_as_master(room, board, state, has_round):
    room.say(*[strain()] * has_round, state, InitialInfect(board.serial), PAIRING)
    expected = (state.state, Health.INCUBATING) if has_round else (State.PAIRING, Health.HEALTHY)
    assert (board.inside.stage, board.inside.health) == expected


def test_the_buttons_show_name_and_score_for_a_moment(room, playing):
    room.say(*[HealthValue(OTHER, 0)] * 12, signal=NEAR)
    for button in "AB":
        playing.press(button)
        assert len(room.listen(2.7, HealthValue)) >= 9
    assert playing.inside.screen[-4:] == ["C", ":Happy:", "12", ":Happy:"]


def test_it_ignores_packets_that_are_malformed_or_not_its_own(room, playing):
    me = playing.serial
    potent = [encode(each) for each in (OVER, COUGH, InitialInfect(me), strain(1), badge(playing, 9))]
    junk = [packet + b"\0" for packet in potent] + [packet[:-1] for packet in potent]
    junk += [packet[:1] + b"\xf2" + packet[2:] for packet in potent[3:]]
    junk += [stock(6, 5), stock(6, -1), stock(5, 26), stock(5, -2), stock(3, 4), stock(3, -1), b"", b"\x07"]
    junk += [stock(2, 4, me), stock(2, -1, me), stock(10, 4, me), stock(255, 4, me)]
    junk += [HealthSet(OTHER, Health.DEAD), InitialInfect(OTHER), Badge(OTHER, ROUND, 9, Kit.NONE, -1)]
    junk += [strain(0), strain(1, chance=101), badge(playing, 9, round_=1), badge(playing, 9, kit=4)]
    junk += [badge(playing, 40000), badge(playing, 9, source=-2)]
    before = playing.inside
    room.say(*junk, signal=NEAR)
    assert playing.inside == before


def test_it_ignores_a_letter_beyond_z_and_a_badge_for_no_round(room, board):
    room.say(PAIRING, stock(1, 26, board.serial), stock(1, -2, board.serial), badge(board, round_=0))
    assert board.inside.myNumber == -1


def test_a_fifth_packet_at_once_is_lost(room, playing):
    room.play(*[HealthValue(OTHER, 0)] * 5, signal=NEAR, gap_ms=0)
    room.run(0.1)
    assert (playing.inside.score, playing.inside.dropped) == (4, 1)


@pytest.mark.parametrize("wait", ["basic.pause(1)", 'basic.showString("A")', 'serial.writeString("A")'])
def test_the_simulator_refuses_a_handler_that_can_wait(room, tmp_path, wait):
    slow = tmp_path / "slow.ts"
    slow.write_text(PLAYER.read_text().replace("    health = to\n", f"    health = to\n    {wait}\n"))
    with pytest.raises(BoardError, match="the handler hear can wait"):
        room.add(slow)
