"""Infection's booth in the launcher."""

import math

from pygame import Rect, Surface

from game.infection.disease import NAME
from game.infection.messages import Health, Kit
from game.infection.steering import KEYS
from scenes.attraction import Attraction
from scenes.infection import runners
from scenes.infection.scene import InfectionScene
from scenes.kit import paint
from scenes.replays.outbreak import SITTINGS

_CAST = (
    (-190, 50, Health.SICK, runners.CROWD[0]),
    (0, -10, Health.HEALTHY, runners.SHIRTS[0]),
    (180, 60, Health.HEALTHY, runners.SHIRTS[1]),
)


def _poster(canvas: Surface, rect: Rect, time: float) -> None:
    canvas.blit(_lawn(rect.size), rect)
    for index, (across, down, face, shirt) in enumerate(_CAST):
        at = rect.centerx + across + 14 * math.sin(time * 1.3 + 2 * index), rect.centery + down
        paint.place(
            canvas, runners.runner(face, shirt, Kit.NONE, (0, 1, 0, -1)[int(time * 7 + index) % 4], 150), at
        )


@paint.kept
def _lawn(size: paint.Size) -> Surface:
    lawn = paint.opaque(size)
    lawn.fill((22, 38, 40))
    for stripe in range(0, size[0], 120):
        lawn.fill((26, 46, 45), (stripe, 0, 60, size[1]))
    paint.shine(lawn, paint.glow(520, 520, (50, 170, 70)), (size[0] // 2 - 190, size[1] // 2 + 20))
    paint.shine(lawn, paint.glow(700, 560, (90, 56, 20)), (size[0] // 2 + 120, size[1] // 2))
    return lawn


INFECTION = Attraction(
    name=NAME,
    title="Infection",
    blurb="Outrun an outbreak, on screen or by radio.",
    keys=KEYS,
    poster=_poster,
    prepare=lambda settings: None,
    play=lambda venue: venue.stack.push(InfectionScene(venue)),
    demo=lambda venue: InfectionScene(venue, demo=True),
    score="{:,}".format,
    replays=SITTINGS,
)
