"""Words, and numbers or words on offer. In play, a range is its two ends."""

from collections.abc import Callable, Iterable
from typing import Any

from lrc_core import LrcError
from lrc_core.language.checker import Checker
from lrc_core.language.definition import MOST_OPTIONS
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
    Type,
)
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader, listing
from lrc_core.language.vocabulary import (
    Scope,
    Value,
    pair_of,
    rounded_down,
    section,
    value_of,
    word,
)
from lrc_core.language.words.conditions import check_could_be

ONE_OF: dict[Type, Type] = {GROUP: PLAYER, NUMBERS: NUMBER, WORDS: WORD, UNKNOWN: UNKNOWN}
_TOO_MANY = f"holds more than the limit of {MOST_OPTIONS} numbers. To test one, use < and >."
_ON_OFFER = "choices", "answer"  # In a strategy, `3 in choices` asks after a number or word.

teach = section("Options")


def distinct(words: Iterable[str]) -> tuple[str, ...]:
    """Each word once, as it was first spelt."""
    spellings: dict[str, str] = {}
    for spelling in words:
        spellings.setdefault(spelling.casefold(), spelling)
    return tuple(spellings.values())


def text(typed: str) -> Expr:
    return Expr("text", WORD, name=typed, words=(typed,) if typed else ())


def lister(options: Expr) -> Callable[[Any], list[Any]]:
    """From the value of a range or list, to each of its items."""
    if options.op == "range":
        return lambda ends: list(range(int(ends[0]), int(ends[1]) + 1))
    return list


teach(
    "A..B",
    "The whole numbers from A to B, each rounded down. If B is lower, only A.",
    "do: set stake to random(0..min(player.tokens, 3))",
)


def _check_range(checker: Checker, phrase: Phrase) -> Expr:
    low, high = (checker.expect(part, NUMBER) for part in phrase.parts)
    ends = [end.constant // 1 for end in (low, high) if end.constant is not None]
    if len(ends) == 2 and ends[1] - ends[0] >= MOST_OPTIONS:
        checker.refuse(phrase, f"this {_TOO_MANY}")
    return Expr("range", NUMBERS, (low, high))


@word("range", NUMBERS, "the numbers from {0} to {1}", check=_check_range, is_sure=False)
def _range(expr: Expr) -> Value:
    first, last = map(rounded_down, expr.args)

    def ends(scope: Scope) -> tuple[int, int]:
        low, high = first(scope), last(scope)
        if high - low >= MOST_OPTIONS:
            raise LrcError(f"the range {low}..{high} {_TOO_MANY}")
        return low, max(high, low)

    return ends


teach('[1, 3, 5], ["left", "right"]', "Whole numbers, or words.", "if: pot in [7, 11]")


@word("text", WORD, '"{name}"', check=lambda checker, phrase: text(phrase.word))
def _text(expr: Expr) -> Value:
    typed = expr.name
    return lambda scope: typed


def _check_list(checker: Checker, phrase: Phrase) -> Expr:
    first = checker.expect(phrase.parts[0], NUMBER, WORD)
    types = (NUMBER, WORD) if first.type is UNKNOWN else (first.type,)
    items = (first, *(checker.expect(part, *types) for part in phrase.parts[1:]))
    for part, item in zip(phrase.parts, items, strict=True):
        if item.constant is not None and not item.is_whole:
            checker.refuse(part, "a list holds whole numbers. Divide the one that is chosen.")
    if len(items) > MOST_OPTIONS:
        checker.refuse(phrase, f"a list may have at most {MOST_OPTIONS} items.")
    words = distinct(word for item in items if item.type is WORD for word in item.words)
    gives = {NUMBER: NUMBERS, WORD: WORDS}.get(first.type, UNKNOWN)
    return Expr("list", gives, items, words=words)


def _read_list(reader: Reader, expr: Expr) -> str:
    return f"[{listing(reader.operands(expr))}]"


@word("list", NUMBERS, _read_list, check=_check_list)
def _list(expr: Expr) -> Value:
    items = tuple(map(rounded_down, expr.args))
    return lambda scope: [item(scope) for item in items]


teach(
    "P in G, X in OPTIONS, not in",
    "Whether the player is a member, or the number or word is one of those.",
    "if: player.left in holders",
)


def _check_in(checker: Checker, phrase: Phrase) -> Expr:
    one = checker.expect(phrase.parts[0], PLAYER, NUMBER, WORD)
    if one.type in (NUMBER, WORD) and (phrase.parts[1].name, checker.moment) == _ON_OFFER:
        return Expr(phrase.rule, CONDITION, (one, Expr("on offer", NUMBERS)))
    types = [many for many, each in ONE_OF.items() if one.type in (each, UNKNOWN)]
    among = checker.expect(phrase.parts[1], *types[:3])
    if one.type is WORD and one.op == "text":
        check_could_be(checker, phrase.parts[0], one, among)
    elif one.type is WORD and among.op == "list":
        for part, item in zip(phrase.parts[1].parts, among.args, strict=True):
            check_could_be(checker, part, item, one)
    return Expr(phrase.rule, CONDITION, (one, among))


word("on offer", NUMBERS, "those on offer")(lambda expr: lambda scope: scope["options"])


@word("in", CONDITION, "{0} is among {1}", check=_check_in)
def _in(expr: Expr) -> Value:
    one = pair_of(expr.args[0]) if expr.args[0].type is NUMBER else value_of(expr.args[0])
    among, is_range = value_of(expr.args[1]), expr.args[1].op == "range"
    is_whole = expr.args[0].is_whole

    def player(scope: Scope) -> bool:
        found, group = one(scope), among(scope)
        return found is not None and found in group

    def word(scope: Scope) -> bool:
        return one(scope).casefold() in [str(item).casefold() for item in among(scope)]

    def number(scope: Scope) -> Any:
        (top, bottom), options = one(scope), among(scope)
        if not is_whole and top % bottom:
            return False
        found = top if is_whole else top // bottom
        return options[0] <= found <= options[1] if is_range else found in options

    return {PLAYER: player, WORD: word}.get(expr.args[0].type, number)


@word("not_in", CONDITION, "{0} is not among {1}", check=_check_in)
def _not_in(expr: Expr) -> Value:
    is_among = _in(expr)
    return lambda scope: not is_among(scope)


teach(
    "random(G), random(OPTIONS)", "Any one of them, with equal chances.", "do: random(holders) wins"
)


def _check_random(checker: Checker, phrase: Phrase) -> Expr:
    among = checker.expect(phrase.parts[0], GROUP, NUMBERS, WORDS)
    return Expr("random()", ONE_OF[among.type], (among,), words=among.words)


@word(
    "random()",
    PLAYER,
    "a random one of {0}",
    GROUP,
    check=_check_random,
    usage="a group, a range or a list",
    is_sure=False,
)
def _random(expr: Expr) -> Value:
    among, listed = value_of(expr.args[0]), lister(expr.args[0])
    if expr.type is PLAYER:
        return lambda scope: among(scope).random()
    return lambda scope: scope["game"].choice(listed(among(scope)))
