"""Each seat's chance of winning after each turn of some games, judged from those games alone.

Whether a seat went on to win says little about one choice. But games that reach the same position
have the same prospects from there, so they are pooled. Where positions recur, that takes out most
of the luck. Where none does, a turn is left with the result of its own game.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.native.kernel.hints import index
from lrc_core.native.kernel.jit import kernel
from lrc_core.native.kernel.program import Ints

Array = NDArray[Any]

SWEEPS = 10  # Each pools one more turn of the future.


class Positions(NamedTuple):
    """Whole games, with an item for the position after each turn."""

    digests: Array
    origins: Array  # The seat that a position's seats count from.
    last: Array  # Whether the game stops there.
    shares: Array  # For each game, each seat's share of the win.


class Prospects(NamedTuple):
    """Of the seat that chose in each of some turns."""

    after: Array
    before: Array  # By the other games that were there as the turn began.
    others: Array  # How many those are.


def positions_of(trace: Ints, layout: Layout, rotates: bool) -> Positions:
    """If the table `rotates`, a position is the same whichever seat is to roll."""
    table = [at.POT, at.DISCARD, at.DIRECTION, at.OVER, *(() if rotates else (at.ROLLER, at.FIRST))]
    seats = [at.HANDS, layout.seated, layout.bought, layout.won]
    for block, cell in layout.blocks.items():
        if block.use == "seat memory":
            seats.append(cell)
        elif block.use in ("memory", "pile"):
            table += range(cell, cell + block.size)
    players, origins = layout.table.players, trace[:, at.ROLLER] * rotates
    turned = (np.c_[:players] + np.arange(players)) % players
    cells = np.hstack([np.tile(table, (players, 1)), *(cell + turned for cell in seats)])
    factors = np.asarray(np.random.PCG64(0).random_raw(cells.shape[1]))
    digests = np.empty(len(trace), np.uint64)
    _digest(trace, origins, cells, factors, digests)
    last = np.append(trace[1:, at.TURNS] == 0, True)
    won = trace[last, layout.won : layout.won + players]
    shares = won / np.maximum(won.sum(axis=1, keepdims=True), 1)
    return Positions(digests, origins.astype(np.int32), last, shares.astype(np.float32))


def prospects(reached: Positions) -> Callable[[Ints, Ints], Prospects]:
    """Gives them for any turns, and a seat for each."""
    _, positions, visits = np.unique(reached.digests, return_inverse=True, return_counts=True)
    visits = visits[positions]
    # A position that only one game reached is worth the same as the next that is a junction.
    is_junction = (visits > 1) | reached.last
    junctions, coming = np.flatnonzero(is_junction), is_junction.cumsum() - is_junction
    is_used = np.bincount(positions[junctions]) > 0
    places, origins = (is_used.cumsum() - 1)[positions[junctions]], reached.origins[junctions]
    values = _values(places, origins, reached.last[junctions], reached.shares)

    def judge(turns: Ints, seats: Ints) -> Prospects:
        before, after = (
            values[places[junction], (seats - origins[junction]) % values.shape[1]]
            for junction in (coming[turns - 1], coming[turns])
        )
        others = np.where(reached.last[turns - 1], 0, visits[turns - 1] - 1).astype(np.float32)
        return Prospects(after, (before * (others + 1) - after) / others.clip(1), others)

    return judge


def _values(places: Ints, origins: Ints, last: Array, shares: Array) -> Array:
    """A row for each place: first the mean result of its games, then of the places that follow."""
    players, visits, games = shares.shape[1], np.bincount(places), last.cumsum() - last
    results = (shares[games, (origins + along) % players] for along in range(players))
    values = np.array([np.bincount(places, won) / visits for won in results], np.float32).T
    following = np.arange(len(places)) + ~last
    turned = (origins - origins[following]) % players
    shape = len(visits), len(visits), players
    moves, times = np.unique(
        np.ravel_multi_index((places, places[following], turned), shape), return_counts=True
    )
    sources, targets, turned = np.unravel_index(moves, shape)
    cells = targets[:, None] * players + (turned[:, None] + np.arange(players)) % players
    weights, totals = (
        (times / visits[sources]).astype(np.float32),
        np.empty(values.shape, np.float32),
    )
    values = np.ascontiguousarray(values)
    for _ in range(SWEEPS):
        totals[:] = 0
        _sweep(sources, cells, weights, values.ravel(), totals)
        values, totals = totals, values
    return values


@kernel
def _sweep(sources: Ints, cells: Ints, weights: Array, values: Array, totals: Array) -> None:
    for move in range(len(sources)):
        for along in range(cells.shape[1]):
            totals[index(sources[move]), along] += weights[move] * values[index(cells[move, along])]


@kernel
def _digest(trace: Ints, origins: Ints, cells: Ints, factors: Array, digests: Array) -> None:
    """`cells` has a row for each origin."""
    for turn in range(len(trace)):
        row, chosen, digest = trace[turn], cells[origins[turn]], np.uint64(0)
        for item in range(len(factors)):
            digest += np.uint64(row[index(chosen[item])]) * factors[item]
        digests[turn] = digest
