"""Computer matches on the installation's arena, played through the guard's default limits."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from game.rig import Arena, Fire
from game.safety import Safety
from game.streetfire.characters import Entrant, Player
from game.streetfire.commands import StartRound
from game.streetfire.computer import SKILLS, Computers
from game.streetfire.match import Match
from game.streetfire.rules import Rules
from game.streetfire.view import State
from game.ticks import seconds
from hardware.rig.guard import Guard, Valve
from tools.bench import Figures
from tools.progress import with_progress

MATCHES = 20  # at each level


def fire_in_match(level: Player, seed: int) -> Iterator[Fire]:
    fighter = Entrant(name="Computer", player=level)
    match = Match(Rules(p1=fighter, p2=fighter, arena=Arena(ring=16)))
    computers = Computers(match, Random(seed), host=True)
    events = match.step([StartRound()])
    while (view := match.view()).phase is not State.MATCH_OVER or view.fire:
        yield view.fire
        events = match.step(computers.act(events))


def through_guard(ticks: Iterable[Fire]) -> Counter[str]:
    """A flame is late if it had to wait out a rest, cut if the guard shut it, and lost if it never lit."""
    guard, tally = Guard(Safety()), Counter[str]()
    guard.ask(0, {})
    guard.arm(0, "the benchmark")
    states: dict[Valve, str] = {}
    for tick, fire in enumerate(ticks):
        guard.ask(seconds(tick), fire)
        guard.hold(seconds(tick))
        valves, wanted = guard.valves(seconds(tick)), {Valve(effect) for effect in fire}
        tally.update(asked=len(wanted), burnt=len(wanted & valves), flames=len(wanted - states.keys()))
        tally.update(states.pop(valve) for valve in states.keys() - wanted)
        for valve in wanted:
            before = states.get(valve)
            if valve in valves:
                states[valve] = {None: "whole", "lost": "late"}.get(before) or str(before)
            else:
                states[valve] = "lost" if before in (None, "lost") else "cut"
    return tally


def measure(samples: int | None) -> Figures:
    figures: dict[str, dict[str, float]] = {}
    for level in with_progress(SKILLS, "Fighting"):
        tally = sum(
            (through_guard(fire_in_match(level, seed)) for seed in range(samples or MATCHES)), Counter[str]()
        )
        figures[level] = {name: tally[name] for name in ("flames", "late", "cut", "lost")}
        figures[level]["burnt_percent"] = round(100 * tally["burnt"] / tally["asked"], 2)
    return figures
