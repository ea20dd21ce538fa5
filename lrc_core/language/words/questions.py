"""Choices. A question's arguments are whom it is put to, any options, and any usual answer."""

from collections.abc import Callable
from typing import Any

import attrs

from lrc_core.language.checker import Checker
from lrc_core.language.expressions import (
    CONDITION,
    GROUP,
    NUMBER,
    NUMBERS,
    PLAYER,
    UNKNOWN,
    WORD,
    WORDS,
    Expr,
)
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import (
    Action,
    Meaning,
    Scope,
    Value,
    action,
    answering,
    name,
    rounded_down,
    section,
    value_of,
    word,
)
from lrc_core.language.words.conditions import check_could_be
from lrc_core.language.words.offers import ONE_OF, distinct, lister

ASKING = ("agrees()", "pick()", "choose()")

teach = section("Questions")


def _checking(rest: Callable[..., Expr]) -> Callable[[Checker, Phrase], Expr]:
    """Checks what all questions have. `rest` is given the phrases that follow the text."""

    def check(checker: Checker, phrase: Phrase) -> Expr:
        is_method = phrase.rule == "method"
        who = checker.expect(phrase.parts[0], PLAYER) if is_method else Expr("player", PLAYER)
        question, *given = phrase.parts[2 * is_method :]
        if question.rule != "text":
            checker.refuse(question, "the question comes first, in quotes.")
        if checker.moment == "answer":
            checker.refuse(phrase, "a strategy answers questions, and cannot ask one.")
        expr = rest(checker, *given)
        return attrs.evolve(expr, args=(who, *expr.args), name=question.word)

    return check


def _question(
    op: str, english: Any, rest: Callable[..., Expr], *takes: str
) -> Callable[[Meaning], Meaning]:
    wanted = ", then ".join(["a question in quotes", *takes])
    usage = f"{wanted}, and then the usual answer if you like"
    more = {"check": _checking(rest), "usage": usage, "optional": 1, "is_sure": False}
    return word(op, UNKNOWN, english, WORD, *[UNKNOWN] * (len(takes) + 1), **more)


def _ask(scope: Scope, player: Any, question: str, options: Any, usual: Any) -> Any:
    roll = scope["roll"] if "shows_roll" in scope else None
    return scope["game"].ask(player, question, options, usual, roll=roll) if player else usual


teach(
    'agrees("question"), agrees("question", USUAL)',
    "Whether `player` says yes: usually when USUAL holds, or else never.",
    'if: agrees("gamble", player.tokens < 2)',
)


def _check_agrees(checker: Checker, *usual: Phrase) -> Expr:
    return Expr("agrees()", CONDITION, tuple(checker.expect(given, CONDITION) for given in usual))


def _read_agrees(reader: Reader, expr: Expr) -> str:
    usual = reader.test(expr.args[1]) if expr.args[1:] else "no"
    usual = usual if usual in ("yes", "no") else f"yes if {usual}"
    return f"{reader.read(expr.args[0])} agrees to '{expr.name}' (usually {usual})"


@_question("agrees()", _read_agrees, _check_agrees)
def _agrees(expr: Expr) -> Value:
    question, who = expr.name, value_of(expr.args[0])
    preferred = value_of(expr.args[1] if expr.args[1:] else Expr("no", CONDITION))

    def agreed(scope: Scope) -> Any:
        return _ask(scope, who(scope), question, (False, True), preferred(scope))

    return agreed


teach(
    'pick("question", G), pick("question", G, USUAL)',
    "The member that `player` chooses: usually USUAL, or else the first after the roller.",
    'do: move 1 from pick("rob", others, richest(choices)) to player',
)
teach(
    "choices",
    "In a pick's USUAL or a strategy, the players on offer. A strategy may also test a number "
    "or word: `3 in choices`.",
    "with: poorest(choices)",
)
_OFFERED = "in a strategy, or in the usual answer of a pick"
name("choices", GROUP, "those on offer", lambda scope: scope["players"], only=_OFFERED)


def _check_pick(checker: Checker, group: Phrase, *usual: Phrase) -> Expr:
    members, inside = checker.expect(group, GROUP), checker.binding("choices")
    return Expr("pick()", PLAYER, (members, *(inside.expect(given, PLAYER) for given in usual)))


def _read_pick(reader: Reader, expr: Expr) -> str:
    who, group, usual, *_ = *reader.operands(expr), "the first after the roller"
    return f"the one of {group} whom {who} picks for '{expr.name}' (usually {usual})"


@_question("pick()", _read_pick, _check_pick, "a group")
def _pick(expr: Expr) -> Value:
    question, (who, group) = expr.name, map(value_of, expr.args[:2])
    preferred = value_of(expr.args[2] if expr.args[2:] else Expr("nobody", PLAYER))

    def picked(scope: Scope) -> Any:
        player, choices = who(scope), group(scope)
        usual = preferred(scope | {"players": choices})
        if usual is None or usual not in choices:
            usual = choices.next()
        return usual and _ask(scope, player, question, choices, usual)

    return picked


teach(
    'choose("question", OPTIONS), choose("question", OPTIONS, USUAL)',
    "The number or word that `player` chooses: usually USUAL, or else the first. An answer that is "
    "not on offer becomes the nearest of a range, and the usual one of a list. With one option, "
    "nobody is asked.",
    'do: move choose("stake", 0..player.tokens, 1) from player to pot',
)


def _check_choose(checker: Checker, offered: Phrase, *usual: Phrase) -> Expr:
    options = checker.value(offered)
    if options.type is GROUP:
        return checker.refuse(offered, "to choose among players, write pick(...)")
    if options.type not in (NUMBERS, WORDS, UNKNOWN):
        return checker.refuse(offered, 'give a range or a list, such as 1..3 or ["left", "right"]')
    gives = ONE_OF[options.type]
    types = (NUMBER, WORD) if gives is UNKNOWN else (gives,)
    args = (options, *(checker.expect(given, *types) for given in usual))
    if usual and gives is WORD:
        check_could_be(checker, usual[0], args[1], options)
    return Expr("choose()", gives, args, words=options.words)


def _read_choose(reader: Reader, expr: Expr) -> str:
    who, options, usual, *_ = *reader.operands(expr), "the first"
    return f"the one of {options} that {who} chooses for '{expr.name}' (usually {usual})"


def _matching(answer: Any, options: list[Any]) -> Any:
    """The option that reads as this answer does, if there is one."""
    return next((o for o in options if str(o).casefold() == str(answer).casefold()), None)


@_question("choose()", _read_choose, _check_choose, "a range or a list")
def _choose(expr: Expr) -> Value:
    question, (who, offered) = expr.name, map(value_of, expr.args[:2])
    preferred = rounded_down(expr.args[2]) if expr.args[2:] else None
    listed, are_words = lister(expr.args[1]), expr.type is WORD

    def of_a_range(scope: Scope) -> Any:
        player, ends = who(scope), offered(scope)
        usual = min(max(preferred(scope), ends[0]), ends[1]) if preferred else ends[0]
        if ends[0] == ends[1]:
            return usual
        return _ask(scope, player, question, lambda: listed(ends), usual)

    def of_a_list(scope: Scope) -> Any:
        player, items = who(scope), offered(scope)
        options = list(distinct(items) if are_words else dict.fromkeys(map(int, items)))
        usual = _matching(preferred(scope), options) if preferred else None
        usual = options[0] if usual is None else usual
        return usual if len(options) == 1 else _ask(scope, player, question, options, usual)

    return of_a_range if expr.args[1].op == "range" else of_a_list


teach(
    "P.agrees(...), P.pick(...), P.choose(...)",
    "The same, put to P. In the brackets, `player` and `others` are still the moment's. If P is "
    "`nobody`, the usual answer stands.",
    'if: player.left.agrees("lend")',
)

# A strategy's answers.


def _read_answer(reader: Reader, expr: Expr) -> str:
    said = reader.read(expr.args[0])
    if expr.args[0].type is CONDITION and said not in ("yes", "no"):
        return f"say yes if {reader.test(expr.args[0])}, and otherwise no"
    return f"answer {said}"


action("answer", _read_answer, hands_on=True)(lambda expr: answering(rounded_down(expr.args[0])))


@action("answer from a range", _read_answer, hands_on=True)
def _from_a_range(expr: Expr) -> Action:
    given = rounded_down(expr.args[0])
    return answering(
        lambda scope: min(max(given(scope), scope["options"][0]), scope["options"][-1])
    )


@action("answer from a list", _read_answer, hands_on=True)
def _from_a_list(expr: Expr) -> Action:
    given = rounded_down(expr.args[0])
    return lambda scope: scope | {"answer": _matching(given(scope), scope["options"])}


def _read_if_offered(reader: Reader, expr: Expr) -> str:
    return f'answer "{expr.name}" if that is on offer, and otherwise {reader.read(expr.args[0])}'


@action("answer if offered", _read_if_offered, hands_on=True)
def _if_offered(expr: Expr) -> Action:
    """Only play shows whether a rule in Python offers this word, or means something else by it."""
    typed, otherwise = expr.name, value_of(expr.args[0])

    def answer(scope: Scope) -> Scope:
        option = _matching(typed, scope["options"])
        return otherwise(scope) if option is None else scope | {"answer": option}

    return answer


SEEING_OPTIONS = ("answer from a range", "answer from a list", "answer if offered", "on offer")
