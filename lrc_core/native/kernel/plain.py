"""Runs a kernel's source as plain Python, which is slow but need not wait for the compiler."""

import functools
import types
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from lrc_core.native.kernel import hints

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = __name__.partition(".")[0]
# What only a compiler could follow. numpy refuses some of the casts that these make.
_PLAINLY: dict[int, Callable[..., Any]] = {
    id(hints.index): int,
    id(hints.within): lambda number, stop: 0 <= int(number) < int(stop),
    id(hints.short_loop): lambda: None,
    id(hints.prefetch): lambda array, item: None,
}


@functools.cache
def uncompiled(kernel: F) -> F:
    """A twin of the kernel that calls twins of its helpers, and gives the same results."""
    return cast(F, np.errstate(all="ignore")(_twin(kernel)))


def _twin(thing: Any) -> Any:
    if id(thing) in _PLAINLY:
        return _PLAINLY[id(thing)]
    if isinstance(thing, types.ModuleType) and thing.__name__.partition(".")[0] == _PACKAGE:
        return _twin_module(thing.__name__, vars(thing))
    if not numba.extending.is_jitted(thing):
        return thing
    source = thing.py_func
    names = vars(_twin_module(source.__module__, source.__globals__))
    cells = tuple(types.CellType(_twin(cell.cell_contents)) for cell in source.__closure__ or ())
    return types.FunctionType(source.__code__, names, None, source.__defaults__, cells)


_modules: dict[str, types.ModuleType] = {}


def _twin_module(name: str, names: dict[str, Any]) -> types.ModuleType:
    if name not in _modules:
        _modules[name] = twin = types.ModuleType(name)
        vars(twin).update({key: _twin(value) for key, value in names.items()})
        vars(twin)["float"] = np.float64  # As in a kernel, dividing it by zero raises nothing.
    return _modules[name]
