"""Shares tasks, such as blocks of games, among the workers of an existing Dask cluster."""

import contextlib
import functools
import hashlib
import platform
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from importlib import resources
from operator import call
from pathlib import Path
from typing import Any, TypeVar

from lrc_core.analysis.simulation.pools import WorkerPool
from lrc_core.analysis.simulation.shipping import Portable, pack, unpack
from lrc_core.engine.errors import ClusterError, InputError
from lrc_core.ruleset.model import Ruleset, code_digests_of, kinds_of

T = TypeVar("T")

PATIENCE = 10.0  # Seconds to wait for a scheduler, or for a worker when there is none.


# What Dask is asked to evaluate. It is text: bytecode would crash another version of Python, and a
# function sent by name would need the toolkit on the scheduler. Every task goes through it,
# because a worker may join in the middle of a run.
_TASK = f"__import__('importlib').import_module('{__name__}').work(*arguments)"


@contextlib.contextmanager
def cluster_pool(job: Portable[T], address: str) -> Iterator[WorkerPool[T]]:
    pickled, mine = pack(job), _installation() | _installed_rules(job.ruleset)

    def remote(*task: object) -> Callable[[], object]:
        return functools.partial(eval, _TASK, {"arguments": (pickled, mine, *task)})

    client = _connect(address)
    from distributed import KilledWorker

    try:
        threads = _await_workers(client, address)
        for worker, answer in client.run(call, remote(), on_error="return").items():
            _accept(answer, f"the worker at {worker}")
        yield WorkerPool(
            threads,
            lambda *task: client.submit(call, remote(*task), pure=False),
            functools.partial(_wait, client, address),
        )
    except (OSError, CancelledError, KilledWorker) as error:
        raise ClusterError(f"lost the cluster at {address}: {error}") from error
    finally:
        client.close()


def work(pickled_job: bytes, expected: dict[str, str], *task: object) -> Any:
    """On a worker: the result of the task, if there is one; or in words, what is wrong with it."""
    if difference := _difference(_installation(), expected):  # First, as the job holds bytecode.
        return difference
    try:
        job, worker = unpack(pickled_job)
    except (ImportError, AttributeError, InputError) as error:
        return f"cannot load this job's rules ({error})"
    if difference := _difference(_installed_rules(job.ruleset), expected):
        return difference
    return worker(*task) if task else None


@functools.cache
def _installation() -> dict[str, str]:
    package = Path(str(resources.files("lrc_core")))
    sources = sorted(package.rglob("*.py"), key=Path.as_posix)
    code = "".join(source.read_text("utf-8") for source in sources)
    return {
        "Python version": ".".join(platform.python_version_tuple()[:2]),
        "lrc-toolkit": hashlib.sha256(code.encode()).hexdigest(),
    }


def _installed_rules(ruleset: Ruleset) -> dict[str, str]:
    """A digest of each. Rules from files and notebooks travel with the job."""
    digests = code_digests_of(ruleset)
    names = [kind.name for kind in kinds_of(ruleset) if kind.package]
    return {f"rule '{name}'": digests[name] for name in names}


def _difference(here: dict[str, str], expected: dict[str, str]) -> str:
    different = [name for name in here if here[name] != expected.get(name)]
    return f"has a different {' and '.join(different)}" if different else ""


def _connect(address: str) -> Any:
    if not re.fullmatch(r"(tcp|tls)://[^\s/]+:\d{1,5}", address):
        raise InputError(f"a cluster's address looks like tcp://HOST:PORT, not '{address}'")
    try:
        import distributed
    except ImportError as error:
        raise InputError(
            "--cluster needs Dask. Install the toolkit with its extra: pip install '.[cluster]'"
        ) from error
    try:
        tls = distributed.Security().get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise InputError(f"Dask's TLS settings cannot be used: {error}") from error
    if address.startswith("tls") and not tls:
        raise InputError(
            f"{address} needs TLS settings. In Dask's configuration, under distributed.comm.tls, "
            "set ca-file, client.cert and client.key."
        )
    try:
        return distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}. Is it running?") from error
    except RuntimeError as error:
        raise ClusterError(f"Dask will not connect to {address}: {error}") from error


def _accept(answer: object, worker: str) -> Any:
    if isinstance(answer, ImportError):
        answer = f"does not have this version of lrc-toolkit ({answer})"
    if isinstance(answer, str):
        raise ClusterError(f"{worker} {answer}. Install the same code on every machine.")
    if isinstance(answer, BaseException):
        raise answer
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


def _wait(client: Any, address: str, future: Any) -> Any:
    """Dask reruns a dead worker's task by itself, but with no worker left would wait for ever."""
    while True:
        try:
            answer = future.exception(timeout=1) or future.result()
        except TimeoutError:
            if client.status != "running":
                raise ClusterError(f"lost the scheduler at {address}") from None
            _await_workers(client, address)
        else:
            return _accept(answer, "a worker that joined")
