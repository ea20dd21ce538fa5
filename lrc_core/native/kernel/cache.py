"""Keeps compiled kernels between runs, wherever that is possible.

numba's own cache goes stale when a helper or a constant in another file changes, and fails on a
damaged file or a full disk. It offers no public way to mend that, so this uses three private
parts: `_cache`, `_reduce` and `_rebuild`. If they move, each run compiles.
"""

import contextlib
import enum
import hashlib
import inspect
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
import numba
import numpy as np
import platformdirs

_MOVED = (AttributeError, TypeError)
_PACKAGE = __name__.partition(".")[0]
_sources: dict[str, str] = {}  # Of each module that has compiled code.


def note_source(function: Callable[..., Any]) -> None:
    """Read its module's source now, since the file may change while this process runs."""
    if function.__module__ not in _sources:
        _sources[function.__module__] = inspect.getsource(sys.modules[function.__module__])


class KernelCache:
    """A file for each way that a kernel is called, named by a digest of its source and constants.

    zlib's checksum tells a damaged one.
    """

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def serve(self) -> None:
        with contextlib.suppress(*_MOVED):
            vars(self._kernel._cache).update(load_overload=self._load, save_overload=self._save)

    def is_empty(self) -> bool:
        return not any(map(_read, _folder().glob(f"{self._stem()}-*")))

    def _load(self, signature: Any, context: Any) -> Any:
        with contextlib.suppress(*_MOVED):
            context.refresh()
            if saved := _read(self._file(signature, context)):
                return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(saved))
        return None

    def _save(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError, *_MOVED):
            if not compiled.library.has_dynamic_globals:  # Addresses hold only in this process.
                file = self._file(signature, compiled.target_context)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(zlib.compress(cloudpickle.dumps(compiled._reduce()), level=1))

    def _stem(self) -> str:
        function = self._kernel.py_func
        tools = sys.implementation.cache_tag, numba.__version__, np.__version__
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        modules = _reached(sys.modules[function.__module__], [sys.modules[f"{__package__}.jit"]])
        sources = [(_sources.get(module.__name__), [*_constants(module)]) for module in modules]
        return f"{function.__name__}-{_digest(tools, numba.config.BOUNDSCHECK, enclosed, sources)}"

    def _file(self, signature: Any, context: Any) -> Path:
        processor = context.codegen().magic_tuple()
        return _folder() / f"{self._stem()}-{_digest(signature, _fields(signature), processor)}"


def _folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("lrc-toolkit"))


def _read(file: Path) -> bytes | None:
    try:
        return zlib.decompress(file.read_bytes())
    except (OSError, zlib.error):
        return None


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def _reached(module: ModuleType, found: list[ModuleType]) -> list[ModuleType]:
    """This module, and those of ours that it takes compiled code or constants from."""
    if module not in found:
        found.append(module)
        for value in list(vars(module).values()) if module.__name__ in _sources else ():
            if isinstance(value, ModuleType) and value.__name__.startswith(f"{_PACKAGE}."):
                _reached(value, found)
            elif callable(value) and (home := getattr(value, "__module__", "")) in _sources:
                _reached(sys.modules[home], found)
    return found


def _constants(module: ModuleType) -> Iterator[tuple[str, object]]:
    for name, value in vars(module).items():
        if isinstance(value, enum.EnumType):
            yield name, dict(value.__members__)
        elif isinstance(value, np.ndarray):
            yield name, value.tolist()
        elif all(isinstance(n, Number) for n in (value if isinstance(value, tuple) else [value])):
            yield name, value


def _fields(kinds: Any) -> list[object]:
    """The names within any named tuples among these types, which their own names leave out."""
    return [(kind.fields, _fields(kind)) for kind in kinds if hasattr(kind, "instance_class")]
