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
from collections.abc import AsyncGenerator, Callable, Iterable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil

from lrc_core.engine.errors import LimitError, LrcError

MOST_SECONDS = 30  # Of the processor's time, so that a busy machine refuses no more than an idle.
MOST_WAITING = 300  # By the clock, for a plugin that blocks.
MOST_MEMORY = 1_500_000_000
MOST_JOBS = 12

T = TypeVar("T")
Job = Callable[[], Iterable[T]]

_ADVICE = "Try fewer players or tokens, or a lower max_turns. The command line has no such limit."
_END = object()


class Workers:
    def __init__(self) -> None:
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        self._context: Any = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        self._context.set_forkserver_preload(["lrc_core.web.jobs.warm"])
        self._room = asyncio.Semaphore(MOST_JOBS)
        self.warm = False

    async def warm_up(self) -> None:
        await self.answer(tuple)

    async def stream(self, job: Job[T]) -> AsyncGenerator[T, None]:
        """What the job yields. It is stopped when its reader is cancelled. Raises `LrcError`."""
        loop, stop = asyncio.get_running_loop(), threading.Event()
        sent: asyncio.Queue[Any] = asyncio.Queue()

        def deliver(item: object) -> None:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(sent.put_nowait, item)

        async with self._room:
            threading.Thread(target=self._supervise, args=(job, deliver, stop), daemon=True).start()
            try:
                while (item := await sent.get()) is not _END:
                    if isinstance(item, LrcError):
                        raise item
                    yield item
            finally:
                stop.set()

    async def answer(self, job: Job[T]) -> T:
        """The last thing that the job yields."""
        last: Any = None
        async for item in self.stream(job):
            last = item
        return last  # type: ignore[no-any-return]

    def _supervise(
        self, job: Job[T], deliver: Callable[[Any], None], stop: threading.Event
    ) -> None:
        ours, theirs = self._context.Pipe(duplex=False)
        process = self._context.Process(target=_work, args=(job, theirs), daemon=True)
        try:
            with theirs:
                process.start()
            self.warm, started = True, time.monotonic()
            while not stop.is_set():
                if not ours.poll(0.05):
                    _check_limits(process.pid, time.monotonic() - started)
                elif (item := ours.recv()) is None:
                    break
                else:
                    deliver(item)
        except LimitError as error:
            deliver(error)
        except (EOFError, OSError):
            deliver(LimitError("The process that was working on this has died."))
        finally:
            deliver(_END)
            ours.close()
            if process.pid:
                process.kill()
                process.join()


def _check_limits(pid: int, waited: float) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        if sum(process.cpu_times()[:2]) > MOST_SECONDS or waited > MOST_WAITING:
            raise LimitError(f"This was stopped at the limit of {MOST_SECONDS} seconds. {_ADVICE}")
        if process.memory_info().rss > MOST_MEMORY:
            limit = f"{MOST_MEMORY / 1e6:,.0f} MB"
            raise LimitError(f"This was stopped at the limit of {limit} of memory. {_ADVICE}")


def _work(job: Job[T], pipe: Connection) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        for item in job():
            pipe.send(item)
    except LrcError as error:
        pipe.send(LrcError("\n".join([str(error), *getattr(error, "__notes__", ())])))
    except Exception:
        traceback.print_exc()
        pipe.send(LrcError("The toolkit failed at this. The server's terminal has the details."))
    pipe.send(None)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
