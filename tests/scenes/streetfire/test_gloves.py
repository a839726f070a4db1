import pygame

from game.streetfire.events import Attack, Gesture, Unrecognised
from game.streetfire.gestures.calibration import CALIBRATION_MOVES, Calibrated, CalibrationStore
from game.streetfire.gestures.commands import Gestured, Performed
from game.streetfire.gestures.devices import Device, Wearables
from game.streetfire.gestures.recogniser import Verdict
from game.streetfire.gestures.take import Take
from hardware.store.database import Database
from hardware.store.streetfire import SqlCalibrationStore
from hardware.streetfire.model import load_model
from tools.scripted_show import ScriptedShow

MOTIONS = load_model().motions
PRACTICE = "match.practice=true", "gloves.emulate=true"


def test_a_key_goes_through_an_emulated_glove_or_headset():
    show = ScriptedShow("street-fire", *PRACTICE)
    show.press("q n u 7 t")
    assert not show.seen(Gesture)
    show.wait(1.5)
    moves = {(event.who, event.move) for event in show.seen(Gesture)}
    assert moves == {("p1", "left_jab"), ("p2", "hadouken"), ("ringmaster", "ringmaster_eruption")}
    assert len(show.seen(Attack)) == 2
    assert show.services.parts[Wearables].statuses[Device("p1", "left")].good == MOTIONS["left_jab"].length
    assert show.report.view.fighters["p1"].energy_factor == 1.25


def test_none_makes_no_fire_and_a_computers_gloves_do_nothing():
    show = ScriptedShow("street-fire", *PRACTICE, "p2.player=easy")
    show.send(Gestured("p1", Verdict()), Gestured("p2", Verdict("ymca", 1)))
    show.wait(0.05)
    assert (show.seen(Unrecognised), show.seen(Attack)) == ([Unrecognised("p1")], [])


def test_a_lost_glove_shows_on_the_scoreboard():
    show = ScriptedShow("street-fire", *PRACTICE)
    show.wait(1)
    before = pygame.image.tobytes(show.frame().subsurface(0, 880, 600, 50), "RGB")
    show.services.parts[Wearables].statuses[Device("p1", "left")].lost = True
    assert pygame.image.tobytes(show.frame().subsurface(0, 880, 600, 50), "RGB") != before


def calibrating(database, name):
    show = ScriptedShow("street-fire", "gloves.emulate=true", f"p1.name={name}", "p2.player=easy")
    show.services.parts.add(SqlCalibrationStore(lambda: database))
    return show


def test_a_calibration_is_stored_under_the_name_and_changes_what_is_recognised():
    database, hook, jab = Database(None), MOTIONS["left_hook"].left, MOTIONS["left_jab"].left
    length = min(len(hook), len(jab))
    show = calibrating(database, "Zoë")
    blends = (
        Take(share * hook[:length] + (1 - share) * jab[:length])
        for share in (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1)
    )
    own_jab = next(
        take for take in blends if show.services.parts[Wearables]._judge("p1", take).move == "left_hook"
    )
    show.press("down down return")
    show.send(Performed("p1", MOTIONS["hadouken"]), Performed("p1", MOTIONS["right_jab"]))
    for move in CALIBRATION_MOVES:
        show.send(*[Performed("p1", own_jab if move == "left_jab" else MOTIONS[move])] * 3)
    show.wait(0.1)
    assert (show.report.view.state, show.seen(Calibrated), show.report.view.fire) == (
        "calibration",
        [Calibrated("p1")],
        {},
    )
    for name, move in (("ZOË", "left_jab"), ("Another", "left_hook")):
        later = calibrating(database, name)
        later.press("return")
        assert later.services.parts[Wearables]._judge("p1", own_jab).move == move


def test_keys_can_walk_through_calibration_and_replace_nobodys_style():
    database = Database(None)
    show = calibrating(database, "Zoë")
    show.press("down down return")
    for key in ["q", "a", *(key for key in "qawsedrfc" for _ in range(3))]:
        show.press(key)
        show.wait(1.3)
    assert show.seen(Calibrated) == [Calibrated("p1")]
    assert database.read("SELECT * FROM calibrations") == []


def test_a_move_can_be_skipped_or_done_again():
    show = calibrating(Database(None), "Zoë")
    show.press("down down return")
    calibration = show.stack.top.fighters["p1"]
    show.send(Performed("p1", MOTIONS["hadouken"]), *[Performed("p1", MOTIONS["left_jab"])] * 3)
    show.press("left return")
    assert (calibration.move, calibration.examples["left_jab"]) == ("left_jab", [])
    show.press("right right return")
    assert calibration.move == "right_jab"


def test_half_a_calibration_is_kept_but_not_for_the_next_stranger():
    database = Database(None)
    show = calibrating(database, "Player 1")
    show.press("down down return")
    show.send(Performed("p1", MOTIONS["hadouken"]), *[Performed("p1", MOTIONS["left_jab"])] * 3)
    show.press("return")
    assert list(show.services.parts[CalibrationStore].of("Player 1")) == ["left_jab"]
    show.press("escape")
    assert (
        show.services.parts[CalibrationStore].of("Player 1"),
        database.read("SELECT * FROM calibrations"),
    ) == ({}, [])
