"""Finds every place outside the game where a rule could keep something."""

import gc
import itertools
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any

from lrc_core.engine.player import PerSeat
from lrc_core.engine.plugins import NOT_PLAY
from lrc_core.engine.roll import Roll
from lrc_core.reflection.bytecode import names_in
from lrc_core.reflection.walker import (
    ATOMS,
    HANDED_TO_HOOKS,
    Holding,
    Walker,
    generator_named,
    is_toolkit,
    source_of_randomness,
)

# A definition's closures are many, and keep nothing. The tests check that with this left empty.
STATELESS: tuple[str, ...] = ("lrc_core.language.",)
_NOT_SEARCHED = (type, FunctionType, ModuleType, Roll, PerSeat)  # The last two are values.


class Fingerprint:
    """What a rule or a function, and all that its code names, hold right now.

    Whatever changes, however deep, changes the direct contents of something that was reachable at
    the start. So the walk is done once, and a check only compares those contents.
    """

    def __init__(self, thing: object) -> None:
        self.generator: str | None = None  # A source of randomness that the rule can reach.
        self.iterator: str | None = None  # Where it holds an iterator, whose position is state.
        self._walker = Walker(thing, NOT_PLAY)
        self._watched: list[tuple[str, Callable[[], Any], Sequence[object]]] = []
        self._buffers: list[tuple[str, Any, bytes]] = []
        self._containers: list[tuple[Any, Any]] = []  # Each with a copy.
        self._caches: list[_Cache] = []
        self._waiting: deque[tuple[object, str]] = deque([(thing, "self")])
        self._walk()

    def changed(self) -> str | None:
        """Where something has changed, if anywhere."""
        for where, read, before in self._watched:
            if not _same(_flat(read()), before):
                return where
        for cache in self._caches:
            if cache.holds_the_game():
                return f"the cache of {cache.name}, which has been given the game or a player"
        return next((where for where, view, was in self._buffers if _bytes(view) != was), None)

    def put_back(self) -> bool:
        """Give every list, dict and set its first contents. True if any had others."""
        changed = [(now, was) for now, was in self._containers if not _same(_flat(now), _flat(was))]
        for container, contents in changed:
            container.clear()
            (container.extend if isinstance(container, list) else container.update)(contents)
        return bool(changed)

    def _walk(self) -> None:
        seen: dict[int, object] = {}
        while self._waiting:
            value, where = self._waiting.popleft()
            if id(value) not in seen:
                seen[id(value)] = value
                self._visit(value, where)

    def _visit(self, value: Any, where: str) -> None:
        if isinstance(value, FunctionType) and str(value.__module__).startswith(STATELESS):
            return
        self.generator = source_of_randomness(value) or self.generator
        holdings = self._walker.holdings(value)
        if isinstance(value, type):
            where = f"the class {value.__name__}"
        elif isinstance(value, FunctionType):
            where = f"the function {value.__name__}"
            if holdings:
                self._note_generators_named(value)
        elif is_toolkit(type(value).__module__):
            pass  # Asking a stand-in number for an attribute would record its value.
        elif hasattr(type(value), "cache_info"):
            self._caches.append(_Cache(value))
        elif isinstance(value, Iterator):
            self.iterator, holdings = where, []
        elif isinstance(value, bytearray) or hasattr(type(value), "tobytes"):
            self._buffers.append((where, value, _bytes(value)))
            holdings = []
        elif isinstance(value, dict | list | set):
            self._containers.append((value, dict(value) if isinstance(value, dict) else [*value]))
        self._watch(holdings, where)

    def _watch(self, holdings: Iterable[Holding], owner: str) -> None:
        for kind, read in holdings:
            if kind == "fields":  # A default is held by the objects that took it.
                continue
            held, where = read(), owner
            if kind in ("closure", "variable"):
                where = f"the {'closure' if kind == 'closure' else 'module'} variable {min(held)}"
            contents = _flat(held)
            if kind not in ("parts", "class", "bases"):
                self._watched.append((where, read, contents))
            self._waiting += [(value, where) for value in contents if type(value) not in ATOMS]

    def _note_generators_named(self, function: FunctionType) -> None:
        names = names_in(function.__code__)
        dotted = [statement.module for statement in names.imports if not statement.level]
        for module in self._walker.modules_of(function):
            dotted += [f"{module.__name__}.{name}" for name in names.attributes]
        self.generator = next(filter(None, map(generator_named, dotted)), self.generator)


class ToolkitFingerprint(Fingerprint):
    """What the classes of the things that hooks are handed hold right now."""

    def __init__(self) -> None:
        super().__init__(None)
        for cls in HANDED_TO_HOOKS:
            self._watch(self._walker.class_holdings(cls), f"the class {cls.__name__}")
        self._watched_members, self._watched = self._watched, []
        self._walk()
        self._views = [vars(cls).values() for cls in HANDED_TO_HOOKS]
        self._members = [*itertools.chain(*self._views)]

    def changed(self) -> str | None:
        # They have many members, so Python's own additions are sifted out only after a change.
        members = [*itertools.chain(*self._views)]
        if not _same(members, self._members):
            for where, read, before in self._watched_members:
                if not _same(_flat(read()), before):
                    return where
            self._members = members
        return super().changed()


class _Cache:
    """A `functools.cache`. Its answer for a value stays true, but not that for a game or player."""

    def __init__(self, function: Any) -> None:
        self.name = getattr(function, "__name__", "a function")
        self._function = function
        self._misses = 0  # When it was last searched.

    def holds_the_game(self) -> bool:
        misses = self._function.cache_info().misses
        if self._misses <= misses <= 1.1 * self._misses:  # So that a large one is seldom searched.
            return False
        waiting, seen = [self._function], set()
        while waiting:
            value = waiting.pop()
            if id(value) in seen or isinstance(value, _NOT_SEARCHED):
                continue
            if isinstance(value, HANDED_TO_HOOKS):
                return True
            seen.add(id(value))
            waiting += gc.get_referents(value)  # The only way to its keys.
        self._misses = misses
        return False


def _same(now: Sequence[object], before: Sequence[object]) -> bool:
    return len(now) == len(before) and all(map(operator.is_, now, before))


def _flat(held: Any) -> Sequence[object]:
    return [*held, *held.values()] if isinstance(held, dict) else held


def _bytes(buffer: Any) -> bytes:
    return bytes(buffer) if isinstance(buffer, bytearray) else bytes(buffer.tobytes())
