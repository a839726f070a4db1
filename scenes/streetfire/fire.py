"""The arena's fire: a flame on each burning effect, with its glow, its embers and its light on the floor."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pygame
from pygame import Surface

from game.streetfire.arena import Arena, Effect, Place, Side
from game.streetfire.wave import Flame
from game.ticks import seconds, ticks
from scenes.kit import paint
from scenes.kit.motion import clamp, scatter
from scenes.kit.theme import Point, dim
from scenes.streetfire import flame_art, floor
from scenes.streetfire.flame_art import Colours

EMBER_SECONDS = 1.1
EMBERS = 7
LEVELS = 5  # of brightness, for lights that fade
MIXES: tuple[Colours, ...] = (frozenset(), frozenset({Side.P1}), frozenset({Side.P2}), frozenset(Side))

Blit = tuple[Surface, Point]


@dataclass
class Puff:
    """One burn of one effect. Everything about its look follows from these, so any moment can be drawn."""

    effect: Effect
    colours: Colours
    lit: int
    out: int | None = None


class Fire:
    def __init__(self, arena: Arena) -> None:
        self._nozzles = {effect: floor.nozzle(arena, effect) for effect in arena.effects()}
        # On a long rail, many effects share the room of one: they burn lower, dimmer and more briefly.
        self._crowding = max(1, round(arena.per_rail / 10))
        size, gain = self._crowding**-0.2, self._crowding**-0.35
        self._scales = {place: row.scale * size for place, row in floor.ROWS.items()} | {Place.RING: floor.RING_SCALE}
        self._books = {
            (place, colours): flame_art.flipbook(colours, scale, 1 if place is Place.RING else gain)
            for place, scale in self._scales.items()
            if arena.row(place)
            for colours in MIXES
        }
        self._burning: dict[Effect, Puff] = {}
        self._puffs: list[Puff] = []

    def follow(self, fire: Mapping[Effect, Colours], now: int) -> int:
        """Once a tick. Returns how many effects have just lit."""
        for effect in self._burning.keys() - fire.keys():
            self._burning.pop(effect).out = now
        before = len(self._puffs)
        for effect, colours in fire.items():
            if effect not in self._burning:
                self._burning[effect] = Puff(effect, colours, now)
                self._puffs.append(self._burning[effect])
            self._burning[effect].colours = colours
        lit = len(self._puffs) - before
        if now % 8 == 0:
            self._puffs = [puff for puff in self._puffs if puff.out is None or now - puff.out < self._lingers(puff)]
        return lit

    def draw(self, canvas: Surface, now: float, *, front: bool) -> None:
        """The fighters stand between the back half of the arena and the front."""
        blits: list[Blit] = []
        for puff in self._puffs:
            if (self._nozzles[puff.effect][1] > floor.CENTRE[1]) == front:
                blits += self._layers(puff, now)
        canvas.fblits(blits, pygame.BLEND_RGB_ADD)

    def _has_extras(self, puff: Puff) -> bool:
        return puff.effect.number % self._crowding == 0

    def _lingers(self, puff: Puff) -> int:
        return ticks(EMBER_SECONDS if self._has_extras(puff) else 0.4)

    def _layers(self, puff: Puff, now: float) -> Iterator[Blit]:
        place, (x, y) = puff.effect.place, self._nozzles[puff.effect]
        age = seconds(now - puff.lit)
        out = None if puff.out is None else seconds(now - puff.out)
        hurry = 1 if place is Place.RING else self._crowding**0.55
        index = flame_art.frame_at(age * hurry, out and out * hurry, puff.effect.number % 3)
        if index is not None:
            image, left, top = self._books[place, puff.colours][index]
            yield image, (x + left, y + top)
        if self._has_extras(puff):
            scale = self._scales[place]
            if level := round(clamp(0.4 + age * 10) * clamp(1 - (out or 0) / 0.3) * LEVELS):
                light = flame_art.tint(puff.colours)
                yield _centred(paint.glow(round(420 * scale), round(110 * scale), dim(light, 0.11 * level)), x, y + 20)
                halo = paint.glow(round(300 * scale), round(380 * scale), dim(light, 0.055 * level))
                yield _centred(halo, x, y - 140 * scale)
            yield from _embers(puff, (x, y), scale, age)


def _centred(image: Surface, x: float, y: float) -> Blit:
    return image, (x - image.width / 2, y - image.height / 2)


def _embers(puff: Puff, at: Point, scale: float, age: float) -> Iterator[Blit]:
    colour = flame_art.spark(puff.colours)
    for ember in range(round(EMBERS * scale)):
        luck = scatter(puff.lit % 997 + at[0] + ember * 7.3)
        life = (age - 0.03 * ember) / (EMBER_SECONDS * (0.55 + 0.45 * luck))
        if 0 < life < 1:
            drift = (luck * 97 % 1 - 0.5) * 220 * life + 12 * math.sin(life * 9 + ember)
            rise = 90 + (260 + 200 * (luck * 31 % 1)) * life**0.7
            size = 6 + 2 * round(5 * (1 - life))
            yield _centred(paint.glow(size, size, colour), at[0] + drift * scale, at[1] - rise * scale)


def draw_tracers(canvas: Surface, flames: tuple[Flame, ...], now: float) -> None:
    """A bright point glides along the pipe under each flame, so a defender can judge when it will land."""
    for flame in flames:
        if 0 <= (progress := flame.progress(now)) <= 1:
            x, y = floor.along(flame.rail, progress if flame.side is Side.P1 else 1 - progress)
            paint.shine(canvas, paint.glow(150, 44, flame_art.spark(frozenset({flame.side}))), (x, y + 19))
            paint.shine(canvas, paint.glow(56, 26, (255, 255, 255)), (x, y + 19))
