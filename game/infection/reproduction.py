"""The reproduction number R, from the rate at which people caught it. `docs/reference/master.md` explains it.

Counting whom the first cases infected would score a fast outbreak lower, since it runs out of people.
"""

from math import comb, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.infection.disease import STOCK_DISEASE
from game.infection.round import Case, Round

Z = 1.96  # for an interval of 95%
Spans = NDArray[np.float64]  # a row with a start and an end for each player


class Reproduction(NamedTuple):
    number: float
    cases: int  # the infections that it rests on
    estimated: bool = True
    low: float = 0
    high: float = 0

    def __str__(self) -> str:
        return f"{'≈ ' if self.estimated else ''}{self.number:.1f}"


class Evidence(NamedTuple):
    infections: int  # without patient zero's own
    exposure: float  # seconds, summed over each pair of a susceptible and a contagious player
    contagious_seconds: float  # of one case
    susceptible: int  # at the start

    @property
    def r_for_each_infection(self) -> float:
        return self.contagious_seconds * self.susceptible / self.exposure if self.exposure else 0

    @property
    def reproduction(self) -> Reproduction:
        """The interval is Byar's, for a count that follows Poisson's law."""
        n, each = self.infections, self.r_for_each_infection
        low = n * (1 - 1 / (9 * n) - Z / (3 * sqrt(n))) ** 3 if n else 0
        high = (n + 1) * (1 - 1 / (9 * (n + 1)) + Z / (3 * sqrt(n + 1))) ** 3
        return Reproduction(n * each, n, low=low * each, high=high * each)

    def is_clearly_below(self, other: "Evidence") -> bool:
        """With one R for both, each infection would fall to this round by a known chance: a binomial test."""
        own, theirs, total = (
            self.r_for_each_infection,
            other.r_for_each_infection,
            self.infections + other.infections,
        )
        if not (own and theirs):
            return False
        chance = theirs / (own + theirs)
        as_few = (
            comb(total, n) * chance**n * (1 - chance) ** (total - n) for n in range(self.infections + 1)
        )
        return sum(as_few) < 0.025


def exposure(susceptible: Spans, contagious: Spans) -> float:
    starts = np.maximum.outer(susceptible[:, 0], contagious[:, 0])
    ends = np.minimum.outer(susceptible[:, 1], contagious[:, 1])
    return float(np.maximum(0, ends - starts).sum())


def reproduction(round_: Round, links: object = None) -> Reproduction:
    """It needs only the times, so it ignores `links`, and works with stock boards."""
    return evidence(round_).reproduction


def evidence(round_: Round, *, at_large: bool = False) -> Evidence:
    """`at_large` leaves out the time in quarantine, for the rate that the disease has without one."""
    first = {case.serial for case in round_.ill if case.dosed and case.infector is None} | {
        round_.patient_zero
    }
    others = [case for case in round_.cases if case.serial not in first and not case.is_immune]
    susceptible = np.array([(case.joined, _well_until(round_, case)) for case in others]).reshape(-1, 2)
    spans = [(case, _contagious(round_, case)) for case in round_.ill]
    whole = [end - start for case, (start, end) in spans if case.ended is not None and end > start]
    if at_large:
        spans = [(case, (start, min(end, case.quarantined or end))) for case, (start, end) in spans]
    return Evidence(
        sum(case.infected is not None for case in others),
        exposure(susceptible, np.array([span for _, span in spans]).reshape(-1, 2)),
        fmean(whole or [_illness_seconds(round_, case) - case.latent for case in round_.cases]),
        sum(not case.joined for case in others),
    )


def _well_until(round_: Round, case: Case) -> float:
    """An infection lies somewhere between the last good report and the first bad one."""
    if case.infected is None:
        return case.well_until if case.fate == "missing" else round_.seconds
    return (case.well_until + case.infected) / 2 if case.well_until else case.infected


def _illness_seconds(round_: Round, case: Case) -> float:
    return (STOCK_DISEASE if case.stock else round_.disease).death_seconds


def _contagious(round_: Round, case: Case) -> tuple[float, float]:
    """The end of a board that was out of range is heard late, so the disease's own length limits it."""
    caught = _well_until(round_, case)
    ended = round_.seconds if case.ended is None else case.ended
    return caught + case.latent, min(ended, caught + _illness_seconds(round_, case))
