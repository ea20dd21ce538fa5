"""Says what each Python object holds, so that all that a rule can reach may be visited."""

import contextlib
import dataclasses
import enum
import functools
import inspect
import logging
import random
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from types import CellType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any, Literal, NamedTuple

import attrs

from lrc_core.engine.game import Game
from lrc_core.engine.group import Group
from lrc_core.engine.player import Memory, PerSeat, Pile, Player
from lrc_core.engine.roll import Roll
from lrc_core.engine.table import Setup
from lrc_core.reflection.bytecode import Import, names_in

ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes, range, Decimal, Fraction})
HANDED_TO_HOOKS = (Game, Group, Memory, PerSeat, Pile, Player, Roll)
MISSING = object()

_RANDOM_MODULES = ("random", "secrets", "numpy.random")
_METHOD_MAKERS = ("attr", "collections", "dataclasses", "enum", "reprlib", "typing")
# Python 3.14 keeps annotations as a function, whose closure changes as garbage is collected.
_BOOKKEEPING = (
    *("__annotate_func__", "__annotate__", "__dict__", "__weakref__"),
    "__attrs_types_resolved__",
)

Fixed = Literal["parts", "class", "bases", "fields"]


class Holding(NamedTuple):
    """Somewhere that an object keeps others. `read` gives what is there now, by name if named.

    Its `parts`, a class's `bases` and `fields` and an object's `class` never change.
    """

    kind: Literal["items", "attributes", "members", "variable", "closure"] | Fixed
    read: Callable[[], Any]


class Walker:
    """Goes into data, and into the code of the author of `root`, but into no library's code.

    Rules defined in YAML are the author's too. The rest of the toolkit is never entered.
    """

    def __init__(self, root: object, ignored_members: Collection[str] = ()) -> None:
        root = root.func if isinstance(root, functools.partial) else root
        module = getattr(root, "__module__", None) or ""
        self._package = module.partition(".")[0]
        self._module = None if inspect.isroutine(root) else module  # Even one of ours.
        self._ignored = {"_abc_impl", *ignored_members}

    def is_own(self, module: str | None) -> bool:
        """Whether the module is the author's, as opposed to Python's or a library's."""
        if not module or module == self._module:
            return True
        package = module.partition(".")[0]
        if package == "lrc_core":
            return not is_toolkit(module)
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_library = package in sys.stdlib_module_names or "-packages" in file
        return package == self._package or not is_library

    def holdings(self, value: object) -> list[Holding]:
        """Those of `value` itself, and not those of what it holds."""
        if type(value) in ATOMS or isinstance(value, ModuleType | logging.Logger | random.Random):
            return []
        if isinstance(value, type):
            return self.class_holdings(value) if self.is_own(value.__module__) else []
        if isinstance(value, FunctionType):
            own = self.is_own(value.__module__) or self.is_own(value.__globals__.get("__name__"))
            return list(self._function_holdings(value)) if own else []
        if is_toolkit(type(value).__module__) and not self.is_own(type(value).__module__):
            if isinstance(value, PerSeat):
                return [_fixed("parts", *value.values)]
            takes_notes = isinstance(value, Roll | Setup)
            return [Holding("attributes", lambda: vars(value))] if takes_notes else []
        return list(self._object_holdings(value))

    def class_holdings(self, cls: type) -> list[Holding]:
        """Its members, but for the special methods that attrs and the like wrote for it."""
        members = vars(cls)
        special = {k for k, v in members.items() if k[:2] == "__" and _is_written(k, v)}
        holdings = [_fixed("bases", *cls.__bases__), _fixed("fields", *_fields(cls))]
        if isinstance(cls, enum.EnumType):  # The rest is the enum module's, and fills as it runs.
            ours = {k: v for k, v in members.items() if k[0] != "_" or self._is_method(v)}
            ours |= cls.__members__
            named = Holding("members", lambda: ours)
            return [*holdings, named, _fixed("parts", *cls.__members__.values())]

        def read() -> dict[str, object]:
            return {
                name: member
                for name, member in members.items()
                if (name[:2] != "__" or name in special) and name not in self._ignored
            }

        return [*holdings, Holding("members", read)]

    def imported(self, by: FunctionType, statement: Import) -> object:
        """What an import inside a function gives. If that is the author's, it is loaded now."""
        name, members, level = statement
        if level or self.is_own(name):
            with contextlib.suppress(Exception):  # It will fail again, in the hook.
                return __import__(name, by.__globals__, None, members or (), level)
        return sys.modules.get(name)

    def modules_of(self, function: FunctionType) -> list[ModuleType]:
        """The modules that a function names, and those that it can get from the author's."""
        names = names_in(function.__code__)
        waiting = [contents(cell) for cell in function.__closure__ or ()]
        waiting += [function.__globals__.get(name) for name in names.variables]
        waiting += [self.imported(function, statement) for statement in names.imports]
        found: list[ModuleType] = []
        while waiting:
            if isinstance(module := waiting.pop(), ModuleType) and module not in found:
                found.append(module)
                if self.is_own(module.__name__):
                    waiting += map(vars(module).get, sorted(names.attributes))
        return found

    def _function_holdings(self, function: FunctionType) -> Iterator[Holding]:
        code = function.__code__
        yield Holding("attributes", lambda: vars(function))
        yield _fixed("parts", function.__defaults__, function.__kwdefaults__)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            yield Holding("closure", functools.partial(_cell, name, cell))
        names = names_in(code)
        for name in names.variables:
            yield Holding("variable", functools.partial(_variable, name, function.__globals__))
        for module in self.modules_of(function):
            for name in sorted(names.attributes) if self.is_own(module.__name__) else ():
                yield Holding("variable", functools.partial(_variable, name, vars(module)))

    def _object_holdings(self, value: Any) -> Iterator[Holding]:
        classes = [cls for cls in type(value).__mro__ if self.is_own(cls.__module__)]
        yield _fixed("class", *classes[:1])
        if isinstance(value, enum.Enum):
            given = {k: v for k, v in vars(value).items() if not k[0] == k[-1] == "_"}
            yield _fixed("parts", value.name, value.value, *given.values())
            return
        if isinstance(value, Mapping):
            yield Holding("items", lambda: [*value, *value.values()])
        elif isinstance(value, list | set | deque):
            yield Holding("items", lambda: list(value))
        elif isinstance(value, tuple | frozenset):
            yield _fixed("parts", *value)
        elif isinstance(value, functools.partial | functools.partialmethod):
            yield _fixed("parts", value.func, value.args, value.keywords)
        elif isinstance(value, property):
            yield _fixed("parts", value.fget, value.fset)
        elif inspect.isroutine(value) and not classes:
            parts = ("__func__", "__self__", "__wrapped__", "func")
            yield _fixed("parts", *(getattr(value, part, None) for part in parts))
            return
        if hasattr(value, "__dict__"):
            yield Holding("attributes", lambda: vars(value))
        members = [member for cls in classes for member in vars(cls).values()]
        if slots := [m.__name__ for m in members if isinstance(m, MemberDescriptorType)]:
            yield Holding("attributes", lambda: {s: getattr(value, s, MISSING) for s in slots})

    def _is_method(self, member: object) -> bool:
        function = getattr(member, "__func__", getattr(member, "fget", member))
        return isinstance(function, FunctionType) and self.is_own(function.__module__)


def is_toolkit(module: str) -> bool:
    return f"{module}.".startswith("lrc_core.") and not module.startswith("lrc_core.language")


def source_of_randomness(value: object) -> str | None:
    """The generator module that this value is from, if any."""
    if isinstance(value, random.Random):
        return "random"
    if isinstance(value, ModuleType):
        return generator_named(value.__name__)
    owner = value if isinstance(value, type | FunctionType) else type(value)
    return generator_named(owner.__module__ or "")


@functools.lru_cache(maxsize=4096)
def generator_named(name: str) -> str | None:
    return next((module for module in _RANDOM_MODULES if f"{name}.".startswith(f"{module}.")), None)


def contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return MISSING


def _fixed(kind: Fixed, *values: object) -> Holding:
    return Holding(kind, lambda: values)


def _cell(name: str, cell: CellType) -> dict[str, object]:
    return {name: contents(cell)}


def _variable(name: str, namespace: Mapping[str, object]) -> dict[str, object]:
    return {name: namespace.get(name, MISSING)}


def _fields(cls: type) -> Iterator[tuple[object, ...]]:
    """Each field's name, and all that its class's generated methods call or use."""
    for f in attrs.fields(cls) if attrs.has(cls) else ():
        default = getattr(f.default, "factory", None if f.default is attrs.NOTHING else f.default)
        yield f.name, default, f.converter, f.validator, f.eq_key, f.order_key, f.repr
    for f in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        yield f.name, *(v for v in (f.default, f.default_factory) if v is not dataclasses.MISSING)
    if issubclass(cls, tuple):
        yield from getattr(cls, "_field_defaults", {}).items()


def _is_written(name: str, member: object) -> bool:
    """Whether a special member is behaviour that the class's author gave it."""
    if name in _BOOKKEEPING or not (callable(member) or hasattr(member, "__get__")):
        return False
    if not callable(member) and type(member).__module__ in _METHOD_MAKERS:
        return False  # Such as the docstring that Python 3.15 gives a dataclass.
    function = getattr(member, "__func__", member)
    if not isinstance(function, FunctionType) or name == "__getattr__":
        return True
    code, module = function.__code__, function.__globals__.get("__name__", "")
    return not (
        code.co_filename.startswith("<attrs")
        or code.co_qualname.startswith("__create_fn__")
        or module.partition(".")[0] in _METHOD_MAKERS
        or module.startswith("namedtuple_")
    )
