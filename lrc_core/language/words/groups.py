"""Several players."""

from typing import Any

import attrs

from lrc_core.language.checker import Checker
from lrc_core.language.definition import MOST_WHERES
from lrc_core.language.expressions import CONDITION, GROUP, NUMBER, PLAYER, Expr
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import THEM, Reader
from lrc_core.language.vocabulary import VOCABULARY, Scope, Value, name, section, value_of, word

teach = section("Groups")


def _the_games(group: str) -> Value:
    return lambda scope: scope["game"].group(group)


def _others(scope: Scope) -> Any:
    return scope["game"].group("seated").where(lambda member: member != scope["player"])


def _neighbours(scope: Scope) -> Any:
    beside = scope["player"].left, scope["player"].right
    return scope["game"].group("seated").where(lambda member: member in beside)


def _winners(scope: Scope) -> Any:
    return scope["game"].group("players").where(lambda member: member in scope["winners"])


teach(
    "seated, unseated, everyone",
    "Those at the table, those who have left, and both.",
    "each: unseated",
)
name("seated", GROUP, "the seated players", _the_games("seated"))
name("unseated", GROUP, "the players who have left", _the_games("unseated"))
name("everyone", GROUP, "all the players", _the_games("players"))

teach(
    "holders, empty_handed", "The seated players with tokens, and with none.", "each: empty_handed"
)
name("holders", GROUP, "the players with tokens", _the_games("holders"))
name("empty_handed", GROUP, "the players with no tokens", _the_games("empty_handed"))

teach("leaders", "The seated players with the most tokens.", "do: leaders win")
name("leaders", GROUP, "the players with the most tokens", _the_games("leaders"))

teach(
    "others, neighbours",
    "All the seated but `player`, and the two beside `player`.",
    "each: neighbours",
)
name("others", GROUP, "the other players", _others)
name("neighbours", GROUP, "the neighbours of {player}", _neighbours)

teach("winners", "At `game_end` and `evening_end`, those who have won.", "if: player in winners")
name("winners", GROUP, "the winners", _winners, only="at game_end or evening_end")

teach(
    "G where CONDITION",
    "The members for whom it holds. There `member` is the one being tested, and a bare `tokens`, "
    "piece or player's memory is theirs.",
    "each: seated where tokens > average(seated)",
)
name("member", PLAYER, THEM, lambda scope: scope["member"], only="after 'where'")


def _check_where(checker: Checker, phrase: Phrase) -> Expr:
    group, test = phrase.parts
    if checker.wheres == MOST_WHERES:
        return checker.refuse(test, f"'where' is nested past the limit of {MOST_WHERES}.")
    inside = attrs.evolve(checker.binding("member"), wheres=checker.wheres + 1)
    return Expr("where", GROUP, (checker.expect(group, GROUP), inside.expect(test, CONDITION)))


def _read_where(reader: Reader, expr: Expr) -> str:
    group, test = reader.operands(expr)[0], reader.test(expr.args[1])
    first, _, rest = test.partition(" ")
    relative = {"their": "whose", "they": "who"}.get(first, f"for whom {first}")
    return f"{group} {relative} {rest}".strip()


@word("where", GROUP, _read_where, check=_check_where)
def _where(expr: Expr) -> Value:
    shared: list[Expr] = []
    group, test = value_of(expr.args[0]), value_of(_hoist(expr.args[1], shared))
    once = tuple((str(index), value_of(figure)) for index, figure in enumerate(shared))

    def members(scope: Scope) -> Any:
        known = scope | {name: figure(scope) for name, figure in once}
        return group(scope).where(lambda member: test(known | {"member": member}))

    return members


def _hoist(expr: Expr, shared: list[Expr]) -> Expr:
    """Take out the figures of whole groups, which are the same for every member that is tested."""
    is_figure = expr.type is NUMBER and expr.args and expr.args[0].type is GROUP
    if is_figure and all(map(_is_sure, expr.walk())):
        shared.append(expr)
        return Expr("hoisted", NUMBER, name=str(len(shared) - 1), is_whole=expr.is_whole)
    if expr.op in ("where", "pick()"):  # One has a numbering of its own, and the other `choices`.
        return expr
    return attrs.evolve(expr, args=tuple(_hoist(arg, shared) for arg in expr.args))


def _is_sure(expr: Expr) -> bool:
    divides = expr.op in ("/", "mod") and expr.args[1].constant is None
    return not divides and VOCABULARY[expr.op].is_sure


@word("hoisted", NUMBER, "")
def _hoisted(expr: Expr) -> Value:
    key = expr.name
    return lambda scope: scope[key]
