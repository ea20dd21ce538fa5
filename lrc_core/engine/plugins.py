"""Registers rules with pluggy, refusing the mistakes that it would let pass in silence."""

import difflib
import inspect
from collections.abc import Mapping

import pluggy

from lrc_core.engine import hookspecs
from lrc_core.engine.errors import InputError, suggest

HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if hasattr(spec, f"{hookspecs.PROJECT}_spec")
}


class _Manager(pluggy.PluginManager):
    """Skips unmarked names quickly, as every run and every cell of a sweep registers afresh."""

    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        marked = _options(getattr(type(plugin), name, None))
        return super().parse_hookimpl_opts(plugin, name) if marked else None


def listeners(rules: Mapping[str, object]) -> dict[str, list[pluggy.HookImpl]]:
    """Each hook's implementations, in the order of `rules` but for `tryfirst` and `trylast`."""
    found: dict[str, list[pluggy.HookImpl]] = {hook: [] for hook in HOOKS}
    manager = _Manager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    for name, rule in rules.items():
        check_hooks(name, type(rule))
        manager.register(rule, name)
        for hook, heard in found.items():
            heard += getattr(manager.hook, hook).get_hookimpls()
        manager.unregister(rule, name)  # It would refuse a later rule that compares equal.
    return {h: sorted(heard, key=lambda i: i.trylast - i.tryfirst) for h, heard in found.items()}


def hooks_of(rule: type) -> dict[str, str]:
    """The hook that each marked method of a rule implements."""
    return {
        name: options.get("specname") or name
        for name, method in _methods(rule)
        if (options := _options(method))
    }


def check_hooks(name: str, rule: type) -> None:
    """Raise `InputError` for every method that would not be called as its author meant."""
    problems = [
        f"rule '{name}': {problem}"
        for method_name, method in _methods(rule)
        if (problem := _problem(rule, method_name, method))
    ]
    if problems:
        raise InputError("\n".join(problems))


def _methods(rule: type) -> list[tuple[str, object]]:
    members = ((name, getattr(rule, name, None)) for name in dir(rule) if name[:2] != "__")
    return [(name, member) for name, member in members if inspect.isroutine(member)]


def _options(method: object) -> Mapping[str, str] | None:
    return getattr(method, f"{hookspecs.PROJECT}_impl", None)


def _problem(rule: type, name: str, method: object) -> str | None:
    assert callable(method)
    options = _options(method)
    if options is None:
        if name in HOOKS:
            return f"{name} is a hook but has no @hookimpl, so it would never be called. Add it."
        if name.startswith("on_") and difflib.get_close_matches(name, HOOKS, cutoff=0.8):
            return f"{name} has no @hookimpl and is not a hook. {suggest(name, HOOKS)}"
        return None
    hook = options.get("specname") or name
    if hook not in HOOKS:
        return f"there is no hook '{hook}'. {suggest(hook, HOOKS)}"
    if options.get("wrapper") or options.get("hookwrapper") or inspect.isgeneratorfunction(method):
        return f"{hook} is a hook wrapper or generator, which a rule may not be. Use a plain hook."
    if inspect.iscoroutinefunction(method):
        return f"{hook} is async, which a rule may not be. Use a plain hook."
    arguments = inspect.signature(method).parameters
    if inspect.isfunction(inspect.getattr_static(rule, name)) and [*arguments][:1] != ["self"]:
        return f"{hook}'s first argument must be self."
    for argument in arguments.values():
        if argument.name not in ("self", *HOOKS[hook]):
            return (
                f"{hook} has no argument '{argument.name}'. {suggest(argument.name, HOOKS[hook])}"
            )
        if argument.kind is argument.KEYWORD_ONLY or argument.default is not argument.empty:
            return f"{hook}'s argument '{argument.name}' must be plain: no default, and no `*`."
    return None
