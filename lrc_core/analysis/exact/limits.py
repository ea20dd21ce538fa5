"""When a table is too big to solve, and what to tell its designer.

Work is counted rather than timed, so a ruleset is solved or refused alike on every run.
"""

import contextlib
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from lrc_core.analysis.exact.expand import MANY_OUTCOMES
from lrc_core.analysis.exact.probe import Breadth, Extent, possible
from lrc_core.engine.errors import LimitError
from lrc_core.engine.table import CLASSIC
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.tree import MOST_BRANCHES

MOST_STATES = 2**29
# After this many recordings, or paths through one turn, the solver looks for proof that it cannot
# finish. It looks again at each fourfold.
MANY_RECORDINGS, MANY_PATHS = 3_000, 2_000_000
MANY_DRAWS, MANY_LONG_TURNS = 6, 500
# With no limit on memory given, turns of so many paths are not followed for so many edges.
WIDE_TURN, SLOW_CHAIN = 5_000, 60_000_000
MARGIN = 1.4  # By which the tree must be forecast to overflow.


class TooBigError(LimitError):
    """The chain would take more memory, or more learning, than is allowed."""


class NoRoomError(TooBigError):
    """The chain would take more memory than is allowed."""


class OutgrownError(TooBigError):
    """A number passes what a cell can hold, though maybe only in games that never happen."""


class Size(NamedTuple):
    """Counts of states, and then bytes: `key`, `row` and `values` are for each state."""

    states: int
    expanded: int
    key: int
    row: int
    values: int  # What the best seats can expect.
    edges: int
    choices: int
    kinds: int


class Limits:
    def __init__(self, max_memory: int | None) -> None:
        self._memory = _allowance(max_memory)
        self._recordings, self._paths = MANY_RECORDINGS, MANY_PATHS
        self._long_turns: float = MANY_LONG_TURNS
        self._patient = max_memory is not None
        self._misses: Counter[str] = Counter()
        self._branches_each = 1.0  # That a recording added, on average, until the last look.

    def check_memory(self, size: Size, kept: bool) -> None:
        """Refuse if the chain would not fit, at its worst, with the explorer's own if `kept`."""
        growth = max(size.states / max(size.expanded, 1000), 1)
        edges, choices = growth * size.edges, growth * size.choices
        exploring = edges + choices + size.states * (size.key + 24)
        ordering = edges + choices + size.states * 44
        solving = ordering + size.states * 2 * size.row
        if size.values:  # The chains that two sets of picks leave, and margins for every choice.
            solving += edges + choices + size.states * (size.key + 3 * size.values + 88)
        needed = exploring + solving if kept else max(exploring, ordering + edges, solving)
        if needed + size.kinds > self._memory or size.states > MOST_STATES:
            raise NoRoomError(
                f"this table is too big to solve exactly: at {size.states:,} states"
                f"{' and still growing' if size.expanded < size.states else ''}, it needs more "
                f"than the {self._memory / 1e6:,.1f} MB allowed."
            )

    def count_recording(self, alternatives: Sequence[int], learner: Learner) -> None:
        """Of a turn whose draws so far had these `alternatives`."""
        self._misses["all"] += 1
        self._misses["draws"] += len(alternatives) >= MANY_DRAWS
        self._misses["dice"] += max(alternatives, default=0) >= MANY_OUTCOMES
        if learner.tree.full:
            raise self._too_many_ways(learner)

    def time_to_look(self, paths: int, learner: Learner) -> bool:
        """Whether to look for such proof now, so many `paths` into a turn."""
        recorded, followed = self._misses["all"] >= self._recordings, paths >= self._paths
        if recorded:
            self._recordings *= 4
            self._branches_each = learner.tree.branches / self._misses["all"]
        if followed:
            self._paths *= 4
        return recorded or followed

    def mostly(self, cause: str) -> bool:
        """Whether most recordings were for many "draws", or for many "dice"."""
        return 2 * self._misses[cause] > self._misses["all"]

    def check_breadth(self, turn: Breadth, learner: Learner) -> None:
        if turn.branches > MOST_BRANCHES:
            raise self._too_many_ways(learner)
        if 8 * turn.paths > self._memory:  # An edge takes at least 16 bytes.
            raise NoRoomError(
                f"one turn can go about {turn.paths:,.0f} ways, which needs more than the "
                f"{self._memory / 1e6:,.1f} MB allowed. {_many_draws(learner)}"
            )

    def time_for_census(self) -> bool:
        """True just once, if turns keep being recorded that draw again and again."""
        if due := self._misses["draws"] >= self._long_turns:
            self._long_turns = math.inf
        return due

    def check_extent(self, chain: Extent, learner: Learner) -> None:
        edges, size = chain.states * chain.paths, f"a turn can go about {chain.paths:,.0f} ways"
        if 8 * edges > self._memory:
            raise NoRoomError(
                f"{size}, from so many states that it needs more than the "
                f"{self._memory / 1e6:,.1f} MB allowed. {_many_draws(learner)}"
            )
        if chain.paths > WIDE_TURN and edges > SLOW_CHAIN and not self._patient:
            raise TooBigError(
                f"{size}, from so many states that solving would take very long; a limit on "
                f"memory lets it try. {_many_draws(learner)}"
            )

    def check_rolls(self, learner: Learner) -> None:
        """Every outcome of every roll that has been met will take a recording of its own."""
        rolls = {step.odds for step in learner.tree.steps if step.odds and step.rule == CLASSIC}
        if self._branches_each * sum(map(possible, rolls)) > MARGIN * MOST_BRANCHES:
            raise self._too_many_ways(learner)

    def _too_many_ways(self, learner: Learner) -> TooBigError:
        if self.mostly("draws"):
            cause = _many_draws(learner)
        elif self.mostly("dice"):
            cause = (
                "The cause is rolls of many dice, which have hundreds of outcomes each. "
                "Lower `dice`, or the tokens that a hand can come to."
            )
        else:
            cause = learner.widest_question()
        return TooBigError(f"a turn can go too many ways to solve exactly. {cause}")


def _many_draws(learner: Learner) -> str:
    draws: Counter[str] = Counter()
    for step, branches in learner.tree.steps.items():
        draws[step.rule] += branches if step.odds and step.rule != CLASSIC else 0
    who = f"rule '{max(draws, key=draws.__getitem__)}'" if draws.total() else "a rule"
    return (
        f"The cause is {who} drawing again and again in one turn. Make each throw a turn of its "
        "own, and have the player go again. Or draw what it comes to just once, with game.choice "
        "and weights; to start with any seat alike, set `first: random`."
    )


def _allowance(max_memory: int | None) -> int:
    """The bytes that the chain may take: never more than the system can really give."""
    memory = psutil.virtual_memory()
    total, free = memory.total, memory.available
    for limit in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(Path(limit).read_text()))
    free = min(free, total - psutil.Process().memory_info().rss)
    return min(max_memory or total // 2, int(0.8 * free))
