"""What a rule remembers."""

import operator

from lrc_core.language.checker import Checker
from lrc_core.language.expressions import ACTION, CONDITION, NUMBER, PLAYER, UNKNOWN, WORD, Expr
from lrc_core.language.memory import keeper, mark_of, recaller
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader, listing
from lrc_core.language.vocabulary import (
    VOCABULARY,
    Action,
    Scope,
    Value,
    action,
    is_reserved,
    rounded_down,
    section,
    value_of,
    word,
)

HELD = NUMBER, PLAYER, CONDITION, WORD

teach = section("Remembering")


def memory_named(phrase: Phrase) -> tuple[bool, str] | None:
    """Whether this is a player's memory, and its name; or None if it could not be a memory."""
    if phrase.name and not is_reserved(phrase.name):
        return False, phrase.name
    if phrase.rule == "attribute" and phrase.parts[0].name not in ("roll", "pot"):
        name = phrase.parts[1].word.casefold()
        return (True, name) if name.isidentifier() and f".{name}" not in VOCABULARY else None
    return None


def _read_memory(reader: Reader, expr: Expr) -> str:
    if expr.args:
        return reader.belonging(f"'{expr.name}'", expr.args[0])
    return f"the pot's '{expr.name}'" if expr.op == "piece" else f"'{expr.name}'"


@word("memory", UNKNOWN, _read_memory)
@word("piece", NUMBER, _read_memory)
def _memory(expr: Expr) -> Value:
    recall = recaller(expr)
    if not expr.args:
        return lambda scope: recall(scope["game"], None)
    owner, blank = value_of(expr.args[0]), {NUMBER: 0, CONDITION: False, WORD: ""}.get(expr.type)

    def recalled(scope: Scope) -> object:
        player = owner(scope)
        return recall(scope["game"], player) if player else blank

    return recalled


teach(
    "set M to X, add N to M, subtract N from M",
    "Change a memory. N may be below 0.",
    "do: add 1 to player.strikes",
    verbs="set add subtract",
)


def _check_changed(checker: Checker, phrase: Phrase) -> Expr:
    key, last_word = memory_named(phrase), (phrase.parts or [phrase])[-1].word
    if last_word.casefold() in checker.pieces():
        advice = f"as in: move 1 {last_word} from bank to player"
        return checker.refuse(phrase, f"this is a piece, which changes hands by 'move', {advice}")
    if key is None:
        advice = "Give the memory a name of its own. Tokens change hands by 'move'."
        return checker.refuse(phrase, f"this is part of the language, and not a memory. {advice}")
    if not key[0] and key[1] in checker.options:
        return checker.refuse(phrase, f"'{key[1]}' is an option, which stays the same all game.")
    return checker.value(phrase)


def _check_set(checker: Checker, phrase: Phrase) -> Expr:
    memory = _check_changed(checker, phrase.parts[0])
    types = HELD if memory.type is UNKNOWN else (memory.type,)
    return Expr("set", ACTION, (memory, checker.expect(phrase.parts[1], *types)))


def _check_add(checker: Checker, phrase: Phrase) -> Expr:
    memory = _check_changed(checker, phrase.parts[1])
    amount = checker.expect(phrase.parts[0], NUMBER)
    if memory.type not in (NUMBER, UNKNOWN):
        checker.refuse(phrase.parts[1], f"this memory holds {memory.type}, and not a number.")
    return Expr(phrase.rule, ACTION, (memory, amount))


def _read_set(reader: Reader, expr: Expr) -> str:
    memory, value = reader.operands(expr)
    is_test = expr.args[0].type is CONDITION and value not in ("yes", "no")
    return f"set {memory} to {'whether ' * is_test}{value}"


@action("set", _read_set, check=_check_set)
@action("add", "add {1} to {0}", check=_check_add)
@action("subtract", "subtract {1} from {0}", check=_check_add)
def _remember(expr: Expr) -> Action:
    (memory, given), name = expr.args, expr.args[0].name
    owner, value = value_of(memory.args[0]) if memory.args else None, rounded_down(given)
    keep = keeper(memory) if expr.op == "set" else None
    signed = operator.neg if expr.op == "subtract" else operator.pos

    def remember(scope: Scope) -> Scope:
        player = owner(scope) if owner else None
        if owner and not player:
            return scope
        if keep:
            keep(scope["game"], player, value(scope))
        else:
            (player or scope["game"]).memory.add(name, signed(value(scope)))
        return scope

    return remember


def _read_keep(reader: Reader, expr: Expr) -> str:
    names = listing([f"'{name}'" for name in expr.words])
    return f"Through an evening, keep {names} from one game to the next"


@action("keep", _read_keep)
def _keep(expr: Expr) -> Action:
    names = (*expr.words, *map(mark_of, expr.words))

    def declare(scope: Scope) -> Scope:
        scope["setup"].keep_memory(*names)
        return scope

    return declare
