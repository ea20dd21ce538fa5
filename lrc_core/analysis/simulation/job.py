"""Plays and tallies any stretch of a run's games, in whichever thread or process is asked to."""

import math
import operator
import threading
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs
import numpy as np

from lrc_core.analysis.ready import Ready
from lrc_core.analysis.simulation import feel
from lrc_core.analysis.simulation.hooks_runner import HooksRunner
from lrc_core.analysis.simulation.tally import Tally, tally_games
from lrc_core.engine import cells as at
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.needs import NO_NEEDS, Needs
from lrc_core.native.learning.thrift import Thrift
from lrc_core.native.policy import Policy
from lrc_core.native.purity.hidden import WatchedRulebook
from lrc_core.ruleset.model import Ruleset

if TYPE_CHECKING:
    from lrc_core.native.runner import NativeRunner

BATCH_CELLS = 600_000  # Games are tallied in batches. Smaller ones spend their time in Python.
TRACE_CELLS = 2_000_000  # A game that would fill more is left out of the sample.


@attrs.frozen
class Job:
    ruleset: Ruleset
    seed: int
    native: bool
    watched: bool = True  # False once hidden state has been found: the games then go in order.
    needs: Needs = NO_NEEDS
    thrift: Thrift | None = None  # With none, every new turn is recorded, whatever that costs.
    most_turns_a_game: float = math.inf  # On the hooks.
    policy: Policy | None = None
    key: str = attrs.Factory(lambda: uuid.uuid4().hex)  # So that no two runs share rule objects.

    def rulebook(self) -> Rulebook:
        return Ready(self.ruleset, self.policy).rulebook()

    def worker(self) -> Callable[[range, int], Tally]:
        return Worker(self).tally


class Worker:
    """Works for one job in one process, with a runner for each thread."""

    def __init__(self, job: Job, learner: Learner | None = None) -> None:
        self.job = job
        self.stop = threading.Event()
        self.learner = learner or (Learner(job.rulebook(), needs=job.needs) if job.native else None)
        self._local = threading.local()

    def tally(self, games: range, sample: int) -> Tally:
        """Play these games, and trace those whose number is at most `sample`."""
        runner, tally = self._runner(), Tally()
        before = runner.hook_turns, runner.recordings, runner.effort
        traced = games[: max(sample + 1 - games.start, 0)]
        if traced:
            tally.add(self._tally_traced(traced))
        batch = max(BATCH_CELLS // runner.layout.size, 1)
        for start in range(len(traced), len(games), batch):
            finals, _ = runner.play(self.job.seed, games[start : start + batch])
            tally.add(tally_games(finals, runner.layout))
        tally.hook_turns, tally.recordings, tally.effort = map(
            operator.sub, (runner.hook_turns, runner.recordings, runner.effort), before
        )
        return tally

    def _tally_traced(self, games: range) -> Tally:
        """Several at a time, with room to spare. Any that overflow a shared trace are replayed."""
        runner, count, played = self._runner(), 1, []
        layout, sample = runner.layout, dict[int, feel.GameFeel]()
        room = TRACE_CELLS // layout.fixed_size
        while games:
            finals, trace = runner.play(self.job.seed, games[:count], room)
            ends = np.cumsum(finals[:, at.TURNS] + 1)
            if whole := int(np.searchsorted(ends, len(trace), "right")):
                sample.update(
                    zip(games, feel.measure(trace[: ends[whole - 1]], layout), strict=False)
                )
            played.append(finals[: whole or 1])
            games = games[whole or 1 :]
            if self.job.watched:  # Or else a game cannot be played twice.
                count = max(min(8 * count, room * len(ends) // (8 * int(ends[-1]))), 1)
        size = max(finals.shape[1] for finals in played)
        rows = np.concatenate([np.pad(f, [(0, 0), (0, size - f.shape[1])]) for f in played])
        return attrs.evolve(tally_games(rows, layout), sample=sample)

    def _runner(self) -> "HooksRunner | NativeRunner":
        if not hasattr(self._local, "runner"):
            self._local.runner = self._new_runner()
        runner: HooksRunner | NativeRunner = self._local.runner
        return runner

    def _new_runner(self) -> "HooksRunner | NativeRunner":
        if self.learner:
            from lrc_core.native.runner import NativeRunner  # Imports numba.

            return NativeRunner(self.learner, self.stop, self.job.thrift, self.job.policy)
        rules = self.job.rulebook()
        rules = WatchedRulebook(rules) if self.job.watched else rules
        return HooksRunner(rules, self.stop, self.job.most_turns_a_game, self.job.needs)
