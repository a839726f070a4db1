import numpy as np
import pygame
import pytest

from scenes.kit import synth
from scenes.kit.sound import Sound, open_sound


@pytest.mark.parametrize("name", synth.RECIPES)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(name):
    samples = synth.synthesise(name)
    assert 0.1 < np.abs(samples).max() < 1
    assert abs(samples[0]) < 0.02
    assert abs(samples[-1]) < 0.02


def test_no_sound_card_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    assert type(open_sound(1)) is Sound


def test_a_sound_reaches_the_mixer():
    open_sound(1).play("fanfare")
    assert pygame.mixer.get_busy()
    pygame.mixer.quit()
