"""When a table is too big to solve, and what to tell its designer.

Work is counted rather than timed, so a ruleset is solved or refused alike on every run.
"""

import contextlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

from lrc_core.engine.errors import LimitError
from lrc_core.engine.rulebook import CLASSIC
from lrc_core.native.learning.learner import Learner

MOST_STATES = 2**29
MOST_PATHS = 20_000_000  # Through one turn.
# Draws that may be recorded, for each gigabyte asked for. A recording costs about as much again as
# OVERHEAD draws do, and each state found pays for one more.
LEARNING, OVERHEAD = 80_000, 9
MANY_DRAWS, MANY_OUTCOMES = 6, 200


class TooBigError(LimitError):
    """The chain would take more memory, or more learning, than is allowed."""


class NoRoomError(TooBigError):
    """The chain would take more memory than is allowed."""


class Size(NamedTuple):
    """Counts of states; the bytes of one key and one row of figures; and of all edges and kinds."""

    states: int
    expanded: int
    key: int
    row: int
    edges: int
    kinds: int


class Limits:
    def __init__(self, max_memory: int | None) -> None:
        self._memory = _allowance(max_memory)
        self._learning = LEARNING * max((max_memory or 0) / 1e9, 1)
        self._spent = 0
        self._misses: Counter[str] = Counter()

    def check_memory(self, size: Size, kept: bool) -> None:
        """Refuse if the chain would not fit, at its worst, with the explorer's own if `kept`."""
        edges = size.edges * max(size.states / max(size.expanded, 1000), 1)
        exploring = edges + size.states * (size.key + 24)
        ordering = edges + size.states * 44
        solving = ordering + size.states * 2 * size.row
        needed = exploring + solving if kept else max(exploring, ordering + edges, solving)
        if needed + size.kinds > self._memory or size.states > MOST_STATES:
            raise NoRoomError(
                f"this table is too big to solve exactly: at {size.states:,} states"
                f"{' and still growing' if size.expanded < size.states else ''}, it needs more "
                f"than the {self._memory / 1e6:,.1f} MB allowed."
            )

    def check_paths(self, paths: int, learner: Learner) -> None:
        if paths > MOST_PATHS:
            raise TooBigError(
                f"one turn can go more than {MOST_PATHS:,} ways, which is too many to solve "
                f"exactly. {_many_draws(learner)}"
            )

    def check_learning(self, alternatives: Sequence[int], states: int, learner: Learner) -> None:
        """Count one more recording, of a turn whose draws so far had these `alternatives`."""
        self._spent += OVERHEAD + len(alternatives)
        self._misses["all"] += 1
        self._misses["draws"] += len(alternatives) >= MANY_DRAWS
        self._misses["dice"] += max(alternatives, default=0) >= MANY_OUTCOMES
        draws, dice = (2 * self._misses[why] > self._misses["all"] for why in ("draws", "dice"))
        # Anything else comes to an end, however slowly, and may go on until the tree is full.
        may_not_end = draws or (dice and learner.tree.buys_tokens)
        if not learner.tree.full and not (may_not_end and self._spent > self._learning + states):
            return
        longer = "" if learner.tree.full else " To try for longer, give --max-memory 8GB or more."
        if draws:
            cause = _many_draws(learner)
        elif dice:
            cause = (
                "The cause is rolls of many dice, which have hundreds of outcomes each. "
                "Lower `dice`, or the tokens that a hand can come to."
            )
        else:
            cause = learner.widest_question()
        raise TooBigError(
            f"a turn can go too many ways to solve exactly: {self._misses['all']:,} so far. "
            f"{cause}{longer}"
        )


def _many_draws(learner: Learner) -> str:
    draws: Counter[str] = Counter()
    for step, branches in learner.tree.steps.items():
        draws[step.rule] += branches if step.odds and step.rule != CLASSIC else 0
    who = f"rule '{max(draws, key=draws.__getitem__)}'" if draws.total() else "a rule"
    return (
        f"The cause is {who} drawing again and again in one turn. Draw what it comes to just once, "
        "with game.choice and weights; to start with any seat alike, set `first: random`."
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
