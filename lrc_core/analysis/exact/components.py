"""Groups states that can reach one another, later groups first (Tarjan's algorithm)."""

from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.graph import Graph, Ints32, Report
from lrc_core.native.kernel.hints import prefetch
from lrc_core.native.kernel.jit import helper, kernel
from lrc_core.native.kernel.program import Ints

SMALL_BLOCK, LARGE_BLOCK = 2_000, 60_000

_ROOT, _DEPTH, _OPEN, _VISITS, _PLACED = range(5)
_CLOSED = 2**31 - 1


class Components(NamedTuple):
    """The `states` in order, and the `places` of each in it.

    A block is one large group or several small ones. `blocks` lists where they start and stop.
    """

    states: Ints32
    places: Ints32
    blocks: list[int]

    @property
    def largest(self) -> int:
        return int(np.diff(self.blocks).max())


class _Search(NamedTuple):
    order: Ints32
    ends: Ints32  # For each place in the order, where its group ends.
    low: Ints32
    waiting: Ints32
    frames: Ints32


def components_of(graph: Graph, ranks: Ints, report: Report) -> Components:
    """A group too large for a processor's cache is put in order of its states' `ranks`.

    That takes more sweeps than the order of the search, but each reads memory in a few streams.
    """
    count = len(graph.rewards)
    order, ends, low, waiting = (np.zeros(count, np.int32) for _ in range(4))
    search, cursor = (
        _Search(order, ends, low, waiting, np.zeros((count, 3), np.int32)),
        np.zeros(5, np.int64),
    )
    while cursor[_PLACED] < count:
        _search(graph, search, cursor, 2_000_000)
        report(int(cursor[_VISITS]), count)
    blocks = [0]
    while blocks[-1] < count:
        blocks.append(int(ends[min(blocks[-1] + SMALL_BLOCK, count) - 1]))
        group = order[np.searchsorted(ends, ends[blocks[-1] - 1]) : blocks[-1]]
        if len(group) > LARGE_BLOCK:
            group[:] = group[np.argsort(ranks[group], kind="stable")]
    places = np.empty_like(order)
    places[order] = np.arange(count)
    return Components(order, places, blocks)


@kernel
def _search(graph: Graph, search: _Search, at: Ints, fuel: int) -> None:
    """Depth first, without recursion. A frame is a state, its visit, and how many edges are done.

    A state waits from when its frame is left until its group is known. That puts it after most of
    those it leads to, which is the order in which Gauss-Seidel converges fastest.
    """
    low, waiting, frames = search.low, search.waiting, search.frames
    while fuel > 0 and at[_PLACED] < len(low):
        fuel -= 1
        top = at[_DEPTH] - 1
        if top < 0:
            target = at[_ROOT]
            at[_ROOT] += 1
        else:
            state, visit = frames[top, 0], frames[top, 1]
            edge = graph.starts[state] + frames[top, 2]
            if edge == graph.starts[state + 1]:
                at[_DEPTH] -= 1
                waiting[at[_OPEN]] = state
                at[_OPEN] += 1
                if low[state] == visit:
                    _close(search, at, visit)
                continue
            target = graph.targets[edge]
            if low[target]:
                low[state] = min(low[state], low[target])
                frames[top, 2] += 1
        if not low[target]:
            at[_VISITS] += 1
            at[_DEPTH] += 1
            low[target] = frames[top + 1, 1] = at[_VISITS]
            frames[top + 1, 0], frames[top + 1, 2] = target, 0
            for edge in range(graph.starts[target], graph.starts[target + 1]):
                prefetch(low, graph.targets[edge])
                prefetch(graph.starts, graph.targets[edge])


@helper
def _close(search: _Search, at: Ints, visit: int) -> None:
    low, waiting, first = search.low, search.waiting, at[_OPEN]
    while first and low[waiting[first - 1]] >= visit:
        first -= 1
    end = at[_PLACED] + at[_OPEN] - first
    for state in waiting[first : at[_OPEN]]:
        search.order[at[_PLACED]], search.ends[at[_PLACED]], low[state] = state, end, _CLOSED
        at[_PLACED] += 1
    at[_OPEN] = first
