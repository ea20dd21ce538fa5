"""What the keys of a part or step mean: `do`, `if`, `while`, `each` and `secretly`."""

from collections.abc import Iterable

from lrc_core import Group, LrcError
from lrc_core.language.definition import MOST_PASSES
from lrc_core.language.expressions import Expr
from lrc_core.language.memory import encoder
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import VOCABULARY, Action, Scope, action, rounded_down, value_of
from lrc_core.language.words.turns import declaring

PASSES = "passes made"  # A memory.
_KEYS = ("if", "while", "each member", "secretly")
_FEW_STEPS = 3


def in_order(actions: Iterable[Action]) -> Action:
    steps = tuple(actions)

    def run(scope: Scope) -> Scope:
        for step in steps:
            scope = step(scope)
        return scope

    return steps[0] if len(steps) == 1 else run


def read_on(reader: Reader, expr: Expr) -> str:
    """The rest of a sentence, after its moment, condition or group."""
    return f"{':' if expr.op == 'steps' else ','} {reader.read(expr)}"


def _hands_on(expr: Expr) -> bool:
    return any(VOCABULARY[within.op].hands_on for within in expr.walk())


def _read_steps(reader: Reader, expr: Expr) -> str:
    said = (f"({reader.read(s)})" if s.op in _KEYS else reader.read(s) for s in expr.args)
    return "; then ".join(said)


@action("steps", _read_steps)
def _steps(expr: Expr) -> Action:
    """The native path learns each visit of a group's loop apart. So many steps run a few at a time
    in a loop over one player, and their paths add up where they would have multiplied.
    """
    steps = expr.args
    if sum(step.op in (*_KEYS, "steps") for step in steps) <= _FEW_STEPS + 1:
        return in_order(map(value_of, steps))
    few = (steps[start : start + _FEW_STEPS] for start in range(0, len(steps), _FEW_STEPS))
    batches = tuple((in_order(map(value_of, some)), any(map(_hands_on, some))) for some in few)

    def visit(once: Group, run: Action, scope: Scope) -> Scope:
        once.each(lambda _: run(scope))
        return scope

    def in_batches(scope: Scope) -> Scope:
        roller = scope["game"].roller
        once = scope["game"].group("players").where(lambda player: player == roller)
        for run, hands_on in batches:
            scope = run(scope) if hands_on else visit(once, run, scope)
        return scope

    return in_batches


def _read_if(reader: Reader, expr: Expr) -> str:
    condition, do, otherwise = expr.args
    said = f"if {reader.test(condition)}{read_on(reader, do)}"
    return f"{said}. Otherwise {reader.read(otherwise)}" if otherwise.args else said


@action("if", _read_if)
def _if(expr: Expr) -> Action:
    holds, do, otherwise = map(value_of, expr.args)
    return lambda scope: do(scope) if holds(scope) else otherwise(scope)


def _read_while(reader: Reader, expr: Expr) -> str:
    return f"for as long as {reader.test(expr.args[0])}{read_on(reader, expr.args[1])}"


@action("while", _read_while)
def _while(expr: Expr) -> Action:
    holds, do = map(value_of, expr.args)

    def repeat(scope: Scope) -> Scope:
        while holds(scope):
            scope["game"].memory.add(PASSES)
            if scope["game"].memory[PASSES] >= MOST_PASSES:
                raise LrcError(
                    f"its loops have made {MOST_PASSES:,} passes in one turn. "
                    "Have 'do' change what 'while' tests."
                )
            scope = do(scope)
        return scope

    return repeat


def _read_each(reader: Reader, expr: Expr) -> str:
    secretly = ", all at once and in secret" if expr.op == "secretly" else ""
    return f"for each of {reader.read(expr.args[0])}{secretly}{read_on(reader, expr.args[1])}"


@action("each member", _read_each)
def _each(expr: Expr) -> Action:
    group, do = map(value_of, expr.args)
    shares = expr.find("shares")
    declare = declaring(lambda scope: scope["sharing"], shares[0].moment if shares else "")

    def all_alike(scope: Scope) -> Scope:
        group(scope).each(lambda member: do(scope | {"each": member}))
        return scope

    def one_by_one(scope: Scope) -> Scope:
        """For actions that hand something on to the next member, which `Group.each` cannot."""
        members = list(group(scope))
        scope = scope | {"all": members, "sharing": []}
        for member in members:
            scope = do(scope | {"each": member})
        return declare(scope)

    return one_by_one if _hands_on(expr.args[1]) else all_alike


@action("secretly", _read_each)
def _secretly(expr: Expr) -> Action:
    memory, question = expr.args[1].args[0].args
    group, answer = value_of(expr.args[0]), rounded_down(question)
    name, encode = memory.name, encoder(memory)

    def ask_all(scope: Scope) -> Scope:
        scope["game"].ask_secretly(
            group(scope), name, lambda member: encode(member, answer(scope | {"each": member}))
        )
        return scope

    return ask_all
