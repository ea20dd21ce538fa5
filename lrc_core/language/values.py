"""Expressions as closures.

These run in play, where a number may be a stand-in. So they never ask what type a value has, they
take what is bound (`player`, `each`, `roll`) from a scope that is never changed, and they leave
every group to `Group`. A number that may not be whole is a pair: a top, and a bottom above 0.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import attrs

from lrc_core import Group, LrcError, Player
from lrc_core.language.memory import mark_of, recaller
from lrc_core.language.terms import Kind, Term

Scope = dict[str, Any]
Value = Callable[[Scope], Any]
Pair = tuple[int, int]

_GROUPS = {name: name for name in ("seated", "unseated", "holders", "empty_handed", "leaders")}
_GROUPS["everyone"] = "players"
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _divisor(number: int) -> int:
    if number == 0:
        raise LrcError("it divides by zero. Test the divisor first, under 'if'.")
    return number


def _quotient(a: Pair, b: Pair) -> Pair:
    top, bottom = a[0] * b[1], a[1] * _divisor(b[0])
    return (top, bottom) if bottom > 0 else (-top, -bottom)


def _average(group: Group) -> Pair:
    return group.tokens, max(group.count, 1)


def _chance(scope: Scope, top: int, bottom: int) -> bool:
    if top <= 0 or top >= bottom:
        return top > 0
    return bool(scope["game"].chance(Fraction(int(top), int(bottom))))


def _seat(scope: Scope, number: int) -> Player | None:
    players: list[Player] = scope["game"].players
    return players[number - 1] if 1 <= number <= len(players) else None


def _others(scope: Scope) -> Any:
    return scope["game"].group("seated").where(lambda member: member != scope["player"])


def _neighbours(scope: Scope) -> Any:
    beside = scope["player"].left, scope["player"].right
    return scope["game"].group("seated").where(lambda member: member in beside)


def _winners(scope: Scope) -> Any:
    return scope["game"].group("players").where(lambda member: member in scope["winners"])


_OF_THE_SCOPE: dict[str, Value] = {
    "player": lambda scope: scope["player"],
    "each": lambda scope: scope["each"],
    "member": lambda scope: scope["member"],
    "roller": lambda scope: scope["game"].roller,
    "nobody": lambda scope: None,
    "others": _others,
    "neighbours": _neighbours,
    "winners": _winners,
    "choices": lambda scope: scope["choices"],
    "pot": lambda scope: scope["game"].pot.tokens,
    "turn": lambda scope: scope["game"].turn,
    "round": lambda scope: scope["game"].round,
    "yes": lambda scope: True,
    "no": lambda scope: False,
}
_PILES: dict[str, Value] = {
    "pot": lambda scope: scope["game"].pot,
    "bank": lambda scope: scope["game"].bank,
    "discard": lambda scope: scope["game"].discard,
}
_OF_ONE: dict[str, Callable[[Any], Any]] = {
    ".left": lambda player: player and player.left,
    ".right": lambda player: player and player.right,
    ".next": lambda player: player and player.next,
    ".seat": lambda player: player.seat if player else 0,
    ".tokens": lambda player: player.tokens if player else 0,
    ".starting_tokens": lambda player: player.starting_tokens if player else 0,
    "richest": lambda group: group.richest(),
    "poorest": lambda group: group.poorest(),
    "random": lambda group: group.random(),
    "count": lambda group: group.count,
    "total": lambda group: group.tokens,
    "average": _average,
    "negative": operator.neg,
    "not": operator.not_,
}
_OF_TWO: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "mod": lambda a, b: a % _divisor(b),
    "min": min,
    "max": max,
    "in": lambda player, group: player is not None and player in group,
    "not_in": lambda player, group: player is None or player not in group,
    **_COMPARISONS,
}
_OF_PAIRS: dict[str, Callable[[Pair, Pair], Pair]] = {
    "+": lambda a, b: (a[0] * b[1] + b[0] * a[1], a[1] * b[1]),
    "-": lambda a, b: (a[0] * b[1] - b[0] * a[1], a[1] * b[1]),
    "*": lambda a, b: (a[0] * b[0], a[1] * b[1]),
    "/": _quotient,
    "mod": lambda a, b: (a[0] * b[1] % (_divisor(b[0]) * a[1]), a[1] * b[1]),
    "min": lambda a, b: a if a[0] * b[1] <= b[0] * a[1] else b,
    "max": lambda a, b: a if a[0] * b[1] >= b[0] * a[1] else b,
}


def value_of(term: Term) -> Value:
    """The term's value. That of a number is a pair unless `is_whole(term)`."""
    op, name = term.op, term.name
    if term.constant is not None:
        fixed = term.constant.numerator if is_whole(term) else term.constant.as_integer_ratio()
        return lambda scope: fixed
    if term.kind is Kind.PILE:
        return _PILES[op]
    if op in _OF_THE_SCOPE:
        return _OF_THE_SCOPE[op]
    if op in _GROUPS:
        group = _GROUPS[op]
        return lambda scope: scope["game"].group(group)
    if op in ("known", "known pair"):
        return lambda scope: scope[name]
    if op in _SPECIAL:
        return _SPECIAL[op](term)
    if op in _COMPARISONS and (shortcut := _by_mark(op, *term.args) or _by_holders(op, *term.args)):
        return shortcut
    if not all(map(is_whole, term.args)) or op == "/":
        return _of_pairs(term)
    if op in _OF_ONE:
        single, operand = _OF_ONE[op], value_of(term.args[0])
        return lambda scope: single(operand(scope))
    double, (a, b) = _OF_TWO[op], map(value_of, term.args)
    return lambda scope: double(a(scope), b(scope))


def is_whole(term: Term) -> bool:
    if term.constant is not None:
        return term.constant.denominator == 1
    if term.op in ("/", "average", "known pair"):
        return False
    return term.kind is not Kind.NUMBER or all(map(is_whole, term.args))


def rounded_down(term: Term) -> Value:
    value = value_of(term)
    return value if is_whole(term) else lambda scope: operator.floordiv(*value(scope))


def _pair(term: Term) -> Value:
    value = value_of(term)
    return (lambda scope: (value(scope), 1)) if is_whole(term) else value


def _of_pairs(term: Term) -> Value:
    if term.op == "negative":
        zero = Term("number", Kind.NUMBER, constant=Fraction(0))
        return _of_pairs(Term("-", Kind.NUMBER, (zero, *term.args)))
    a, b = map(_pair, term.args)
    if term.op in _OF_PAIRS:
        combine = _OF_PAIRS[term.op]
        return lambda scope: combine(a(scope), b(scope))
    compare = _COMPARISONS[term.op]

    def compared(scope: Scope) -> Any:
        left, right = a(scope), b(scope)
        return compare(left[0] * right[1], right[0] * left[1])

    return compared


def _logic(term: Term) -> Value:
    a, b = map(value_of, term.args)
    if term.op == "and":
        return lambda scope: a(scope) and b(scope)
    return lambda scope: a(scope) or b(scope)


def _rolled(term: Term) -> Value:
    face = term.name
    if not face:
        return lambda scope: len(scope["roll"])
    return lambda scope: scope["roll"].count(face)


def _memory(term: Term) -> Value:
    recall = recaller(term.name, term.kind)
    if not term.args:
        return lambda scope: recall(scope["game"], None)
    owner, blank = value_of(term.args[0]), {Kind.NUMBER: 0, Kind.CONDITION: False}.get(term.kind)

    def recalled(scope: Scope) -> Any:
        player = owner(scope)
        return recall(scope["game"], player) if player else blank

    return recalled


def _by_mark(op: str, *sides: Term) -> Value | None:
    """`player == king` needs only a look at that player, and no search for the king."""
    one, kept = sorted(sides, key=lambda side: side.op == "memory")
    if one.op not in ("player", "roller", "each", "member") or kept.op != "memory" or kept.args:
        return None
    player, mark, compare = value_of(one), mark_of(kept.name), _COMPARISONS[op]
    return lambda scope: compare(player(scope).memory[mark], 1)


def _by_holders(op: str, count: Term, bound: Term) -> Value | None:
    """The game keeps count of the holders, so `count(holders) == 1` need not visit every seat."""
    if count.op != "count" or count.args[0].op != "holders":
        return None
    if bound.constant is None or not is_whole(bound) or bound.constant < 0:
        return None
    compare, number = _COMPARISONS[op], bound.constant.numerator
    return lambda scope: compare(scope["game"].holders_up_to(number + 1), number)


def _most(term: Term) -> Value:
    group, name = value_of(term.args[0]), term.name
    return lambda scope: group(scope).most(name)


def _where(term: Term) -> Value:
    shared: list[Term] = []
    group, test = value_of(term.args[0]), value_of(_hoist(term.args[1], shared))
    once = tuple((str(index), value_of(figure)) for index, figure in enumerate(shared))

    def members(scope: Scope) -> Any:
        known = scope | {name: figure(scope) for name, figure in once}
        return group(scope).where(lambda member: test(known | {"member": member}))

    return members


def _hoist(term: Term, shared: list[Term]) -> Term:
    """Take out the figures of whole groups, which are the same for every member that is tested."""
    if term.op in ("count", "total", "average", "most") and all(map(_is_sure, term.walk())):
        shared.append(term)
        op = "known" if is_whole(term) else "known pair"
        return Term(op, term.kind, name=str(len(shared) - 1))
    if term.op in ("where", "pick"):  # One has a numbering of its own, and the other `choices`.
        return term
    return attrs.evolve(term, args=tuple(_hoist(arg, shared) for arg in term.args))


def _is_sure(term: Term) -> bool:
    """Whether working this out early, or only once, can make no difference."""
    divides = term.op in ("/", "mod") and term.args[1].constant is None
    return not divides and term.op not in ("chance", "random", "pick", "agrees")


def _pick(term: Term) -> Value:
    question, group = term.args[0].name, value_of(term.args[1])
    preferred = value_of(term.args[2]) if term.args[2:] else _OF_THE_SCOPE["nobody"]

    def picked(scope: Scope) -> Any:
        choices = group(scope)
        usual = preferred(scope | {"choices": choices})
        if usual is None or usual not in choices:
            usual = choices.next()
        return usual and scope["game"].ask(scope["player"], question, choices, usual=usual)

    return picked


def _agrees(term: Term) -> Value:
    question = term.args[0].name
    usual = value_of(term.args[1]) if term.args[1:] else _OF_THE_SCOPE["no"]
    return lambda scope: scope["game"].ask(
        scope["player"], question, (False, True), usual=usual(scope)
    )


def _by_chance(term: Term) -> Value:
    odds = _pair(term.args[0])
    return lambda scope: _chance(scope, *odds(scope))


def _by_seat(term: Term) -> Value:
    number = rounded_down(term.args[0])
    return lambda scope: _seat(scope, number(scope))


_SPECIAL: dict[str, Callable[[Term], Value]] = {
    "and": _logic,
    "or": _logic,
    "rolled": _rolled,
    "memory": _memory,
    "most": _most,
    "where": _where,
    "pick": _pick,
    "agrees": _agrees,
    "chance": _by_chance,
    "seat": _by_seat,
}
