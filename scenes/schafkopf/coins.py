"""Paying up: the losers push coins to the middle, where they collide, and the winners rake them in."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import pymunk
from pygame import Surface

from game.ticks import TICK_RATE, ticks
from scenes.kit import paint, text
from scenes.kit.theme import SMALL
from scenes.schafkopf import layout

# Cents, with the radius, the rim and the face.
COINS = {
    200: (42, "#cfd3da", "#e6b84a"),
    100: (38, "#e6b84a", "#cfd3da"),
    50: (37, "#c9962e", "#eec256"),
    20: (33, "#c9962e", "#eec256"),
    10: (29, "#c9962e", "#eec256"),
    5: (29, "#a5582c", "#d0804a"),
    2: (26, "#a5582c", "#d0804a"),
    1: (23, "#a5582c", "#d0804a"),
}
MOST_COINS = 5  # from one player to another; the bill has the exact sum
PUSH_TICKS, RAKE_TICKS = 7, ticks(1.3)
PULL = 14


class Coin(NamedTuple):
    cents: int
    body: pymunk.Body
    goes_to: complex


def change(cents: int) -> list[int]:
    coins: list[int] = []
    for coin in COINS:
        count, cents = divmod(cents, coin)
        coins += [coin] * min(count, MOST_COINS)
    return coins[:MOST_COINS]


def transfers(payout: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Payer, payee and cents. Place 4 is the Stock, which makes up the difference."""
    due = [*payout, -sum(payout)]
    for payer in range(len(due)):
        for payee in range(len(due)):
            if (cents := min(-due[payer], due[payee])) > 0:
                due[payer] += cents
                due[payee] -= cents
                yield payer, payee, cents


def _purse(party: int) -> complex:
    return layout.purse(party) if party < 4 else layout.CENTRE - 200j


class Coins:
    def __init__(self, payout: Sequence[int]) -> None:
        self.coins: list[Coin] = []
        self._space = pymunk.Space()
        self._space.damping = 0.08  # felt
        self._space.on_collision(begin=self._clink)
        self._random = Random(sum(map(abs, payout)))
        self._to_push = [(payer, payee, change(cents)) for payer, payee, cents in transfers(payout)]
        self._age = self._clinks = 0

    def step(self) -> bool:
        """Once a tick. Returns whether coins have just collided."""
        if self._age % PUSH_TICKS == 0:
            for payer, payee, coins in self._to_push:
                if coins:
                    self._push(coins.pop(), _purse(payer), _purse(payee))
        self._age += 1
        for coin in self.coins if self._age > RAKE_TICKS else ():
            towards = coin.goes_to - complex(*coin.body.position)
            pull = (PULL * towards - 4 * complex(*coin.body.velocity)) * coin.body.mass
            coin.body.force = pull.real, pull.imag
        self._clinks = 0
        self._space.step(1 / TICK_RATE)
        return self._clinks > 0

    def draw(self, canvas: Surface, alpha: float) -> None:
        for coin in self.coins:
            x, y = coin.body.position + coin.body.velocity * alpha / TICK_RATE
            paint.place(canvas, coin_image(coin.cents), (x, y))

    def _push(self, cents: int, start: complex, goes_to: complex) -> None:
        body = pymunk.Body()
        shape = pymunk.Circle(body, COINS[cents][0])
        shape.density, shape.elasticity = 0.01, 0.8
        start += complex(self._random.uniform(-30, 30), self._random.uniform(-30, 30))
        speed = (layout.CENTRE - start) * self._random.uniform(2.6, 3.4)
        body.position, body.velocity = (start.real, start.imag), (speed.real, speed.imag)
        self._space.add(body, shape)
        self.coins.append(Coin(cents, body, goes_to))

    def _clink(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
        first, second = arbiter.bodies
        self._clinks += (first.velocity - second.velocity).length > 60


@cache
def coin_image(cents: int) -> Surface:
    radius, rim, face = COINS[cents]
    image = paint.svg(
        f'<circle cy="4" r="{radius}" fill="#1a0c08" opacity="0.6"/>'
        f'<circle r="{radius - 1}" fill="{rim}" stroke="#4a2c10" stroke-width="2"/>'
        f'<circle r="{radius * 0.74}" fill="{face}" stroke="#fff3d0" stroke-opacity="0.5" stroke-width="2"/>',
        (2 * radius + 10, 2 * radius + 10),
        f"{-radius - 5} {-radius - 5} {2 * radius + 10} {2 * radius + 10}",
    )
    figure = f"{cents // 100}€" if cents >= 100 else str(cents)
    text.write(image, figure, (radius + 5, radius + 6), size=SMALL + 4 * (radius > 30), colour=(74, 44, 16))
    return image
