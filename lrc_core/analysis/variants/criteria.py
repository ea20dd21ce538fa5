"""What is asked of variants: the conditions of `where`, and the order of `sort`."""

import contextlib
import math
import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from lrc_core.analysis.results.figures import (
    EXTREMES,
    FEEL,
    MEASURES,
    OF_RULES,
    SHARE,
    SKILLED,
    Figure,
    measure,
)
from lrc_core.engine.errors import InputError, suggest
from lrc_core.ruleset.model import Ruleset, rules_of, table_of
from lrc_core.ruleset.parsing.values import fold, read_money, read_ratio

PLACES = 10  # Past these, only rounding tells figures apart.
TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_CONDITION = re.compile(rf"([^<>=!]+)({'|'.join(TESTS)})([^<>=!]+)")
_AND = re.compile(r"\sand\s|,(?=\s*[a-z][\w. -]*[<>=!])", re.IGNORECASE)

UNCOUNTED = "count"  # The fact that stands for any counter that a sample never added to.

# What criteria see of a cell: its figures, and its varied values as text.
Facts = Mapping[str, Figure | str]


def number_in(fact: Figure | str | None) -> float | None:
    """A figure's value, or the number in text such as 15, $1.50, 5% or 1/20."""
    if not isinstance(fact, str):
        return None if fact is None else round(fact.value, PLACES)
    for read in (read_ratio, read_money):
        with contextlib.suppress(ValueError):
            return float(read(fact))
    return None


def fact_of(facts: Facts, name: str) -> Figure | str | None:
    """A rule that is off, or never counted, has no figure: it happened no times."""
    if name.startswith("count.") and f"fired.{name.split('.')[1]}" in facts:
        return facts.get(name, facts.get(UNCOUNTED, Figure(0)))
    return facts.get(name, Figure(0) if name.startswith(OF_RULES) else None)


@attrs.frozen
class Condition:
    """Such as minutes.p95 <= 15. A cell that has no such figure does not meet it."""

    name: str
    test: str
    bound: str

    def holds(self, facts: Facts) -> bool:
        fact = fact_of(facts, self.name)
        value, bound = number_in(fact), number_in(self.bound)
        if value is not None and bound is not None:
            return TESTS[self.test](value, bound)
        if not isinstance(fact, str) or self.ordered:
            return False
        return TESTS[self.test](fold(fact), fold(self.bound))

    def shortfall(self, facts: Facts) -> float | None:
        """How far the figure is from the bound, if both are numbers and nearer is better."""
        value, bound = number_in(fact_of(facts, self.name)), number_in(self.bound)
        return None if value is None or bound is None or self.test == "!=" else abs(value - bound)

    def is_close(self, facts: Facts) -> bool:
        """Whether the bound is inside the figure's interval, so that luck may have decided."""
        fact, bound = fact_of(facts, self.name), number_in(self.bound)
        if not isinstance(fact, Figure) or bound is None:
            return False
        return fact.span[0] < bound < fact.span[1]

    @property
    def ordered(self) -> bool:
        return self.test[0] in "<>"

    def __str__(self) -> str:
        return f"{self.name}{self.test}{self.bound}"


@attrs.frozen
class Criteria:
    """Conditions that must all hold, and names to sort by: lowest first, or with a -, highest."""

    conditions: tuple[Condition, ...]
    order: tuple[str, ...]
    best_per: str | None = None  # A varied key, for each value of which only the first is kept.

    @property
    def names(self) -> list[str]:
        """Every name that the criteria use, once."""
        used = [*(c.name for c in self.conditions), *(key.lstrip("-") for key in self.order)]
        return list(dict.fromkeys(used))

    def holds(self, facts: Facts) -> bool:
        return all(condition.holds(facts) for condition in self.conditions)

    def missed(self, facts: Facts) -> list[Condition]:
        return [condition for condition in self.conditions if not condition.holds(facts)]

    def distance(self, facts: Facts) -> tuple[int, float]:
        """How many misses have no size; then the sum of the others, as parts of their bounds."""
        gaps = [(c.shortfall(facts), abs(number_in(c.bound) or 1)) for c in self.missed(facts)]
        measured = [gap / bound for gap, bound in gaps if gap is not None]
        return len(gaps) - len(measured), math.fsum(measured)

    def is_close(self, facts: Facts) -> bool:
        """Whether luck may have decided if the criteria hold."""
        close = [c for c in self.conditions if c.is_close(facts)]
        return bool(close) and all(c in close or c.holds(facts) for c in self.conditions)

    def rank(self, facts: Facts) -> list[tuple[bool, float]]:
        """A key to sort by, which puts what has no number last."""
        values = [(key, number_in(fact_of(facts, key.lstrip("-")))) for key in self.order]
        return [(v is None, (v or 0) * (-1 if key.startswith("-") else 1)) for key, v in values]


def read_criteria(
    where: str | Iterable[str],
    sort: str | Iterable[str],
    best_per: str | None,
    varied: Mapping[str, Sequence[str]],
    rulesets: Collection[Ruleset],
    exact: bool,
) -> Criteria:
    """Parse and check criteria, given the text of each varied value and the rulesets they make."""
    rules = {rule.kind.name for ruleset in rulesets for rule in rules_of(ruleset)}
    seats = range(1, max(table_of(ruleset).players for ruleset in rulesets) + 1)
    fired = (f"fired.{rule}" for rule in sorted(rules))
    known = [*MEASURES, *EXTREMES, *SKILLED, *varied, *fired]

    def resolve(typed: str, flag: str) -> str:
        family, _, which = typed.partition(".")
        rule, _, counter = which.partition(".")
        if family in ("win", "net", "takes_home") and which in map(str, seats):
            return typed
        if family == "count" and rule in rules and counter:
            # Its counters are not known until it has played.
            return f"count.{rule}.{counter.replace(' ', '_')}"
        name = {fold(name): name for name in known}.get(fold(typed).removesuffix(".mean"))
        if name is None:
            hint = suggest(typed, [*known, "win.1", "net.1", "takes_home.1"])
            raise InputError(f"{flag}: '{typed}' is not a measure or a varied key. {hint}")
        if exact and name in FEEL and name != "pot_won" and name not in varied:
            raise InputError(f"{flag}: {name} is measured by playing games. Drop it or --exact.")
        return name

    conditions = []
    for text in _parts(where, _AND):
        if not (found := _CONDITION.fullmatch(text)):
            raise InputError(f"--where takes a condition such as 'minutes.p95<=15', not '{text}'")
        name = resolve(found[1].strip(), "--where")
        conditions.append(Condition(name, found[2], found[3].strip()))
        _check_bound(conditions[-1], varied.get(name))
    order = [
        ("-" if key.startswith("-") else "") + resolve(key.lstrip("+- "), "--sort")
        for key in _parts(sort, re.compile(","))
    ]
    for name in (key.lstrip("-") for key in order):
        if name in varied and all(number_in(value) is None for value in varied[name]):
            raise InputError(f"--sort: {name} is not a number. To group by it, vary it first.")
    return Criteria(tuple(conditions), tuple(order), _varied_key(best_per, varied))


def _varied_key(typed: str | None, varied: Collection[str]) -> str | None:
    if typed is None:
        return None
    if key := {fold(key): key for key in varied}.get(fold(str(typed))):
        return key
    raise InputError(f"--best-per: '{typed}' is not a varied key. {suggest(str(typed), varied)}")


def _check_bound(condition: Condition, choices: Sequence[str] | None) -> None:
    name, bound = condition.name, condition.bound
    number = number_in(bound)
    if choices is not None and not condition.ordered:
        equal = attrs.evolve(condition, test="==")
        if not any(equal.holds({name: choice}) for choice in choices):
            raise InputError(f"--where: {name} is never '{bound}'. {suggest(bound, choices)}")
    elif number is None:
        raise InputError(f"--where: in '{condition}', '{bound}' is not a number such as 15 or 0.5%")
    elif choices is None and measure(name).unit == SHARE and number > 1:
        raise InputError(
            f"--where: {name} is a share, from 0 to 1. For a percentage, add a % sign."
        )


def _parts(given: str | Iterable[str], separator: re.Pattern[str]) -> Iterator[str]:
    for text in [given] if isinstance(given, str) else given or ():
        yield from (part.strip() for part in separator.split(text))
