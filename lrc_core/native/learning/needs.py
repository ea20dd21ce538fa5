"""What rules turn out to need once they are played, and the one way to start again with it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import attrs

from lrc_core.engine.cells import Block
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.turn import take_turn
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


def take_turn_on(needs: Needs, rules: Rulebook, game: Game) -> None:
    """`take_turn`, for `rules` that may leave unwound the clocks that nobody is known to read."""
    try:
        take_turn(rules, game)
    finally:
        # A clock that was not wound gave a wrong reading, which may be why a rule failed.
        if not rules.clocks_read <= rules.clocks:
            raise RelearnError(attrs.evolve(needs, clocks=needs.clocks | rules.clocks_read))
