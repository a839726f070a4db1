import pytest

from game.infection.disease import Disease
from game.infection.messages import Health, Kit, TransmitVirus
from tests.game.infection.classroom import Classroom


@pytest.mark.parametrize(("kit", "share"), [(Kit.NONE, 0.4), (Kit.MASK, 0.2), (Kit.VACCINE, 0)])
def test_a_close_packet_infects_with_the_stated_chance(kit, share):
    board, caught = Classroom(disease=Disease(20, 40, -45, 40)).begin().others[0], 0
    for _ in range(4000):
        board.health, board.kit = Health.HEALTHY, kit
        board.hear(TransmitVirus(7, 0), -44, 0)
        caught += board.health is Health.INCUBATING
    assert caught / 4000 == pytest.approx(share, abs=0.025)


def test_the_signal_falls_with_distance():
    room = Classroom().begin()
    for board, metres in zip(room.others, (1, -2.5), strict=False):
        room.metres[room.boards.index(board)] = room.metres[room.boards.index(room.zero)] + (metres, 0)
    room.wait(3)
    assert [board.health for board in room.others[:2]] == [Health.INCUBATING, Health.HEALTHY]


def test_a_moment_beside_the_sick_is_worth_five():
    room = Classroom(disease=Disease(1, 60, -45, 1)).begin()
    daring, careful, friend = room.others[:3]
    room.meet(careful, friend, 4)
    room.meet(daring, room.zero, 4)
    assert (careful.score, daring.score) == (15, pytest.approx(37.5, abs=2.5))


def test_a_shows_the_letter_and_b_the_score_for_a_moment():
    room = Classroom().begin()
    assert room.zero.face is Health.HEALTHY
    room.boards[0].press("a")
    room.boards[1].press("b")
    assert [board.face for board in room.boards[:2]] == ["A", "0"]
    room.wait(1.5)
    assert {board.face for board in room.boards} == {Health.HEALTHY}
