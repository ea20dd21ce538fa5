"""Finds rules that depend on the order of a set of words, which Python picks anew in each process.

One process cannot see that, so the same games are played in others, each with its own order.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

import cloudpickle

from lrc_core.analysis.simulation.shipping import pack
from lrc_core.engine.errors import InputError
from lrc_core.native.purity.play_code import PlayCode

T = TypeVar("T")

HASH_SEEDS = range(1, 7)


def uses_sets(rule: object) -> bool:
    """Whether its play code makes a set or reaches one, other than to write `x in {...}`."""
    code = PlayCode(rule)
    pairs = list(itertools.pairwise(site.step for site in code.all_sites()))
    values = [step.value for step, following in pairs if following.name != "CONTAINS_OP"]
    values += [reached.value for reached in code.foreign]
    return any(step.name == "BUILD_SET" for step, _ in pairs) or any(
        value is set or value is frozenset or isinstance(value, set | frozenset) for value in values
    )


def in_other_orders(work: Callable[[], T]) -> Iterator[T]:
    """What `work` gives in each of those processes. Nothing, if it cannot be sent to them."""
    import loky

    with contextlib.suppress(InputError, ImportError):
        packed = pack(work)
        for seed in HASH_SEEDS:
            with loky.ProcessPoolExecutor(1, env={"PYTHONHASHSEED": str(seed)}) as pool:
                yield pool.submit(_call, packed).result()


def _call(packed: bytes) -> object:
    return cloudpickle.loads(packed)()
