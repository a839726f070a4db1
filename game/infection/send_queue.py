"""The master's queue of radio messages, which limits how fast they are sent."""

from game.infection.messages import FromMaster

GAP_TICKS = 3  # 40 packets a second: a board queues only four, and the boards need air time too


Pending = dict[tuple[type, int], tuple[FromMaster, int]]


class SendQueue:
    """Keeps only the newest message of each kind for each board, which limits the queue's size."""

    def __init__(self) -> None:
        self._waiting: Pending = {}
        self._repeats: Pending = {}  # sent after the waiting ones, because most repeats are not needed
        self._urgent: list[list[FromMaster]] = []
        self._free_at = 0

    def __bool__(self) -> bool:
        return bool(self._waiting or self._repeats)

    def add(self, message: FromMaster, times: int = 1) -> None:
        key = type(message), getattr(message, "to", 0)
        self._repeats.pop(key, None)
        self._waiting[key] = message, times

    def add_urgent(self, *together: FromMaster) -> None:
        if list(together) not in self._urgent:
            self._urgent.append(list(together))

    def clear(self) -> None:
        self._waiting.clear()
        self._repeats.clear()
        self._urgent.clear()

    def take(self, now: int) -> list[FromMaster]:
        if now < self._free_at:
            return []
        messages = self._urgent.pop(0) if self._urgent else self._next()
        self._free_at = now + GAP_TICKS * len(messages)
        return messages

    def _next(self) -> list[FromMaster]:
        if not (pending := self._waiting or self._repeats):
            return []
        message, times = pending.pop(key := next(iter(pending)))
        if times > 1:
            self._repeats[key] = message, times - 1
        return [message]
