"""Explores a ruleset's states breadth first, within a limit on memory."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrc_core.analysis.exact import expand as kernels
from lrc_core.analysis.exact import graph as col
from lrc_core.analysis.exact.expand import EDGES, EXPANDED, KEYS, Stage
from lrc_core.analysis.exact.graph import END, Graph, Ints32, Report
from lrc_core.analysis.exact.key import key_for
from lrc_core.analysis.exact.states import States, number_states, write_key
from lrc_core.engine.cells import HANDS, Layout
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import LimitError
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.kernel import draws, ops, ring
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.learner import Learner

MOST_LISTED_ROLLS = 20_000
MOST_STATES = 2**29
_TOO_LARGE = "a hand or a memory is too large to solve exactly. Simulate it instead."


class TooBigError(LimitError):
    """The chain does not fit in the memory allowed."""


class Explorer:
    """`positions` are cells, laid out by `layout`, to explore from as well as from the opening."""

    found: int
    depth: int  # Every state within this many turns of a root is in, or before, the layer.
    _layer: range
    _graph: Graph
    _states: States

    def __init__(
        self,
        rules: Rulebook,
        max_memory: int,
        layout: Layout | None = None,
        positions: Sequence[list[int]] = (),
    ) -> None:
        self.learner = Learner(rules, MOST_LISTED_ROLLS)
        for block in layout.blocks if layout else ():
            self.learner.layout.place(block)
        self._rules = rules
        self._max_memory = max_memory
        self._positions = positions
        self._start_over()

    @property
    def complete(self) -> bool:
        return bool(self._cursor[EXPANDED] == self.found)

    def explore(self, depth: int, report: Report) -> None:
        """Expand every state within `depth` turns, and go on while each layer is smaller."""
        while not self.complete:
            if self._cursor[EXPANDED] == self._layer.stop:
                following = range(self._layer.stop, self.found)
                if self.depth >= depth and len(following) >= len(self._layer):
                    return
                self._layer, self.depth = following, self.depth + 1
            self._expand()
            report(self.found, None)

    def ranks(self) -> Ints:
        """The hands of each state as the digits of a number. Like hands lead to like hands."""
        ranks, direction = np.zeros(self.found, np.int64), 1 if self._rules.table.clockwise else -1
        for distance in range(min(self._states.players, 10), 0, -1):
            seat = (distance - 1) * direction % self._states.players
            hands = self._states.keys[: self.found, self.key.cells.index((HANDS, seat))]
            ranks = ranks << 6 | np.minimum(hands, 63)
        return ranks

    def graph(self) -> Graph:
        """The chain so far. A state that is yet to be expanded leads nowhere: it is unexplored.

        If the chain is complete, the keys are let go.
        """
        graph, (found, expanded, edges) = self._graph, self._counts()
        self._resize(0 if self.complete else found, edges, found)
        if self.complete:
            self._states = self._states._replace(slots=np.zeros(0, np.int32))
        graph.starts[expanded:] = edges
        graph.rewards[expanded:, col.UNEXPLORED] = 1
        self._unexplored = slice(expanded, found)
        return graph

    def reserve(self, rows: int) -> None:
        """Refuse if the chain, its values and a copy of `rows` of its states would not fit."""
        found, expanded, edges = self._counts()
        row = self._graph.rewards.strides[0]
        state = 2 * row + 28  # Rewards, values and bookkeeping.
        state += 0 if self.complete else 4 * len(self.key.cells) + 16  # A key, and slots.
        its_edges = col.EDGE_BYTES * edges / max(expanded, 1000)
        needed = found * (state + its_edges) + rows * (row + its_edges)
        if needed > self._max_memory or found > MOST_STATES:
            raise TooBigError(
                f"this table is too big to solve exactly: at {found:,} states"
                f"{'' if self.complete else ' and still growing'}, it needs more than the "
                f"{self._max_memory / 1e6:,.1f} MB allowed. Simulate it instead."
            )

    def _start_over(self) -> None:
        layout, stakes = self.learner.layout, self._rules.stakes
        key = self.key = key_for(self.learner)
        players, seat_column = layout.table.players, col.COUNTERS + len(key.counters)
        keys, slots = np.zeros((0, len(key.cells)), np.int32), np.zeros(0, np.int32)
        self._states = States(keys, slots, key.as_array(), key.rotates, players)
        self._graph = Graph(
            np.zeros(1, np.int64),
            np.zeros(0, np.int32),
            np.zeros(0, np.uint16),
            np.zeros(0),
            np.zeros((0, seat_column + 2 * players)),
            seat_column,
        )
        opening = np.array(layout.opening(), np.int64)
        self._stage = Stage(
            opening,
            opening.copy(),
            opening.copy(),
            ring.working_memory(players),
            np.zeros(draws.CHOICES + 2 * draws.MOST_CHOICES),
            np.array([cell for _, cell in key.counters], np.int64),
            float(stakes.token),
            float(stakes.prize),
        )
        self.found, self._cursor = END + 1, np.zeros(3, np.int64)
        self._unexplored = slice(0)
        self._make_room(len(self._positions))
        keys = np.zeros((len(self._positions), len(key.cells)), np.int32)
        for position, row in zip(self._positions, keys, strict=True):
            cells = np.array(position + [0] * (key.width - len(position)), np.int64)
            if not write_key(self._states, cells, row):
                raise LimitError(_TOO_LARGE)
        self.roots: list[int] = self._number(keys).tolist()
        self._layer, self.depth = range(self.found), 0

    def _counts(self) -> tuple[int, int, int]:
        return self.found, int(self._cursor[EXPANDED]), int(self._cursor[EDGES])

    def _number(self, keys: Ints32) -> Ints32:
        numbers = np.zeros(len(keys), np.int32)
        self.found = number_states(self._states, self.found, keys, numbers)
        return numbers

    def _expand(self) -> None:
        self._graph.rewards[self._unexplored] = 0
        self._unexplored = slice(0)
        paths = min(max(self.found, 100), 500_000 // len(self.key.cells) + 1)
        self.reserve(0)
        self._make_room(paths)
        graph, cursor, first_edge = self._graph, self._cursor, self._cursor[EDGES]
        keys = np.empty((paths, len(self.key.cells)), np.int32)
        code, until = self.learner.tree.program.code, self._layer.stop
        status = kernels.expand(code, self._states, graph, self._stage, cursor, until, keys)
        if status == kernels.TOO_LARGE:
            raise LimitError(_TOO_LARGE)
        if status == kernels.TOO_LONG:
            raise LimitError(
                f"one turn draws more than {draws.MOST_CHOICES:,} times, which is too many to "
                "solve exactly. Simulate it instead."
            )
        targets = graph.targets[first_edge : cursor[EDGES]]
        targets[targets != END] = self._number(keys[: cursor[KEYS]])
        if status == kernels.UNKNOWN_TURN:
            self._learn()

    def _learn(self) -> None:
        learner, path = self.learner, self._stage.path
        if learner.tree.full:
            raise LimitError(
                f"a turn can go too many ways to solve exactly. {learner.widest_question()} "
                "Simulate it instead."
            )
        choices = path[draws.CHOICES :: 2][: int(path[draws.MADE])].astype(int).tolist()
        steps = len(learner.tree.steps)
        learner.take_turn(self._stage.before.tolist(), draws.PathChances(choices, Stream(steps)))
        news = list(itertools.islice(reversed(learner.tree.steps), len(learner.tree.steps) - steps))
        if any(step.op == ops.SHAKE for step in news):
            raise LimitError(
                f"a roll at this table has more than {MOST_LISTED_ROLLS:,} outcomes, which is too "
                "many to solve exactly. Simulate it instead."
            )
        if (news or learner.layout.size != self.key.width) and key_for(learner) != self.key:
            self._start_over()

    def _make_room(self, more: int) -> None:
        found, expanded, edges = self._counts()
        graph, states = self._graph, self._states
        self._resize(
            _grown(len(states.keys), found + more + 1),
            _grown(len(graph.targets), edges + more),
            _grown(len(graph.rewards), expanded + more),
        )
        if 2 * (found + more) > len(states.slots):
            slots = np.zeros(1 << (2 * (found + more)).bit_length(), np.int32)
            self._states, self.found = states._replace(slots=slots), END + 1
            for first in range(END + 1, found, 1_000_000):
                self._number(states.keys[first : min(first + 1_000_000, found)])

    def _resize(self, states: int, edges: int, rows: int) -> None:
        graph = self._graph
        sizes: list[tuple[NDArray[Any], int]] = [(self._states.keys, states)]
        sizes += [(graph.starts, rows + 1), (graph.rewards, rows)]
        sizes += [(array, edges) for array in (graph.targets, graph.moves, graph.chances)]
        for array, size in sizes:
            if len(array) != size:
                array.resize((size, *array.shape[1:]), refcheck=False)  # In place: no second copy.


def _grown(size: int, needed: int) -> int:
    return size if size >= needed else needed + needed // 8
