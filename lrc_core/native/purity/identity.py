"""Proves, where it can, that one side of an `is` is no number.

Two equal small ints are one object, and two stand-ins are not. So `is` gives the same answer with
stand-ins only if it compares with something else, such as None or a player.
"""

import enum
import inspect
from numbers import Number
from types import FunctionType

from lrc_core.native.purity.play_code import PlayCode, Site, outer_value
from lrc_core.reflection.bytecode import call_at, operands, scopes_of
from lrc_core.reflection.walker import MISSING

_PLAYER_OR_PILE = ("roller", "left", "right", "next", "pot", "bank", "discard")
_PICKS = ("richest", "poorest", "next_holder", "random_holder", "along", "next", "random")
_LISTS = ("players", "seated", "unseated", "holders", "empty_handed", "ran_out", "leaders")


class Identities:
    def __init__(self, code: PlayCode) -> None:
        self._code = code
        self._variables: dict[tuple[FunctionType, str], bool] = {}

    def is_safe(self, comparison: Site) -> bool:
        sides = operands(comparison.steps, comparison.position, 2)
        return any(self._gives_no_number(comparison.at(side)) for side in sides)

    def _gives_no_number(self, site: Site) -> bool:
        name, value = site.step[:2]
        before = _operand(site)
        if name == "LOAD_CONST":
            return _is_no_number(value)
        if name == "LOAD_GLOBAL":
            return _is_no_number(outer_value(site))
        if name in ("LOAD_FAST", "LOAD_DEREF"):
            return self._holds_no_number(site.function, value)
        if name == "LOAD_ATTR":
            owner = outer_value(before) if before and before.step.name == "LOAD_GLOBAL" else None
            is_member = isinstance(owner, enum.EnumType) and value in owner.__members__
            return is_member or self._asks_the_game(site, _PLAYER_OR_PILE)
        if before and _is_walrus(site, before):
            return self._gives_no_number(before)
        if name == "FOR_ITER":
            start = site.at(site.position - 1)
            source = _operand(start) if start.step.name == "GET_ITER" else None
            return source is not None and self._asks_the_game(source, _LISTS)
        if call := call_at(site.steps, site.position):
            return self._asks_the_game(site.at(call.function), _PICKS)
        return name == "LOAD_COMMON_CONSTANT"  # Python 3.14 asks whether `any` is the builtin.

    def _asks_the_game(self, site: Site, questions: tuple[str, ...]) -> bool:
        name, attribute = site.step[:2]
        if name != "LOAD_ATTR" or attribute not in questions:
            return False
        return self._code.defined.isdisjoint((attribute, "__getattr__", "__getattribute__"))

    def _holds_no_number(self, function: FunctionType, variable: str) -> bool:
        """Whether nothing of this name, in the function or those inside it, is given a number."""
        if (function, variable) not in self._variables:
            self._variables[function, variable] = False  # While it is being worked out.
            outer, *inner = (inspect.getargs(scope) for scope in scopes_of(function.__code__))
            sites = [site for site in self._code.sites[function] if site.step.value == variable]
            stored = [_operand(site) for site in sites if site.step.name.startswith("STORE_")]
            captured = [outer_value(site) for site in sites if site.step.name == "LOAD_DEREF"]
            self._variables[function, variable] = (
                not any(variable in (*scope.args, *scope[1:]) for scope in inner)
                and all(source and self._gives_no_number(source) for source in stored)
                and all(value is MISSING or _is_no_number(value) for value in captured)
                and (variable not in outer.args or self._is_passed_no_number(function, variable))
            )
        return self._variables[function, variable]

    def _is_passed_no_number(self, function: FunctionType, parameter: str) -> bool:
        code = function.__code__
        if function.__defaults__ or code.co_kwonlyargcount or code.co_flags & inspect.CO_VARARGS:
            return False
        for alias in self._code.aliases[function]:
            calls = self._code.calls_of(alias)
            if calls is None or (alias in self._code.hooks and parameter != "player"):
                return False
            for site, call in calls:
                # With no defaults, a call fills every parameter but perhaps the first, `self`.
                open_ = [p for p in code.co_varnames[: code.co_argcount] if p not in call.keywords]
                given = dict(zip(open_[::-1], call.arguments[::-1], strict=False)) | call.keywords
                if parameter not in given or not self._gives_no_number(site.at(given[parameter])):
                    return False
        return True


def _operand(site: Site) -> Site | None:
    return next(map(site.at, operands(site.steps, site.position, 1)), None)


def _is_walrus(site: Site, before: Site) -> bool:
    """`:=` copies its value, and stores the copy."""
    is_store = site.step.name in ("STORE_FAST", "STORE_DEREF")
    return (before if is_store else site).step[:2] == ("COPY", 1)


def _is_no_number(value: object) -> bool:
    return value is not MISSING and (isinstance(value, bool) or not isinstance(value, Number))
