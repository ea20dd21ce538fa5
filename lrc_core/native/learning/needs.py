"""What rules turn out to need once they are played, and the one way to start again with it."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

import attrs

from lrc_core.engine.cells import Block
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.purity.by_value import Reason

T = TypeVar("T")


@attrs.frozen
class Needs:
    """The clocks that must be wound, and the rules that must be recorded with real numbers."""

    clocks: frozenset[Block] = frozenset()
    by_value: Mapping[str, Reason] = attrs.Factory(dict)


NO_NEEDS = Needs()


class RelearnError(Exception):
    """Nothing played so far can serve. Its argument is the `Needs` to start again with."""


def relearning(attempt: Callable[[Needs], T], needs: Needs = NO_NEEDS) -> T:
    """Make the `attempt` again each time that its rules turn out to need more."""
    while True:
        try:
            return attempt(needs)
        except RelearnError as error:
            needs = error.args[0]


@contextlib.contextmanager
def minding_clocks(needs: Needs, rules: Rulebook) -> Iterator[None]:
    """Around play by `rules` that leave unwound the clocks that nobody is known to read."""
    try:
        yield
    finally:
        # A clock that was not wound gave a wrong reading, which may be why a rule failed.
        if not rules.clocks_read <= rules.clocks:
            raise RelearnError(attrs.evolve(needs, clocks=needs.clocks | rules.clocks_read))
