"""What a word of the language is, and the tables that the modules of `words/` fill.

A word's meaning is a closure that runs in play, where a number may be a stand-in. So it never asks
what type a value has, it takes what is bound (`player`, `each`, `roll`) from a scope that is never
changed, and it leaves every group to `Group`. A number that may not be whole is a pair: a top, and
a bottom above 0. An action gives the scope for the next, whose "answer" is the hook's.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from lrc_core.language.expressions import ACTION, Expr, Type

if TYPE_CHECKING:
    from lrc_core.language.checker import Checker
    from lrc_core.language.parsing import Phrase
    from lrc_core.language.reader import Reader

Scope = dict[str, Any]
Value = Callable[[Scope], Any]
Action = Callable[[Scope], Scope]
Meaning = Callable[[Expr], Value]


@attrs.frozen
class Word:
    """A value or an action.

    Its `op` is how it is typed: `pot`, `.left`, `richest()`, or else a rule of the grammar. Its
    `english` is a function, or a template of its arguments, `name` and `player`.
    """

    op: str
    gives: Type
    english: str | Callable[[Reader, Expr], str]
    means: Meaning
    takes: tuple[Type, ...] = ()
    check: Callable[[Checker, Phrase], Expr] | None = None  # If `takes` does not say it all.
    usage: str = ""  # What a function takes, if `takes` does not say.
    optional: int = 0  # How many of `takes` may be left out.
    only: str = ""  # Where a name means something, if not everywhere.
    moments: tuple[Sequence[str], str] | None = None  # Those that allow it, and why no others do.
    is_sure: bool = True  # Whether working it out early, or only once, makes no difference.
    hands_on: bool = False  # Whether the action may change the scope.


class Entry(NamedTuple):
    """A row of the manual, which editors and error messages use too."""

    form: str
    meaning: str
    example: str  # A line of a definition.


VOCABULARY: dict[str, Word] = {}
NAMES: dict[str, Word] = {}  # Those that are typed as a bare name.
MANUAL: dict[str, list[Entry]] = {}
VERBS: dict[str, Entry] = {}  # By which an action is recognised when it does not parse.
SPELLINGS = {"true": "yes", "false": "no", "neighbors": "neighbours"}  # JSON has no `yes`.


def section(heading: str) -> Callable[..., None]:
    """A function that adds an entry to this section of the manual."""
    entries = MANUAL.setdefault(heading, [])

    def teach(form: str, meaning: str, example: str, verbs: str = "") -> None:
        entries.append(Entry(form, meaning, example))
        VERBS.update(dict.fromkeys(verbs.split(), entries[-1]))

    return teach


def word(
    op: str, gives: Type, english: Any, *takes: Type, **more: Any
) -> Callable[[Meaning], Meaning]:
    """Decorates a word's meaning: a function from its expression to a closure."""

    def add(means: Meaning) -> Meaning:
        VOCABULARY[op] = Word(op, gives, english, means, takes, **more)
        return means

    return add


def action(op: str, english: Any, *takes: Type, **more: Any) -> Callable[[Meaning], Meaning]:
    return word(op, ACTION, english, *takes, **more)


def name(op: str, gives: Type, english: Any, value: Value, only: str = "") -> None:
    word(op, gives, english, only=only)(lambda expr: value)
    NAMES[op] = VOCABULARY[op]


def function(
    op: str, gives: Type, english: Any, takes: Type, apply: Callable[[Any], Any], **more: Any
) -> None:
    """A word that only needs the value of its one argument."""

    @word(op, gives, english, takes, **more)
    def means(expr: Expr) -> Value:
        operand = value_of(expr.args[0])
        return lambda scope: apply(operand(scope))


def is_reserved(typed: str) -> bool:
    """Whether no memory or option may have this name. A new word must never join these."""
    return typed in NAMES or typed in SPELLINGS or typed in ("tokens", "roll", "all", "not")


def value_of(expr: Expr) -> Value:
    """The closure. That of a number gives a pair unless `expr.is_whole`."""
    if expr.constant is None:
        return VOCABULARY[expr.op].means(expr)
    fixed = expr.constant.numerator if expr.is_whole else expr.constant.as_integer_ratio()
    return lambda scope: fixed


def rounded_down(expr: Expr) -> Value:
    value = value_of(expr)
    return value if expr.is_whole else lambda scope: operator.floordiv(*value(scope))


def pair_of(expr: Expr) -> Value:
    value = value_of(expr)
    return (lambda scope: (value(scope), 1)) if expr.is_whole else value


def amount_of(expr: Expr) -> Value:
    """How many tokens, pieces or dice: whole, and never below 0."""
    number = rounded_down(expr)
    return number if expr.constant is not None else lambda scope: max(number(scope), 0)


def answering(answer: Value) -> Action:
    """It replaces an earlier answer, unless it is nobody."""

    def answered(scope: Scope) -> Scope:
        given = answer(scope)
        return scope if given is None else scope | {"answer": given}

    return answered
