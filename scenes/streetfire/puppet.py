"""A fighter as a jointed paper puppet, cut from the character's SVG sheet."""

import cmath
import math
import re
from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from assets import ASSETS
from game.streetfire.arena import Side
from game.streetfire.characters import Character
from scenes.kit import paint
from scenes.kit.theme import Point, css, dim
from scenes.streetfire.look import COLOUR, FACING
from scenes.streetfire.poses import Pose

UPPER_ARM, FOREARM, THIGH, SHIN = 74, 86, 100, 92
NECK, SHOULDER_HEIGHT, HIP_WIDTH = 6 - 146j, 124, 16
SHOULDER_WIDTH = dict(zip(Character, (42, 58, 34, 38), strict=True))
TURN_STEP = 3  # degrees; turned parts are kept, so there must not be too many of them

_STYLE = 'stroke="#1a0c1c" stroke-width="4" stroke-linejoin="round" stroke-linecap="round"'


class Figure(NamedTuple):
    character: Character
    side: Side
    scale: float = 1.0


class Cutout(NamedTuple):
    image: Surface
    joint: complex  # from the image's centre


@cache
def _sheet(name: str) -> dict[str, str]:
    document = (ASSETS / "fighters" / f"{name}.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'<g id="(\w+)"[^>]*>(.*?)</g>', document, re.DOTALL))


def _trimmed(image: Surface, joint: complex) -> Cutout:
    box = image.get_bounding_rect().inflate(2, 2).clip(image.get_rect())
    shift = complex(box.x + (box.width - image.width) / 2, box.y + (box.height - image.height) / 2)
    return Cutout(image.subsurface(box).copy(), joint - shift)


@lru_cache(maxsize=256)
def _cut(figure: Figure, layers: tuple[str, ...]) -> Cutout:
    parts = _sheet("shared") | _sheet(figure.character)
    colour = COLOUR[figure.side]
    art = "".join(parts[layer] for layer in layers)
    art = art.replace("#ff00ff", css(colour)).replace("#990099", css(dim(colour, 0.62)))
    size = round(180 * figure.scale) * 2
    body = f'<g transform="scale({FACING[figure.side]} 1)" {_STYLE}>{art}</g>'
    return _trimmed(paint.svg(body, (size, size), "-180 -180 360 360"), 0j)


@lru_cache(maxsize=420)
def _turned(figure: Figure, layers: tuple[str, ...], degrees: int) -> Cutout:
    image, joint = _cut(figure, layers)
    return _trimmed(pygame.transform.rotozoom(image, -degrees, 1), joint * cmath.rect(1, math.radians(degrees)))


def _bend(start: complex, target: complex, first: float, second: float, way: int) -> tuple[complex, complex]:
    """Where the elbow or knee goes, and how near to its target the limb then ends."""
    reach, heading = cmath.polar(target - start)
    reach = min(max(reach, abs(first - second) + 1), first + second - 0.5)
    fold = math.acos((first**2 + reach**2 - second**2) / (2 * first * reach))
    return start + cmath.rect(first, heading + way * fold), start + cmath.rect(reach, heading)


def _hang(start: complex, end: complex) -> float:
    return math.degrees(cmath.phase(end - start)) - 90


def portrait(figure: Figure) -> Surface:
    return _cut(figure, ("head", "eyes")).image


def draw_puppet(canvas: Surface, figure: Figure, pose: Pose, at: Point, eyes: str = "eyes") -> list[Point]:
    """Stands it on the floor at `at`, and returns where its gloves are."""
    facing = FACING[figure.side]

    def on_canvas(spot: complex) -> Point:
        return at[0] + facing * spot.real * figure.scale, at[1] + spot.imag * figure.scale

    def pin(joint: complex, degrees: float, *layers: str) -> None:
        turn = round(facing * degrees / TURN_STEP) * TURN_STEP % 360
        image, offset = _turned(figure, layers, turn)
        x, y = on_canvas(joint)
        canvas.blit(image, (x - offset.real - image.width / 2, y - offset.imag - image.height / 2))

    def leg(way: int, foot: complex) -> None:
        hip = pose.hip + way * HIP_WIDTH
        knee, ankle = _bend(hip, foot, THIGH, SHIN, -1)
        pin(hip, _hang(hip, knee), "thigh")
        pin(knee, _hang(knee, ankle), "shin")
        pin(ankle, _hang(knee, ankle) if foot.imag < -60 else 0, "foot")

    def arm(way: int, reach: complex) -> Point:
        shoulder = pose.hip + complex(way * SHOULDER_WIDTH[figure.character], -SHOULDER_HEIGHT) * lean
        elbow, hand = _bend(shoulder, shoulder + reach, UPPER_ARM, FOREARM, 1)
        pin(shoulder, _hang(shoulder, elbow), "upper_arm")
        pin(elbow, _hang(elbow, hand), "forearm", "glove")
        return on_canvas(hand)

    lean = cmath.rect(1, math.radians(pose.lean))
    far = arm(1, pose.far)
    leg(1, pose.far_foot)
    leg(-1, pose.near_foot)
    pin(pose.hip, pose.lean, "torso")
    pin(pose.hip + NECK * lean, pose.lean + pose.nod, "head", eyes)
    return [arm(-1, pose.near), far]
