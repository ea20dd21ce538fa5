"""Finds all the mass that will pass through a block in which games stay for very long.

Its sweeps take the rotations one after another, as the dice go round, so that each covers a whole
round. A rotation at a time is slower for a sweep, but leaves far fewer to do.
"""

import functools
from collections.abc import Callable

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import Graph, Ints32
from lrc_core.analysis.exact.krylov import total_of_sweeps
from lrc_core.analysis.exact.order import Chain
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index
from lrc_core.native.kernel.program import Ints

CLOSE_ENOUGH = 1e-9  # The share of the mass that may be unaccounted for.


def passing(
    chain: Chain, block: range, waiting: Floats, tolerance: float, report: Callable[[], None]
) -> tuple[Floats, float] | None:
    """Rows like those of the `waiting` mass, and the probability misplaced; None if that fails."""
    kinds, rotations = chain.kinds, waiting.shape[1] - len(chain.kinds.lengths)
    spread = functools.partial(_spread, chain.graph, chain.exits, block.start)
    forwards = kinds.chances @ (2 * kinds.rotations <= rotations) >= kinds.chances.sum() / 2

    def through(start: Floats, turned: Ints32) -> tuple[Floats, float] | None:
        order = np.arange(len(start)) if forwards else -np.arange(len(start)) % len(start)

        def sweep(mass: Floats) -> Floats:
            spread(kinds.chances, turned, order, mass := mass.copy(), passed, mass)
            report()
            return mass

        passed, size = np.zeros_like(start), float(start.sum())
        total, rest = total_of_sweeps(sweep, start, tolerance * max(size, 1))
        sweep(total)
        return (passed.clip(0), rest) if rest <= CLOSE_ENOUGH * size else None

    if not (found := through(waiting[:, :rotations].T.copy(), kinds.rotations)):
        return None
    (by_rotation, misplaced), still = found, np.zeros_like(kinds.rotations)
    columns = [by_rotation]
    for amounts, so_far in zip(kinds.lengths, waiting[:, rotations:].T, strict=True):
        start, visits = so_far[None].copy(), by_rotation.sum(axis=0, keepdims=True)
        spread(kinds.chances * amounts, still, np.arange(1), visits, np.empty_like(visits), start)
        if not (found := through(start, still)):
            return None
        columns.append(found[0])
    return np.concatenate(columns).T, misplaced


@solver_kernel
def _spread(
    graph: Graph,
    exits: Ints,
    first: int,
    chances: Floats,
    turned: Ints32,
    order: Ints,
    out: Floats,
    passed: Floats,
    mass: Floats,
) -> None:
    """Empty `out` into `passed`, and within the block into `mass`. Each has a row a rotation."""
    for rotation in order:
        for row in range(out.shape[1] - 1, -1, -1):
            moving = passed[rotation, row] = out[rotation, row]
            out[rotation, row] = 0
            for edge in range(np.uint64(graph.starts[first + row]), np.uint64(exits[first + row])):
                kind, target = index(graph.kinds[edge]), index(graph.targets[edge] - first)
                after = rotation + turned[kind]
                after -= len(order) * (after >= len(order))
                mass[index(after), target] += moving * chances[kind]
