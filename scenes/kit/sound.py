"""The speakers, if there are any."""

import logging
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pygame

from scenes.kit import synth

log = logging.getLogger(__name__)

VOICES = 24


class Sound:
    """Plays nothing. Used by headless runs, by the idle demo, and when there is no sound card."""

    def play(self, name: str, pan: float = 0.0) -> None:
        """`pan` runs from -1 at the left of the screen to 1 at the right."""

    def set_volume(self, volume: float) -> bool:
        """Sets the volume. Returns False if there are no speakers."""
        return False


def _synthesised(name: str) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=np.repeat(synth.synthesise(name) * 32767, 2).astype(np.int16).data)


class Speakers(Sound):
    def __init__(self, volume: float) -> None:
        pygame.mixer.init(synth.RATE, -16, 2, 512, allowedchanges=0)
        pygame.mixer.set_num_channels(VOICES)
        self._volume = volume
        # Made on another core while the art is painted, which takes longer.
        pool = ThreadPoolExecutor(1, "synth")
        self._sounds = {name: pool.submit(_synthesised, name) for name in synth.RECIPES}
        pool.shutdown(wait=False)

    def set_volume(self, volume: float) -> bool:
        self._volume = volume
        return True

    def play(self, name: str, pan: float = 0.0) -> None:
        channel = pygame.mixer.find_channel(force=True)
        channel.play(self._sounds[name].result())
        channel.set_volume(self._volume * min(1, 1 - pan), self._volume * min(1, 1 + pan))


def open_sound(volume: float) -> Sound:
    try:
        return Speakers(volume) if volume else Sound()
    except (pygame.error, NotImplementedError) as error:
        log.info("Playing without sound: %s", error)
        return Sound()
