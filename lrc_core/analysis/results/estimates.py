"""Intervals and percentiles."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import TypeVar

import attrs

from lrc_core.analysis.options import Z95
from lrc_core.analysis.results.figures import PERCENTS
from lrc_core.analysis.results.result import Estimate, Fairness, Length, Seat

Exact = int | Fraction
N = TypeVar("N", int, float)

FEWEST_GAMES = 100  # With fewer, the far tails of an interval cannot be trusted.
FEW_EVENTS = 50  # With fewer, a sample's own spread is a poor guide to the true one.


def mean_of(total: Exact, squares: Exact, count: int, down: float = 0, up: float = 0) -> Estimate:
    """A mean, from the sum of `count` values and of their squares.

    `down` and `up` are how far one rare event could move a value each way. A sample with few such
    events, or none, understates its spread, so that side gets a Poisson count's score interval.
    """
    mean, variance = float(Fraction(total, count)), variance_of(total, squares, count)
    normal = Z95 * math.sqrt(variance / count)

    def margin(event: float) -> float:
        pull = Z95**2 * event / (2 * count) if variance * count < FEW_EVENTS * event**2 else 0
        return pull + math.hypot(pull, normal)

    return Estimate(mean, mean - margin(down), mean + margin(up))


def count_of(total: Exact, squares: Exact, count: int, absolute: Exact | None = None) -> Estimate:
    """The mean of whole numbers. If any may be negative, `absolute` is the sum of their sizes."""
    absolute = total if absolute is None else absolute
    signed = absolute != total
    down = up = 1.0
    if 2 * absolute**2 <= squares * count:  # Mostly 0, so an event is as big as the others are.
        up = float(squares / absolute) if absolute else 1.0
        down = up if signed else 0.0
    mean = mean_of(total, squares, count, down, up)
    return mean if signed else attrs.evolve(mean, low=max(mean.low, 0.0))


def proportion_of(total: Exact, squares: Exact, count: int) -> Estimate:
    """The mean of values from 0 to 1 that seldom lie at either end."""
    mean = mean_of(total, squares, count)
    return mean if 0 < mean.low < mean.high < 1 else share_of(total, squares, count)


def scaled(estimate: Estimate, factor: float) -> Estimate:
    return Estimate(estimate.value * factor, estimate.low * factor, estimate.high * factor)


def variance_of(total: Exact, squares: Exact, count: int) -> float:
    return max(float((squares - Fraction(total**2, count)) / max(count - 1, 1)), 0.0)


def share_of(total: Exact, squares: Exact, count: int) -> Estimate:
    """The mean of values from 0 to 1, with Wilson's interval, which holds up near either end.

    Shared wins vary less than whole ones, and so count as a larger sample.
    """
    share = Fraction(total, count)
    spread = Fraction(squares, count) - share**2
    games = float(count * share * (1 - share) / spread) if spread > 0 else count
    value, pull = float(share), Z95**2 / games
    center = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    low = 0.0 if share == 0 else center - margin
    return Estimate(value, low, 1.0 if share == 1 else center + margin)


def sums_of(values: Iterable[float]) -> tuple[Exact, Exact, int]:
    """The arguments of `mean_of` and its like."""
    listed = list(values)
    return Fraction(math.fsum(listed)), Fraction(math.fsum(v * v for v in listed)), len(listed)


def percentile(weights: Mapping[N, float], percent: float, total: float) -> N | None:
    """The least value that `percent` of the `total` weight is at or below, if there is one."""
    reached = 0.0
    for value in sorted(weights):
        reached += weights[value]
        if reached * 100 >= percent * total * (1 - 1e-13):
            return value
    return None


def length_of(
    mean: Estimate, sd: float, weights: Mapping[int, float] | None, total: float = 1
) -> Length:
    if weights is None:
        return Length(mean.value, mean.low, mean.high, sd, None, None, None, None)
    p5, p50, p95 = (percentile(weights, percent, total) for percent in PERCENTS)
    distribution = tuple((value, weights[value] / total) for value in sorted(weights))
    return Length(mean.value, mean.low, mean.high, sd, p5, p50, p95, distribution)


def in_minutes(throws: Length, seconds_per_roll: float) -> Length:
    def scale(count: float) -> float:
        return count * seconds_per_roll / 60

    p5, p50, p95 = (None if p is None else scale(p) for p in (throws.p5, throws.p50, throws.p95))
    distribution = throws.distribution and tuple((scale(n), p) for n, p in throws.distribution)
    value, low, high, sd = map(scale, (throws.value, throws.low, throws.high, throws.sd))
    return Length(value, low, high, sd, p5, p50, p95, distribution)


def fairness_of(seats: Sequence[Seat], below: float, above: float) -> Fairness:
    """Compare the best seat with the worst, given how far the true edge may be from theirs."""
    best, worst = (extreme(seats, key=lambda seat: seat.win.value) for extreme in (max, min))
    edge = best.win.value - worst.win.value
    return Fairness(
        best=best.seat,
        worst=worst.seat,
        edge=Estimate(edge, max(edge - below, 0.0), min(edge + above, 1.0)),
        ratio=best.win.value / worst.win.value if worst.win.value else None,
        clear=edge > below,
    )


def sampled_fairness(seats: Sequence[Seat], squares: Sequence[Exact], games: int) -> Fairness:
    """`squares` is each seat's sum of its squared shares of wins.

    The best and worst were picked by looking, so the margin is one that holds for every pair of
    seats at once (Bonferroni). The mean square of a difference bounds its variance.
    """
    pairs = len(seats) * (len(seats) - 1) / 2
    z = NormalDist().inv_cdf(1 - 0.025 / pairs)
    picked = fairness_of(seats, 0, 0)
    below = z * math.sqrt(squares[picked.best - 1] + squares[picked.worst - 1]) / games
    return fairness_of(seats, below, z * math.sqrt(2 * max(squares) + z**2) / games)
