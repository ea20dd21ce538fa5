"""Numbers, and exact arithmetic."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lrc_core import Group, LrcError
from lrc_core.language.checker import Checker
from lrc_core.language.definition import LARGEST_NUMBER
from lrc_core.language.expressions import GROUP, MISTAKEN, NUMBER, PLAYER, UNKNOWN, Expr
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader, figure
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
from lrc_core.language.words.players import attribute

Pair = tuple[int, int]

teach = section("Numbers")

teach("2, 0.5, 1/3, 50%", "Exact. So is an option, by its name.", "if: chance(1/3)")


def _check_number(checker: Checker, phrase: Phrase) -> Expr:
    value = Fraction(phrase.word.rstrip("%")) / (100 if phrase.word.endswith("%") else 1)
    if value > LARGEST_NUMBER or value.denominator > LARGEST_NUMBER:
        return checker.refuse(phrase, f"this is past the limit of {LARGEST_NUMBER:,}, or too fine.")
    return Expr("number", NUMBER, (), phrase.word, value, is_whole=value.denominator == 1)


def _read_option(reader: Reader, expr: Expr) -> str:
    return f"{figure(expr.constant or Fraction())} ({expr.name})"


word("number", NUMBER, "{name}", check=_check_number)(value_of)
word("option", NUMBER, _read_option)(value_of)

teach(
    "pot, P.tokens, P.starting_tokens",
    "Tokens in the pot, in a hand, and first dealt.",
    "if: player.tokens > player.starting_tokens",
)
name("pot", NUMBER, "the pot", lambda scope: scope["game"].pot.tokens)
attribute(".tokens", NUMBER, "hand", lambda player: player.tokens if player else 0)
attribute(".starting_tokens", NUMBER, "starting hand", lambda p: p.starting_tokens if p else 0)

teach("turn, round, P.seat", "Counted from 1.", "if: round mod 2 == 0")
name("turn", NUMBER, "the turn's number", lambda scope: scope["game"].turn)
name("round", NUMBER, "the round's number", lambda scope: scope["game"].round)
attribute(".seat", NUMBER, "seat number", lambda player: player.seat if player else 0)

teach(
    "count(G), total(G), average(G)",
    "The members, their tokens, and tokens a member (0 for an empty group).",
    "if: count(holders) == 2",
)


def _read_count(reader: Reader, expr: Expr) -> str:
    group = reader.operands(expr)[0]
    return f"the number of {group.replace('the ', '', 1) if 'the ' in group[:8] else group}"


def _check_average(checker: Checker, phrase: Phrase) -> Expr:
    return Expr("average()", NUMBER, (checker.expect(phrase.parts[0], GROUP),), is_whole=False)


def _average(group: Group) -> Pair:
    return group.tokens, max(group.count, 1)


function("count()", NUMBER, _read_count, GROUP, lambda group: group.count)
function("total()", NUMBER, "the total held by {0}", GROUP, lambda group: group.tokens)
function("average()", NUMBER, "the average hand of {0}", GROUP, _average, check=_check_average)

teach(
    "most(G, M)",
    "The highest value of a player's memory or piece.",
    "each: seated where strikes == most(seated, strikes)",
)


def _check_most(checker: Checker, phrase: Phrase) -> Expr:
    group, label = checker.expect(phrase.parts[0], GROUP), phrase.parts[1]
    held = checker.of_player(MISTAKEN, label) if label.name else None
    if held and held.op == ".tokens":
        return Expr(".tokens", NUMBER, (Expr("richest()", PLAYER, (group,)),))
    if not held or held.type not in (NUMBER, UNKNOWN) or held.op[0] == ".":
        return checker.refuse(label, "give the bare name of a number that each player has.")
    return Expr("most()", NUMBER, (group,), held.name)


@word(
    "most()",
    NUMBER,
    "the highest '{name}' among {0}",
    GROUP,
    NUMBER,
    check=_check_most,
    usage="a group, then the name of a player's memory",
)
def _most(expr: Expr) -> Value:
    group, memory = value_of(expr.args[0]), expr.name
    return lambda scope: group(scope).most(memory)


teach(
    "+ - * / mod, min(a, b), max(a, b)",
    "Division is exact. An amount is rounded down when it is used.",
    "do: move min(pot / 2, 3) from pot to player",
)


def _arithmetic(
    op: str, english: Any, plain: Callable[[Any, Any], Any], of_pairs: Callable[[Pair, Pair], Pair]
) -> None:
    """`plain` works on whole numbers in play, and on the fractions that are known before it."""

    def check(checker: Checker, phrase: Phrase) -> Expr:
        a, b = (checker.expect(part, NUMBER) for part in phrase.parts)
        if op in ("/", "mod") and b.constant == 0:
            return checker.refuse(phrase.parts[1], "this divides by zero.")
        if a.constant is None or b.constant is None:
            return Expr(op, NUMBER, (a, b), is_whole=a.is_whole and b.is_whole and op != "/")
        value = plain(a.constant, b.constant)
        return Expr(op, NUMBER, (a, b), constant=value, is_whole=value.denominator == 1)

    @word(op, NUMBER, english, NUMBER, NUMBER, check=check)
    def means(expr: Expr) -> Value:
        a, b = map(value_of if expr.is_whole else pair_of, expr.args)
        combine = plain if expr.is_whole else of_pairs
        return lambda scope: combine(a(scope), b(scope))


def _divisor(number: int) -> int:
    if number == 0:
        raise LrcError("it divides by zero. Test the divisor first, under 'if'.")
    return number


def _quotient(a: Pair, b: Pair) -> Pair:
    top, bottom = a[0] * b[1], a[1] * _divisor(b[0])
    return (top, bottom) if bottom > 0 else (-top, -bottom)


def _remainder(a: Pair, b: Pair) -> Pair:
    return a[0] * b[1] % (_divisor(b[0]) * a[1]), a[1] * b[1]


def _read_quotient(reader: Reader, expr: Expr) -> str:
    is_fraction = all(arg.op == "number" for arg in expr.args)
    return ("/" if is_fraction else " divided by ").join(reader.operands(expr))


# fmt: off
_arithmetic("+", "{0} plus {1}", operator.add,
            lambda a, b: (a[0] * b[1] + b[0] * a[1], a[1] * b[1]))
_arithmetic("-", "{0} minus {1}", operator.sub,
            lambda a, b: (a[0] * b[1] - b[0] * a[1], a[1] * b[1]))
_arithmetic("*", "{0} times {1}", operator.mul, lambda a, b: (a[0] * b[0], a[1] * b[1]))
_arithmetic("/", _read_quotient, operator.truediv, _quotient)
_arithmetic("mod", "{0} modulo {1}", lambda a, b: a % _divisor(b), _remainder)
_arithmetic("min()", "the lesser of {0} and {1}", min,
            lambda a, b: a if a[0] * b[1] <= b[0] * a[1] else b)
_arithmetic("max()", "the greater of {0} and {1}", max,
            lambda a, b: a if a[0] * b[1] >= b[0] * a[1] else b)
# fmt: on


def _check_negative(checker: Checker, phrase: Phrase) -> Expr:
    operand = checker.expect(phrase.parts[0], NUMBER)
    constant = None if operand.constant is None else -operand.constant
    return Expr("negative", NUMBER, (operand,), constant=constant, is_whole=operand.is_whole)


@word("negative", NUMBER, "minus {0}", check=_check_negative)
def _negative(expr: Expr) -> Value:
    operand = value_of(expr.args[0])

    def of_a_pair(scope: Scope) -> Pair:
        top, bottom = operand(scope)
        return -top, bottom

    return (lambda scope: -operand(scope)) if expr.is_whole else of_a_pair


word("all", NUMBER, "all")(lambda expr: lambda scope: None)  # In place of an amount.
