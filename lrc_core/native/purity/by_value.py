"""Decides whether a rule could tell a stand-in number from an int, and so must have real ones.

Trying the rule would not do: `type(n) is int and n > 5` agrees with an int at 3, and is wrong at 6.
So its play code is read, and whatever is not known to be harmless counts against it.
"""

import inspect
import operator
from collections.abc import Iterator
from types import ModuleType

import attrs

from lrc_core.native.purity import harmless, identity
from lrc_core.native.purity.play_code import PlayCode, Reached, Site, literal_attributes
from lrc_core.reflection.bytecode import operands

_PLAIN = "Use plain arithmetic, math, operator, itertools or Fraction instead."
_IF = "Use `if` instead."
_TEST = "Test for the case with `if` instead."
_MEMORY = "Keep the value in a local variable, or in game.memory."
_STATEMENTS = {
    **dict.fromkeys(("PUSH_EXC_INFO", "BEFORE_WITH", "LOAD_SPECIAL"), ("`try` or `with`", _TEST)),
    "LOAD_BUILD_CLASS": ("a class statement", "Define the class outside the hook."),
    **dict.fromkeys(("MATCH_CLASS", "MATCH_SEQUENCE", "MATCH_MAPPING"), ("`match`", _IF)),
    **dict.fromkeys(("STORE_GLOBAL", "DELETE_GLOBAL"), ("`global`", _MEMORY)),
    **dict.fromkeys(("STORE_ATTR", "DELETE_ATTR"), ("a store to an attribute", _MEMORY)),
}
_ADVICE = {
    **dict.fromkeys(("type", "isinstance"), "The game's numbers are always whole: drop the test."),
    **dict.fromkeys(("getattr", "hasattr"), "Name the attribute directly."),
    **dict.fromkeys(("format", "format_map"), "Pass the values to game.say, or use an f-string."),
}


@attrs.frozen
class Reason:
    """The place in a rule that could tell a stand-in from an int, and what to write instead."""

    file: str
    line: int
    construct: str
    advice: str = _PLAIN


def why_by_value(rule: object) -> Reason | None:
    """Why this rule must be recorded with real ints, or None if stand-ins will do."""
    return next(_reasons(PlayCode(rule)), None)


def _reasons(code: PlayCode) -> Iterator[Reason]:
    for reached in code.foreign:
        if not harmless.is_harmless(reached.value) and not _is_plain_getter(code, reached):
            name = _name_of(reached)
            yield _reason(code, reached.site, f"`{name}`", _ADVICE.get(name, _PLAIN))
    for base in code.unknown_bases:
        yield _reason(code, base.site, f"a class built on `{base.value.__name__}`", _PLAIN)
    for site in code.all_sites():
        kind, name = site.step[:2]
        if kind not in harmless.INSTRUCTIONS and not _fills_a_new_object(site):
            unknown = f"Python's instruction {kind}", "Write that line more plainly."
            yield _reason(code, site, *_STATEMENTS.get(kind, unknown))
        elif kind in ("STORE_DEREF", "DELETE_DEREF") and name in site.function.__code__.co_freevars:
            yield _reason(code, site, "`nonlocal`", _MEMORY)
        elif kind == "IS_OP" and not identity.is_safe(code, site):
            yield _reason(code, site, "`is`", "Use == or != instead: they compare players too.")
        elif kind in ("LOAD_ATTR", "IMPORT_FROM") and not _may_be_read(code, name):
            yield _reason(code, site, f"`.{name}`", _ADVICE.get(name, "Use the public API."))


def _may_be_read(code: PlayCode, name: str) -> bool:
    """An author may read their own private attributes, but not those of Python or the game."""
    is_private = name[0] == "_" and name[:2] != "__"
    return harmless.is_harmless_attribute(name) or (is_private and name in code.defined)


def _is_plain_getter(code: PlayCode, reached: Reached) -> bool:
    """Whether it is `attrgetter`, used only with names that are written out and harmless."""
    if type(reached.value) is operator.attrgetter:
        given = [reached.value.__reduce__()[1]]
    elif reached.value is operator.attrgetter and reached.name == "attrgetter":
        calls = code.calls_of(reached.name)
        given = [literal_attributes(site) for site, _ in calls] if calls else [None]
    else:
        return False
    return all(
        names and all(part and _may_be_read(code, part) for part in ".".join(names).split("."))
        for names in given
    )


def _fills_a_new_object(site: Site) -> bool:
    """Whether it is `self.x = ...` in an `__init__`."""
    function = site.function.__code__
    if site.step.name != "STORE_ATTR" or function.co_name != "__init__":
        return False
    owners = [site.steps[i][:2] for i in operands(site.steps, site.position, 1)]
    own_name = function.co_varnames[0]
    return owners in ([("LOAD_FAST", own_name)], [("LOAD_DEREF", own_name)])


def _name_of(reached: Reached) -> str:
    value = reached.value
    named = isinstance(value, type | ModuleType) or inspect.isroutine(value)
    return getattr(value if named else type(value), "__name__", None) or type(value).__name__


def _reason(code: PlayCode, site: Site | None, construct: str, advice: str) -> Reason:
    site = site or next(code.all_sites(), None)
    if site is None:
        return Reason("", 0, construct, advice)
    return Reason(site.function.__code__.co_filename, site.step.line, construct, advice)
