"""Whether games show that a variant meets the brief, show that it misses, or leave it open."""

import enum
import math
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from lrc_core.analysis.results.figures import Figure
from lrc_core.analysis.variants.criteria import Condition, Facts, fact_of, number_in

# A search looks at many variants, and at each several times. So to meet a condition, an interval
# must be inside the bound when it is made this much wider: three standard errors, and not two.
CAUTION = 1.5
BROKEN = 5.0  # The gap of a variant that cannot be played. No other is wider.
OWN = "own"  # The players that the ruleset seats, if they are neither all usual nor all good.


class Standing(enum.IntEnum):
    MET, OPEN, MISSED = range(3)


def standing_of(condition: Condition, facts: Facts) -> Standing:
    fact, bound = fact_of(facts, condition.name), number_in(condition.bound)
    # That every game ends can only be seen, and never estimated.
    if (
        not isinstance(fact, Figure)
        or bound is None
        or (condition.name, bound) == ("unfinished", 0)
    ):
        return Standing.MET if condition.holds(facts) else Standing.MISSED
    low, high = _widened(fact)
    ends = [condition.holds({condition.name: Figure(end)}) for end in (low, high)]
    if all(ends) and not low < bound < high:
        return Standing.MET
    ends = [condition.holds({condition.name: Figure(end)}) for end in fact.span]
    return Standing.OPEN if any(ends) or condition.is_close(facts) else Standing.MISSED


def _widened(figure: Figure) -> tuple[float, float]:
    low, high = (figure.value + CAUTION * (end - figure.value) for end in figure.span)
    return low, high


@attrs.frozen
class Verdict:
    """`gap` is how far it misses, and `doubt` how far it may. Each is 0 if it meets the brief.

    `facts` are the figures that the brief names, with usual players; `others` has them for GOOD and
    OWN ones, and `tips` is what the good ones played. `result` is as `to_dict` gives it.
    `left_to_tips` is the part of the brief's `skill` that the usual answers do not already give.
    """

    standing: Standing
    gap: float = 0.0
    doubt: float = 0.0
    missed: frozenset[str] = frozenset()
    facts: Facts = attrs.Factory(dict)
    others: Mapping[str, Facts] = attrs.Factory(dict)
    tips: Mapping[str, Any] | None = None
    result: Mapping[str, Any] | None = None
    left_to_tips: float = 0.0
    error: str = ""
    rung: int = 0
    games: int = 0  # Of all that it took to reach it, and so is the `cost`.
    cost: int = 0

    @property
    def asks(self) -> bool:
        return bool(self.result and self.result["choices"])


def judged(readings: Iterable[tuple[Condition, Facts]]) -> Verdict:
    standings = [(standing_of(*reading), *reading) for reading in readings]
    worst = max((standing for standing, _, _ in standings), default=Standing.MET)
    # Beside a clear miss, a figure that is still open may be mostly noise.
    deciding = [(c, facts) for standing, c, facts in standings if standing == worst != Standing.MET]
    gap = math.fsum(_miss(c, facts) for c, facts in deciding)
    doubt = math.fsum(
        _miss(c, {c.name: Figure(end)})
        for c, facts in deciding
        if isinstance(fact := facts.get(c.name), Figure)
        for end in _widened(fact)
    )
    return Verdict(worst, min(gap, BROKEN), doubt, frozenset(c.name for c, _ in deciding))


def _miss(condition: Condition, facts: Facts) -> float:
    """As a part of the bound. The logarithm keeps one wild figure from hiding the others."""
    if condition.holds(facts):
        return 0.0
    shortfall, bound = condition.shortfall(facts), number_in(condition.bound)
    if shortfall is None or not bound:
        return 1 + math.log1p(shortfall or 0)
    return math.log1p(shortfall / abs(bound))
