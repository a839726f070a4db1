"""Cuts gestures out of one person's live stream. Times are arrival times, in seconds.

A glove sends only while its button is held, and sends no end marker. A gap may be the end, or a network
delay. So a gesture is called (reported) after a short gap if it looks finished, and after a long one if it
does not. Its samples after the call start no new gesture.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import hypot, inf

import numpy as np

from game.streetfire.gestures.commands import Gestured, Performed
from game.streetfire.gestures.recogniser import Verdict
from game.streetfire.gestures.take import FEWEST_SAMPLES, MOST_SAMPLES, NONE, WEAKEST, Sample, Take
from game.streetfire.moves import BLOCK

TOGETHER = 0.55  # hands that start within this make one gesture
# How many seconds of silence end a gesture, by the chance that the move is finished.
PATIENCE = ((0.8, 0.072), (0.4, 0.16), (0.15, 0.3), (0.0, 0.45))
# Between these two gaps, a gesture goes on only if the hand carries on from where it was.
SURELY_SAME, SURELY_OVER = 0.09, 0.62
LEAP_COUNTS, LEAP_DEGREES = 16_000, 45
BLOCK_SURENESS, BLOCK_SAMPLES = 0.85, range(6, 60, 3)
RULED_OUT, RULED_OUT_AFTER = 0.1, 12  # a block that is less likely after so many samples is not checked again


@dataclass(eq=False)
class _Stroke:
    """One hand's part of a gesture."""

    heard_at: float
    latest: Sample | None = None
    samples: list[Sample] = field(default_factory=list)
    arrivals: list[float] = field(default_factory=list)
    moved: bool = False
    announced: bool = False  # its glove sent "start", and so will send "end"
    ended: bool = False

    def add(self, sample: Sample, at: float) -> None:
        self.heard_at, self.latest = at, sample
        self.moved |= hypot(*sample[:3]) >= WEAKEST
        if len(self.samples) < MOST_SAMPLES:
            self.samples.append(sample)
            self.arrivals.append(at)

    def leap_to(self, sample: Sample) -> float:
        """How far the sample is from the latest one. Under 1, the hand has carried on from where it was."""
        leap = np.subtract(sample, self.latest or sample)
        turn = (leap[3:] + 180) % 360 - 180
        return max(hypot(*leap[:3]) / LEAP_COUNTS, hypot(*turn) / LEAP_DEGREES)


@dataclass(eq=False)
class _Gesture:
    began: float
    strokes: dict[str, _Stroke] = field(default_factory=dict)
    called: bool = False
    resumed_at: float = -inf
    judged: tuple[int, Verdict] = (0, Verdict())  # the sample count at the latest verdict, and that verdict

    @property
    def hands(self) -> dict[str, _Stroke]:
        """The hands that take part: not one that brushed its button, or held it as the other struck."""
        held = {hand: each for hand, each in self.strokes.items() if len(each.samples) >= FEWEST_SAMPLES}
        return {hand: each for hand, each in held.items() if each.moved} or held

    @property
    def count(self) -> int:
        return sum(len(stroke.samples) for stroke in self.hands.values())

    @property
    def take(self) -> Take:
        arrivals = max((each.arrivals for each in self.hands.values()), key=len, default=[])
        hands = {hand: np.array(each.samples, np.float32) for hand, each in self.hands.items()}
        return Take(**hands, arrivals=[at - arrivals[0] for at in arrivals])

    def goes_on(self, hand: str, sample: Sample, at: float) -> bool:
        """Whether the sample continues this gesture. After a gap in both hands, one decides for both."""
        stroke = self.strokes[hand]
        gap = at - stroke.heard_at
        if stroke.ended or gap > SURELY_OVER:
            return False
        if min(gap, at - self.resumed_at) <= SURELY_SAME or stroke.announced:
            return True
        verdict = self.judged[1]
        awaited = not self.called and (
            gap < 2 * SURELY_SAME or (verdict.move != NONE and verdict.finished < PATIENCE[1][0])
        )
        if awaited or stroke.leap_to(sample) < 1:
            self.resumed_at = at
            return True
        for each in self.strokes.values():
            each.ended |= at - each.heard_at > SURELY_SAME
        return False


def _silence(strokes: dict[str, _Stroke], now: float) -> float:
    return min(SURELY_OVER if each.ended else now - each.heard_at for each in strokes.values())


class Cutter:
    def __init__(self, wearer: str, judge: Callable[[Take], Verdict]) -> None:
        self._wearer, self._judge = wearer, judge
        self._gestures: list[_Gesture] = []

    def hear(self, hand: str, sample: Sample, at: float) -> None:
        gesture = self._gesture_of(hand)
        goes_on = gesture and gesture.goes_on(hand, sample, at)
        (gesture.strokes[hand] if gesture and goes_on else self._begin(hand, at)).add(sample, at)

    def start(self, hand: str, at: float) -> None:
        self._begin(hand, at).announced = True

    def end(self, hand: str) -> None:
        if gesture := self._gesture_of(hand):
            gesture.strokes[hand].ended = True

    def poll(self, now: float, *, busy: bool = False) -> Iterator[Gestured | Performed]:
        """Yields the commands that are due. When `busy`, the check for an early block is put off."""
        for gesture in self._gestures[:]:
            if not gesture.called and gesture.hands and (verdict := self._call(gesture, now, busy)):
                gesture.called = True
                yield Gestured(self._wearer, verdict)
            if _silence(gesture.strokes, now) >= SURELY_OVER:
                self._gestures.remove(gesture)
                if gesture.hands:
                    yield Performed(self._wearer, gesture.take)

    def _gesture_of(self, hand: str) -> _Gesture | None:
        return next((gesture for gesture in reversed(self._gestures) if hand in gesture.strokes), None)

    def _begin(self, hand: str, at: float) -> _Stroke:
        self.end(hand)
        open_ = (each for each in self._gestures if not each.called and at - each.began <= TOGETHER)
        if not (gesture := next((each for each in open_ if hand not in each.strokes), None)):
            self._gestures.append(gesture := _Gesture(at))
        gesture.strokes[hand] = _Stroke(at)
        return gesture.strokes[hand]

    def _call(self, gesture: _Gesture, now: float, busy: bool) -> Verdict | None:
        hands = gesture.hands
        # A hand that has only just joined may yet move.
        joining = {
            hand: each
            for hand, each in gesture.strokes.items()
            if len(each.samples) < BLOCK_SAMPLES.start * 2
        }
        silence, lengths = _silence(hands | joining, now), [len(each.samples) for each in hands.values()]
        if silence >= SURELY_OVER or max(lengths) >= MOST_SAMPLES:
            return self._verdict(gesture)
        if silence >= PATIENCE[0][1] and not any(each.announced for each in hands.values()):
            verdict = self._verdict(gesture)
            patience = next(seconds for chance, seconds in PATIENCE if verdict.finished >= chance)
            return verdict if verdict.move != NONE and silence >= patience else None
        grown = not busy and gesture.count - gesture.judged[0] >= 2 * BLOCK_SAMPLES.step
        may_block = gesture.judged[0] < 2 * RULED_OUT_AFTER or gesture.judged[1].blocking > RULED_OUT
        if (
            len(lengths) == 2
            and grown
            and may_block
            and self._wearer != "ringmaster"
            and BLOCK_SAMPLES.start <= min(lengths) < BLOCK_SAMPLES.stop
        ):
            chance = self._verdict(gesture).blocking
            return Verdict(BLOCK, chance) if chance >= BLOCK_SURENESS else None
        return None

    def _verdict(self, gesture: _Gesture) -> Verdict:
        if gesture.judged[0] != gesture.count:
            gesture.judged = gesture.count, self._judge(gesture.take)
        return gesture.judged[1]
