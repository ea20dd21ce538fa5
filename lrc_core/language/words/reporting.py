"""Narration and figures, which never change a game."""

import re

import attrs

from lrc_core.language.checker import Checker
from lrc_core.language.expressions import ACTION, MISTAKEN, NUMBER, PLAYER, WORD, Expr, number
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import (
    Action,
    Scope,
    Value,
    action,
    rounded_down,
    section,
    value_of,
)
from lrc_core.language.words.offers import text

teach = section("Reporting")

teach(
    'say "TEXT"',
    "A line of narration. A number, a player or a word in braces is filled in.",
    'do: say "{player} now has {player.tokens}"',
    verbs="say",
)


def _check_say(checker: Checker, phrase: Phrase) -> Expr:
    """Its arguments are the text between the braces, and the value within each pair."""
    said, pieces = phrase.parts[0], []
    for piece in re.finditer(r"\{([^{}]*)\}|[^{}]+|.", said.word):
        start = said.start + 1 + piece.start()
        if piece[0] in ("{", "}"):
            checker.refuse(Phrase("text", start, start + 1), "this brace has no partner.")
        elif piece[1] is None:
            pieces.append(text(piece[0]))
        else:
            inside = attrs.evolve(checker, offset=start + 1)
            value = inside.parsed(piece[1], "expression")
            pieces.append(inside.expect(value, NUMBER, PLAYER, WORD) if value else MISTAKEN)
    return Expr("say", ACTION, tuple(pieces))


def _read_say(reader: Reader, expr: Expr) -> str:
    shown = (arg.name if arg.op == "text" else f"{{{reader.read(arg)}}}" for arg in expr.args)
    return f'announce "{"".join(shown)}"'


class _Decimal:
    """A pair that is divided out only if the game is narrated."""

    def __init__(self, pair: tuple[int, int]) -> None:
        self.pair = pair

    def __str__(self) -> str:
        value, places = self.pair[0] / self.pair[1], 2
        while value and abs(value) * 10**places < 10**5:  # At least six digits.
            places += 1
        return f"{value:.{places}f}".rstrip("0").rstrip(".")


def _shown(expr: Expr) -> Value:
    value, blank = value_of(expr), "nobody" if expr.type is PLAYER else "nothing"
    if expr.type is not NUMBER:
        return lambda scope: value(scope) or blank
    return value if expr.is_whole else lambda scope: _Decimal(value(scope))


@action("say", _read_say, check=_check_say)
def _say(expr: Expr) -> Action:
    pieces = [(f"v{index}", arg) for index, arg in enumerate(expr.args)]
    line = "".join(arg.name if arg.op == "text" else f"{{{key}}}" for key, arg in pieces)
    filled = tuple((key, _shown(arg)) for key, arg in pieces if arg.op != "text")

    def say(scope: Scope) -> Scope:
        scope["game"].say(line, **{key: value(scope) for key, value in filled})
        return scope

    return say


teach(
    "count NAME, count N NAME, count NAME for P, count N NAME for P",
    "A figure in the report; with `for`, also one for each seat.",
    'do: count roll.C "tokens lost" for player',
    verbs="count",
)


def _check_count(checker: Checker, phrase: Phrase) -> Expr:
    amount, label, player = phrase.parts
    if label.rule != "absent":
        counted = checker.expect(amount, NUMBER)
    elif amount.rule in ("name", "text"):
        counted, label = number(1), amount
    else:
        return checker.refuse(amount, "give the figure a name, as in: count roll.C drinks")
    if not label.word.strip() or not label.word.isprintable():
        checker.refuse(label, "a figure's name must be plain text on one line.")
    whose = () if player.rule == "absent" else (checker.expect(player, PLAYER),)
    return Expr("count", ACTION, (counted, *whose), label.word)


def _read_count(reader: Reader, expr: Expr) -> str:
    amount, *whose = reader.operands(expr)
    return " for ".join([f"count {amount} as '{expr.name}'", *whose])


@action("count", _read_count, check=_check_count)
def _count(expr: Expr) -> Action:
    name, amount = expr.name, rounded_down(expr.args[0])
    whose = value_of(expr.args[1]) if expr.args[1:] else None

    def count(scope: Scope) -> Scope:
        if not whose:
            scope["game"].count(name, amount(scope))
        elif player := whose(scope):
            scope["game"].count(name, amount(scope), player=player)
        return scope

    return count


teach("nothing", "For a face that should do nothing.", "do: nothing", verbs="nothing")
action("nothing", "nothing happens")(lambda expr: lambda scope: scope)
