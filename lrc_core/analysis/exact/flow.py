"""Pushes probability forwards from the opening, to find how often each thing happens in a game.

A state's mass is a row: the probability of being there, for each way that the table can be turned,
and then that probability times the turns so far, the rolls and, if they differ, the throws.
"""

import functools
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import BEYOND, END, OPENING, Graph, Kinds, Report
from lrc_core.analysis.exact.order import Chain, pieces
from lrc_core.analysis.exact.shortcut import passing
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.program import Ints

TOLERANCE = 5e-12  # A probability that is too small to matter,
LARGE_AMOUNT = 1000  # unless a turn adds more than this to something.
WORTH_PUSHING = 0.3  # Of the mean mass. Most states are unlikely, and sit out most sweeps.
LOOK_AHEAD = 16  # Edges. A large chain spends its time waiting for memory.
SLOW = 50  # A block that holds on to half of its mass for so many sweeps takes the shortcut.
TURNS, ROLLS, THROWS = 0, 1, -1  # Columns of `so_far`.


class Flow(NamedTuple):
    effects: Floats  # For each effect and rotation, the mass that set out along edges that have it.
    so_far: Floats  # For each effect, that mass times each length of the game before it.
    visits: Floats  # How many times a game comes to each state.
    unexplored: float
    misplaced: float = 0.0  # At most this much probability went where it should not have.


def whole_game(chain: Chain, rotations: int, report: Report) -> Flow:
    """The flow of games that are sure to end. Each block is emptied by Gauss-Seidel sweeps."""
    mass, starts = _opening(chain, rotations), chain.graph.starts
    effects, visits = np.zeros((len(chain.effects), mass.shape[1])), np.zeros(len(chain))
    tolerance, misplaced = _tolerance(chain) / len(chain.blocks), 0.0
    for block in reversed(chain.blocks):
        waiting, sweeps = mass[block.start : block.stop], 0
        passed, entered = np.zeros_like(waiting), waiting[:, :rotations].sum()
        left, done = entered, functools.partial(report, len(chain) - block.stop, len(chain))
        while left > tolerance:
            least, sweeps = WORTH_PUSHING * left / len(block), sweeps + 1
            left = _push(chain, starts, chain.exits, block, waiting, passed, mass, least)
            done()
            slow = sweeps == SLOW and left > entered / 2
            if slow and (found := passing(chain, block, waiting, tolerance, done)):
                passed, left, misplaced = passed + found[0], 0, misplaced + found[1]
        _count(chain, block, passed, effects)
        visits[block.start : block.stop] = passed[:, :rotations].sum(axis=1)
        _push(chain, chain.exits, starts[1:], block, passed, waiting, mass)
    unexplored = float(mass[BEYOND, :rotations].sum())
    return Flow(effects[:, :rotations], effects[:, rotations:], visits, unexplored, misplaced)


def until(chain: Chain, rotations: int, horizon: int, report: Report) -> tuple[Flow, bool]:
    """The flow of games that are stopped after `horizon` turns, and whether any of them are."""
    mass, starts, tolerance = _opening(chain, rotations), chain.graph.starts, _tolerance(chain)
    following, passed = np.zeros_like(mass), np.zeros_like(mass)
    effects, states = np.zeros((len(chain.effects), mass.shape[1])), range(OPENING, len(chain))
    for turn in range(horizon + 1):
        # What the last turn leads to is no matter.
        unexplored = float(mass[BEYOND, :rotations].sum())
        _push(chain, starts, starts[1:], states, mass[OPENING:], passed[OPENING:], following)
        following[:OPENING] += mass[:OPENING]
        mass[:OPENING] = 0
        mass, following = following, mass
        report(turn, horizon)
        stopped = mass[END, :rotations].sum() < 1 - TOLERANCE
        if not stopped and mass[OPENING:, :rotations].sum() <= tolerance:
            break
    _count(chain, states, passed[OPENING:], effects)
    visits = passed[:, :rotations].sum(axis=1)
    return Flow(effects[:, :rotations], effects[:, rotations:], visits, unexplored), bool(stopped)


def stray(chain: Chain, flow: Flow, left_out: float) -> float:
    """What large amounts add to a mean, in turns little likelier than the chance that is left out.

    If that is much, as when a stake keeps doubling, the turns left out may add as much again.
    """
    amounts, times = np.abs(chain.effects).max(axis=1), flow.effects.sum(axis=1)
    return float(amounts @ (times * (amounts > LARGE_AMOUNT) * (times <= 1000 * left_out)))


def _tolerance(chain: Chain) -> float:
    return TOLERANCE / max(int(np.abs(chain.effects).max()) / LARGE_AMOUNT, 1)


def _opening(chain: Chain, rotations: int) -> Floats:
    mass = np.zeros((len(chain), rotations + len(chain.kinds.lengths)))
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
    scratch, back = np.zeros(2 * (mass.shape[1] - len(chain.kinds.lengths))), 0.0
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
    seats = index(len(twice) // 2)
    for row in range(len(out) - 1, -1, -1):
        total, turns, rolls = 0.0, out[row, seats], out[row, seats + 1]
        throws = out[row, width - 1]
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
            if len(kinds.throws):
                mass[target, seats + 2] += chance * (throws + total * kinds.throws[kind])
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
