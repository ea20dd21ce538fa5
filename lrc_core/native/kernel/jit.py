"""Compiles kernels with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from lrc_core.native.kernel.cache import KernelCache, note_source
from lrc_core.native.kernel.inlining import HelperCompiler

F = TypeVar("F", bound=Callable[..., Any])

_FOR_KERNELS = {"no_cpython_wrapper": True, "pipeline_class": HelperCompiler}


def _compiled(function: F, **options: object) -> F:
    """It counts no references, so it may not allocate arrays."""
    note_source(function)
    common = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(F, numba.njit(**common, **options)(function))


def helper(function: F) -> F:
    """Compile a function to be inlined in kernels."""
    return _compiled(function, forceinline=True, **_FOR_KERNELS)


def routine(function: F) -> F:
    """A large helper that is called, and not inlined, so that it has the registers to itself."""
    return _compiled(function, **_FOR_KERNELS)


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
