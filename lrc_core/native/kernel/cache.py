"""Keeps compiled kernels between runs, wherever that is possible.

numba's own cache goes stale when a helper or a constant in another file changes, and fails on a
damaged file or a full disk.
"""

import contextlib
import enum
import hashlib
import os
import pickle
import sys
import types
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """A file for each way that a kernel is called. zlib's checksum tells a damaged one."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def is_empty(self) -> bool:
        return not any(map(_read, _folder().glob(f"{self._stem()}-*")))

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        if saved := _read(self._file(signature, context)):
            return compiler.CompileResult._rebuild(context, *pickle.loads(saved))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # Addresses, which hold only in this process.
            return
        file = self._file(signature, compiled.target_context)
        with contextlib.suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(zlib.compress(serialize.dumps(compiled._reduce()), level=1))

    def _stem(self) -> str:
        tools = (sys.implementation.cache_tag, numba.__version__, np.__version__)
        return f"{self._kernel.__name__}-{_digest(self._kernel, tools, numba.config.BOUNDSCHECK)}"

    def _file(self, signature: Any, context: Any) -> Path:
        return _folder() / f"{self._stem()}-{_digest(signature, context.codegen().magic_tuple())}"


def _folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("lrc-toolkit"))


def _read(file: Path) -> bytes | None:
    try:
        return zlib.decompress(file.read_bytes())
    except (OSError, zlib.error):
        return None


def _digest(*things: object) -> str:
    return hashlib.sha256("\n".join(_inputs(things, set())).encode()).hexdigest()[:16]


def _inputs(thing: Any, seen: set[object]) -> Iterator[str]:
    """Text for all that numba compiles in: bytecode, and the helpers and constants that it names.

    Paths, line numbers and the rest of a file are left out, so they never cause a compilation.
    """
    parts: Any = ()
    if numba.extending.is_jitted(thing):
        yield repr(sorted(thing.targetoptions.items()))
        parts = [thing.py_func]
    elif isinstance(thing, numba.core.extending._Intrinsic):
        parts = [thing.__wrapped__]
    elif isinstance(thing, types.FunctionType):
        yield f"{thing.__module__}.{thing.__qualname__}"
        if thing not in seen:
            seen.add(thing)
            enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
            named = _named(thing.__globals__, _names(thing.__code__))
            parts = [thing.__code__, thing.__defaults__, *enclosed, *named]
    elif isinstance(thing, types.CodeType):
        parts = [thing.co_code, thing.co_names, thing.co_varnames, thing.co_consts]
    elif isinstance(thing, numba.types.BaseNamedTuple):
        parts = [thing.instance_class, *thing.types]
    elif isinstance(thing, tuple):
        yield f"{len(thing)} items"
        parts = [type(thing), *thing]
    elif isinstance(thing, enum.EnumType):
        yield repr(thing.__members__)
    elif isinstance(thing, type):
        yield f"{thing!r} {getattr(thing, '_fields', '')} {getattr(thing, '_field_defaults', '')}"
    elif isinstance(thing, np.ndarray):
        yield f"{thing.dtype} {thing.tolist()}"
    else:
        yield repr(thing)
    for part in parts:
        yield from _inputs(part, seen)


def _named(namespace: dict[str, Any], names: list[str]) -> Iterator[object]:
    """What these names stand for, here and in our own modules that they lead to."""
    for name in filter(namespace.__contains__, names):
        value = namespace[name]
        if not isinstance(value, types.ModuleType):
            yield value
        elif value.__name__.partition(".")[0] == __name__.partition(".")[0]:
            yield from _named(vars(value), [other for other in names if other != name])
        else:
            yield value.__name__


def _names(code: types.CodeType) -> list[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
    return [*code.co_names, *(name for nested in inner for name in _names(nested))]
