from game.bindings import Bindings
from game.seats import Seats
from game.streetfire.buttons import SEATS, action_of
from tools.scripted_show import KEY_GROUPS


def test_a_pad_plays_only_its_own_seat_and_the_keyboard_plays_all():
    seats, bindings = Seats(SEATS), Bindings(KEY_GROUPS)
    assert [seats.sit(pad, SEATS) for pad in (7, 7, 9)] == ["p1", None, "p2"]
    assert seats.actions(bindings.press_button("right_shoulder", 9)) == [action_of("p2", "block")]
    assert seats.actions(bindings.press_button("right_shoulder", 4)) == []
    assert seats.actions(bindings.press_key("m")) == [action_of("p2", "block")]


def test_a_pulled_pads_seat_goes_to_the_next_pad_before_any_free_one():
    seats = Seats(SEATS)
    seats.sit(1, ["p2"])
    assert seats.pull(1) == "p2"
    assert seats.sit(2, SEATS) == "p2"
    assert not seats.waiting
