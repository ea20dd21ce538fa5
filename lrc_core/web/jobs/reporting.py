"""How a job tells the page how it is going, from the depths of its work."""

import math
import time
from multiprocessing.connection import Connection
from typing import NamedTuple

import attrs

from lrc_core.analysis.options import COMPILING
from lrc_core.web.jobs.advice import for_the_page

QUIET_SECONDS = 0.3  # Between one status and the next.


class Status(NamedTuple):
    stage: str
    share: float | None = None  # How much of it is done, if that is known.


class NotCompiledError(BaseException):
    """A job that would not wait needs a kernel. Nothing on its way out takes it for a failure."""


@attrs.define
class _Line:
    pipe: Connection | None = None
    quiet_until: float = -math.inf
    compiling_since: float | None = None
    compiled_for: float = 0.0


_line = _Line()  # A process runs one job.


def connect(pipe: Connection) -> None:
    _line.pipe = pipe


def tell(item: object) -> None:
    """Send this as if the job had yielded it."""
    if _line.pipe:
        _line.pipe.send(item)


def progress(stage: str, done: int, total: int | None) -> None:
    """Every job's `Progress`. A compile waits for its turn, and is over at the next call."""
    if _line.compiling_since is not None:
        _line.compiled_for += time.process_time() - _line.compiling_since
        _line.compiling_since, _line.quiet_until = None, -math.inf
    if stage == COMPILING and _line.pipe:
        tell(Status(COMPILING))
        _line.pipe.recv()
        _line.compiling_since = time.process_time()
    elif time.monotonic() > _line.quiet_until:
        tell(Status(for_the_page(stage), done / total if total else None))
        _line.quiet_until = time.monotonic() + QUIET_SECONDS


def impatient(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of work that would rather not be done than wait for a compile."""
    if stage == COMPILING:
        raise NotCompiledError


def seconds_worked() -> float:
    """The processor's time so far, less any that went on compiling."""
    return time.process_time() - _line.compiled_for
