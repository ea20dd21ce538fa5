"""Puts states in order: those that can reach one another together, and later groups first."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import BEYOND, OPENING, Choices, Graph, Ints32, Kinds, Report
from lrc_core.native.kernel.hints import index, prefetch
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints

SMALL_BLOCK, LARGE_BLOCK = 2_000, 60_000
PIECE = 100_000  # States between two looks at Ctrl-C.

_ROOT, _DEPTH, _OPEN, _VISITS, _PLACED = range(5)
_CLOSED = 2**31 - 1


@attrs.frozen
class Chain:
    """A graph whose states are numbered by their place in the order. END and BEYOND keep theirs.

    A block is one large group or several small ones. No edge leads to a block that is further on.
    """

    graph: Graph
    exits: Ints  # Each state's first edge out of its block. Those within it come before.
    kinds: Kinds
    effects: Ints
    choices: Choices
    blocks: list[range]
    roots: Ints32  # The opening, and then each position.
    states: Ints32  # The number that each state had before.

    def __len__(self) -> int:
        return len(self.states)

    @functools.cached_property
    def asked(self) -> Ints:
        """The state that was numbered s has the choices from asked[s] up to asked[s + 1]."""
        numbers = np.arange(self.states.max() + 2 if len(self.choices) else 0)
        return np.searchsorted(self.choices["state"], numbers)

    @functools.cached_property
    def most_branches(self) -> int:
        return int((self.choices["first"] + self.choices["options"]).max(initial=1))


class _Search(NamedTuple):
    roots: Ints
    order: Ints32
    ends: Ints32  # For each place in the order, where its group ends.
    low: Ints32
    waiting: Ints32
    frames: Ints32


def ordered(
    graph: Graph,
    kinds: Kinds,
    effects: Ints,
    choices: Choices,
    roots: Sequence[int],
    ranks: Ints,
    report: Report,
) -> Chain:
    """What can be reached from the roots. There is a rank for each state; some may lack edges."""
    states, blocks = _order(graph, roots, ranks, report)
    places = np.full(len(ranks), BEYOND, np.int32)
    places[states] = np.arange(len(states))
    starts = np.append(0, np.cumsum(np.diff(graph.starts)[states]))
    sizes = (starts[-1], starts[-1], starts[-1] if len(graph.branches) else 0)
    new, exits = Graph(starts, *(np.empty(size, np.int32) for size in sizes)), starts[:-1].copy()
    for block in blocks:
        for first, last in pieces(block):
            _renumber(graph, new, exits, states, places, block.start, first, last)
            report(last, len(states))
    return Chain(new, exits, kinds, effects, choices, blocks, places[list(roots)], states)


def pieces(places: range) -> Iterator[tuple[int, int]]:
    return itertools.pairwise([*places[::PIECE], places.stop])


def _order(
    graph: Graph, roots: Sequence[int], ranks: Ints, report: Report
) -> tuple[Ints32, list[range]]:
    """Tarjan's algorithm. A group too large for a processor's cache is put in order of rank.

    That takes more sweeps than the order of the search, but each reads memory in a few streams.
    Sweeps that make choices do not wait for memory, and gain nothing by it.
    """
    count, at = len(ranks), np.zeros(5, np.int64)
    order, ends, low, waiting = (np.zeros(count, np.int32) for _ in range(4))
    search = _Search(np.array(roots), order, ends, low, waiting, np.zeros((count, 3), np.int32))
    low[:OPENING] = low[len(graph.starts) - 1 :] = _CLOSED
    order[:OPENING], at[_PLACED] = range(OPENING), OPENING
    while at[_DEPTH] or at[_ROOT] < len(roots):
        _search(graph, search, at, 2_000_000)
        report(int(at[_VISITS]), count)
    count, bounds = int(at[_PLACED]), [OPENING]
    while bounds[-1] < count:
        bounds.append(int(ends[min(bounds[-1] + SMALL_BLOCK, count) - 1]))
        group = order[np.searchsorted(ends[:count], ends[bounds[-1] - 1]) : bounds[-1]]
        if len(group) > LARGE_BLOCK and not len(graph.branches):
            group[:] = group[np.argsort(ranks[group], kind="stable")]
    return order[:count], list(itertools.starmap(range, itertools.pairwise(bounds)))


@solver_kernel
def _renumber(
    old: Graph,
    new: Graph,
    exits: Ints,
    states: Ints32,
    places: Ints32,
    block: int,
    first: int,
    last: int,
) -> None:
    for place in range(first, last):
        within, out = new.starts[place], new.starts[place + 1]
        for edge in range(old.starts[states[place]], old.starts[states[place] + 1]):
            target = places[index(old.targets[edge])]
            out -= target < block
            slot = out if target < block else within
            within += target >= block
            new.targets[slot], new.kinds[slot] = target, old.kinds[edge]
            if len(old.branches):
                new.branches[slot] = old.branches[edge]
        exits[place] = within


@solver_kernel
def _search(graph: Graph, search: _Search, at: Ints, fuel: int) -> None:
    """Depth first, without recursion. A frame is a state, its visit, and how many edges are done.

    A state waits from when its frame is left until its group is known. That puts it after most of
    those it leads to, which is the order in which Gauss-Seidel converges fastest.
    """
    low, waiting, frames = search.low, search.waiting, search.frames
    while fuel > 0 and (at[_DEPTH] or at[_ROOT] < len(search.roots)):
        fuel -= 1
        top = at[_DEPTH] - 1
        if top < 0:
            target = search.roots[at[_ROOT]]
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
