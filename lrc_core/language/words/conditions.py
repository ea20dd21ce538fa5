"""Yes or no."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lrc_core.language.checker import Checker
from lrc_core.language.definition import nearest
from lrc_core.language.expressions import CONDITION, NUMBER, PLAYER, UNKNOWN, WORD, Expr
from lrc_core.language.memory import mark_of
from lrc_core.language.parsing import Phrase
from lrc_core.language.vocabulary import (
    Scope,
    Value,
    function,
    name,
    pair_of,
    section,
    value_of,
    word,
)

Compare = Callable[[Any, Any], Any]

teach = section("Conditions")

teach(
    "== != < <= > >=",
    "`=` is the same as `==`. Players may be equal or not, and so may words, in any letter case.",
    "if: pot >= 5",
)


def check_could_be(checker: Checker, phrase: Phrase, one: Expr, other: Expr) -> None:
    """Refuse to compare the word `one`, typed as `phrase`, with what can never be that word."""
    possible = {word.casefold() for word in other.words}
    if one.words and possible and possible.isdisjoint(map(str.casefold, one.words)):
        lack = "the list has no" if other.op == "list" else "the other side can never be"
        cause = f"{lack} '{one.words[0]}'."
        checker.refuse(phrase, f"{cause} {nearest(one.words[0], other.words)}")


def _comparison(op: str, english: str, compare: Compare) -> None:
    types = (NUMBER, PLAYER, CONDITION, WORD) if op in ("==", "!=") else (NUMBER,)

    def check(checker: Checker, phrase: Phrase) -> Expr:
        left, right = phrase.parts
        a = checker.expect(left, *types)
        if a.type is PLAYER and right.rule == "number":  # It is the player who lacks `.tokens`.
            a = checker.expect(left, NUMBER)
        b = checker.expect(right, *(types if a.type is UNKNOWN else [a.type]))
        if a.type is WORD:
            check_could_be(checker, *((left, a, b) if a.op == "text" else (right, b, a)))
        return Expr(op, CONDITION, (a, b))

    @word(op, CONDITION, english, check=check)
    def means(expr: Expr) -> Value:
        if shortcut := _by_mark(compare, *expr.args) or _by_holders(compare, *expr.args):
            return shortcut
        if not all(arg.is_whole for arg in expr.args):
            return _of_pairs(compare, *map(pair_of, expr.args))
        a, b = map(value_of, expr.args)
        if expr.args[0].type is WORD:
            return lambda scope: compare(a(scope).casefold(), b(scope).casefold())
        return lambda scope: compare(a(scope), b(scope))


def _of_pairs(compare: Compare, a: Value, b: Value) -> Value:
    def compared(scope: Scope) -> Any:
        left, right = a(scope), b(scope)
        return compare(left[0] * right[1], right[0] * left[1])

    return compared


def _by_mark(compare: Compare, *sides: Expr) -> Value | None:
    """`player == king` needs only a look at that player, and no search for the king."""
    one, kept = sorted(sides, key=lambda side: side.op == "memory")
    if one.op not in ("player", "roller", "each", "member") or kept.op != "memory" or kept.args:
        return None
    player, mark = value_of(one), mark_of(kept.name)
    return lambda scope: compare(player(scope).memory[mark], 1)


def _by_holders(compare: Compare, count: Expr, bound: Expr) -> Value | None:
    """The game keeps count of the holders, so `count(holders) == 1` need not visit every seat."""
    if count.op != "count()" or count.args[0].op != "holders":
        return None
    if bound.constant is None or not bound.is_whole or bound.constant < 0:
        return None
    number = bound.constant.numerator
    return lambda scope: compare(scope["game"].holders_up_to(number + 1), number)


_comparison("==", "{0} is {1}", operator.eq)
_comparison("!=", "{0} is not {1}", operator.ne)
_comparison("<", "{0} is less than {1}", operator.lt)
_comparison("<=", "{0} is at most {1}", operator.le)
_comparison(">", "{0} is more than {1}", operator.gt)
_comparison(">=", "{0} is at least {1}", operator.ge)

teach(
    "and, or, not, yes, no",
    "`and` and `or` stop as soon as the answer is known.",
    "if: pot > 0 and not chance(1/2)",
)
name("yes", CONDITION, "yes", lambda scope: True)
name("no", CONDITION, "no", lambda scope: False)
function("not", CONDITION, "it is not so that {0}", CONDITION, operator.not_)


@word("and", CONDITION, "{0} and {1}", CONDITION, CONDITION)
def _and(expr: Expr) -> Value:
    a, b = map(value_of, expr.args)
    return lambda scope: a(scope) and b(scope)


@word("or", CONDITION, "{0} or {1}", CONDITION, CONDITION)
def _or(expr: Expr) -> Value:
    a, b = map(value_of, expr.args)
    return lambda scope: a(scope) or b(scope)


teach("chance(N)", "True with that probability.", "if: chance(25%)")


def _check_chance(checker: Checker, phrase: Phrase) -> Expr:
    odds = checker.expect(phrase.parts[0], NUMBER)
    if odds.constant is not None and not 0 <= odds.constant <= 1:
        cause = f"a chance is from 0 to 1, as in 1/6 or 50%, and not {odds.constant}."
        checker.refuse(phrase.parts[0], cause)
    return Expr("chance()", CONDITION, (odds,))


@word("chance()", CONDITION, "a chance of {0} comes up", NUMBER, check=_check_chance, is_sure=False)
def _chance(expr: Expr) -> Value:
    odds = pair_of(expr.args[0])

    def comes_up(scope: Scope) -> bool:
        top, bottom = odds(scope)
        if top <= 0 or top >= bottom:
            return bool(top > 0)
        return bool(scope["game"].chance(Fraction(int(top), int(bottom))))

    return comes_up
