"""Sees, in the plain cases, that one side of an `is` is no number.

Two equal small ints are one object, and two stand-ins are not. So `is` gives the same answer with
stand-ins only if it compares with something else, such as None or a player.
"""

import enum
import inspect
from numbers import Number

from lrc_core.engine.player import Pile, Player
from lrc_core.native.purity.play_code import PlayCode, Site, outer_value
from lrc_core.reflection.bytecode import call_at, operands, scopes_of
from lrc_core.reflection.game_api import names_that_give
from lrc_core.reflection.walker import MISSING


def is_safe(code: PlayCode, comparison: Site) -> bool:
    sides = map(comparison.at, operands(comparison.steps, comparison.position, 2))
    return any(
        _is_constant(side) or _asks_for_player(code, side) or _holds_player(code, side)
        for side in sides
    )


def _is_constant(site: Site) -> bool:
    """One that is no number, be it written out, a global or a member of an enum."""
    name, value = site.step[:2]
    if name == "LOAD_ATTR" and (before := _operand(site)) and before.step.name == "LOAD_GLOBAL":
        owner = outer_value(before)
        return isinstance(owner, enum.EnumType) and value in owner.__members__
    if name not in ("LOAD_CONST", "LOAD_GLOBAL"):
        return name == "LOAD_COMMON_CONSTANT"  # Python 3.14 asks whether `any` is the builtin.
    value = outer_value(site) if name == "LOAD_GLOBAL" else value
    return isinstance(value, bool) or not (value is MISSING or isinstance(value, Number))


def _asks_for_player(code: PlayCode, site: Site | None) -> bool:
    """Whether this asks the game for a player or a pile, or takes one from a list of them."""
    kinds: tuple[object, ...] = (Pile, Player, Player | None)
    if site and site.step.name == "FOR_ITER":
        start = site.at(site.position - 1)
        site, kinds = _operand(start) if start.step.name == "GET_ITER" else None, (list[Player],)
    elif site and (call := call_at(site.steps, site.position)):
        site = site.at(call.function)
    if not site or site.step.name != "LOAD_ATTR" or site.step.value not in names_that_give(*kinds):
        return False
    return code.defined.isdisjoint((site.step.value, "__getattr__", "__getattribute__"))


def _holds_player(code: PlayCode, site: Site) -> bool:
    """Whether it is a variable that only the game fills: by answering, or as a hook's `player`."""
    function, (name, variable, *_) = site.function, site.step
    if name not in ("LOAD_FAST", "LOAD_DEREF") or variable in function.__code__.co_freevars:
        return False
    outer, *inner = (inspect.getargs(scope) for scope in scopes_of(function.__code__))
    only_a_hook = all(k in code.hooks and code.calls_of(k) == [] for k in code.aliases[function])
    handed = variable == "player" and only_a_hook and not function.__defaults__
    if any(variable in (*args, *rest) for args, *rest in (inner if handed else [outer, *inner])):
        return False
    uses = (use for use in code.sites[function] if use.step.value == variable)
    return all(_asks_for_player(code, _operand(u)) for u in uses if u.step.name[:6] == "STORE_")


def _operand(site: Site) -> Site | None:
    return next(map(site.at, operands(site.steps, site.position, 1)), None)
