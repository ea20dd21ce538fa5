"""What the charts show, as numbers that anything can draw."""

from typing import NamedTuple

import numpy as np

from lrc_core.analysis.results.result import Result

MOST_BINS = 40


class Histogram(NamedTuple):
    """The share of games in each bin, divided by its width. `edges` has one more than `density`."""

    density: list[float]
    edges: list[float]


def minutes_histogram(result: Result) -> Histogram | None:
    """Bins of a whole number of throws each, so that none catches more lengths than the next.

    The longest game in a thousand is left out.
    """
    if not result.throws.distribution:
        return None
    throws, shares = np.array(result.throws.distribution).T
    last = throws[np.searchsorted(shares.cumsum(), 0.999 * shares.sum())]
    width = np.ceil((last - throws[0] + 1) / MOST_BINS)
    edges = np.arange(throws[0] - 0.5, last + width, width)
    minute = 60 / result.seconds_per_roll  # In throws.
    density = np.histogram(throws, edges, weights=shares)[0] / width * minute
    return Histogram(density.tolist(), (edges / minute).tolist())
