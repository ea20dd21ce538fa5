"""Figures that take more than a variant's own games, and so are found only when they are named."""

from collections.abc import Collection, Iterable

import attrs

from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.figures import GAPS, SKILLED, Figure
from lrc_core.analysis.results.result import Result, has_equal_seats, ready_of
from lrc_core.analysis.skill.figures import skilled_figures
from lrc_core.ruleset.model import table_of

FIRST_WATCHED, MOST_WATCHED = 100, 100_000  # Games.


def lacking(result: Result, names: Iterable[str], found: Collection[str]) -> set[str]:
    """Which of the named figures may need more than the result, and have not been `found`."""
    starts_even = table_of(result.ruleset).starts_even
    gaps = GAPS if starts_even and result.games and result.fairness.ratio else ()
    return {name for name in names if name in (*gaps, *SKILLED) and name not in found}


def further_figures(
    result: Result, names: Collection[str], request: Request, *, watched: bool = False
) -> dict[str, Figure]:
    """`watched` says that this process has just played the result's games on the native engine."""
    found: dict[str, Figure] = {}
    names = lacking(result, names, ())
    has_gaps = not names.isdisjoint(GAPS)
    if has_gaps and (has_equal_seats(result) or (not watched and _seem_equal(result, request))):
        found |= {"edge": Figure(0.0, 0.0, 0.0), "ratio": Figure(1.0, 1.0, 1.0)}
    return found | skilled_figures(result, names, request)


def _seem_equal(result: Result, request: Request) -> bool:
    """Only the native engine sees if seats are equal, and only where it plays. So it plays here."""
    here = attrs.evolve(request, engine="auto", cluster=None, sample=0, once=False)
    for games in sorted({min(result.games or 1, most) for most in (FIRST_WATCHED, MOST_WATCHED)}):
        again = find_result(ready_of(result), attrs.evolve(here, games=games), result.seed)
        if again.partial:
            raise KeyboardInterrupt
        if not has_equal_seats(again):
            return False
    return True
