"""Two kinds of tiny network. Each sums one embedding row for each feature, and has one more layer."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from game.schafkopf.search.compiled import Floats, Ints, inlined, several
from game.schafkopf.search.games import GAMES, PATTERNS, STYLES

TABLE_FACTS, CARD_FACTS, VALUES = 14, 8, 160  # no fact has more values than that
WIDE, NARROW = 64, 16


class Instinct:
    """The policy network, which scores a card to play."""

    rows: Annotated[Floats, (TABLE_FACTS + CARD_FACTS) * VALUES, WIDE]
    hidden: Annotated[Floats, 16, WIDE]
    bias: Annotated[Floats, 16]
    out: Annotated[Floats, 16]


class Judge:
    """The value network, which gives the log odds that a hand's side wins a game."""

    rows: Annotated[Floats, 4 * PATTERNS + 16, NARROW]
    hidden: Annotated[Floats, 8, NARROW]
    bias: Annotated[Floats, 8]
    out: Annotated[Floats, 8]


class Networks(NamedTuple):
    instincts: Any  # by style, and to lead or to follow
    judges: Any  # by style, long or short deck, and for the declarer or for anyone else


def blank_networks() -> Networks:
    return Networks(several(Instinct, len(STYLES), 2), several(Judge, len(STYLES), 2, 2))


class Mind:
    """Preallocated scratch space, so that the search allocates nothing."""

    blank: Annotated[Floats, WIDE]
    table: Annotated[Floats, WIDE]
    card: Annotated[Floats, WIDE]
    hand: Annotated[Floats, NARROW]
    care: Annotated[Floats, 4]  # each seat's inverse temperature in a play-out
    cards: Annotated[Ints, 8]
    odds: Annotated[Floats, 8]  # of each of `cards`
    wishes: Annotated[Floats, len(GAMES)]  # the odds of each bid
    work: int  # done so far, in about a tenth of a microsecond each


@inlined
def drive(network: Instinct | Judge, neuron: int, layer: Floats) -> Any:
    total = network.bias[neuron]
    for unit in range(len(layer)):
        total += network.hidden[neuron, unit] * layer[unit]
    return total


@inlined
def verdict(network: Instinct | Judge, layer: Floats) -> Any:
    zero = total = np.float32(0)
    for unit in range(len(layer)):
        layer[unit] = max(layer[unit], zero)
    for neuron in range(len(network.out)):
        total += max(drive(network, neuron, layer), zero) * network.out[neuron]
    return total
