"""Pickles a job for a process that cannot import its rules: those from files and notebooks."""

import contextlib
import functools
import io
import sys
import types
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import cloudpickle

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.rules.plugin_files import PluginModule, import_source

T_co = TypeVar("T_co", covariant=True)


class Portable(Protocol[T_co]):
    """A job whose tasks any process can do."""

    @property
    def ruleset(self) -> Ruleset: ...

    def worker(self) -> Callable[..., T_co]:
        """What does the tasks in this process."""


@functools.lru_cache(maxsize=2)
def unpack(pickled_job: bytes) -> tuple[Portable[Any], Callable[..., Any]]:
    """In a worker process, the job and its worker, kept so that what it learns is not lost."""
    job = cloudpickle.loads(pickled_job)
    return job, job.worker()


def work_elsewhere(pickled_job: bytes, *task: object) -> Any:
    return unpack(pickled_job)[1](*task)


def pack(job: object) -> bytes:
    """By value, so that workers get the very globals that are here, or failing that by source."""
    with contextlib.suppress(Exception):  # An object may refuse to be pickled with any error.
        return _ByValue.dumps(job)
    try:
        return _BySource.dumps(job)
    except Exception as error:
        raise InputError(
            f"these rules cannot be sent to other processes: {error}. Put them in a --plugin "
            "file, or use --jobs 1 and no cluster."
        ) from error


class _ByValue(cloudpickle.Pickler):  # type: ignore[misc]
    @classmethod
    def dumps(cls, thing: object) -> bytes:
        file = io.BytesIO()
        cls(file).dump(thing)
        return file.getvalue()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, functools._lru_cache_wrapper):  # cloudpickle would send only its name.
            by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
            if thing.__module__ in by_value:
                return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


class _BySource(_ByValue):
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, PluginModule):
            return import_source, (thing.__source__, thing.__file__, thing.__name__)
        if isinstance(thing, type | types.FunctionType):
            module, name = sys.modules.get(thing.__module__), thing.__name__
            if isinstance(module, PluginModule) and vars(module).get(name) is thing:
                return getattr, (module, name)
        return super().reducer_override(thing)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
