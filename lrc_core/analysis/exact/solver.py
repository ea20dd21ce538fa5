"""Decides how far to explore a chain and how to solve it, so that any variant gets an answer."""

import functools
import math
from collections.abc import Sequence

import attrs
import numpy as np

from lrc_core.analysis.exact import flow, lengths, values
from lrc_core.analysis.exact.compiling import note_job
from lrc_core.analysis.exact.explorer import Explorer
from lrc_core.analysis.exact.flow import TOLERANCE, Flow
from lrc_core.analysis.exact.graph import OPENING, Report
from lrc_core.analysis.exact.limits import Limits, TooBigError
from lrc_core.analysis.exact.order import Chain
from lrc_core.analysis.exact.rewards import Rewards
from lrc_core.analysis.options import Progress, whole_between
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.errors import LimitError
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.ruleset.model import Ruleset, has_auto_turns, rulebook_of, table_of

FIRST_DEPTH = 64
USEFUL_BOUND = 1e-3  # With more than this unexplored when memory runs out, there is no answer.
STEPPING_BUDGET = 200_000_000  # Edges times turns, when the ruleset leaves max_turns to us.


@attrs.frozen
class Solution:
    flow: Flow
    rewards: Rewards
    odds: Floats  # Each seat's chance of winning from each position that was asked about.
    states: int
    unexplored: float  # From the opening or from a position, whichever has most.
    longest: float  # At least the turns that any state can expect to be followed by.
    horizon: int | None = None  # The turn at which play was stopped, if that made a difference.
    past_limit: float = 0.0  # A bound on the chance of passing max_turns, if that was ignored.
    exploitability: float | None = None


class Solver:
    def __init__(
        self,
        ruleset: Ruleset,
        max_memory: int | None,
        progress: Progress,
        layout: Layout | None = None,
        positions: Sequence[list[int]] = (),
    ) -> None:
        self.rules = rulebook_of(ruleset)
        if reason := not_replayable(self.rules):
            raise HiddenStateError(reason)
        if max_memory is not None:
            max_memory = whole_between(max_memory, 1, 2**63, "max_memory")
        note_job(0, progress)
        self._limits = Limits(max_memory)
        self.explorer = Explorer(self.rules, self._limits, layout, positions)
        self.chain: Chain | None = None  # The one that the solution is for, if it is still whole.
        self._progress = progress
        self._max_turns = table_of(ruleset).max_turns
        self._may_stop_sooner = has_auto_turns(ruleset)
        self._turns_left = np.array([self._max_turns - p[at.TURNS] for p in positions], int)

    def solve(self) -> Solution:
        """Explore twice as deep, again and again, until too little probability lies beyond."""
        explorer, depth, rough = self.explorer, min(FIRST_DEPTH, self._max_turns), None
        while True:
            try:
                self.chain = self._explore(depth)
            except TooBigError:
                if rough is None or rough.unexplored > USEFUL_BOUND:
                    raise
                return rough
            solution = self._settle(self.chain)
            deep_enough = explorer.complete or explorer.depth >= self._max_turns
            if solution and solution.past_limit <= TOLERANCE:
                if solution.unexplored <= TOLERANCE:
                    return solution
                rough = solution
            endless = self._far and (not solution or solution.unexplored > 0.99)
            if deep_enough or (endless and self._may_stop_sooner):
                return self._stop_at_horizon(self.chain)
            depth = min(2 * explorer.depth, self._max_turns)

    def treats_seats_alike(self) -> bool:
        """Whether it is certain that nothing in any game would notice the table being rotated."""
        self.explorer.explore(FIRST_DEPTH, self.stage("Finding states"), while_rotating=True)
        return self.explorer.complete and self.explorer.key.rotates

    def _explore(self, depth: int) -> Chain:
        self.chain = None
        self.explorer.explore(depth, self.stage("Finding states"))
        return self.explorer.chain(self.stage("Ordering states"))

    def _settle(self, chain: Chain) -> Solution | None:
        """The solution with no limit on turns, or None if games may go on and on."""
        report, rewards = self.stage("Solving"), self._rewards(chain)
        if (longest := values.longest(chain, report)) is None:
            return None
        turns_left = int(self._turns_left.min(initial=self._max_turns))
        past_limit = 0.0 if self.explorer.timed else chance_of_outlasting(turns_left, longest)
        if past_limit > TOLERANCE and not len(self._turns_left):
            past_limit = lengths.of_turns(chain, self._max_turns, self.progress).still_playing
        whole = flow.whole_game(chain, rewards.rotations, report)
        unexplored = (
            whole.unexplored if self.explorer.complete else values.unexplored(chain, report)
        )
        odds = np.zeros(0)
        if len(self._turns_left):
            wins = values.Values(chain, rewards.wins, self.explorer.key.rotates)
            if not wins.settle(values.Manner(), report):
                return None
            odds = wins.table[chain.roots[1:]]
        return Solution(whole, rewards, odds, self._states, unexplored, longest, None, past_limit)

    def _stop_at_horizon(self, chain: Chain) -> Solution:
        explorer, horizon = self.explorer, self._max_turns
        report, rewards = self.stage("Solving turn by turn"), self._rewards(chain)
        if self._may_stop_sooner:
            table = self.rules.table
            long_game = 10 * (sum(table.tokens) + table.players)
            horizon = min(horizon, max(STEPPING_BUDGET // len(chain.graph.targets), long_game))
            horizon = horizon if explorer.complete else min(horizon, explorer.depth)
        odds = np.zeros((len(self._turns_left), self.rules.table.players))
        if len(odds):
            if horizon < self._max_turns:
                raise LimitError("these games last too long for exact odds. Set a lower max_turns.")
            tables = values.Values(chain, rewards.wins, explorer.key.rotates).by_horizon()
            for turns, wins in zip(range(1, horizon + 1), tables, strict=False):
                odds[self._turns_left >= turns] = wins[chain.roots[1:][self._turns_left >= turns]]
                report(turns, horizon)
        cut, stopped = flow.until(chain, rewards.rotations, horizon, report)
        stop = horizon if stopped else None
        return Solution(cut, rewards, odds, self._states, cut.unexplored, horizon, stop)

    @property
    def _far(self) -> bool:
        table = self.rules.table
        return self.explorer.depth >= max(1000, 20 * (sum(table.tokens) + table.pot))

    @property
    def _states(self) -> int:
        return self.explorer.states - OPENING - 1

    def _rewards(self, chain: Chain) -> Rewards:
        explorer = self.explorer
        return Rewards(
            chain.effects, explorer.learner.layout, self.rules.stakes, explorer.key.rotates
        )

    def stage(self, name: str) -> Report:
        return functools.partial(self.progress, name)

    def progress(self, stage: str, done: int, total: int | None) -> None:
        note_job(self.explorer.states, self._progress)
        self._progress(stage, done, total)


def chance_of_outlasting(turns: int, longest: float) -> float:
    """By Markov's inequality, at most 1/e of games outlast each further e * longest turns."""
    return math.exp(-((turns - 1) // (math.e * longest + 1)))
