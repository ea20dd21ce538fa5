"""Keeps what was learnt in one run for later runs that differ only in their starting tokens."""

import threading
from collections.abc import Hashable

from lrc_core.engine.table import Table
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.tree import MOST_BRANCHES

MOST_KEPT = 64


class Shelf:
    """A learner is off the shelf while it is in use, so threads never share one through it."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Learner] = {}  # The longest unused first.
        self._lock = threading.Lock()

    def take(self, rules: Hashable, table: Table) -> Learner | None:
        """One that knows these `rules`, now at this table, if it will play as a new one would."""
        with self._lock:
            learner = self._kept.pop(rules, None)
        if learner is None:
            return None
        # A house rule may have read the starting tokens, which the tree then holds as constants.
        if learner.rules.rules and learner.layout.table.tokens != table.tokens:
            return None
        # Whether seats are equal must be seen from the new games alone.
        if table.first is None and learner.tells_seats_apart():
            return None
        learner.layout.table = learner.rules.table = table
        return learner

    def put(self, rules: Hashable, learner: Learner) -> None:
        with self._lock:
            self._kept[rules] = learner
            while len(self._kept) > MOST_KEPT or self._branches() > MOST_BRANCHES:
                del self._kept[next(iter(self._kept))]

    def _branches(self) -> int:
        return sum(learner.tree.branches for learner in self._kept.values())
