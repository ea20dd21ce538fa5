"""The exact distribution of a game's length, found by pushing probability through its chain."""

import itertools
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import BEYOND, END, OPENING, Graph, Ints32, Report
from lrc_core.analysis.exact.order import Chain
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index

NEGLIGIBLE = 1e-14
JOINT_BUDGET = 5_000_000_000  # Edges, with a floor for each call of the kernel.
JOINT_MEMORY = 25_000_000  # Probabilities.


class Turns(NamedTuple):
    ending: dict[int, float]
    still_playing: float


def of_turns(chain: Chain, horizon: int, report: Report) -> Turns:
    """The chance that the game ends on each turn up to `horizon`, and that it does not."""
    nothing = np.zeros(len(chain.kinds.chances), np.int32)
    mass, following, ending = _opened(chain, nothing), np.zeros((1, len(chain))), {}
    for turn in itertools.count():
        if ended := _collect(mass[0]):
            ending[turn] = ended
        if (playing := float(mass.sum())) < NEGLIGIBLE or turn == horizon:
            break
        _step(chain.graph, chain.kinds.chances, nothing, mass[0], following)
        mass, following = following, mass
        report(turn, None)
    return Turns(ending, playing)


def of_count(chain: Chain, amounts: Ints32, report: Report) -> dict[int, float] | None:
    """The chance of each total of what each kind of edge adds, in a game that is sure to end.

    None if a turn may add so much that this would take too much memory.
    """
    if int(amounts.max()) * len(chain) > max(JOINT_MEMORY, len(chain)):
        return None
    ring, ending = _opened(chain, amounts), {}  # A row for each of the next few totals.
    for total in itertools.count():
        mass, rows = ring[total % len(ring)], (amounts + total) % len(ring)
        ended = _collect(mass)
        while mass.sum() > NEGLIGIBLE**2:  # Some turns add nothing.
            _step(chain.graph, chain.kinds.chances, rows, mass, ring)
            ended += _collect(mass)
        if ended:
            ending[total] = ended
        if ring.sum() < NEGLIGIBLE:
            break
        report(total, None)
    return ending


def of_count_within(
    chain: Chain, amounts: Ints32, horizon: int, report: Report
) -> dict[int, float] | None:
    """The same for games stopped at `horizon` turns, or None if counting both costs too much."""
    most, work, least = int(amounts.max()), 0, 0
    if most * len(chain) > max(JOINT_MEMORY, len(chain)):
        return None
    layers = _opened(chain, amounts)  # A row for each total, from the `least` on.
    ending: defaultdict[int, float] = defaultdict(float)
    for turn in range(horizon):
        if not len(likely := np.flatnonzero(layers.sum(axis=1) > NEGLIGIBLE / 1e4).tolist()):
            break
        work += len(likely) * max(len(chain.graph.targets), 10_000)
        if work > JOINT_BUDGET or (likely[-1] - likely[0] + 1) * len(chain) > JOINT_MEMORY:
            return None
        following = np.zeros((likely[-1] - likely[0] + 1 + most, len(chain)))
        for row in likely:
            ending[least + row] += _collect(layers[row])
            after = following[row - likely[0] :]
            _step(chain.graph, chain.kinds.chances, amounts, layers[row], after)
        layers, least = following, least + likely[0]
        report(turn, horizon)
    for row, chance in enumerate(layers.sum(axis=1).tolist()):
        ending[least + row] += chance * (chance > NEGLIGIBLE / 1e4)
    return {total: chance for total, chance in ending.items() if chance}


def _opened(chain: Chain, amounts: Ints32) -> Floats:
    """A row for each amount that an edge may add."""
    start, mass = np.zeros(len(chain)), np.zeros((int(amounts.max()) + 1, len(chain)))
    start[chain.roots[0]] = 1
    _step(chain.graph, chain.kinds.chances, amounts, start, mass)
    return mass


def _collect(mass: Floats) -> float:
    ended, mass[END] = float(mass[END]), 0
    return ended


@solver_kernel
def _step(graph: Graph, chances: Floats, rows: Ints32, mass: Floats, after: Floats) -> None:
    """Move `mass` along one edge, into the row for its kind, except what has reached the END."""
    mass[BEYOND] = 0
    for state in range(OPENING, len(mass)):
        if mass[state]:
            moving, mass[state] = mass[state], 0
            for edge in range(graph.starts[state], graph.starts[state + 1]):
                kind = index(graph.kinds[edge])
                after[index(rows[kind]), index(graph.targets[edge])] += moving * chances[kind]
