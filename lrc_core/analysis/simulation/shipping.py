"""Pickles a job for a process that cannot import its rules: those from files and notebooks."""

import contextlib
import functools
import io
import sys
import types
from typing import Any

import cloudpickle

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.rules.plugin_files import PluginModule, import_source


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
