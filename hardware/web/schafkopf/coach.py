"""The coach on phones: hints and reviews, from the same few processes that think for the computers."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from game.errors import RefusedError
from game.schafkopf import messages
from game.schafkopf.advice import advise
from game.schafkopf.host import STALE
from game.schafkopf.review import Review
from game.schafkopf.thinking import HINT_SECONDS, Thinkers
from game.web import Json

MOST_LESSONS = 200  # hints and reviews being worked on at once
LOOK_SECONDS = 0.02
REVIEW_SECONDS = 90.0  # until it does without a thinker


class Coach:
    def __init__(self, thinkers: Thinkers, think_ms: int, tell: Callable[[int, Json], None]) -> None:
        self._thinkers, self._think_ms, self._tell = thinkers, think_ms, tell
        self._at_work: dict[Hashable, asyncio.Task[None]] = {}

    def help(self, account: int, kind: str, step: int, lesson: messages.Lesson | None) -> None:
        if not lesson or step != lesson.step:
            raise RefusedError("stale", STALE)
        if kind == "review" and not lesson.deal:
            raise RefusedError("not_now", "The deal is not over.")
        if kind == "hint" and not lesson.view.options.hints:
            raise RefusedError("forbidden", "This table plays without hints.")
        if kind == "hint" and lesson.view.turn != lesson.view.seat:
            raise RefusedError("not_now", "It is another player's turn.")
        if len(self._at_work) >= MOST_LESSONS:
            raise RefusedError("busy", "The server is busy. Try again in a moment.")
        self._begin((account, kind), (self._hint if kind == "hint" else self._review)(account, lesson))

    def _begin(self, key: Hashable, work: Coroutine[Any, Any, None]) -> None:
        """A second wish replaces the first, so that nobody can keep the thinkers to themselves."""
        if earlier := self._at_work.get(key):
            earlier.cancel()
        task = self._at_work[key] = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._at_work.get(key) is task and self._at_work.pop(key))

    async def _hint(self, account: int, lesson: messages.Lesson) -> None:
        pending = self._thinkers.ask_for_hint(lesson.view, self._think_ms, lesson.step)
        try:
            for _ in range(round((self._think_ms / 1000 + HINT_SECONDS) / LOOK_SECONDS)):
                if not pending.settled:
                    await asyncio.sleep(LOOK_SECONDS)
        finally:
            thought = pending.take()
        self._tell(account, messages.hint(lesson, advise(lesson.view, thought)))

    async def _review(self, account: int, lesson: messages.Lesson) -> None:
        review = Review(lesson.story(), self._thinkers)
        self._tell(account, messages.review(lesson, review))
        try:
            for _ in range(round(REVIEW_SECONDS / LOOK_SECONDS)):
                review.follow()
                if not review.finished:
                    await asyncio.sleep(LOOK_SECONDS)
        finally:
            review.give_up()
        self._tell(account, messages.review(lesson, review))
