"""Runs each job in a process of its own, which has limits and can be stopped at any moment.

The processes are forked from one that has the kernels loaded, so a job starts at once, and leaves
nothing behind for the next visitor's.
"""

import asyncio
import contextlib
import multiprocessing
import os
import threading
import time
import traceback
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

import psutil

from lrc_core.analysis.options import COMPILING
from lrc_core.engine.errors import LimitError, LrcError
from lrc_core.web.jobs import reporting
from lrc_core.web.jobs.advice import for_the_page
from lrc_core.web.jobs.reporting import Status


class Lane(NamedTuple):
    """A kind of job. Each has its own queue, so that none waits for a job of another kind."""

    at_once: int
    seconds: int  # Of the processor's time, so that a busy machine refuses no more than an idle.


EDITS, FIGURES, LONG = Lane(4, 30), Lane(12, 30), Lane(2, 600)
COMPILING_SECONDS = 600  # Which are not counted against the job.
WAITING = 10  # Times its limit, by the clock, for a plugin that blocks.
MOST_MEMORY = 1_500_000_000

T = TypeVar("T")
JobCall = Callable[[], Iterable[T]]

_ADVICE = "Try fewer players or tokens, or a lower max_turns."
_POLL = 0.05
_END = object()


class Workers:
    def __init__(self) -> None:
        # They start with `python -c`, which would import from the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        self._context.set_forkserver_preload(["lrc_core.web.jobs.warm"])
        self._room = {lane: asyncio.Semaphore(lane.at_once) for lane in (EDITS, FIGURES, LONG)}
        self._compiler = threading.Lock()

    async def warm_up(self) -> None:
        await self.answer(tuple)

    async def stream(
        self, job: JobCall[T], lane: Lane = FIGURES
    ) -> AsyncGenerator[T | Status, None]:
        """What the job yields, and how it is going. Raises `LrcError`.

        The job is stopped when its reader is cancelled.
        """
        loop, stop = asyncio.get_running_loop(), threading.Event()
        sent: asyncio.Queue[Any] = asyncio.Queue()

        def deliver(item: object) -> None:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(sent.put_nowait, item)

        if self._room[lane].locked():
            yield Status("Waiting for other jobs to end")
        async with self._room[lane]:
            arguments = job, lane, deliver, stop
            threading.Thread(target=self._supervise, args=arguments, daemon=True).start()
            try:
                while (item := await sent.get()) is not _END:
                    if isinstance(item, LrcError):
                        raise item
                    yield item
            finally:
                stop.set()

    async def answer(self, job: JobCall[T], lane: Lane = EDITS) -> T:
        """The last thing that the job yields."""
        last: Any = None
        async for item in self.stream(job, lane):
            last = last if isinstance(item, Status) else item
        return last  # type: ignore[no-any-return]

    def _supervise(
        self, job: JobCall[T], lane: Lane, deliver: Callable[[Any], None], stop: threading.Event
    ) -> None:
        ours, theirs = self._context.Pipe()
        process = self._context.Process(target=_work, args=(job, theirs), daemon=True)
        try:
            with theirs:
                process.start()
            meter = _Meter(psutil.Process(process.pid), lane.seconds)
            while meter.wait_for(ours, stop) and (item := ours.recv()) is not None:
                deliver(item)
                if isinstance(item, Status) and item.stage == COMPILING:
                    with meter.paused():
                        self._let_compile(meter.process, ours, stop)
        except LimitError as error:
            deliver(error)
        except (EOFError, OSError, psutil.Error):
            deliver(LimitError("The process that was working on this has died."))
        finally:
            deliver(_END)
            ours.close()
            if process.pid:
                process.kill()
                process.join()

    def _let_compile(self, job: psutil.Process, pipe: Connection, stop: threading.Event) -> None:
        """One at a time, and to the end even if nobody waits, so that the rest find it cached."""
        while not stop.is_set():
            if self._compiler.acquire(timeout=_POLL):
                try:
                    pipe.send("Go ahead.")
                    _Meter(job, COMPILING_SECONDS).wait_for(pipe, threading.Event())
                finally:
                    self._compiler.release()
                return


class _Meter:
    """Holds a process to its limits, from now."""

    def __init__(self, process: psutil.Process, seconds: int) -> None:
        self.process, self._seconds = process, seconds
        self._worked, self._started = self._work(), time.monotonic()

    def wait_for(self, pipe: Connection, stop: threading.Event) -> bool:
        """Whether a message came before `stop`."""
        while not stop.is_set():
            self._check()
            if pipe.poll(_POLL):
                return True
        return False

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        worked, started = self._work(), time.monotonic()
        yield
        self._worked += self._work() - worked
        self._started += time.monotonic() - started

    def _work(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def _check(self) -> None:
        waited = time.monotonic() - self._started
        if max(self._work() - self._worked, waited / WAITING) > self._seconds:
            raise LimitError(f"This was stopped at the limit of {self._seconds} seconds. {_ADVICE}")
        if self.process.memory_info().rss > MOST_MEMORY:
            limit = f"{MOST_MEMORY / 1e6:,.0f} MB"
            raise LimitError(f"This was stopped at the limit of {limit} of memory. {_ADVICE}")


def _work(job: JobCall[T], pipe: Connection) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    reporting.connect(pipe)
    try:
        for item in job():
            pipe.send(item)
    except LrcError as error:
        pipe.send(LrcError(for_the_page("\n".join([str(error), *getattr(error, "__notes__", ())]))))
    except Exception:
        traceback.print_exc()
        pipe.send(LrcError("The toolkit failed at this. The server's terminal has the details."))
    pipe.send(None)
    with contextlib.suppress(EOFError, OSError):
        pipe.recv()  # It is measured until its last message has been read.


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
