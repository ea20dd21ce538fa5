"""Pushes probability forwards from the opening, to find how often each thing happens in a game.

A state's mass is a row: the probability of being there, for each way that the table can be turned,
and then that probability times the turns so far, and times the rolls so far.
"""

from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import BEYOND, END, OPENING, Graph, Kinds, Report
from lrc_core.analysis.exact.order import Chain, pieces
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.program import Ints

TOLERANCE = 5e-12  # A probability that is too small to matter.
WORTH_PUSHING = 0.3  # Of the mean mass. Most states are unlikely, and sit out most sweeps.
LOOK_AHEAD = 16  # Edges. A large chain spends its time waiting for memory.
TURNS, ROLLS = -2, -1


class Flow(NamedTuple):
    effects: Floats  # For each effect, all the mass that has set out along edges that have it.
    visits: Floats  # How many times a game comes to each state.
    unexplored: float


def whole_game(chain: Chain, rotations: int, report: Report) -> Flow:
    """The flow of games that are sure to end. Each block is emptied by Gauss-Seidel sweeps."""
    mass, starts = _opening(chain, rotations), chain.graph.starts
    effects, visits = np.zeros((len(chain.effects), mass.shape[1])), np.zeros(len(chain))
    for block in reversed(chain.blocks):
        waiting = mass[block.start : block.stop]
        passed, left = np.zeros_like(waiting), waiting[:, :TURNS].sum()
        while left > TOLERANCE / len(chain.blocks):
            least = WORTH_PUSHING * left / len(block)
            left = _push(chain, starts, chain.exits, block, waiting, passed, mass, least)
            report(len(chain) - block.stop, len(chain))
        _count(chain, block, passed, effects)
        visits[block.start : block.stop] = passed[:, :TURNS].sum(axis=1)
        _push(chain, chain.exits, starts[1:], block, passed, waiting, mass)
    return Flow(effects, visits, float(mass[BEYOND, :TURNS].sum()))


def until(chain: Chain, rotations: int, horizon: int, report: Report) -> tuple[Flow, bool]:
    """The flow of games that are stopped after `horizon` turns, and whether any of them are."""
    mass, starts = _opening(chain, rotations), chain.graph.starts
    following, passed = np.zeros_like(mass), np.zeros_like(mass)
    effects, states = np.zeros((len(chain.effects), mass.shape[1])), range(OPENING, len(chain))
    for turn in range(horizon + 1):
        unexplored = float(mass[BEYOND, :TURNS].sum())  # What the last turn leads to is no matter.
        _push(chain, starts, starts[1:], states, mass[OPENING:], passed[OPENING:], following)
        following[:OPENING] += mass[:OPENING]
        mass[:OPENING] = 0
        mass, following = following, mass
        report(turn, horizon)
        if not (stopped := mass[END, :TURNS].sum() < 1 - TOLERANCE):
            break
    _count(chain, states, passed[OPENING:], effects)
    return Flow(effects, passed[:, :TURNS].sum(axis=1), unexplored), bool(stopped)


def _opening(chain: Chain, rotations: int) -> Floats:
    mass = np.zeros((len(chain), rotations + 2))
    mass[chain.roots[0], 0] = 1
    return mass


def _push(
    chain: Chain,
    firsts: Ints,
    lasts: Ints,
    states: range,
    out: Floats,
    sums: Floats,
    mass: Floats,
    least: float = 0.0,
) -> float:
    """Empty the states' rows of `out` into `sums`, and along some of their edges into `mass`.

    Returns the probability that is left: in rows with no more than `least`, or having come back.
    """
    scratch, back = np.zeros(2 * mass.shape[1]), 0.0
    for first, last in reversed(list(pieces(states))):
        rows = slice(first - states.start, last - states.start)
        edges = firsts[first:last], lasts[first:last]
        back += _push_rows(
            chain.graph, chain.kinds, *edges, first, out[rows], sums[rows], mass, scratch, least
        )
    return back


@solver_kernel
def _push_rows(
    graph: Graph,
    kinds: Kinds,
    firsts: Ints,
    lasts: Ints,
    start: int,
    out: Floats,
    sums: Floats,
    mass: Floats,
    twice: Floats,
    least: float,
) -> float:
    width, back = mass.shape[1], 0.0
    seats = index(width - 2)
    for row in range(len(out) - 1, -1, -1):
        total, turns, rolls = 0.0, out[row, seats], out[row, seats + 1]
        for column in range(seats):
            short_loop()
            twice[column] = twice[column + seats] = out[row, column]
            total += out[row, column]
        if total <= least:
            back += total
            continue
        for column in range(width):
            short_loop()
            sums[row, column] += out[row, column]
            out[row, column] = 0
        for edge in range(np.uint64(firsts[row]), np.uint64(lasts[row])):
            coming = width * graph.targets[max(int(np.int64(edge)) - 2 * LOOK_AHEAD, 0)]
            prefetch(mass, coming)
            prefetch(mass, coming + width - 1)
            kind, target = index(graph.kinds[edge]), index(graph.targets[edge])
            chance, turned = kinds.chances[kind], index(seats - kinds.rotations[kind])
            for column in range(seats):
                short_loop()
                mass[target, column] += chance * twice[turned + column]
            mass[target, seats] += chance * (turns + total * kinds.turns[kind])
            mass[target, seats + 1] += chance * (rolls + total * kinds.rolls[kind])
            back += chance * total * (target >= start + row)
    return back


def _count(chain: Chain, states: range, passed: Floats, effects: Floats) -> None:
    for first, last in pieces(states):
        rows, piece = slice(first - states.start, last - states.start), np.zeros_like(effects)
        _count_rows(chain.graph, chain.kinds, first, passed[rows], piece)
        effects += piece


@solver_kernel
def _count_rows(graph: Graph, kinds: Kinds, start: int, passed: Floats, effects: Floats) -> None:
    for row in range(len(passed)):
        for edge in range(graph.starts[start + row], graph.starts[start + row + 1]):
            kind = index(graph.kinds[edge])
            chance, effect = kinds.chances[kind], index(kinds.effects[kind])
            for column in range(passed.shape[1]):
                short_loop()
                effects[effect, column] += chance * passed[row, column]


@solver_kernel
def step(graph: Graph, kinds: Kinds, mass: Floats, after_roll: Floats, after_skip: Floats) -> None:
    """Move plain probabilities along one edge, except what has reached the END."""
    mass[BEYOND] = 0
    for state in range(OPENING, len(mass)):
        if mass[state]:
            moving, mass[state] = mass[state], 0
            for edge in range(graph.starts[state], graph.starts[state + 1]):
                kind = index(graph.kinds[edge])
                after = after_roll if kinds.rolls[kind] else after_skip
                after[index(graph.targets[edge])] += moving * kinds.chances[kind]
