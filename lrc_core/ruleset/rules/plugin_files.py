"""Rules that are not installed: those in a --plugin file, and classes from a notebook."""

import re
import sys
import traceback
import types
from pathlib import Path

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import check_hooks, hooks_of
from lrc_core.ruleset.rules.digests import digest_of_class, digest_of_source
from lrc_core.ruleset.rules.kinds import RuleKind


class PluginModule(types.ModuleType):
    """Keeps its source for workers, since the file may be elsewhere, changed or gone."""

    __source__: bytes


def rules_in_file(path: Path) -> list[RuleKind]:
    """Each class in the file that has, or was meant to have, a hook."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: the plugin cannot be read: {error.strerror}.") from None
    module = _run(source, path)
    classes = [
        member
        for name, member in vars(module).items()
        if isinstance(member, type) and member.__module__ == module.__name__
        if name == member.__name__ and not name.startswith("_")
        if hooks_of(member) or _problems(member)
    ]
    if not classes:
        raise InputError(f"{path}: there is no rule here. Write a class with a @hookimpl method.")
    if all(map(_problems, classes)):  # Otherwise a bad one is refused only when it is named.
        raise InputError("\n".join(f"{path}: {line}" for c in classes for line in _problems(c)))
    digest = digest_of_source(source)
    return [RuleKind(_snake_case(cls), cls, file=path, digest=digest) for cls in classes]


def rule_of_class(cls: type) -> RuleKind:
    if hooks_of(cls) and (module := sys.modules.get(cls.__module__)):
        _ship_by_value(module)
    return RuleKind(_snake_case(cls), cls, digest=digest_of_class(cls))


def describe_failure(error: BaseException) -> str:
    """What an import raised, and where."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({error.filename}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)
    bodies = [frame for frame in frames if frame.name == "<module>"]
    where = f" ({bodies[0].filename}, line {bodies[0].lineno})" if bodies else ""
    return f"{type(error).__name__}: {error}{where}"


def import_source(source: bytes, file: str, name: str) -> types.ModuleType:
    """The module of this name, which is made from the source the first time."""
    if name not in sys.modules:
        module = sys.modules[name] = PluginModule(name)
        module.__file__, module.__source__ = file, source
        try:
            exec(compile(source, file, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            cause = describe_failure(error)
            raise InputError(f"the plugin failed to import: {cause}") from error
        _ship_by_value(module)
    return sys.modules[name]


def _run(source: bytes, path: Path) -> types.ModuleType:
    # Named for its place and its text, so that it runs once, and again after an edit.
    name = f"lrc_plugin_{digest_of_source(bytes(path.resolve()) + source)}"
    try:
        return import_source(source, str(path.resolve()), name)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error.__cause__


def _ship_by_value(module: types.ModuleType) -> None:
    """Have workers get the module's code with the ruleset, as they cannot import it."""
    import cloudpickle  # Here, so that a ruleset of installed rules does not wait for it.

    cloudpickle.register_pickle_by_value(module)


def _problems(cls: type) -> list[str]:
    try:
        check_hooks(_snake_case(cls), cls)
    except InputError as error:
        return str(error).splitlines()
    return []


def _snake_case(cls: type) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).lower()
