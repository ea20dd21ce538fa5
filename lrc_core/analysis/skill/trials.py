"""What one seat makes of a strategy against a usual field, averaged over the seats."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

import attrs

from lrc_core.analysis.failures import attach
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Estimate, Result, was_answered
from lrc_core.engine.errors import RuleError
from lrc_core.ruleset.answerers import USUAL
from lrc_core.ruleset.casting import on_trial, played_by
from lrc_core.ruleset.model import Ruleset

# An installed strategy is tried on the hooks until each question has come up this often.
SCREENED_QUESTIONS, MOST_SCREENED_TURNS = 200, 20_000


@attrs.frozen
class Showing:
    """A seat's wins and net, and the results that they come from."""

    win: Estimate
    net: Estimate
    results: tuple[Result, ...]

    @property
    def games(self) -> int | None:
        return self.results[0].games


def mean_over(seats: Iterable[Estimate]) -> Estimate:
    """Its interval holds however the seats' errors are related."""
    values, lows, highs = zip(*((seat.value, seat.low, seat.high) for seat in seats), strict=True)
    return Estimate(fmean(values), fmean(lows), fmean(highs))


def _of_usual_play(result: Result) -> Showing:
    """The seats share every game that is won, so their mean is known far better than each."""
    lost, players = (result.no_winner, result.unfinished), len(result.seats)
    value, high, low = (
        max(1 - sum(ends), 0) / players for ends in zip(*map(attrs.astuple, lost), strict=True)
    )
    return Showing(Estimate(value, low, high), mean_over(s.net for s in result.seats), (result,))


def applies(usual: Result, strategy: str, seed: int) -> bool:
    """Whether it gives an answer of its own in a few games, at a table where every seat has it."""
    rarest = min(choice.asked.value for choice in usual.choices)
    games = min(SCREENED_QUESTIONS / rarest, MOST_SCREENED_TURNS / max(usual.turns.value, 1))
    request = Request(games=math.ceil(games), seed=seed, jobs=1, engine="hooks")
    return was_answered(_find(played_by(usual.ruleset, strategy), request))


def try_out(usual: Ruleset, strategy: str, request: Request) -> Showing:
    if strategy == USUAL:
        return _of_usual_play(_find(usual, request))
    ruleset = played_by(usual, strategy)
    try:
        result = _find(on_trial(ruleset, request.exact), request)
    except RuleError as error:
        # `play` knows no trials, so look for a game that it can replay.
        error.seed = error.game = None
        _find(ruleset, request)
        raise
    return seat_by_seat([result])


def seat_by_seat(results: Sequence[Result]) -> Showing:
    """From results in which the first seat, the second and so on play the strategy."""
    seats = [result.seats[seat] for seat, result in enumerate(results)]
    return Showing(mean_over(s.win for s in seats), mean_over(s.net for s in seats), (*results,))


def _find(ruleset: Ruleset, request: Request) -> Result:
    try:
        return find_result(ruleset, request, request.seed, distribution=False)
    except RuleError as error:
        attach(error, ruleset)
        raise


def difference(ours: Estimate, usual: Estimate, exact: bool) -> Estimate:
    """The solver's errors add, and those of independent samples add in quadrature."""

    def margin(*parts: float) -> float:
        return sum(parts) if exact else math.hypot(*parts)

    value = ours.value - usual.value
    below = margin(ours.value - ours.low, usual.high - usual.value)
    above = margin(ours.high - ours.value, usual.value - usual.low)
    return Estimate(value, value - below, value + above)


def unusual_at_most(results: Sequence[Result]) -> float | None:
    """If no answer was unusual, a bound on the chance that a game has one."""
    unusual = [choice.unusual for result in results for choice in result.choices]
    if not unusual or any(times.value for times in unusual):
        return None
    return max(times.high for times in unusual)
