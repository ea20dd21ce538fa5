"""Registers rules with pluggy, refusing the mistakes that it would let pass in silence."""

import difflib
import inspect
import sys
from collections.abc import Callable, Mapping
from types import FunctionType, MethodType
from typing import NamedTuple

import pluggy

from lrc_core.engine import hookspecs
from lrc_core.engine.errors import InputError, suggest

HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if inspect.isfunction(spec) and spec.__module__ == hookspecs.__name__ and name[0] != "_"
}

NOT_PLAY = ("on_setup", "describe")  # The hooks that no game raises.
# The hooks of 0.1.0. A plugin may have had a helper named like a later one before it was a hook.
_RESERVED = (
    *("on_setup", "describe", "on_game_start", "on_turn_start", "dice_count", "on_skip", "throw"),
    *("on_roll", "resolve_face", "on_roll_resolved", "on_token_zero", "on_turn_end"),
    *("last_holder_wins", "next_player", "on_round_end", "on_game_end"),
)
_MARKED = f"{hookspecs.PROJECT}_impl"
_MARK_TYPE = type(getattr(hookspecs.hookimpl(lambda: None), _MARKED))
_CALLED_BY_PLUGGY = (FunctionType, MethodType, staticmethod, classmethod)


class _Manager(pluggy.PluginManager):
    """Skips unmarked names quickly, as every run and every cell of a sweep registers afresh."""

    marked: Mapping[str, str]

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        return super().parse_hookimpl_opts(plugin, name) if name in self.marked else None


def listeners(rules: Mapping[str, object]) -> dict[str, list[pluggy.HookImpl]]:
    """Each hook's implementations, in the order of `rules` but for `tryfirst` and `trylast`."""
    found: dict[str, list[pluggy.HookImpl]] = {hook: [] for hook in HOOKS}
    manager = _Manager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    for name, rule in rules.items():
        check_hooks(name, type(rule))
        manager.marked = hooks_of(type(rule))
        for hook, value in getattr(rule, "__dict__", {}).items():
            if hook in HOOKS and hook not in manager.marked and _mark(hook, value):
                raise InputError(
                    f"rule '{name}': {hook} is set on self, so it would never be called. "
                    "Define it in the class."
                )
        manager.register(rule, name)
        for hook, heard in found.items():
            heard += getattr(manager.hook, hook).get_hookimpls()
        manager.unregister(rule, name)  # It would refuse a later rule that compares equal.
    return {h: sorted(heard, key=lambda i: i.trylast - i.tryfirst) for h, heard in found.items()}


def hooks_of(rule: type) -> dict[str, str]:
    """The hook that each marked method of a rule implements, if this version has that hook."""
    return {
        name: mark.hook
        for name, member in _members(rule).items()
        if (mark := _mark(name, member)) and mark.hook in HOOKS
    }


def check_hooks(name: str, rule: type) -> None:
    """Raise `InputError` for every method that would not be called as its author meant."""
    problems = [
        f"rule '{name}': {problem}"
        for member_name, member in _members(rule).items()
        if (problem := _problem(rule, member_name, member))
    ]
    if problems:
        raise InputError("\n".join(problems))


def parameters_of(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    """Its parameters. Their annotations may name what is imported only under TYPE_CHECKING."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters
    return inspect.signature(function).parameters


def _members(rule: type) -> dict[str, object]:
    """What the class and its bases define, with every decorator still on."""
    found = {name: value for cls in rule.__mro__[-2::-1] for name, value in vars(cls).items()}
    return dict(sorted(found.items()))


class _Mark(NamedTuple):
    hook: str
    optional: bool
    wrapper: bool


def _mark(name: str, member: object) -> _Mark | None:
    """What @hookimpl was given, whether it is over or under another decorator."""
    # Under a name of its own, a property or a partial may merely be made of a hook.
    parts = ("__func__", "fget", "func") if name in HOOKS else ("__func__",)
    layers = (member, *(getattr(member, part, None) for part in parts))
    marks = (getattr(layer, _MARKED, None) for layer in layers)
    if (mark := next((mark for mark in marks if type(mark) is _MARK_TYPE), None)) is None:
        return None

    def stand_in() -> None: ...

    setattr(stand_in, _MARKED, mark)  # Its form is pluggy's own affair, so pluggy reads it.
    manager, holder = pluggy.PluginManager(hookspecs.PROJECT), _Holder({name: stand_in})
    manager.register(holder)
    (caller,) = manager.get_hookcallers(holder) or []
    (found,) = caller.get_hookimpls()
    return _Mark(caller.name, found.optionalhook, found.wrapper or found.hookwrapper)


class _Holder:
    def __init__(self, members: dict[str, object]) -> None:
        self.__dict__ = members

    def __dir__(self) -> list[str]:
        return [*vars(self)]


def _problem(rule: type, name: str, member: object) -> str | None:
    if (mark := _mark(name, member)) is None:
        return _unmarked(name) if inspect.isroutine(member) else None
    hook = mark.hook
    if hook not in HOOKS:
        if mark.optional or not inspect.isroutine(member):
            return None
        return f"there is no hook '{hook}'. {suggest(hook, HOOKS)}"
    if not isinstance(member, _CALLED_BY_PLUGGY):
        return (
            f"{hook} is wrapped in {type(member).__name__.strip('_')}, so it would never be "
            "called. Make it a plain method, and move that decorator to a helper."
        )
    method = getattr(rule, name)
    if mark.wrapper or inspect.isgeneratorfunction(method):
        return f"{hook} is a hook wrapper or generator, which a rule may not be. Use a plain hook."
    if inspect.iscoroutinefunction(method):
        return f"{hook} is async, which a rule may not be. Use a plain hook."
    arguments = parameters_of(method)
    if inspect.isfunction(member) and [*arguments][:1] != ["self"]:
        return f"{hook}'s first argument must be self."
    for argument in arguments.values():
        if argument.name not in ("self", *HOOKS[hook]):
            return (
                f"{hook} has no argument '{argument.name}'. {suggest(argument.name, HOOKS[hook])}"
            )
        if argument.kind is argument.KEYWORD_ONLY or argument.default is not argument.empty:
            return f"{hook}'s argument '{argument.name}' must be plain: no default, and no `*`."
    return None


def _unmarked(name: str) -> str | None:
    if name in _RESERVED:
        return f"{name} is a hook but has no @hookimpl, so it would never be called. Add it."
    if name.startswith("on_") and difflib.get_close_matches(name, _RESERVED, cutoff=0.8):
        return f"{name} has no @hookimpl and is not a hook. {suggest(name, _RESERVED)}"
    return None
