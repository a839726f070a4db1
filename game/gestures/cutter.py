"""Cuts gestures out of one person's live stream. Times are arrival times, in seconds.

A glove sends only while its button is held, and says nothing when it is let go. A gap may be the end, or the
network. So a gesture is called after a short gap if it looks finished, and after a long one if it does not.
What still comes of it after the call is swallowed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf

import numpy as np

from game.commands import Gestured, Performed
from game.gestures.recogniser import Verdict
from game.gestures.take import FEWEST_SAMPLES, MOST_SAMPLES, NONE, Sample, Take
from game.streetfire.moves import BLOCK

TOGETHER = 0.55  # hands that start within this make one gesture
# How long a silence must last, by the chance that the move is finished.
PATIENCE = ((0.8, 0.072), (0.4, 0.16), (0.15, 0.3), (0.0, 0.45))
SURELY_SAME, SURELY_OVER = (
    0.2,
    0.62,
)  # between these gaps, it goes on only if the hand carries on from where it was
LEAP_COUNTS, LEAP_DEGREES = 12_000, 35
BLOCK_SURENESS, BLOCK_SAMPLES = 0.85, range(6, 60, 2)


@dataclass(eq=False)
class _Stroke:
    """One hand's part."""

    heard_at: float
    latest: Sample | None = None
    samples: list[Sample] = field(default_factory=list)
    arrivals: list[float] = field(default_factory=list)
    announced: bool = False  # its glove said "start", and so will say "end"
    ended: bool = False

    def carries_on_with(self, sample: Sample) -> bool:
        leap = np.subtract(sample, self.latest or sample)
        turn = (leap[3:] + 180) % 360 - 180
        return bool(np.linalg.norm(leap[:3]) < LEAP_COUNTS and np.linalg.norm(turn) < LEAP_DEGREES)


@dataclass(eq=False)
class _Gesture:
    began: float
    strokes: dict[str, _Stroke] = field(default_factory=dict)
    called: bool = False
    resumed_at: float = -inf
    judged: tuple[int, Verdict] = (0, Verdict())  # with how many samples

    def goes_on(self, hand: str, sample: Sample, at: float) -> bool:
        """After a gap in both hands, the first to be heard again decides for the two."""
        stroke = self.strokes[hand]
        gap = at - stroke.heard_at
        if stroke.ended or gap > SURELY_OVER:
            return False
        awaited = not self.called and self.judged[1].move != NONE
        if gap <= SURELY_SAME or stroke.announced or awaited or at - self.resumed_at <= SURELY_SAME:
            return True
        if stroke.carries_on_with(sample):
            self.resumed_at = at
            return True
        for each in self.strokes.values():
            each.ended |= at - each.heard_at > SURELY_SAME
        return False

    @property
    def count(self) -> int:
        return sum(len(stroke.samples) for stroke in self.strokes.values())

    @property
    def take(self) -> Take:
        """A hand that only brushed its button is left out."""
        rows = {hand: each for hand, each in self.strokes.items() if len(each.samples) >= FEWEST_SAMPLES}
        arrivals = max((each.arrivals for each in rows.values()), key=len, default=[])
        hands = {hand: np.array(each.samples, np.float32) for hand, each in rows.items()}
        return Take(**hands, arrivals=[at - arrivals[0] for at in arrivals])


class Cutter:
    def __init__(self, wearer: str, judge: Callable[[Take], Verdict]) -> None:
        self._wearer, self._judge = wearer, judge
        self._gestures: list[_Gesture] = []

    def hear(self, hand: str, sample: Sample, at: float) -> None:
        gesture = self._gesture_of(hand)
        stroke = (
            gesture.strokes[hand] if gesture and gesture.goes_on(hand, sample, at) else self._begin(hand, at)
        )
        stroke.heard_at, stroke.latest = at, sample
        if len(stroke.samples) < MOST_SAMPLES:
            stroke.samples.append(sample)
            stroke.arrivals.append(at)

    def start(self, hand: str, at: float) -> None:
        self._begin(hand, at).announced = True

    def end(self, hand: str) -> None:
        if gesture := self._gesture_of(hand):
            gesture.strokes[hand].ended = True

    def poll(self, now: float) -> Iterator[Gestured | Performed]:
        for gesture in self._gestures[:]:
            silence = min(
                SURELY_OVER if each.ended else now - each.heard_at for each in gesture.strokes.values()
            )
            if not gesture.called and (verdict := self._call(gesture, silence)):
                gesture.called = True
                yield from [Gestured(self._wearer, verdict)] * bool(gesture.take.length)
            if silence >= SURELY_OVER:
                self._gestures.remove(gesture)
                yield from [Performed(self._wearer, take)] if (take := gesture.take).length else []

    def _gesture_of(self, hand: str) -> _Gesture | None:
        return next((gesture for gesture in reversed(self._gestures) if hand in gesture.strokes), None)

    def _begin(self, hand: str, at: float) -> _Stroke:
        self.end(hand)
        joined = (
            each
            for each in self._gestures
            if hand not in each.strokes and not each.called and at - each.began <= TOGETHER
        )
        if not (gesture := next(joined, None)):
            self._gestures.append(gesture := _Gesture(at))
        gesture.strokes[hand] = _Stroke(at)
        return gesture.strokes[hand]

    def _call(self, gesture: _Gesture, silence: float) -> Verdict | None:
        lengths = [len(stroke.samples) for stroke in gesture.strokes.values()]
        if silence >= SURELY_OVER or max(lengths) >= MOST_SAMPLES:
            return self._verdict(gesture)
        if silence >= PATIENCE[0][1] and not any(each.announced for each in gesture.strokes.values()):
            verdict = self._verdict(gesture)
            patience = next(seconds for chance, seconds in PATIENCE if verdict.finished >= chance)
            return verdict if verdict.move != NONE and silence >= patience else None
        grown = gesture.count - gesture.judged[0] >= 2 * BLOCK_SAMPLES.step
        if len(lengths) == 2 and grown and BLOCK_SAMPLES.start <= min(lengths) < BLOCK_SAMPLES.stop:
            chance = self._verdict(gesture).blocking
            return Verdict(BLOCK, chance) if chance >= BLOCK_SURENESS else None
        return None

    def _verdict(self, gesture: _Gesture) -> Verdict:
        if gesture.judged[0] != gesture.count:
            gesture.judged = gesture.count, self._judge(gesture.take)
        return gesture.judged[1]
