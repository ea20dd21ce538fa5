"""Shares blocks of games among the workers of an existing Dask cluster."""

import contextlib
import functools
import hashlib
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

import cloudpickle

from lrc_core.analysis.crew import Crew
from lrc_core.analysis.job import Job, croupier_for
from lrc_core.analysis.tally import Tally
from lrc_core.engine.errors import ClusterError, InputError
from lrc_core.ruleset.model import Ruleset

PATIENCE = 10.0  # Seconds to wait for a scheduler, or for a worker when there is none.


@contextlib.contextmanager
def cluster_crew(job: Job, address: str) -> Iterator[Crew]:
    if not re.fullmatch(r"(tcp|tls)://[^\s/]+:\d{1,5}", address):
        raise InputError(f"a cluster's address looks like tcp://HOST:PORT, not '{address}'")
    try:
        import distributed
    except ImportError as error:
        raise InputError(
            "--cluster needs Dask. Install the toolkit with its extra: pip install '.[cluster]'"
        ) from error
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}. Is it running?") from error
    task, pickled, mine = _task(), cloudpickle.dumps(job), identity(job.ruleset)
    try:
        threads = _await_workers(client, address)
        for worker, answer in client.run(task, pickled, mine, range(0), 0).items():
            _accept(answer, f"the worker at {worker}")
        submit = functools.partial(client.submit, task, pickled, mine, pure=False)
        yield Crew(threads, submit, functools.partial(_wait, client, address))
    except (OSError, CancelledError, distributed.KilledWorker) as error:
        raise ClusterError(f"lost the cluster at {address}: {error}") from error
    finally:
        client.close()


def identity(ruleset: Ruleset) -> dict[str, str]:
    """What a worker must have as it is here. Rules from files and notebooks travel with the job."""
    digests = ruleset._code_digests()
    installed = [rule.kind.name for rule in ruleset._rules if rule.kind.package]
    return {
        "Python version": f"{sys.version_info.major}.{sys.version_info.minor}",
        "lrc-toolkit": _toolkit_digest(),
        **{f"rule '{name}'": digests[name] for name in installed},
    }


def work(pickled_job: bytes, expected: dict[str, str], games: range, sample: int) -> Tally | str:
    """On a worker: the tally, or what is wrong with this worker."""
    try:
        croupier = croupier_for(pickled_job)
    except (ImportError, AttributeError) as error:
        return f"cannot load this job's rules ({error})"
    here = identity(croupier.job.ruleset)
    if different := [name for name in expected if here.get(name) != expected[name]]:
        return f"has a different {' and '.join(different)}"
    return croupier.tally(games, sample) if games else Tally()


def _task() -> Callable[..., object]:
    # A nested function is pickled whole, so it runs even on a worker that lacks the toolkit.
    # Every block goes through it, because a worker may join in the middle of a run.
    def play_games(*arguments: Any) -> object:
        try:
            from lrc_core.analysis.cluster import work
        except ImportError:
            return "does not have lrc-toolkit"
        return work(*arguments)

    return play_games


@functools.cache
def _toolkit_digest() -> str:
    package = Path(__file__).parent.parent
    sources = sorted(package.glob("*/*.py"), key=Path.as_posix)
    return hashlib.sha256("".join(s.read_text("utf-8") for s in sources).encode()).hexdigest()


def _accept(answer: Tally | str, worker: str) -> Tally:
    if isinstance(answer, str):
        raise ClusterError(f"{worker} {answer}. Install the same code on every machine.")
    return answer


def _await_workers(client: Any, address: str) -> int:
    deadline = time.monotonic() + PATIENCE
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise ClusterError(
                f"the cluster at {address} has no workers. Start one: dask worker {address}"
            )
        time.sleep(0.2)
    return int(threads)


def _wait(client: Any, address: str, future: Any) -> Tally:
    """Dask reruns a dead worker's block by itself, but with no worker left would wait for ever."""
    while True:
        try:
            return _accept(future.result(timeout=1), "a worker that joined")
        except TimeoutError:
            if client.status != "running":
                raise ClusterError(f"lost the scheduler at {address}") from None
            _await_workers(client, address)
