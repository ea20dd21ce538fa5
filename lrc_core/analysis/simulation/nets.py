"""How often each seat ends with each net, for percentiles."""

from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from lrc_core.analysis.results.figures import PERCENTS
from lrc_core.engine.table import Stakes
from lrc_core.native.kernel.program import Ints

# With more outcomes than this, all are dropped. Whether that happens depends only on the games.
MOST_OUTCOMES = 2_000_000


@attrs.define(eq=False)
class Nets:
    """For games whose pot is split k ways: the outcomes that occurred, sorted, and their counts.

    An outcome is (2x + w) * seats + seat, for x, k times the net in tokens, and w, 1 if won.
    """

    splits: dict[int, tuple[Ints, Ints]] | None = attrs.Factory(dict)

    def update(self, other: "Nets") -> None:
        if self.splits is None or other.splits is None:
            self.splits = None
            return
        for split, theirs in other.splits.items():
            mine = self.splits.get(split)
            self.splits[split] = theirs if mine is None else _merged(mine, theirs)
        if sum(len(outcomes) for outcomes, _ in self.splits.values()) > MOST_OUTCOMES:
            self.splits = None

    def percentiles(self, seats: int, games: int, stakes: Stakes) -> list[list[float]]:
        """Each seat's `PERCENTS` in the unit of net, or none for any if there were too many."""
        if not self.splits:
            return [[]] * seats
        outcomes, counts = map(np.concatenate, zip(*self.splits.values(), strict=True))
        splits = np.repeat(list(self.splits), [len(found) for found, _ in self.splits.values()])
        doubled, seat = np.divmod(outcomes, seats)
        net = (float(stakes.token) * (doubled >> 1) + float(stakes.prize) * (doubled & 1)) / splits
        order = np.lexsort((net, seat))
        ranks = np.arange(seats)[:, None] * games + [-(-p * games // 100) for p in PERCENTS]
        found = net[order[np.searchsorted(np.cumsum(counts[order]), ranks)]]
        return [[float(f"{value:.15g}") for value in row] for row in found]  # 3 * 0.1 is 0.3.

    def __eq__(self, other: object) -> bool:
        def listed(nets: Nets) -> object:
            return nets.splits and {k: np.array(pair).tolist() for k, pair in nets.splits.items()}

        return isinstance(other, Nets) and listed(self) == listed(other)


def count_outcomes(split: int, kept: Ints, won: Ints, pot: Ints) -> tuple[NDArray[Any], Ints]:
    """From a row for each seat and a column for each game. Huge outcomes are Python's integers."""
    seats, step = len(kept), 2 * split * len(kept)
    low, high = int(kept.min()) * step, int(kept.max()) * step + 2 * (int(pot.max()) + 1) * seats
    kind = np.int64 if max(high, -low) < 2**61 else object
    outcomes = np.multiply(kept, step, dtype=kind)
    outcomes += won * ((2 * pot.astype(kind) + 1) * seats)
    outcomes += np.arange(seats, dtype=kind)[:, None] - low
    return _count_above(outcomes.ravel("K"), low, high - low)


def count_each(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order, and how many there are of each."""
    low = int(values.min())
    return _count_above(values - low, low, int(values.max()) - low)


def _count_above(excess: NDArray[Any], low: int, most: int) -> tuple[Ints, Ints]:
    if excess.dtype == object or most >= len(excess):
        distinct, counts = np.unique(excess, return_counts=True)
        return distinct + low, counts
    counts = np.bincount(excess)  # Several times as fast as sorting.
    return np.flatnonzero(counts) + low, counts[counts > 0]


def _merged(many: tuple[Ints, Ints], few: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
    (values, counts), (more, more_counts) = many, few
    places = np.searchsorted(values, more)
    known = values[np.minimum(places, len(values) - 1)] == more
    counts = counts.copy()
    counts[places[known]] += more_counts[known]
    places = places[~known]
    return np.insert(values, places, more[~known]), np.insert(counts, places, more_counts[~known])
