"""The backdrop of every scene: tents, a big wheel and strings of lights under the night sky."""

import math
from functools import cache
from random import Random

import numpy as np
import pygame
from pygame import Surface

from scenes.kit import paint
from scenes.kit.motion import breathe, scatter
from scenes.kit.theme import BLUE, CANVAS, GOLD, GREEN, HEIGHT, RED, WIDTH, Point, dim

HORIZON = 640
HUB, WHEEL = (1425, 392), 205
SPOKES = 12
_STEEL = (74, 46, 92)
_STRINGS = (((-20, 300), (640, 318), 78), ((640, 318), (1130, 420), 50), ((1660, 440), (1940, 300), 40))


def draw_fairground(canvas: Surface, time: float, ground: Surface | None = None) -> None:
    """`ground` is a scene's own copy of `still()`, with its floor painted on."""
    canvas.blit(ground or still())
    _wheel(canvas, time)
    lights = [paint.glow(34, 34, dim(colour, 0.9)) for colour in (GOLD, RED, GOLD, GREEN, GOLD, BLUE)]
    for index, spot in enumerate(_string_lights()):
        if breathe(time + scatter(index) * 9, 0.35) > 0.25:
            paint.shine(canvas, lights[index % len(lights)], spot)


@cache
def still() -> Surface:
    heights = (0, 300, 520, HORIZON - 1, HORIZON, 800, HEIGHT)
    tones = ((9, 6, 26), (26, 13, 52), (74, 26, 72), (150, 60, 66), (34, 18, 34), (27, 15, 30), (15, 8, 20))
    column = np.stack([np.interp(np.arange(HEIGHT), heights, band) for band in zip(*tones, strict=True)], -1)
    image = pygame.transform.scale(paint.from_array(column[None]), CANVAS.size)
    random = Random(1)
    for _ in range(150):
        size, light = random.choice((5, 5, 7, 11)), random.randint(90, 240)
        paint.shine(image, paint.glow(size, size, (light,) * 3), (random.uniform(0, WIDTH), random.uniform(0, 440)))
    top = 280
    image.blit(paint.svg(_skyline(), (WIDTH, 410), f"0 {top} {WIDTH} 410"), (0, top))
    for x in (150, 640, 1130, 1790):
        paint.shine(image, paint.glow(420, 260, (92, 48, 14)), (x, 600))
    image.blit(paint.svg(_crowd(random), (WIDTH, 110), f"0 580 {WIDTH} 110"), (0, 580))
    for spot in _string_lights():
        paint.shine(image, paint.glow(14, 14, (255, 220, 160)), spot)
    return image


def _tent(x: int, peak: int, half: int, stripes: int) -> str:
    eave = peak + (HORIZON - peak) * 0.56
    parts = [f'<path d="M{x} {peak}v-34l34 10-34 10" stroke="#3a2140" stroke-width="3" fill="#a3402f"/>']
    for stripe in range(stripes):
        left, width = x - half + 2 * half * stripe / stripes, 2 * half / stripes
        roof, wall = (("#6a1c34", "#431428"), ("#87585c", "#553541"))[stripe % 2]
        bow = peak + (eave - peak) * 0.72
        parts.append(
            f'<rect x="{x + (left - x) * 0.93}" y="{eave}" width="{width}" height="{HORIZON - eave}" fill="{wall}"/>'
            f'<path d="M{x} {peak}Q{x + (left - x) * 0.4} {bow} {left} {eave}q{width / 2} 24 {width} 0'
            f'Q{x + (left + width - x) * 0.4} {bow} {x} {peak}Z" fill="{roof}"/>'
        )
    door = half * 0.2
    parts.append(f'<path d="M{x} {eave + 22}Q{x - door / 3} 610 {x - door} 640h{2 * door}Q{x + door / 3} 610 {x} {eave + 22}Z" fill="#d58a3c"/>')
    return "".join(parts)


def _skyline() -> str:
    x, y = HUB
    coaster = "M700 640C800 640 810 440 900 440S990 580 1060 580 1200 500 1300 640"
    struts = "".join(f"M{at} {top}V640" for at, top in ((830, 510), (865, 455), (900, 440), (935, 455), (970, 500), (1005, 555)))
    wires = "".join(
        f"M{a[0]} {a[1]}Q{(a[0] + b[0]) / 2} {(a[1] + b[1]) / 2 + 2 * sag} {b[0]} {b[1]}" for a, b, sag in _STRINGS
    )
    return (
        f'<path d="{coaster}{struts}M830 560h175M845 500h125" fill="none" stroke="#3d1f4c" stroke-width="5"/>'
        f'<path d="M{x - 95} 640L{x} {y} {x + 95} 640M{x - 60} 550h120" fill="none" stroke="#3a2248" stroke-width="12"/>'
        f'<path d="{wires}M1660 440V640" fill="none" stroke="#1c1028" stroke-width="3"/>'
        + _tent(150, 410, 200, 9) + _tent(1130, 440, 150, 7) + _tent(640, 335, 270, 11) + _tent(1790, 420, 190, 9)
    )  # fmt: skip


def _crowd(random: Random) -> str:
    people = []
    for row, tone in ((618, "#211129"), (636, "#150b1c")):
        for spot in range(0, WIDTH + 20, 27):
            x, y = spot + random.uniform(-8, 8), row + random.uniform(-9, 7)
            people.append(f'<circle cx="{x}" cy="{y}" r="9" fill="{tone}"/>')
            people.append(f'<path d="M{x - 16} 672V{y + 22}q0-13 16-13t16 13V672Z" fill="{tone}"/>')
            if random.random() < 0.16:
                people.append(f'<path d="M{x + 12} {y + 16}l9-16-2-18" stroke="{tone}" stroke-width="6" stroke-linecap="round" fill="none"/>')
    bunting = "".join(
        f'<path d="M{x} 660q24 34 48 0Z" fill="{("#5c1a2e", "#6b4a48")[x // 48 % 2]}"/>' for x in range(0, WIDTH, 48)
    )
    fence = f'<rect y="658" width="{WIDTH}" height="30" fill="#1d0f20"/>{bunting}<rect y="656" width="{WIDTH}" height="4" fill="#6d4526"/>'
    return "".join(people) + fence


@cache
def _string_lights() -> list[Point]:
    spots = []
    for (x0, y0), (x1, y1), sag in _STRINGS:
        count = (x1 - x0) // 34
        for step in range(1, count):
            share = step / count
            spots.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share + 4 * sag * share * (1 - share) + 5))
    return spots


@cache
def _gondola(colour: str) -> Surface:
    return paint.svg(
        f'<path d="M18 0V12M5 12V22M31 12V22" stroke="#4a2e5c" stroke-width="3"/>'
        f'<path d="M1 13Q18-2 35 13ZM2 22H34Q33 36 18 36T2 22Z" fill="{colour}"/>',
        (36, 38),
    )


def _wheel(canvas: Surface, time: float) -> None:
    def spot(turn: float, radius: float) -> Point:
        angle = turn * math.tau + time * 0.07
        return HUB[0] + radius * math.cos(angle), HUB[1] + radius * math.sin(angle)

    for radius in (WHEEL, WHEEL * 0.62):
        pygame.draw.aacircle(canvas, _STEEL, HUB, radius, 3)
    warm, bright = paint.glow(16, 16, (200, 130, 70)), paint.glow(22, 22, (255, 200, 120))
    for spoke in range(SPOKES):
        turn = spoke / SPOKES
        pygame.draw.aaline(canvas, _STEEL, HUB, spot(turn, WHEEL))
        paint.place(canvas, _gondola(("#7a2440", "#8a5a34", "#2f4a78")[spoke % 3]), spot(turn, WHEEL), "midtop")
        for step in range(1, 6):
            paint.shine(canvas, bright if (step - int(time * 2)) % 5 == 0 else warm, spot(turn, WHEEL * step / 5))
        for between in (1, 2):
            paint.shine(canvas, warm, spot(turn + between / 3 / SPOKES, WHEEL))
    paint.shine(canvas, paint.glow(70, 70, (255, 170, 80)), HUB)
