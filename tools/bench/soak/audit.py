"""Checks every burn against the safety limits, independently of the guard."""

from collections import defaultdict, deque
from collections.abc import Hashable

from game.safety import Safety


class Audit:
    def __init__(self, limits: Safety, *, exact: bool = True) -> None:
        """Times taken at the far end of a wire are not `exact` enough to judge a short rest."""
        self._limits, self._exact = limits, exact
        self.burns = self.breaches = self.most_at_once = 0
        self.longest_burn = self.highest_duty = 0.0
        self._open: dict[Hashable, float] = {}
        self._spans: dict[Hashable, deque[tuple[float, float]]] = defaultdict(deque)

    def see(self, now: float, burning: frozenset[Hashable], *, allowed: bool = True) -> None:
        self.breaches += bool(burning and not allowed) + (len(burning) > self._limits.most_at_once)
        self.most_at_once = max(self.most_at_once, len(burning))
        for flame in self._open.keys() - burning:
            self._shut(flame, self._open.pop(flame), now)
        for flame in burning - self._open.keys():
            spans, self._open[flame] = self._spans[flame], now
            self.breaches += bool(
                self._exact and spans and now - spans[-1][1] < self._limits.rest_seconds - 1e-9
            )

    def _shut(self, flame: Hashable, since: float, now: float) -> None:
        limits, spans = self._limits, self._spans[flame]
        spans.append((since, now))
        start = now - limits.duty_seconds
        while spans[0][1] < start:
            spans.popleft()
        duty = sum(end - max(begin, start) for begin, end in spans) / limits.duty_seconds
        self.burns += 1
        self.longest_burn = max(self.longest_burn, now - since)
        self.highest_duty = max(self.highest_duty, duty)
        self.breaches += (now - since > limits.max_burn_seconds) + (duty > limits.duty_cycle)

    def figures(self, now: float) -> dict[str, float]:
        self.see(now, frozenset())  # one that is still open is judged too
        return {
            "flames": self.burns,
            "broken_limits": self.breaches,
            "longest_burn_s": round(self.longest_burn, 3),
            "highest_duty": round(self.highest_duty, 3),
            "most_at_once": self.most_at_once,
        }
