"""Groups states that can reach one another, later groups first (Tarjan's algorithm)."""

from typing import NamedTuple

import numpy as np

from lrc_core.native.chain.explorer import Report
from lrc_core.native.chain.graph import Graph, Ints32
from lrc_core.native.jit import helper, kernel
from lrc_core.native.program import Ints

_ROOT, _DEPTH, _OPEN, _VISITS, _PLACED = range(5)
_CLOSED = 2**31 - 1


class Components(NamedTuple):
    """`order` lists the states group by group. `ends[s]` is where in it the group of s ends."""

    order: Ints32
    ends: Ints32


def components_of(graph: Graph, report: Report) -> Components:
    states = len(graph.rewards)
    found = Components(np.zeros(states, np.int32), np.zeros(states, np.int32))
    low, waiting = np.zeros(states, np.int32), np.zeros(states, np.int32)
    frames, cursor = np.zeros((states, 3), np.int32), np.zeros(5, np.int64)
    while cursor[_PLACED] < states:
        _search(graph, found, low, waiting, frames, cursor, 5_000_000)
        report(int(cursor[_VISITS]), states)
    return found


@kernel
def _search(
    graph: Graph,
    found: Components,
    low: Ints32,
    waiting: Ints32,
    frames: Ints32,
    at: Ints,
    fuel: int,
) -> None:
    """Depth first, without recursion. A frame is a state, its visit, and how many edges are done.

    A state waits from when its frame is left until its group is known. That puts it after most of
    those it leads to, which is the order in which Gauss-Seidel converges fastest.
    """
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
                    _close(found, low, waiting, at, visit)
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


@helper
def _close(found: Components, low: Ints32, waiting: Ints32, at: Ints, visit: int) -> None:
    first = at[_OPEN]
    while first and low[waiting[first - 1]] >= visit:
        first -= 1
    end = at[_PLACED] + at[_OPEN] - first
    for state in waiting[first : at[_OPEN]]:
        found.order[at[_PLACED]], found.ends[state], low[state] = state, end, _CLOSED
        at[_PLACED] += 1
    at[_OPEN] = first
