"""Decides how far to explore a chain and how to solve it, so that any variant gets an answer."""

import contextlib
import functools
import math
from collections.abc import Sequence
from pathlib import Path

import attrs
import numpy as np
import psutil

from lrc_core.analysis.exact import graph as col
from lrc_core.analysis.exact import lengths
from lrc_core.analysis.exact.components import components_of
from lrc_core.analysis.exact.expand import expand
from lrc_core.analysis.exact.explorer import Explorer, TooBigError
from lrc_core.analysis.exact.graph import OPENING, Graph
from lrc_core.analysis.exact.values import TOLERANCE, settle, values_by_horizon
from lrc_core.analysis.options import COMPILING, Progress, whole_between
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.errors import LimitError
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.jit import must_compile
from lrc_core.native.kernel.program import Ints
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.ruleset.model import Ruleset

FIRST_DEPTH = 64
USEFUL_BOUND = 1e-3  # With more than this unexplored when memory runs out, there is no answer.
STEPPING_BUDGET = 200_000_000  # Edges times turns, when the ruleset leaves max_turns to us.


@attrs.frozen
class Solution:
    """`values` has a row for the opening, and then one for each position asked about."""

    values: Floats
    states: int
    longest: float  # The most turns that any state can expect to be followed by.
    horizon: int | None = None  # The turn at which play was stopped, if that made a difference.
    past_limit: float = 0.0  # A bound on the chance of passing max_turns, if that was ignored.


class Solver:
    def __init__(
        self,
        ruleset: Ruleset,
        max_memory: int | None,
        progress: Progress,
        layout: Layout | None = None,
        positions: Sequence[list[int]] = (),
    ) -> None:
        self.rules = ruleset._rulebook()
        if reason := not_replayable(self.rules):
            raise HiddenStateError(reason)
        memory = _allowance(max_memory)
        if must_compile(expand):
            progress(COMPILING, 0, None)
        self.explorer = Explorer(self.rules, memory, layout, positions)
        self.graph: Graph | None = None  # The chain that the solution is for, if it is still whole.
        self._progress = progress
        self._max_turns = ruleset._table.max_turns
        self._may_stop_sooner = ruleset._auto_turns
        # How many edges each root may follow. The opening is an edge but not a turn.
        self._steps = [self._max_turns - turns for turns in (-1, *(p[at.TURNS] for p in positions))]

    def solve(self) -> Solution:
        """Explore twice as deep, again and again, until too little probability lies beyond."""
        explorer, table = self.explorer, self.rules.table
        depth, best = min(FIRST_DEPTH, self._max_turns), None
        while True:
            try:
                self.graph = None
                explorer.explore(depth, functools.partial(self._progress, "Finding states"))
                ranks = explorer.ranks()
                self.graph = graph = explorer.graph()
                solution = self._settle(graph, ranks)
            except TooBigError:
                if best is None or _unexplored(best) > USEFUL_BOUND:
                    raise
                self.graph = None
                return best
            deep_enough = explorer.complete or explorer.depth >= self._max_turns
            if solution and solution.past_limit <= TOLERANCE:
                if _unexplored(solution) <= TOLERANCE:
                    return solution
                best = solution
            far = explorer.depth >= max(1000, 20 * (sum(table.tokens) + table.pot))
            endless = far and (not solution or _unexplored(solution) > 0.99)
            if deep_enough or (endless and self._may_stop_sooner):
                return self._stop_at_horizon(graph)
            depth = min(2 * explorer.depth, self._max_turns)

    def _settle(self, graph: Graph, ranks: Ints) -> Solution | None:
        groups = components_of(graph, ranks, functools.partial(self._progress, "Ordering states"))
        self.explorer.reserve(groups.largest)
        values = settle(
            graph, groups, self._max_turns, functools.partial(self._progress, "Solving")
        )
        if values is None:
            return None
        roots = groups.places[[OPENING, *self.explorer.roots]]
        longest = float(values[:, col.TURNS].max())
        # By Markov's inequality, at most 1/e of games outlast each further e * longest turns.
        past_limit = math.exp(-((min(self._steps) - 1) // (math.e * longest + 1)))
        if past_limit > TOLERANCE and not self.explorer.roots:
            turns = lengths.of_turns(graph, self._max_turns, self._progress)
            past_limit = turns.still_playing
        return Solution(values[roots], self.explorer.found - 2, longest, past_limit=past_limit)

    def _stop_at_horizon(self, graph: Graph) -> Solution:
        explorer, horizon = self.explorer, self._max_turns
        explorer.reserve(explorer.found)
        if self._may_stop_sooner:
            table = self.rules.table
            long_game = 10 * (sum(table.tokens) + table.players)
            horizon = min(horizon, max(STEPPING_BUDGET // max(len(graph.targets), 1), long_game))
            horizon = horizon if explorer.complete else min(horizon, explorer.depth)
        if explorer.roots and horizon < self._max_turns:
            raise LimitError("these games last too long for exact odds. Set a lower max_turns.")
        roots = np.array([OPENING, *explorer.roots])
        steps = np.minimum(self._steps, horizon + 1)
        rows = np.zeros((len(roots), graph.rewards.shape[1]))
        for step, values in zip(range(1, horizon + 2), values_by_horizon(graph), strict=False):
            rows[steps >= step] = values[roots[steps >= step]]
            self._progress("Solving turn by turn", step - 1, horizon)
            if (rows[steps >= step, col.ENDED] >= 1 - TOLERANCE).all():
                return Solution(rows, explorer.found - 2, horizon)
        return Solution(rows, explorer.found - 2, horizon, horizon=horizon)


def _unexplored(solution: Solution) -> float:
    return float(solution.values[:, col.UNEXPLORED].max())


def _allowance(max_memory: int | None) -> int:
    """The bytes that the chain may take: never more than the system can really give."""
    memory = psutil.virtual_memory()
    total, free = memory.total, memory.available
    for limit in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(Path(limit).read_text()))
    free = min(free, total - psutil.Process().memory_info().rss)
    wanted = total // 2 if max_memory is None else whole_between(max_memory, 1, 2**63, "max_memory")
    return min(wanted, int(0.8 * free))
