"""Gathers a rule's play code: its hooks that run in a game, and all that they can reach.

An attribute of a module, a class or an object is reached once any play code names it. That is
complete for code that cannot look up a name that it has computed, which `by_value` sees to.
"""

import builtins
import operator
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from lrc_core.engine.plugins import NOT_PLAY, hooks_of
from lrc_core.native.purity import harmless
from lrc_core.reflection.bytecode import (
    Call,
    Instruction,
    call_at,
    import_at,
    instructions_of,
    scopes_of,
)
from lrc_core.reflection.walker import HANDED_TO_HOOKS, MISSING, Walker, contents, is_toolkit

_CONSTRUCTORS = (
    *("__new__", "__init__", "__post_init__", "__attrs_pre_init__", "__attrs_post_init__"),
    *("__setattr__", "__init_subclass__"),
)
# Python and the game call these without the author's naming them, as they do special methods.
_PROTOCOLS = (
    *("keys", "values", "items", "numerator", "denominator", "as_integer_ratio"),
    *("write", "flush", "_missing_"),
)
_LOADS = ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR", "IMPORT_FROM")


class Site(NamedTuple):
    """An instruction of play code."""

    function: Any
    steps: Sequence[Instruction]
    position: int

    @property
    def step(self) -> Instruction:
        return self.steps[self.position]

    def at(self, position: int) -> "Site":
        return Site(self.function, self.steps, position)


class Reached(NamedTuple):
    value: Any
    name: str | None  # That of the variable or attribute, if it is held directly in one.
    site: Site | None  # Where play code asks for it, or for what holds it.


class PlayCode:
    def __init__(self, rule: object) -> None:
        self.hooks = {k for k, hook in hooks_of(type(rule)).items() if hook not in NOT_PLAY}
        self.sites: dict[FunctionType, list[Site]] = {}
        self.foreign: list[Reached] = []  # All that is not the author's.
        self.unknown_bases: list[Reached] = []
        self.defined: set[str] = set()  # The attributes that the author's things have.
        self.aliases: dict[FunctionType, set[str | None]] = defaultdict(set)
        self._walker = Walker(rule)
        self._named: dict[str, Site | None] = dict.fromkeys((*self.hooks, *_PROTOCOLS))
        self._named_unseen = set(_PROTOCOLS)  # Those that no instruction loads.
        self._unnamed: dict[str, list[object]] = defaultdict(list)
        self._seen: dict[int, object] = {}
        self._classes: set[type] = set()
        self._waiting = deque([Reached(rule, None, None)])
        for cls in HANDED_TO_HOOKS:
            self._offer({k: v for k, v in vars(cls).items() if _is_added(k, v)}, None)
        while self._waiting:
            self._visit(self._waiting.popleft())

    def all_sites(self) -> Iterator[Site]:
        return (site for sites in self.sites.values() for site in sites)

    def calls_of(self, name: str | None) -> list[tuple[Site, Call]] | None:
        """Every call of this name, or None if what it names may be called in any other way."""
        if name is None or name in self._named_unseen or name[:2] == "__":
            return None
        sites = list(self.all_sites())
        calls = [(site, call) for site in sites if (call := call_at(site.steps, site.position))]
        calls = [(site, call) for site, call in calls if _loads(site.steps[call.function], name)]
        return calls if len(calls) == sum(_loads(site.step, name) for site in sites) else None

    def _visit(self, reached: Reached) -> None:
        value, name, site = reached
        if isinstance(value, FunctionType):
            self.aliases[value].add(name)
        own = self._is_own(value)
        if not own:
            self.foreign.append(reached)
        if isinstance(value, staticmethod):
            self._waiting.append(Reached(value.__func__, name, site))
        elif id(value) not in self._seen and (own or harmless.is_harmless(value)):
            self._seen[id(value)] = value
            if isinstance(value, ModuleType):
                self._offer(vars(value) if own else _public(value), site, special=("__getattr__",))
            elif isinstance(value, type):
                if own:
                    self._visit_class(value, site)
                    self._visit_constructors(value, site)
            elif isinstance(value, FunctionType):
                if own:
                    self._visit_function(value)
            elif not harmless.is_listed(value):
                self._visit_object(value, site)
        elif type(value) is operator.attrgetter:
            self._name_for_getter(value.__reduce__()[1], site)

    def _visit_object(self, value: object, site: Site | None) -> None:
        for kind, read in self._walker.holdings(value):
            if kind == "attributes":
                self._offer(read(), site)
            elif kind == "class":
                for cls in read():
                    self._visit_class(cls, site)
            else:
                self._reach(read(), site)

    def _visit_class(self, cls: type, site: Site | None) -> None:
        """What can be done with one of its objects. Making another is not yet play."""
        if cls in self._classes:
            return
        self._classes.add(cls)
        if not harmless.is_harmless_metaclass(type(cls)):
            self.unknown_bases.append(Reached(type(cls), None, site))
        for kind, read in self._walker.holdings(cls):
            if kind == "members":
                members = read()
                special = [k for k in members if k[:2] == "__" and k not in _CONSTRUCTORS]
                self._offer(members, site, special)
                # A classmethod is handed the class, and so can make objects.
                for name in (k for k, v in members.items() if isinstance(v, classmethod)):
                    self._offer({name: cls}, site, special)
            elif kind == "parts":
                self._reach(read(), site)
        for base in cls.__bases__:
            if self._is_own(base):
                self._visit_class(base, site)
            elif not harmless.is_harmless_base(base):
                self.unknown_bases.append(Reached(base, None, site))

    def _visit_constructors(self, cls: type, site: Site | None) -> None:
        for kind, read in (one for base in cls.__mro__ for one in self._walker.holdings(base)):
            if kind == "members":
                self._reach([v for k, v in read().items() if k in _CONSTRUCTORS], site)
            elif kind == "fields":
                self._reach(read(), site)
                self.defined.update(name for name, *_ in read())
                self._name_all([name for name, *_ in read()], site)

    def _visit_function(self, function: FunctionType) -> None:
        code = function.__code__
        scopes = map(instructions_of, scopes_of(code))
        sites = [Site(function, steps, i) for steps in scopes for i in range(len(steps))]
        self.sites[function] = sites
        self._offer(vars(function), sites[0])
        self._reach([function.__defaults__, function.__kwdefaults__], sites[0])
        for site in sites:
            kind, name = site.step[:2]
            if kind in ("LOAD_ATTR", "IMPORT_FROM"):
                self._name_all([name], site)
            elif kind == "STORE_ATTR":
                self.defined.add(name)
            elif kind == "IMPORT_NAME":
                if module := self._walker.imported(function, import_at(site.steps, site.position)):
                    self._waiting.append(Reached(module, name, site))
                else:
                    self.foreign.append(Reached(ModuleType(name), name, site))
            elif kind == "CALL":
                self._name_for_getter(literal_attributes(site) or (), site)
            elif (value := outer_value(site)) is not MISSING and not _is_for_super(site):
                self._waiting.append(Reached(value, name, site))

    def _offer(
        self, namespace: Mapping[str, object], site: Site | None, special: Sequence[str] = ()
    ) -> None:
        """Reach each of these values once it is named, and the `special` ones at once."""
        self.defined.update(namespace)
        for name, value in namespace.items():
            if name in self._named or name in special:
                self._waiting.append(Reached(value, name, self._named.get(name) or site))
            else:
                self._unnamed[name].append(value)

    def _name_all(self, names: Sequence[str], site: Site | None) -> None:
        for name in names:
            self._named.setdefault(name, site)
            self._waiting += [Reached(value, name, site) for value in self._unnamed.pop(name, ())]

    def _name_for_getter(self, paths: Sequence[str], site: Site | None) -> None:
        names = [name for path in paths for name in path.split(".")]
        self._named_unseen.update(names)
        self._name_all(names, site)

    def _reach(self, values: Sequence[object], site: Site | None) -> None:
        self._waiting += [Reached(value, None, site) for value in values]

    def _is_own(self, value: object) -> bool:
        if isinstance(value, ModuleType):
            return self._walker.is_own(value.__name__)
        if isinstance(value, FunctionType):  # Not `__module__`, which functools.wraps copies.
            return self._walker.is_own(value.__globals__.get("__name__"))
        return self._walker.is_own((value if isinstance(value, type) else type(value)).__module__)


def outer_value(site: Site) -> object:
    """The global, builtin or closure variable that this instruction loads, if it loads one."""
    function, (kind, name, *_) = site.function, site.step
    if kind == "LOAD_GLOBAL":
        return function.__globals__.get(name, vars(builtins).get(name, MISSING))
    if kind == "LOAD_DEREF" and name in function.__code__.co_freevars and function.__closure__:
        return contents(function.__closure__[function.__code__.co_freevars.index(name)])
    return MISSING


def literal_attributes(site: Site) -> list[str] | None:
    """The names in a call such as `attrgetter("tokens")`, if this is one."""
    call = call_at(site.steps, site.position)
    if not call or not _loads(site.steps[call.function], "attrgetter"):
        return None
    given = [site.steps[argument] for argument in call.arguments]
    names = [s.value for s in given if s.name == "LOAD_CONST" and isinstance(s.value, str)]
    return names if len(names) == len(given) else None


def _loads(step: Instruction, name: str) -> bool:
    return step.name in _LOADS and step.value == name


def _is_for_super(site: Site) -> bool:
    return site.step.value == "__class__" and _loads(site.steps[site.position - 1], "super")


def _public(module: ModuleType) -> dict[str, object]:
    return {name: value for name, value in vars(module).items() if name[0] != "_"}


def _is_added(name: str, member: object) -> bool:
    """Whether someone has put this member on one of the toolkit's classes."""
    function = getattr(member, "fget", getattr(member, "__func__", member))
    if isinstance(function, FunctionType):
        return not is_toolkit(function.__module__ or "") and name[:2] != "__"
    return name[0] != "_" and not isinstance(member, MemberDescriptorType)
