"""Intervals for the figures that a result gives without one."""

import math
from collections.abc import Iterator, Mapping

from lrc_core.analysis.options import Z95
from lrc_core.analysis.results.estimates import percentile
from lrc_core.analysis.results.figures import LENGTHS, PERCENTS, Figure
from lrc_core.analysis.results.result import Length, Result, spending_of

# A percentile moves in steps, so widening its interval afterwards would not make it surer.
Z_OF_RANKS = 3.0


def missing_intervals(result: Result) -> dict[str, Figure]:
    """For a simulation that still has its distributions."""
    games = result.games or 1
    found = dict(_of_seats(result))
    for name in LENGTHS:
        length: Length = getattr(result, name)
        weights = dict(length.distribution or ())
        found |= {f"{name}.p{p}": _of_percentile(weights, p, games) for p in PERCENTS}
        found[f"{name}.sd"] = _of_sd(length, weights, games)
    if result.feel.spend_p95 is not None:
        found["spend_p95"] = _of_percentile(spending_of(result), 95, games)
    return found


def _of_percentile(weights: Mapping[float, float], percent: int, games: int) -> Figure:
    """The games below a percentile are a binomial count, whatever the distribution."""
    margin = Z_OF_RANKS * math.sqrt(percent * (100 - percent) / games)
    ranks = percent, max(percent - margin, 0), min(percent + margin, 100)
    return Figure(*(percentile(weights, rank, math.fsum(weights.values())) or 0 for rank in ranks))


def _of_sd(length: Length, weights: Mapping[float, float], games: int) -> Figure:
    """By the delta method."""
    fourth = math.fsum(share * (value - length.value) ** 4 for value, share in weights.items())
    spread = math.sqrt(max(fourth - length.sd**4, 0) / games)
    margin = Z95 * spread / (2 * length.sd) if length.sd else 0
    return Figure(length.sd, max(length.sd - margin, 0), length.sd + margin)


def _of_seats(result: Result) -> Iterator[tuple[str, Figure]]:
    fairness, wins = result.fairness, {seat.seat: seat.win for seat in result.seats}
    for end, seat, extreme in (("best", fairness.best, max), ("worst", fairness.worst, min)):
        lows, highs = zip(*((win.low, win.high) for win in wins.values()), strict=True)
        low, high = extreme(lows), extreme(highs)
        yield f"win.{end}", Figure(wins[seat].value, low, high)
        rivals = [number for number, win in wins.items() if win.low <= high and low <= win.high]
        yield f"{end}_seat", Figure(seat, min(rivals), max(rivals))
    worst = wins[fairness.worst]
    if worst.low <= 0 < wins[fairness.best].value:  # It may never win, or may only not have yet.
        low = 1 + fairness.edge.low / worst.high
        value = max(wins[fairness.best].value / max(worst.value, 1 / (result.games or 1)), low)
        yield "ratio", Figure(value, low, max(value, result.games or 1))
