"""Works out each state's values from its rewards and the values of the states that follow it."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrc_core.analysis.exact import graph as col
from lrc_core.analysis.exact.components import Components
from lrc_core.analysis.exact.graph import END, Graph, Report
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.jit import copy, helper, kernel

TOLERANCE = 5e-12  # The probability that the sweeps of one block may leave unaccounted for.
PIECE = 20_000  # States between two looks at Ctrl-C.
PATIENCE = 50_000_000  # Edges to spend on a block whose sweeps are getting nowhere.
LOOK_AHEAD = 16  # Edges. A large chain spends its time waiting for memory.


@helper
def _add_up(graph: Graph, first: int, last: int, values: Floats, sums: Floats) -> int:
    """Sum the values that edges lead to while they move alike, and return where that stops."""
    width, moves, edge = len(sums), graph.moves[first], first
    while edge < last and graph.moves[edge] == moves:
        coming = width * graph.targets[min(edge + LOOK_AHEAD, len(graph.targets) - 1)]
        for column in (0, width // 3, 2 * width // 3, width - 1):
            prefetch(values, coming + column)
        target, chance = index(graph.targets[edge]), graph.chances[edge]
        for column in range(width):
            sums[column] += chance * values[target, column]
        edge += 1
    # (1 + n)² = 1 + 2n + n², and the reward has the 1.
    sums[col.TURNS_SQUARED] += 2 * sums[col.TURNS] if moves & col.IS_TURN else 0
    sums[col.ROLLS_SQUARED] += 2 * sums[col.ROLLS] if moves & col.IS_ROLL else 0
    return edge


@helper
def _pour(sums: Floats, start: int, base: Floats, row: Floats, first: int, last: int) -> None:
    """Empty the sums from `start` into the columns `first` to `last` of `row`, on top of `base`."""
    for column in range(index(first), index(last)):
        short_loop()
        source = index(column + start - first)
        row[index(column)], sums[source] = base[index(column)] + sums[source], 0


@kernel
def _update(graph: Graph, later: Floats, now: Floats, first: int, scratch: Floats) -> float:
    """Fill `now` with the values of the states from `first`, and return the most UNSETTLED."""
    sums, seats, width, worst = scratch[0], graph.seat_column, now.shape[1], 0.0
    for place in range(len(now)):
        edge, last = graph.starts[first + place], graph.starts[first + place + 1]
        base = graph.rewards[first + place]
        if edge == last:
            copy(base, now[place])
        while edge < last:
            turned = 2 * (graph.moves[edge] >> col.ROTATION)
            edge = _add_up(graph, edge, last, later, sums)
            row = now[place] if edge == last else scratch[1]  # `now` may be `later`.
            _pour(sums, 0, base, row, 0, seats)
            _pour(sums, seats, base, row, seats + turned, width)
            _pour(sums, width - turned, base, row, seats, seats + turned)
            base = row
        worst = max(worst, now[place, col.UNSETTLED])
    return worst


def update(graph: Graph, later: Floats, now: Floats, first: int = 0) -> float:
    return _update(graph, later, now, first, np.zeros((2, now.shape[1])))


def settle(graph: Graph, order: Components, max_turns: int, report: Report) -> Floats | None:
    """Values with no limit on turns, by place in the order; or None if games may go on and on.

    Each block is swept by Gauss-Seidel, with everything that it leads to already settled.
    """
    values = np.zeros(graph.rewards.shape)
    for start, stop in itertools.pairwise(order.blocks):
        values[start:stop, col.UNSETTLED] = 1
        pieces = []
        for span in _pieces(start, stop):
            pieces.append((_within_block(graph, order, start, values, span), values[span]))
            report(start, len(values))
        edges = sum(len(piece.targets) for piece, _ in pieces)
        for sweeps in itertools.count(1):
            if (worst := max(update(piece, values, rows) for piece, rows in pieces)) <= TOLERANCE:
                break
            crawling = sweeps > 100 and worst > math.exp(-sweeps / 200)
            if sweeps > max_turns or (crawling and (sweeps * edges > PATIENCE or sweeps > 2000)):
                return None
            report(start, len(values))
    return values


def _within_block(
    graph: Graph, order: Components, start: int, values: Floats, piece: slice
) -> Graph:
    """Some states' edges within their block, laid out to be read straight through.

    What their other edges bring never changes, and is added to the rewards.
    """
    states = order.states[piece]
    firsts = graph.starts[states]
    counts = graph.starts[states + 1] - firsts
    starts = np.append(0, np.cumsum(counts))
    edges = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], counts)
    targets = order.places[graph.targets[edges]]
    moves, chances = graph.moves[edges], graph.chances[edges]

    def only(kept: NDArray[Any], rewards: Floats) -> Graph:
        kept_starts = np.append(0, np.cumsum(kept))[starts]
        arrays = kept_starts, targets[kept], moves[kept], chances[kept], rewards
        return Graph(*arrays, graph.seat_column)

    rewards = graph.rewards[states]
    update(only(targets < start, rewards), values, rewards)
    rewards[:, col.UNSETTLED] = 0
    return only(targets >= start, rewards)


def values_by_horizon(graph: Graph) -> Iterator[Floats]:
    """Values if play stops after 1 edge, then 2, and so on. Each array is reused."""
    later, now = np.zeros(graph.rewards.shape), np.zeros(graph.rewards.shape)
    while True:
        for piece in _pieces(0, len(now)):
            update(graph, later, now[piece], piece.start)
        yield now
        later, now = now, later


def _pieces(start: int, stop: int) -> Iterator[slice]:
    return (slice(first, min(first + PIECE, stop)) for first in range(start, stop, PIECE))


@kernel
def push(graph: Graph, mass: Floats, after_roll: Floats, after_skip: Floats) -> None:
    """Move all the probability in `mass` along one edge, except what has reached the END."""
    for state in range(len(mass)):
        if mass[state] and state != END:
            moving, mass[state] = mass[state], 0
            for edge in range(graph.starts[state], graph.starts[state + 1]):
                after = after_roll if graph.moves[edge] & col.IS_ROLL else after_skip
                after[index(graph.targets[edge])] += moving * graph.chances[edge]
