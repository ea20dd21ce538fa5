"""Finds the cells of a real game at any state, by playing the turns that first led to it.

The kernel makes up the cells outside the key, as its tree does not depend on them. The hooks must
not be given those: in a turn that is new, a sound rule might fail on them, or never stop.
"""

import bisect
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import walking_kernel
from lrc_core.analysis.exact.expand import EDGES, EXPANDED, Found, Stage, next_path
from lrc_core.engine import cells as at
from lrc_core.native.kernel import draws
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.jit import copy
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.walk import walk


class _Mark(NamedTuple):
    """How far exploring had come. One turn may have millions of paths, so it has the path too."""

    states: int
    edges: int
    path: Floats


class Routes:
    """`roots` are the states that exploring starts from, with their cells."""

    def __init__(self, found: Found, roots: Iterable[tuple[int, Ints]]) -> None:
        self._found, self._cells, self._marks = found, dict(roots), list[_Mark]()

    def mark(self, path: Floats) -> None:
        """Call before each run of the kernel."""
        states, edges = int(self._found.states.used[0]), int(self._found.cursor[EDGES])
        if self._marks and self._marks[-1].states == states:
            self._marks.pop()
        given = draws.STEPS + draws.STEP * int(path[draws.GIVEN])
        self._marks.append(_Mark(states, edges, path[:given].copy()))

    def cells_at(self, state: int, code: Ints, stage: Stage) -> list[int] | None:
        """None if a number outside the key grows too large on the way."""
        turns = []
        while state not in self._cells:
            earlier, path, skipped = self._first_edge_to(state)
            turns.append((state, path, skipped))
            state = earlier
        cells = self._cells[state]
        for later, start, skipped in reversed(turns):
            path, after = np.zeros_like(stage.path), np.empty_like(cells)
            path[: len(start)] = start
            if not _follow(code, cells, after, stage._replace(path=path), skipped):
                return None
            cells = self._cells[later] = after
        return list(map(int, cells))

    def _first_edge_to(self, state: int) -> tuple[int, Floats, int]:
        """The state that it leaves, a path of that turn, and how many paths further on it is."""
        graph, cursor = self._found.graph, self._found.cursor
        after = bisect.bisect_right(self._marks, state, key=lambda mark: mark.states)
        _, first, path = self._marks[after - 1]
        last = self._marks[after].edges if after < len(self._marks) else cursor[EDGES]
        edge = first + int(np.argmax(graph.targets[first:last] == state))
        earlier = int(np.searchsorted(graph.starts[: cursor[EXPANDED] + 1], edge, "right")) - 1
        start = int(graph.starts[earlier])
        return (earlier, path, edge - first) if start < first else (earlier, path[:0], edge - start)


@walking_kernel
def _follow(code: Ints, before: Ints, after: Ints, stage: Stage, skipped: int) -> bool:
    path, known = stage.path, False
    for _ in range(skipped + 1):
        copy(before, after)
        path[draws.CHANCE], path[draws.MADE] = 1, 0
        known = walk(code, after, stage.work, path, after[at.TURNS] + 1)
        next_path(path, stage.hasty)
    return known
