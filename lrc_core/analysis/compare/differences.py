"""How variants differ from the first, and which of the differences are more than chance."""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist

import attrs

from lrc_core.analysis.options import Z95
from lrc_core.analysis.results.estimates import FEWEST_GAMES, count_of
from lrc_core.analysis.results.figures import (
    MONEY,
    OF_RULES,
    SAMPLED,
    SHARE,
    Figure,
    figures,
    measure,
)
from lrc_core.analysis.results.result import Result

SAME = 1e-9  # Figures that agree this closely, for their size, differ only by rounding.


@attrs.frozen
class Difference:
    """One measure of the variant at index `variant`, minus the same measure of the first.

    The intervals of a comparison all hold at once with 95% confidence, and a difference is `real`
    if its interval leaves out 0. All three are None where there is no interval to judge by.
    """

    variant: int
    measure: str
    value: float
    low: float | None = None
    high: float | None = None
    real: bool | None = None


def differences(results: Sequence[Result]) -> tuple[Difference, ...]:
    """Each later result against the first. Samples must be independent of each other."""
    pairs = [
        (variant, *pair)
        for variant, result in enumerate(results[1:], 1)
        for pair in _comparable(results[0], result)
    ]
    if results[0].method == "exact":
        return tuple(_exact(*pair) for pair in pairs)
    pairs = [
        (v, name, Figure(a.value) if _too_few(name, results[0], results[v]) else a, b)
        for v, name, a, b in pairs
    ]
    tests = sum(None not in (first.low, other.low) for _, _, first, other in pairs)
    widening = NormalDist().inv_cdf(1 - 0.025 / max(1, tests)) / Z95  # Bonferroni.
    return tuple(_sampled(*pair, widening) for pair in pairs)


def _comparable(first: Result, other: Result) -> Iterator[tuple[str, Figure, Figure]]:
    """A seat means something else at a table of another size, as a sum does in another unit."""
    ours, theirs = figures(first), figures(other, seats=len(first.seats) == len(other.seats))
    both = {rule.name for rule in first.rules} & {rule.name for rule in other.rules}
    counters = tuple(f"count.{rule}." for rule in both)
    for name in ours | theirs:
        alike = measure(name).unit != MONEY or first.unit == other.unit
        if alike and (name.startswith(counters) or (name in ours and name in theirs)):
            a, b = ours.get(name), theirs.get(name)
            yield name, _seen(name, a, first, b, other), _seen(name, b, other, a, first)


def _seen(
    name: str, figure: Figure | None, result: Result, rival: Figure | None, rivals: Result
) -> Figure:
    """`figure`, unless its rule never did this: events as big as the rival's may then be missed."""
    if figure and (figure.value or not name.startswith(OF_RULES)):
        return figure
    if not (result.games and rivals.games and rival and rival.value):
        return figure or Figure(0.0, 0.0, 0.0)
    variance = (min(_margins(rival)) / Z95) ** 2 * rivals.games
    reach = count_of(0, 0, result.games).high * max(variance / abs(rival.value), 1)
    return Figure(0.0, -reach if rival.value < 0 else 0.0, reach)


def _too_few(name: str, *results: Result) -> bool:
    """Whether the figure rests on too few games, in any of these, for its interval to be judged."""

    def games(result: Result) -> float:
        won = 1 - result.no_winner.value - result.unfinished.value
        played = result.feel.sample if name in SAMPLED else result.games
        return round((played or 0) * (won if name in ("pot_won", "comeback") else 1))

    return min(map(games, results)) < FEWEST_GAMES


def _margins(figure: Figure) -> tuple[float, float]:
    low, high = figure.span
    return figure.value - low, high - figure.value


def _exact(variant: int, name: str, first: Figure, other: Figure) -> Difference:
    (first_down, first_up), (down, up) = _margins(first), _margins(other)
    slack = SAME * max(1, abs(first.value), abs(other.value))
    value = other.value - first.value
    return _judged(variant, name, value, down + first_up + slack, up + first_down + slack)


def _sampled(variant: int, name: str, first: Figure, other: Figure, widening: float) -> Difference:
    """Margins add in quadrature, each side on its own, as a rare event's interval is lopsided.

    The edge is the widest gap of many, so luck alone makes it positive. Its own interval allows
    for that, and so this one does.
    """
    value = other.value - first.value
    if None in (first.low, other.low):
        return Difference(variant, name, value)
    (first_down, first_up), (down, up) = _margins(first), _margins(other)
    slack = SAME * max(abs(first.value), abs(other.value))
    below, above = math.hypot(down, first_up), math.hypot(up, first_down)
    return _judged(variant, name, value, widening * below + slack, widening * above + slack)


def _judged(variant: int, name: str, value: float, below: float, above: float) -> Difference:
    most = 1.0 if measure(name).unit == SHARE else math.inf
    low, high = max(value - below, -most), min(value + above, most)
    return Difference(variant, name, value, low, high, real=not low <= 0 <= high)
