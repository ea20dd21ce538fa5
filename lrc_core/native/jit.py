"""Compiles kernels with numba, and keeps them between runs wherever that is possible."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> Path | None:
    """A folder for these very sources: numba would not notice a change to another file's helper."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sorted([*package.glob("native/**/*.py"), *package.glob("engine/*.py")]):
        digest.update(source.read_bytes())
    home = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("lrc-toolkit")
    folder = Path(home, digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


_CACHE = _cache_folder()
_PYTHON = f"py{sys.version_info.major}{sys.version_info.minor}"


def helper(function: F) -> F:
    """Compile a function to be inlined in kernels. Like them, it may not allocate arrays."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", forceinline=True, **options)(function))


def kernel(function: F) -> F:
    """Compile a function that is not inlined. It releases the GIL, and counts no references."""
    options = {"_nrt": False, "no_cfunc_wrapper": True, "nogil": True, "error_model": "numpy"}
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE or "")
    try:
        return cast(F, numba.njit(cache=_CACHE is not None, **options)(function))
    finally:
        numba.config.CACHE_DIR = before


def must_compile(function: Callable[..., Any]) -> bool:
    """Whether the first call of this kernel will have to wait for the compiler."""
    if getattr(function, "signatures", True):
        return False
    return _CACHE is None or not any(_CACHE.glob(f"*/*.{function.__name__}-*{_PYTHON}*.nbc"))


@helper
def copy(source: NDArray[Any], target: NDArray[Any]) -> None:
    """`target[:] = source`, which in numba would allocate."""
    for item in range(len(source)):
        target[item] = source[item]
