"""Compiles kernels with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from lrc_core.native.kernel.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])


def helper(function: F) -> F:
    """Compile a function to be inlined in kernels. Like them, it may not allocate arrays."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", forceinline=True, **options)(function))


def kernel(function: F) -> F:
    """Compile a function that is not inlined. It releases the GIL, and counts no references."""
    options = {"_nrt": False, "no_cfunc_wrapper": True, "nogil": True, "error_model": "numpy"}
    compiled = numba.njit(**options)(function)
    compiled._cache = KernelCache(compiled)  # Where `cache=True` would put numba's own.
    return cast(F, compiled)


def must_compile(function: Callable[..., Any]) -> bool:
    """Whether the first call of this kernel will have to wait for the compiler."""
    return not getattr(function, "signatures", True) and KernelCache(function).is_empty()


@helper
def copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    """`target[:] = source`, which in numba would allocate."""
    for item in range(len(source)):
        target[item] = source[item]
