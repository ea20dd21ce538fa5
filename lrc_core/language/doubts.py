"""What loads, and keeps its meaning, but is seldom what its designer meant."""

import re
from collections.abc import Container, Iterator, Sequence

from lrc_core.language.definition import Definition, Text, nearest
from lrc_core.language.expressions import PLAYER, Clause, Expr
from lrc_core.language.reader import figure
from lrc_core.language.vocabulary import NAMES
from lrc_core.language.words.questions import ASKING

Doubt = tuple[Text, str]

_WRITING = ("set", "add", "subtract")
_AMOUNT_AT = {
    **dict.fromkeys(["move", "change", "reroll_some", "handful", "count"], 0),
    **dict.fromkeys(_WRITING, 1),
}
_FOR_THE_POT = ("center", "centre", "middle", "kitty", "jackpot", "pool", "pots")
_FOR_TOKENS = ("token", "chip", "chips", "coin", "coins", "hand", "money", "dollars", "cash")


def doubts(clauses: Sequence[Clause]) -> Iterator[Doubt]:
    for clause in clauses:
        for line in _lines(clause.body):
            yield from ((line.typed, cause) for cause in _of_a_line(line))
        for question in (q for e in clause.body.find("each member") for q in e.args[1].walk()):
            if question.op in ASKING and not question.args[0].typed.text:
                verb = question.op[:-2]
                cause = f"under 'each', a bare {verb} asks 'player' every time."
                advice = f"To ask each member, write each.{verb}(...); or else player.{verb}(...)."
                yield question.typed, f"{cause} {advice}"


def names_read(clauses: Sequence[Clause]) -> set[tuple[bool, str]]:
    """The memories that do more than feed themselves, keyed as `Memories` are."""
    read = set()
    for line in (line for clause in clauses for line in _lines(clause.body)):
        found = {_key(expr) for expr in line.find("memory", "most()")}
        if line.op in _WRITING:
            found.discard(_key(line.args[0]))
        read |= found
    return read


def words_of(strategy: Definition) -> set[str]:
    """All that may be the name of a memory."""
    lines = (line for part in strategy.parts for line in (part.condition, *part.actions()) if line)
    return {word for line in lines for word in re.findall(r"\w+", line.text.casefold())}


def never_read(clauses: Sequence[Clause], read: Container[tuple[bool, str]]) -> Iterator[Doubt]:
    written = [line.args[0] for clause in clauses for line in clause.body.find(*_WRITING)]
    for (own, name), memory in {_key(m): m for m in reversed(written)}.items():
        if (own, name) not in read:
            others = {m.name for m in written if m.name != name and _key(m) in read}
            cause = (
                f"'{memory.typed.text}' is a memory that is set and never read, so it does nothing."
            )
            yield memory.typed, f"{cause} {_meant(own, name, others, (not own, name) in read)}"


def never_kept(clauses: Sequence[Clause]) -> Iterator[Doubt]:
    """For a rule in a series."""
    kept = {name for clause in clauses for keep in clause.body.find("keep") for name in keep.words}
    for clause in (clause for clause in clauses if clause.moment == "game_end"):
        for line in clause.body.find("add", "subtract", "set", "move"):
            name = line.name if line.op == "move" else line.args[0].name
            is_sum = line.op != "set" or name in (e.name for e in line.args[1].find("memory"))
            if name and is_sum and name not in kept:
                kept.add(name)
                cause = f"'{name}' is added to at game_end, and forgotten before the next game."
                yield line.typed, f"{cause} To keep it all evening, add keep: [{name}]"


def _key(memory: Expr) -> tuple[bool, str]:
    return bool(memory.args), memory.name


def _lines(expr: Expr) -> Iterator[Expr]:
    """Each condition, group and action, as it was typed."""
    if expr.typed.text:
        yield expr
    else:
        yield from (line for arg in expr.args for line in _lines(arg))


def _meant(own: bool, name: str, others: set[str], has_twin: bool) -> str:
    if has_twin:
        return f"The rule reads {'the game' if own else 'a player'}'s '{name}'. Write both alike."
    advice = nearest(name, [*others, *(["tokens"] if own else NAMES)], " ").strip()
    if name in (_FOR_TOKENS if own else _FOR_THE_POT):
        advice = f"Did you mean '{'tokens' if own else 'pot'}'?"
    if advice.endswith(("'tokens'?", "'pot'?")):
        return f"{advice} Tokens change hands by 'move N from A to B'."
    return advice or "To have a figure in the report, use 'count'."


def _of_a_line(line: Expr) -> Iterator[str]:
    typed = line.typed.text
    for expr in line.walk():
        if expr.op == "number" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", expr.name):
            meant = expr.name.replace(".", "")
            yield f"{expr.name} is read as {float(expr.name):g}. If you mean {meant}, write that."
        elif expr.op == "number" and re.fullmatch(r"0\d+", expr.name) and f",{expr.name}" in typed:
            yield f"the comma in '{typed}' parts two numbers. Write a number with no comma in it."
        elif expr.op == "range" and all(end.op == "number" for end in expr.args):
            yield from _backwards(expr)
        elif expr.op in _AMOUNT_AT:
            yield from _rounded(expr, expr.args[_AMOUNT_AT[expr.op]])
    swallowed = re.fullmatch(r"count +(\w+|\W.*\W) +(reverse|reroll|nothing)", typed, re.I)
    if line.op == "count" and swallowed and not swallowed[1].isdigit():
        cause = f"'{typed}' is one action, which counts a figure named '{swallowed[2]}'."
        yield f"{cause} For two, list each on its own line, after a -. For one, quote the name."


def _backwards(numbers: Expr) -> Iterator[str]:
    low, high = (end.constant or 0 for end in numbers.args)
    if high < low:
        yield f"the range {numbers.typed.text} runs backwards, so it holds only {low // 1}."


def _rounded(action: Expr, amount: Expr) -> Iterator[str]:
    value = amount.constant
    if value is None or amount.is_whole or (amount.op != "number" and not 0 < value < 1):
        return
    cause = f"the amount '{amount.typed.text}' is rounded down to {value // 1}."
    if value > 1:
        yield f"{cause} Write a whole number."
        return
    source, piece = (action.args[1], action.name) if action.op == "move" else (amount, "")
    whole = f"pot.{piece}" if piece else "pot"
    if source.type is PLAYER:
        whole = f"{source.typed.text}.{piece or 'tokens'}"
    share = f"/ {value.denominator}" if value.numerator == 1 else f"* {figure(value)}"
    yield f"{cause} For a share, say of what, as in: {whole} {share}"
