"""Finds every place outside the game where a rule could keep something."""

import contextlib
import dis
import enum
import functools
import inspect
import logging
import operator
import random
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

_MISSING = object()
_NOT_PLAY = ("on_setup", "describe", "_abc_impl")
_RANDOM_MODULES = ("random", "secrets", "numpy.random")


class Fingerprint:
    """What a rule, its class, and the closures and globals that its code names hold right now.

    Whatever changes, however deep, changes the direct contents of something that was reachable at
    the start. So the walk is done once, and a check only compares those contents.
    """

    def __init__(self, rule: object) -> None:
        self.generator: str | None = None  # A source of randomness that the rule can reach.
        self.iterator: str | None = None  # Where it holds an iterator, whose position is state.
        self._package = type(rule).__module__.partition(".")[0]
        self._spots: list[tuple[str, Callable[[], Sequence[object]], Sequence[object]]] = []
        self._buffers: list[tuple[str, Any, bytes]] = []
        self._waiting: deque[tuple[object, str]] = deque([(rule, "self")])
        seen: dict[int, object] = {}
        while self._waiting:
            value, where = self._waiting.popleft()
            if id(value) not in seen:
                seen[id(value)] = value
                self._visit(value, where)

    def changed(self) -> str | None:
        """Where something has changed, if anywhere."""
        for where, read, before in self._spots:
            now = read()
            if len(now) != len(before) or not all(map(operator.is_, now, before)):
                return where
        return next((where for where, view, was in self._buffers if _bytes(view) != was), None)

    def _watch(self, where: str, read: Callable[[], Sequence[object]]) -> None:
        self._spots.append((where, read, contents := read()))
        self._waiting += [(value, where) for value in contents]

    def _visit(self, value: object, where: str) -> None:
        if value is None or isinstance(
            value, str | bytes | int | float | enum.Enum | logging.Logger
        ):
            return
        if isinstance(value, ModuleType):
            self._note_generator(value.__name__)
        elif isinstance(value, random.Random):
            self.generator = "random"
        elif isinstance(value, type):
            self._visit_class(value)
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, Iterator):
            self.iterator = where
        elif isinstance(value, tuple | frozenset):
            self._waiting += [(item, where) for item in value]
        elif isinstance(value, bytearray) or hasattr(value, "tobytes"):
            self._buffers.append((where, value, _bytes(value)))
        else:
            self._visit_object(value, where)

    def _visit_object(self, value: Any, where: str) -> None:
        self._note_generator(type(value).__module__)
        if isinstance(value, Mapping):
            self._watch(where, lambda: [*value, *value.values()])
        elif isinstance(value, list | set | deque):
            self._watch(where, lambda: list(value))
        elif isinstance(value, functools.partial):
            self._waiting.append(((value.func, value.args, value.keywords), where))
        elif isinstance(value, property | staticmethod | classmethod) or inspect.isroutine(value):
            parts = ("fget", "__func__", "__self__", "__wrapped__")
            self._waiting += [(getattr(value, part, None), where) for part in parts]
            return
        if hasattr(value, "__dict__"):
            self._watch(where, lambda: [*vars(value), *vars(value).values()])
        classes = [cls for cls in type(value).__mro__ if self._is_own(cls.__module__)]
        members = [member for cls in classes for member in vars(cls).values()]
        if slots := [m.__name__ for m in members if isinstance(m, MemberDescriptorType)]:
            self._watch(where, lambda: [getattr(value, slot, _MISSING) for slot in slots])
        self._waiting += [(cls, where) for cls in classes]

    def _visit_class(self, cls: type) -> None:
        self._note_generator(cls.__module__)
        if self._is_own(cls.__module__):
            where = f"the class {cls.__name__}"
            self._watch(
                where,
                lambda: [v for k, v in vars(cls).items() if k[:2] != "__" and k not in _NOT_PLAY],
            )
            special = [v for k, v in vars(cls).items() if k[:2] == "__" and _is_written(v)]
            self._waiting += [(part, where) for part in (*special, *cls.__bases__)]

    def _visit_function(self, function: FunctionType) -> None:
        self._note_generator(function.__module__ or "")
        if not self._is_own(function.__module__ or self._package):
            return
        where = f"the function {function.__name__}"
        self._watch(where, lambda: list(vars(function).values()))
        self._waiting += [(function.__defaults__, where), (function.__kwdefaults__, where)]
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            self._watch(f"the closure variable {name}", functools.partial(_contents, cell))
        used = list(_instructions(function.__code__))
        attributes = {i.argval for i in used if i.opname.endswith(("_ATTR", "_METHOD", "_FROM"))}
        modules = [_contents(cell)[0] for cell in function.__closure__ or ()]
        for name in {i.argval for i in used if i.opname.endswith("_GLOBAL")}:
            self._watch_name(function.__globals__, name)
            modules.append(function.__globals__.get(name))
        for level, names, step in zip(used, used[1:], used[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                modules.append(self._imported(function, step.argval, names.argval, level.argval))
        self._visit_modules(modules, attributes)

    def _imported(self, by: FunctionType, name: str, names: Sequence[str], level: int) -> object:
        """What an import inside a function gives. If that is the author's, it is loaded now."""
        if not level:
            self._note_generator(name)
        if level or self._is_own(name):
            with contextlib.suppress(Exception):  # It will fail again, in the hook.
                return __import__(name, by.__globals__, None, names, level)
        return sys.modules.get(name)

    def _visit_modules(self, waiting: list[object], attributes: set[str]) -> None:
        """Watch these attributes of each module, and of the modules that they lead to."""
        seen: set[ModuleType] = set()
        while waiting:
            if isinstance(module := waiting.pop(), ModuleType) and module not in seen:
                seen.add(module)
                for name in attributes:
                    self._note_generator(f"{module.__name__}.{name}")
                    if self._is_own(module.__name__):
                        self._watch_name(vars(module), name)
                        waiting.append(vars(module).get(name))

    def _watch_name(self, namespace: Mapping[str, object], name: str) -> None:
        self._watch(f"the module variable {name}", lambda: [namespace.get(name, _MISSING)])

    def _note_generator(self, module: str) -> None:
        for name in _RANDOM_MODULES:
            if f"{module}.".startswith(f"{name}."):
                self.generator = name

    def _is_own(self, module: str) -> bool:
        """Whether the module is the rule author's, as opposed to Python's or a library's."""
        package = module.partition(".")[0]
        if package == self._package:
            return True
        if package == "lrc_core" or package in sys.stdlib_module_names:
            return False
        return "-packages" not in (getattr(sys.modules.get(package), "__file__", None) or "")


def _is_written(method: object) -> bool:
    return inspect.isfunction(method) and not method.__code__.co_filename.startswith("<attrs")


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _contents(cell: Any) -> list[object]:
    try:
        return [cell.cell_contents]
    except ValueError:
        return [_MISSING]


def _bytes(buffer: Any) -> bytes:
    return bytes(buffer) if isinstance(buffer, bytearray) else bytes(buffer.tobytes())
