"""Chooses the next frame for the serial link. It keeps the newest state, not a queue, and does no I/O."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from game.rig import Effect, Side
from game.safety import NodeStatus
from hardware.rig import frames
from hardware.rig.guard import Valve
from hardware.rig.scoreboards import Boards, Showing

STOPS = 5  # a frame that was cut short can swallow two
STOP_AGAIN_SECONDS = 0.5  # while disarmed
SHUT_REPEATS, REPEAT_SECONDS, OVERDUE_SECONDS = 2, 0.02, 0.1
REFRESH_SECONDS, BOARD_SECONDS = 1.0, 2.0
ASK_SECONDS = 0.06
ASK_SECONDS_LIVE = 0.25  # flames wait for the pause after a status request, so ask rarely while live
MISSES = 2  # unanswered status requests in a row before a node counts as silent
LINK_MISSES = 3  # misses in a row, by nodes that answered last time, before the link counts as silent

Colours = frozenset[Side] | None  # None: all shut


@dataclass
class _Node:
    number: int
    wanted: Colours = None
    sent: Colours = None
    in_service: bool = True
    igniter: bool = False
    owes_shut: bool = False  # even if it is wanted open again before its turn comes
    repeats: int = 0
    sent_at: float = -math.inf
    changed_at: float = -math.inf  # when it was last lit or shut
    asked_at: float = -math.inf
    status: NodeStatus = NodeStatus.UNASKED
    known: bool = False
    misses: int = 0

    @property
    def answering(self) -> bool:
        """Whether it answered last time, so that a miss now suggests a broken link."""
        return self.known and self.in_service and not self.misses


class Dispatcher:
    def __init__(self, nodes: Mapping[Effect, int], rest_seconds: float, most_at_once: int) -> None:
        self._nodes = {effect: _Node(number) for effect, number in nodes.items()}
        self._rest, self._most = rest_seconds, most_at_once
        self._armed = self._live = False
        self._boards: Boards = {}
        self._shown: dict[tuple[int, str], tuple[Showing, float]] = {}
        self._replies = frames.Deframer()
        self._asking: _Node | None = None
        self._misses = 0
        self._stops = STOPS
        self._stopped_at = self._asked_at = -math.inf

    def want(
        self,
        valves: frozenset[Valve],
        boards: Boards,
        out_of_service: frozenset[Effect],
        *,
        armed: bool,
        live: bool = False,
    ) -> None:
        self._boards, self._armed, self._live = boards, armed, live
        for effect, node in self._nodes.items():
            lit, node.in_service = Valve(effect) in valves, effect not in out_of_service
            node.wanted = frozenset(side for side in Side if Valve(effect, side) in valves) if lit else None
            node.owes_shut |= node.sent is not None and not lit

    def stop(self) -> None:
        """Sends the stop frame before anything else."""
        self._stops = STOPS

    def reconnected(self) -> None:
        self.stop()
        self._shown.clear()
        self._asking, self._misses = None, 0

    @property
    def gone_silent(self) -> bool:
        """Whether the nodes have stopped answering, the only sign of a cable pulled behind the adapter."""
        known = [node for node in self._nodes.values() if node.known and node.in_service]
        return self._misses >= LINK_MISSES or (bool(known) and all(node.misses >= MISSES for node in known))

    @property
    def quiet_until(self) -> float:
        """The end of the pause for a node's reply. Only stop frames, which are repeated, go out earlier."""
        return self._asked_at + frames.QUIET_SECONDS

    def statuses(self) -> dict[Effect, tuple[int, NodeStatus]]:
        return {effect: (node.number, node.status) for effect, node in self._nodes.items()}

    def hear(self, data: bytes) -> None:
        for number, armed in filter(None, map(frames.read_status, self._replies.feed(data))):
            for node in self._nodes.values():
                if node.number == number:
                    node.status = NodeStatus.READY if armed else NodeStatus.SWITCHED_OFF
                    node.known, node.misses, self._misses = True, 0, 0
                    self._asking = None if node is self._asking else self._asking

    def next_frame(self, now: float) -> bytes | None:
        """To be called no sooner than `FRAME_SECONDS` after the last frame went out."""
        if now < self.quiet_until and not self._stops:
            return None
        if urgent := self._stop(now) or self._shut(now) or self._open(now):
            self._asking = None  # this frame may collide with the reply, so a miss would prove nothing
            return urgent
        if self._awaits_reply(now):
            return None
        return self._repeat(now) or self._board(now) or self._refresh(now) or self._ask(now)

    def _stop(self, now: float) -> bytes | None:
        if not self._stops:
            return None
        self._stops -= 1
        self._stopped_at = now
        for node in self._nodes.values():
            if node.sent is not None:
                node.changed_at, node.repeats = now, SHUT_REPEATS
            node.sent, node.igniter, node.owes_shut = None, False, False
        return frames.STOP

    def _shut(self, now: float) -> bytes | None:
        """Shuts the longest burn first, so that a busy link stretches no burn past the limit."""
        nodes = self._nodes.values()
        closing = [
            node
            for node in nodes
            if node.owes_shut or (node.sent or frozenset()) - (node.wanted or frozenset())
        ]
        overdue = [node for node in nodes if node.repeats and now - node.sent_at >= OVERDUE_SECONDS]
        if not (closing or overdue):
            return None
        node = min(closing or overdue, key=lambda node: node.changed_at)
        return self._set(node, None if node.owes_shut or node.sent is None else node.wanted, now)

    def _open(self, now: float) -> bytes | None:
        """Applies the guard's rest time and flame count again, because a "shut" may have gone out late."""
        room = sum(node.sent is not None for node in self._nodes.values()) < self._most
        opening = [
            node
            for node in self._nodes.values()
            if node.wanted != node.sent
            and (node.sent is not None or (room and now - node.changed_at >= self._rest))
        ]
        node = min(opening, key=lambda node: node.sent_at, default=None)
        return self._set(node, node.wanted, now) if node else None

    def _repeat(self, now: float) -> bytes | None:
        for node in self._nodes.values():
            if node.igniter != self._igniter(node) or (node.repeats and now - node.sent_at >= REPEAT_SECONDS):
                return self._set(node, node.sent, now)
        if not self._armed and now - self._stopped_at >= STOP_AGAIN_SECONDS:
            self._stopped_at = now
            return frames.STOP
        return None

    def _board(self, now: float) -> bytes | None:
        for key, showing in self._boards.items():
            shown, at = self._shown.get(key, (None, now))
            # A block cue counts down by itself, so sending it again would start it afresh.
            if showing != shown or (now - at >= BOARD_SECONDS and not showing.until):
                self._shown[key] = showing, now
                return frames.frame(key[0], showing.commands)
        return None

    def _refresh(self, now: float) -> bytes | None:
        node = min(self._nodes.values(), key=lambda node: node.sent_at, default=None)
        return self._set(node, node.sent, now) if node and now - node.sent_at >= REFRESH_SECONDS else None

    def _ask(self, now: float) -> bytes | None:
        """Asks for a status while nothing burns. After a miss, it asks a good node, to test the link."""
        nodes = self._nodes.values()
        burning = any(node.sent is not None or node.wanted is not None for node in nodes)
        gap = ASK_SECONDS_LIVE if self._live and not self._misses else ASK_SECONDS
        if not nodes or burning or now - self._asked_at < gap:
            return None
        self._asking = min(nodes, key=lambda node: (bool(self._misses) and not node.answering, node.asked_at))
        self._asking.asked_at = self._asked_at = now
        return frames.ask_status(self._asking.number)

    def _awaits_reply(self, now: float) -> bool:
        node = self._asking
        if node and now - node.asked_at >= frames.REPLY_SECONDS:
            self._misses += node.answering
            node.misses += 1
            if node.misses >= MISSES or not node.known:
                node.status = NodeStatus.SILENT
            self._asking = None
        return self._asking is not None

    def _set(self, node: _Node, colours: Colours, now: float) -> bytes:
        if (colours is None) != (node.sent is None):
            node.changed_at, node.repeats = now, SHUT_REPEATS * (colours is None)
        else:
            node.repeats = max(0, node.repeats - 1)
        node.sent, node.igniter, node.owes_shut, node.sent_at = colours, self._igniter(node), False, now
        return frames.valves(node.number, colours, igniter=node.igniter)

    def _igniter(self, node: _Node) -> bool:
        """An effect that is out of service may be leaking, so its igniter stays off."""
        return self._armed and node.in_service
