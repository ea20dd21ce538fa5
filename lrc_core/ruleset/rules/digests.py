"""Short digests of a rule's code, to tell whether two runs or two machines have the same."""

import contextlib
import copyreg
import hashlib
import inspect
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from lrc_core.reflection.walker import ATOMS, MISSING, Holding, Walker, source_of_randomness

_MARK = "lrc_impl"  # Where @hookimpl keeps its options.


def digest_of_source(source: bytes) -> str:
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:16]


def digest_of_module(cls: type) -> str:
    """A digest of the file that defines an installed rule."""
    try:
        return digest_of_source(Path(inspect.getfile(cls)).read_bytes())
    except (OSError, TypeError):
        return digest_of_class(cls)


def digest_of_class(cls: type) -> str:
    """A digest of a class's bytecode and of the values that it uses, for it may have no file."""
    return _Digester(cls, None).digest(cls, {})


def digest_of_values(cls: type) -> str:
    """The same, less the code of the class's own module, which a digest of its file covers.

    Unlike bytecode, values are the same on every version of Python.
    """
    return _Digester(cls, cls.__module__).digest(cls, {})


class _Digester:
    def __init__(self, cls: type, covered: str | None) -> None:
        self._walker = Walker(cls)
        self._covered = covered

    def digest(self, root: object, seen: dict[int, tuple[int, object]]) -> str:
        """Of everything that decides how `root` behaves, with no address or line number."""
        digest, waiting = hashlib.sha256(), deque([root])
        while waiting:
            thing = waiting.popleft()
            if type(thing) in ATOMS:
                text = hex(thing) if type(thing) is int else repr(thing)  # repr limits digits.
            elif id(thing) in seen:
                text = f"again {seen[id(thing)][0]}"
            else:
                if type(thing) not in (tuple, frozenset):  # Python shares equal ones as it likes.
                    seen[id(thing)] = len(seen), thing
                if isinstance(thing, set | frozenset):  # Their order differs between processes.
                    parts: list[Any] = sorted(self.digest(item, dict(seen)) for item in thing)
                else:
                    parts = list(self._parts(thing))
                text = f"{type(thing).__name__} of {len(parts)}"
                waiting += parts
            digest.update(f"{text}\n".encode(errors="backslashreplace"))
        return digest.hexdigest()[:16]

    def _parts(self, thing: Any) -> Iterator[object]:
        holdings = self._walker.holdings(thing)
        covered = False
        if isinstance(thing, CodeType):
            arguments = thing.co_varnames[: thing.co_argcount + thing.co_kwonlyargcount]
            yield thing.co_code, thing.co_exceptiontable, thing.co_names, thing.co_consts, arguments
        elif isinstance(thing, type | FunctionType):
            covered = thing.__module__ == self._covered
            if covered or not holdings:
                yield thing.__qualname__, None if holdings else thing.__module__.partition(".")[0]
            elif isinstance(thing, FunctionType):
                yield thing.__code__
        elif isinstance(thing, ModuleType):
            yield None if self._walker.is_own(thing.__name__) else thing.__name__
        elif isinstance(thing, BuiltinFunctionType):
            yield thing.__qualname__
        elif source_of_randomness(thing) or isinstance(thing, Iterator):
            return  # Their state differs in every process.
        elif self._is_opaque(thing, holdings) and (pickled := _as_pickled(thing)):
            yield pickled
            return
        for kind, read in holdings:
            if isinstance(held := read(), dict):
                for name in sorted(held, key=str):
                    if held[name] is not MISSING and not (covered and name == _MARK):
                        yield name, held[name]
            elif not (covered and kind == "fields"):
                yield from held

    def _is_opaque(self, thing: object, holdings: list[Holding]) -> bool:
        """Whether there may be more to it than the walker finds."""
        is_holder = any(kind in ("items", "parts") for kind, _ in holdings)
        is_own = self._walker.is_own(type(thing).__module__)
        return not is_holder and (not is_own or isinstance(thing, tuple(ATOMS)))


def _as_pickled(thing: object) -> object:
    """What a library's object, such as an array, a date or a table, says that it is made of."""
    with contextlib.suppress(Exception):  # A lock or an open file cannot say.
        reduce = copyreg.dispatch_table.get(type(thing))
        recipe = reduce(thing) if reduce else thing.__reduce_ex__(4)
        return [list(part) if isinstance(part, Iterator) else part for part in recipe[1:]]
    return None
