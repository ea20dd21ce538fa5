"""The rules in play as a strategy sees them: what each asks, and what it remembers."""

import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from types import FunctionType

from lrc_core.language.expressions import NUMBER, Asked, Asker, Remembered
from lrc_core.reflection.bytecode import scopes_of
from lrc_core.ruleset.rules.kinds import DefinedKind, HouseRule

_METHODS = staticmethod, classmethod
_ENDLESS = math.inf, -math.inf


def askers_of(rules: Iterable[HouseRule]) -> list[Asker]:
    from lrc_core.language.answers import asker_of  # Not for other rulesets to wait for.

    return [
        asker_of(rule.kind.definition, rule.kind.clauses)
        if isinstance(rule.kind, DefinedKind)
        else _in_python(rule)
        for rule in rules
    ]


def texts_of(cls: type) -> tuple[list[str], set[str]]:
    """The strings that the modules of a class spell out, and the names that their code uses."""
    modules = {base.__module__ for base in cls.__mro__[:-1]}
    found = [vars(sys.modules[name]) for name in sorted(modules & sys.modules.keys())]
    values = [value for names in found for key, value in names.items() if key[:2] != "__"]
    classes = [
        *cls.__mro__[:-1],
        *(v for v in values if type(v) is type and v.__module__ in modules),
    ]
    values += [v for one in classes for key, v in vars(one).items() if key[:2] != "__"]
    functions = (getattr(v, "__func__", v) if type(v) in _METHODS else v for v in values)
    own = (f for f in functions if isinstance(f, FunctionType) and f.__module__ in modules)
    scopes = [scope for function in own for scope in scopes_of(function.__code__)]
    strings = _strings([*values, *(scope.co_consts for scope in scopes)], depth=3)
    return list(dict.fromkeys(strings)), {name for scope in scopes for name in scope.co_names}


def _strings(value: object, depth: int) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif depth and isinstance(value, list | tuple | dict):
        yield from (found for item in value for found in _strings(item, depth - 1))


def _in_python(rule: HouseRule) -> Asker:
    """Only play could show what it asks, so any text that it spells out may be a question, a word
    on offer or a memory. That is enough to keep a slip in a strategy from silently reading 0.
    """
    strings, names = texts_of(rule.kind.cls)
    texts = tuple(text for text in (*strings, *_strings(list(rule.options.values()), 2)) if text)
    memories = [text for text in texts if text.isidentifier()] if "memory" in names else []
    return Asker(
        rule.kind.name,
        {text.casefold(): Asked(text, words=texts) for text in texts},
        {
            (own, name.casefold()): Remembered(NUMBER, is_paired=True, spelling=name)
            for name in memories
            for own in (False, True)
        },
        _numbers(rule.options),
        is_guessed=True,
    )


def _numbers(options: Mapping[str, object]) -> dict[str, Fraction]:
    numbers = {k: v for k, v in options.items() if type(v) in (int, float, Decimal, Fraction)}
    return {k.casefold(): Fraction(str(v)) for k, v in numbers.items() if v not in _ENDLESS}
