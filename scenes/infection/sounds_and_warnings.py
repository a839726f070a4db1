"""The sounds and the warnings that follow an outbreak's events."""

import logging
from collections.abc import Sequence

from game.events import Event
from game.infection import events
from game.phrases import Phrase
from scenes.kit.sound import Sound

log = logging.getLogger(__name__)

_SOUNDS: dict[type[Event], str] = {
    events.Paired: "move",
    events.Started: "alarm",
    events.FellSick: "cough",
    events.Died: "toll",
    events.Recovered: "coin",
    events.Over: "bell",
    events.GatewayLost: "refuse",
}

_WARNINGS: dict[type[Event], str] = {
    events.SecondMaster: Phrase(
        "A second master is on the air. Switch it off, or the boards will obey both."
    ),
    events.CalledOff: Phrase("No board answered, so the round did not start."),
}


def announce(news: Sequence[Event], sound: Sound) -> None:
    """Each only once, however many it befell in this tick."""
    for kind in dict.fromkeys(map(type, news)):
        if kind in _SOUNDS:
            sound.play(_SOUNDS[kind])
        if kind in _WARNINGS:
            log.warning("%s", _WARNINGS[kind])
