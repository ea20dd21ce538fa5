"""Compiles kernels with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from lrc_core.native.kernel.cache import KernelCache, note_source

F = TypeVar("F", bound=Callable[..., Any])


def _compiled(function: F, **options: object) -> F:
    """It counts no references, so it may not allocate arrays."""
    note_source(function)
    common = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(F, numba.njit(**common, **options)(function))


def helper(function: F) -> F:
    """Compile a function to be inlined in kernels."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True)


def kept_helper(function: F) -> F:
    """A helper that takes so long to compile that it is cached, for the next kernel to use it."""
    compiled = helper(function)
    KernelCache(compiled).serve()
    return compiled


def section(function: F) -> F:
    """A large helper with one caller, pasted in first so that LLVM optimizes it only once."""
    return _compiled(function, inline="always")


def kernel(function: F) -> F:
    """Compile a function that is not inlined, and keep it. It releases the GIL."""
    compiled = _compiled(function, nogil=True)
    KernelCache(compiled).serve()
    return compiled


def must_compile(function: Callable[..., Any]) -> bool:
    """Whether the first call of this kernel will have to wait for the compiler."""
    return not getattr(function, "signatures", True) and KernelCache(function).is_empty()


@helper
def copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    """`target[:] = source`, which in numba would allocate."""
    for item in range(len(source)):
        target[item] = source[item]
