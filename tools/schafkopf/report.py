"""`funfair schafkopf review`: each record, trick by trick, with the coach's marks."""

import json
from collections.abc import Iterator

from game.names import printable
from game.schafkopf.cards import SEATS, points
from game.schafkopf.messages import mark_json
from game.schafkopf.record import Replayed
from game.schafkopf.review import Mark, ReviewedDeal, marks_of, problem_of, story_of_record
from hardware.schafkopf.expert import load_expert


def report(replayed: Replayed, names: object, milliseconds: int, seed: int, *, as_json: bool) -> str:
    story = story_of_record(replayed)
    judged = [(each, load_expert()(problem_of(each, milliseconds, seed))) for each in story.choices]
    marks = marks_of(judged)
    if as_json:
        return json.dumps({"payout": replayed.bill.payout, "marks": [mark_json(mark) for mark in marks]})
    given = names if isinstance(names, list) and len(names) == 4 else [f"Seat {seat}" for seat in SEATS]
    if not replayed.play:
        return "All passed.\n"
    return "\n".join(
        _lines(story, marks, [str(printable(str(name)))[:24] for name in given], replayed.bill.payout)
    )


def _lines(
    story: ReviewedDeal, marks: list[Mark], names: list[str], payout: tuple[int, ...]
) -> Iterator[str]:
    yield story.contract.title + ("" if story.declarer is None else f", played by {names[story.declarer]}")
    width = max(map(len, names))
    for name, hand, cents in zip(names, story.hands, payout, strict=True):
        yield f"  {name:{width}}  {' '.join(hand)}  {cents:+}"
    for number, trick in enumerate(story.tricks, start=1):
        here = [mark for mark in marks if mark.trick == number]
        cards = "  ".join(
            f"{names[seat]} {card}{'?' if any(mark.seat == seat for mark in here) else ' '}"
            for seat, card in trick.plays
        )
        yield f"Trick {number}: {cards}  to {names[story.taker(trick)]}, {points(trick.cards)} points"
        for mark in here:
            yield (
                f"  ? {names[mark.seat]}'s {mark.title} cost about {mark.cost / 100:.2f}. "
                f"Better: {mark.better.title}. {mark.better.reason}"
            )
    if marks:
        yield f"The costliest: {names[marks[0].seat]}'s {marks[0].title} in trick {marks[0].trick}.\n"
    else:
        yield "No card was clearly worse than another.\n"
