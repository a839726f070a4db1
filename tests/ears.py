from scenes.kit.sound import Sound
from scenes.kit.synth import RECIPES


class Ears(Sound):
    """Notes what would have been played."""

    def __init__(self):
        self.heard = []

    def play(self, name, pan=0.0):
        assert name in RECIPES
        self.heard.append(name)
