"""What a designer asks for, and whether any game could give it."""

import itertools
import math
from collections.abc import Iterable, Mapping
from numbers import Real

import attrs

from lrc_core.analysis.results.figures import GAPS, LENGTHS, PERCENTILES, SHARE, measure
from lrc_core.analysis.variants.criteria import Condition, Criteria, number_in
from lrc_core.engine.errors import InputError

MOST_BUDGET = 10_000
# No broken game, unless a condition names the figure.
SOUND = (Condition("no_winner", "<=", "1%"), Condition("unfinished", "<=", "0"))

# In each of these, no figure can be above a later one.
_RISING = [
    ("win.worst", "win.best"),
    *(tuple(f"{length}.{part}" for part in PERCENTILES) for length in LENGTHS),
]


def _check_budget(budget: object) -> float:
    budget = 1 if budget is None else budget
    if (
        isinstance(budget, bool)
        or not isinstance(budget, Real)
        or not 0 < float(budget) <= MOST_BUDGET
    ):
        raise InputError(
            f"budget must be a number above 0 and at most {MOST_BUDGET:,}, not {budget!r}"
        )
    return float(budget)


@attrs.frozen(kw_only=True)
class Brief:
    """The arguments of `design` that say what is wanted, as they were given."""

    where: str | Iterable[str]
    players: int | str | Iterable[int] | None = None
    vary: Mapping[str, object] | None = None
    sort: str | Iterable[str] = ()
    invent: bool = False
    budget: float = attrs.field(default=1, converter=_check_budget)


def with_soundness(criteria: Criteria) -> Criteria:
    named = {condition.name for condition in criteria.conditions}
    implied = (condition for condition in SOUND if condition.name not in named)
    return attrs.evolve(criteria, conditions=(*criteria.conditions, *implied))


def check_conditions(criteria: Criteria, varied: Iterable[str]) -> None:
    """Refuse a brief that no game could be shown to meet."""
    if not criteria.conditions:
        raise InputError("a design needs a condition to meet, such as --where 'minutes<=15'")
    exact = {*varied, *GAPS, "best_seat", "worst_seat", "unfinished"}
    for condition in criteria.conditions:
        if condition.name not in varied:
            _check_alone(condition, sampled=condition.name not in exact)
    for one, other in itertools.permutations(criteria.conditions, 2):
        if _contradict(one, other, sampled=one.name not in exact):
            raise InputError(f"--where: '{one}' and '{other}' cannot both hold. Change one.")


def _check_alone(condition: Condition, sampled: bool) -> None:
    name, (low, high) = condition.name, _allowed(condition)
    least = -math.inf if name.startswith(("net.", "count.")) else 1 if name == "ratio" else 0
    most = 1 if measure(name).unit == SHARE else math.inf
    room = min(high, most) - max(low, least)
    if room < 0 or (room == 0 and condition.test in "<>"):
        limit = f"below {least}" if high <= least else f"above {most}"
        raise InputError(f"--where: '{condition}' cannot hold, as {name} is never {limit}.")
    if room == 0 and sampled:
        raise InputError(
            f"--where: no number of games could show that {name} is exactly {condition.bound}. "
            "Allow it a range."
        )


def _contradict(floor: Condition, ceiling: Condition, sampled: bool) -> bool:
    if floor.name == ceiling.name and floor.test in ("=", "=="):
        return not ceiling.holds({floor.name: floor.bound})
    if floor.name != ceiling.name and not any(
        floor.name in names and ceiling.name in names[names.index(floor.name) :]
        for names in _RISING
    ):
        return False
    room = _allowed(ceiling)[1] - _allowed(floor)[0]
    return room < 0 or (room == 0 and (sampled or floor.test == ">" or ceiling.test == "<"))


def _allowed(condition: Condition) -> tuple[float, float]:
    """The ends of the range that it allows."""
    bound = number_in(condition.bound)
    if bound is None or condition.test == "!=":
        return -math.inf, math.inf
    return (
        -math.inf if "<" in condition.test else bound,
        math.inf if ">" in condition.test else bound,
    )
