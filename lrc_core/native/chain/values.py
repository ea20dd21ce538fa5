"""Works out each state's values from its rewards and the values of the states that follow it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lrc_core.native.chain import graph as col
from lrc_core.native.chain.components import Components
from lrc_core.native.chain.explorer import Report
from lrc_core.native.chain.graph import END, Graph, Ints32
from lrc_core.native.jit import copy, helper, index, kernel
from lrc_core.native.luck import Floats
from lrc_core.native.program import Ints

TOLERANCE = 1e-12  # The probability that the sweeps of one group may leave unaccounted for.
FUEL = 3_000_000  # Edges between two looks at Ctrl-C.
PATIENCE = 100_000_000  # Edges to spend on a group whose sweeps are getting nowhere.

# The cursor: where the group starts in the order, the next of its states, and its sweeps and edges.
_GROUP, _NEXT, _SWEEPS, _WORK = range(4)


class Sweeps(NamedTuple):
    """Room to solve one group. Rows are in the group's order, but `unsettled` is by state."""

    outside: Floats  # Rewards, plus all that comes from outside the group.
    inner_edges: Ints32
    unsettled: Floats  # The probability that the state's values do not yet account for.
    worst: Floats  # The greatest of those in this sweep, and in the last.
    row: Floats


@helper
def _pull(graph: Graph, edge: int, values: Floats, row: Floats) -> None:
    """Add what one edge brings to `row`."""
    target, chance, moves = index(graph.targets[edge]), graph.chances[edge], graph.moves[edge]
    seats, width = index(graph.seat_column), len(row)
    for column in range(seats):
        row[column] += chance * values[target, column]
    # (1 + n)² = 1 + 2n + n², and the reward has the 1.
    row[col.TURNS_SQUARED] += 2 * chance * values[target, col.TURNS] * (moves & col.IS_TURN)
    row[col.ROLLS_SQUARED] += chance * values[target, col.ROLLS] * (moves & col.IS_ROLL)
    turned = 2 * index(moves >> col.ROTATION)
    for column in range(seats, width - turned):
        row[index(column + turned)] += chance * values[target, index(column)]
    for column in range(turned):
        row[seats + column] += chance * values[target, index(width - turned + column)]


@helper
def _split(graph: Graph, ends: Ints32, state: int, values: Floats, outside: Floats) -> int:
    """Put the edges within the group first and count them; sum the others into `outside`."""
    copy(graph.rewards[state], outside)
    targets, moves, chances = graph.targets, graph.moves, graph.chances
    inner = graph.starts[state]
    for edge in range(inner, graph.starts[state + 1]):
        if ends[targets[edge]] != ends[state]:
            _pull(graph, edge, values, outside)
        else:
            targets[inner], targets[edge] = targets[edge], targets[inner]
            moves[inner], moves[edge] = moves[edge], moves[inner]
            chances[inner], chances[edge] = chances[edge], chances[inner]
            inner += 1
    return int(inner - graph.starts[state])


@kernel
def _sweep(graph: Graph, groups: Components, values: Floats, room: Sweeps, at: Ints) -> None:
    """Gauss-Seidel, one group at a time. The first sweep also splits each state's edges."""
    fuel, row = FUEL, room.row
    while fuel > 0 and at[_GROUP] < len(values):
        state, place = index(groups.order[at[_NEXT]]), at[_NEXT] - at[_GROUP]
        first = graph.starts[state]
        if not at[_SWEEPS]:
            room.inner_edges[place] = _split(graph, groups.ends, state, values, room.outside[place])
        copy(room.outside[place], row)
        unsettled = 0.0
        for edge in range(first, first + room.inner_edges[place]):
            _pull(graph, edge, values, row)
            unsettled += graph.chances[edge] * room.unsettled[index(graph.targets[edge])]
        copy(row, values[state])
        room.unsettled[state], room.worst[0] = unsettled, max(room.worst[0], unsettled)
        fuel -= room.inner_edges[place] + 1
        at[_WORK] += room.inner_edges[place] + 1
        at[_NEXT] += 1
        if at[_NEXT] == groups.ends[state]:
            room.worst[0], room.worst[1] = 0, room.worst[0]
            at[_SWEEPS] += 1
            if room.worst[1] <= TOLERANCE:
                at[_GROUP], at[_SWEEPS], at[_WORK] = at[_NEXT], 0, 0
            at[_NEXT] = at[_GROUP]


def largest_group(groups: Components) -> int:
    return int(np.bincount(groups.ends).max())


def settle(graph: Graph, groups: Components, max_turns: int, report: Report) -> Floats | None:
    """Values with no limit on turns, or None if some games are endless or very nearly so."""
    states, width = graph.rewards.shape
    values, most = np.zeros((states, width)), largest_group(groups)
    room = Sweeps(
        np.zeros((most, width)),
        np.zeros(most, np.int32),
        np.ones(states),
        np.zeros(2),
        np.zeros(width),
    )
    at = np.zeros(4, np.int64)
    while at[_GROUP] < states:
        _sweep(graph, groups, values, room, at)
        report(int(at[_GROUP]), states)
        sweeps = int(at[_SWEEPS])
        crawling = sweeps > 100 and room.worst[1] > math.exp(-sweeps / 200)
        if sweeps > max_turns or (crawling and at[_WORK] > PATIENCE):
            return None
    return values


@kernel
def _step(graph: Graph, later: Floats, now: Floats, first: int, last: int) -> None:
    for state in range(first, last):
        copy(graph.rewards[state], now[state])
        for edge in range(graph.starts[state], graph.starts[state + 1]):
            _pull(graph, edge, later, now[state])


def values_by_horizon(graph: Graph) -> Iterator[Floats]:
    """Values if play stops after 1 edge, then 2, and so on. Each array is reused."""
    later, now = np.zeros_like(graph.rewards), np.zeros_like(graph.rewards)
    while True:
        for first in range(0, len(now), FUEL // 10):
            _step(graph, later, now, first, min(first + FUEL // 10, len(now)))
        yield now
        later, now = now, later


@kernel
def push(graph: Graph, mass: Floats, after_roll: Floats, after_skip: Floats) -> None:
    """Move all the probability in `mass` along one edge, except what has reached the END."""
    for state in range(len(mass)):
        if mass[state] and state != END:
            moving, mass[state] = mass[state], 0
            for edge in range(graph.starts[state], graph.starts[state + 1]):
                after = after_roll if graph.moves[edge] & col.IS_ROLL else after_skip
                after[index(graph.targets[edge])] += moving * graph.chances[edge]
