import pygame
import pytest

from game.streetfire.events import Attack
from hardware.controls.keyboard import key_named
from tools.scripted_show import ScriptedShow


def test_a_key_goes_by_its_place_whatever_is_printed_on_it():
    show = ScriptedShow("street-fire", "match.practice=true")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_a, scancode=pygame.KSCAN_Q))
    show.wait(0.1)
    assert [attack.move for attack in show.seen(Attack)] == ["left_jab"]


@pytest.mark.parametrize(
    ("spelt", "key"), [("Q", "q"), (";", "semicolon"), ("Enter", "return"), ("KP1", "kp_1")]
)
def test_a_key_can_be_spelt_in_several_ways(spelt, key):
    assert key_named(spelt) == key
