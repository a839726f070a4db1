"""The master's share of the air."""

from game.infection.messages import FromMaster

GAP_TICKS = 3  # 40 packets a second: a board queues only four, and boards must get a word in


class Outbox:
    """Holds only the newest message of each kind for each board, which is its limit."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[type, int], tuple[FromMaster, int]] = {}
        self._urgent: list[list[FromMaster]] = []
        self._free_at = 0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def post(self, message: FromMaster, times: int = 1) -> None:
        """Each repeat waits behind everything else."""
        self._waiting[type(message), getattr(message, "to", 0)] = message, times

    def rush(self, *together: FromMaster) -> None:
        if list(together) not in self._urgent:
            self._urgent.append(list(together))

    def clear(self) -> None:
        self._waiting.clear()
        self._urgent.clear()

    def take(self, now: int) -> list[FromMaster]:
        if now < self._free_at:
            return []
        messages = self._urgent.pop(0) if self._urgent else self._next()
        self._free_at = now + GAP_TICKS * len(messages)
        return messages

    def _next(self) -> list[FromMaster]:
        if not self._waiting:
            return []
        message, times = self._waiting.pop(next(iter(self._waiting)))
        if times > 1:
            self.post(message, times - 1)
        return [message]
