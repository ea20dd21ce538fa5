"""Puts off compiling the solver's kernels, which takes longer than a small job does without.

Each runs as plain Python until the chain is large, or it has taken as long as compiling would.
"""

import functools
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from lrc_core.analysis.options import COMPILING, Progress, quiet
from lrc_core.native.kernel.jit import kernel, must_compile
from lrc_core.native.kernel.plain import uncompiled

F = TypeVar("F", bound=Callable[..., Any])

SMALL_CHAIN = 1_500  # States.


class _Job:
    """The latest in this process."""

    states = 0
    progress: Progress = staticmethod(quiet)
    eager = False


def note_job(states: int, progress: Progress) -> None:
    """Say how large the chain is by now, and who is to be told of compiling."""
    _Job.states, _Job.progress = states, progress


def compile_eagerly() -> None:
    """For a process that is there to fill the cache."""
    _Job.eager = True


class _Deferred:
    def __init__(self, function: Callable[..., Any], seconds: float) -> None:
        self._kernel, self._seconds_left = kernel(function), seconds

    @functools.cached_property
    def _ready(self) -> bool:
        return not must_compile(self._kernel)

    def __call__(self, *arguments: Any) -> Any:
        small = _Job.states <= SMALL_CHAIN and not _Job.eager
        if not self._ready and small and self._seconds_left > 0:
            start = time.thread_time()
            result = uncompiled(self._kernel)(*arguments)
            self._seconds_left -= time.thread_time() - start
            return result
        if not self._ready and must_compile(self._kernel):  # Another process may have, since.
            _Job.progress(COMPILING, 0, None)
        self._ready = True
        return self._kernel(*arguments)


def solver_kernel(function: F) -> F:
    """Only Python may call it."""
    return cast(F, _Deferred(function, seconds=3))


def walking_kernel(function: F) -> F:
    """One that calls `walk`, which takes by far the longest to compile."""
    return cast(F, _Deferred(function, seconds=12))
