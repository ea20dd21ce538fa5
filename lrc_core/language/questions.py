"""Checks a strategy's questions against those that the rules in play ask."""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping

from lrc_core.language.definition import Definition, Mistake, nearest
from lrc_core.language.terms import Clause, Kind

_CANNOT_ASK = {*sys.stdlib_module_names, "attrs", "attr", "lrc_core"}


def asked_by_clauses(clauses: Iterable[Clause]) -> dict[str, Kind]:
    """Each question, and the kind of its answer."""
    asking = (term for clause in clauses for term in clause.find("pick", "agrees"))
    return {term.args[0].name: term.kind for term in asking}


def asked_by_class(rule: type) -> dict[str, Kind] | None:
    """The questions in the source of a rule's module, or None if it may ask others too."""
    try:
        nodes = list(ast.walk(ast.parse(inspect.getsource(sys.modules[rule.__module__]))))
    except (KeyError, OSError, TypeError, SyntaxError):
        return None
    questions = {}
    for node in nodes:
        match node:
            case ast.Import(names) if any(_may_ask(alias.name) for alias in names):
                return None
            case ast.ImportFrom(module) if node.level or _may_ask(module or ""):
                return None
            case ast.Call(ast.Attribute(attr="ask"), [_, ast.Constant(str(question)), *_]):
                questions[question] = Kind.UNKNOWN
            case ast.Call(ast.Attribute(attr="ask")):
                return None
    return questions


def check_answers(
    strategy: Definition, clauses: Iterable[Clause], asked: Mapping[str, Kind], is_all: bool
) -> Iterator[Mistake]:
    kinds = {question.casefold(): kind for question, kind in asked.items()}
    for part, clause in zip(strategy.parts, clauses, strict=True):
        question, answer, given = part.when, part.do[0], clause.do[0].args[0].kind
        wanted = kinds.get(question.text.casefold())
        if wanted is None and is_all:
            advice = nearest(question.text, asked) if asked else "No rule in play asks anything."
            cause = f"no rule asks '{question.text}'. {advice}"
            yield Mistake(question, 0, len(question.text), cause)
        elif wanted not in (None, Kind.UNKNOWN, given):
            cause = f"this is {given}, but '{question.text}' is answered with {wanted}."
            yield Mistake(answer, 0, len(answer.text), cause)


def _may_ask(module: str) -> bool:
    return module.partition(".")[0] not in _CANNOT_ASK
