"""Shares tasks, such as blocks of games, among threads or processes."""

import concurrent.futures
import contextlib
import functools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import attrs

from lrc_core.analysis.options import whole_between
from lrc_core.analysis.simulation.job import Worker
from lrc_core.analysis.simulation.shipping import Portable, pack, work_elsewhere
from lrc_core.analysis.simulation.tally import Tally
from lrc_core.engine.errors import LimitError

T = TypeVar("T")

MOST_JOBS = 1024


def jobs_for(asked: int | None) -> int:
    """By default, one for each core."""
    if asked is not None:
        return whole_between(asked, 1, MOST_JOBS, "jobs")
    import loky  # Unlike os.cpu_count, it heeds affinity and a container's quota.

    return int(loky.cpu_count())


def _wait(future: Any) -> Any:
    # With no timeout, Windows would not deliver Ctrl-C.
    while not concurrent.futures.wait([future], timeout=0.2).done:
        pass
    return future.result()


@attrs.frozen
class WorkerPool(Generic[T]):
    """`size` workers. `submit(*task)` gives a future, and `wait` its result."""

    size: int
    submit: Callable[..., Any]
    wait: Callable[[Any], T] = _wait

    def results(self, tasks: Iterable[tuple[object, ...]]) -> Iterator[T]:
        """In order, so that an interrupted run has games 1 to N, and an error is the first."""
        pending: deque[Any] = deque()
        for task in tasks:
            pending.append(self.submit(*task))
            if len(pending) > 3 * self.size:
                yield self.wait(pending.popleft())
        while pending:
            yield self.wait(pending.popleft())


def alone(worker: Worker) -> WorkerPool[Tally]:
    return WorkerPool(0, worker.tally, wait=lambda tally: tally)


@contextlib.contextmanager
def threads(worker: Worker, jobs: int) -> Iterator[WorkerPool[Tally]]:
    """For the native engine, whose kernel releases the GIL. The threads share one tree."""
    pool = concurrent.futures.ThreadPoolExecutor(jobs)
    try:
        yield WorkerPool(jobs, lambda games, sample: pool.submit(worker.tally, games, sample))
    finally:
        worker.stop.set()
        pool.shutdown(cancel_futures=True)
        worker.stop.clear()


@contextlib.contextmanager
def processes(job: Portable[T], jobs: int) -> Iterator[WorkerPool[T]]:
    """For work in Python. loky, unlike multiprocessing, works from a notebook or a bare script."""
    import loky

    pickled = pack(job)
    pool = loky.ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield WorkerPool(jobs, functools.partial(pool.submit, work_elsewhere, pickled))
    except concurrent.futures.BrokenExecutor as error:
        raise LimitError("a worker process died. Try again with --jobs 1.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block has run, so that nothing is left half done."""
    main = threading.current_thread() is threading.main_thread()
    if not main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
