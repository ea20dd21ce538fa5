"""Decides how far to explore a chain and how to solve it, so that any variant gets an answer."""

import functools
from collections.abc import Sequence

import attrs
import numpy as np

from lrc_core.analysis.exact import flow, lengths, values
from lrc_core.analysis.exact.compiling import note_job
from lrc_core.analysis.exact.explorer import Explorer
from lrc_core.analysis.exact.flow import TOLERANCE, Flow
from lrc_core.analysis.exact.graph import OPENING, Report
from lrc_core.analysis.exact.limits import Limits, OutgrownError, TooBigError
from lrc_core.analysis.exact.order import Chain
from lrc_core.analysis.exact.probe import ends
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
LONGEST = 10_000  # Games that can expect more turns, and more than max_turns, are not followed on.
STRAY = 1e-7  # What rare and large amounts may leave in doubt.
STEPPING_BUDGET = 200_000_000  # Edges times turns, when the ruleset leaves max_turns to us,
LATE_ENDS = 20  # and how many times that is spent if games are seen to end later.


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
    stray: float = 0.0  # What games that were left out might add to a count.
    exploitability: float | None = None

    @property
    def whole(self) -> bool:
        """Whether exploring further would change nothing."""
        return self.unexplored <= TOLERANCE and self.stray <= STRAY

    @property
    def useful(self) -> bool:
        return max(self.unexplored + self.past_limit, self.stray) <= USEFUL_BOUND


class Solver:
    def __init__(
        self,
        ruleset: Ruleset,
        max_memory: int | None,
        progress: Progress,
        layout: Layout | None = None,
        positions: Sequence[list[int]] = (),
    ) -> None:
        self.ruleset, self.rules = ruleset, rulebook_of(ruleset)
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
        self._ends, self._latest_end = ends(self.rules), 0
        self._turns_left = np.array([self._max_turns - p[at.TURNS] for p in positions], int)

    def solve(self) -> Solution:
        """Explore twice as deep, again and again, until too little probability lies beyond."""
        explorer, depth, rough = self.explorer, min(FIRST_DEPTH, self._max_turns), None
        while True:
            try:
                self.chain = self._explore(depth)
            except OutgrownError:
                if (partial := self._short_of_overflow()) and partial.useful:
                    return partial
                raise
            except TooBigError:
                if rough is None or not rough.useful:
                    raise
                return rough
            solution = self._settle(self.chain)
            deep_enough = explorer.complete or explorer.depth >= self._max_turns
            if solution and solution.past_limit <= TOLERANCE:
                if solution.whole:
                    return solution
                rough = solution
            if deep_enough or (self._may_stop_sooner and self._seems_endless(solution)):
                horizon = self._horizon(self.chain)
                if solution and solution.useful and horizon < self._max_turns:
                    return solution
                return self._stop_at(horizon, self.chain)
            depth = min(2 * explorer.depth, self._max_turns)

    def treats_seats_alike(self) -> bool:
        """Whether it is certain that nothing in any game would notice the table being rotated."""
        self.explorer.explore(FIRST_DEPTH, self.stage("Finding states"), while_rotating=True)
        return self.explorer.complete and self.explorer.key.rotates

    def _explore(self, depth: int) -> Chain:
        self.chain = None
        self.explorer.explore(depth, self.stage("Finding states"))
        return self.explorer.chain(self.stage("Ordering states"))

    def _short_of_overflow(self) -> Solution | None:
        """From the states so far. Any game that goes beyond them may add the largest amount."""
        self.chain = self.explorer.chain(self.stage("Ordering states"))
        found = self._settle(self.chain)
        return found and attrs.evolve(found, stray=found.stray + found.unexplored * at.LARGEST)

    def _settle(self, chain: Chain) -> Solution | None:
        """The solution with no limit on turns, or None if games may go on and on."""
        report, rewards = self.stage("Solving"), self._rewards(chain)
        if (durations := values.durations(chain, report)) is None:
            return None
        past_limit, longest = self._past_limit(chain, durations), durations.longest
        if past_limit is None:
            return None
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
        stray = flow.stray(chain, whole, unexplored + past_limit)
        return Solution(
            whole, rewards, odds, self._states, unexplored, longest, None, past_limit, stray
        )

    def _past_limit(self, chain: Chain, durations: values.Durations) -> float | None:
        """At least the chance of passing max_turns; None if games are far too long to follow."""
        turns = int(self._turns_left.min(initial=self._max_turns))
        if self.explorer.timed:
            return 0.0
        if (chance := durations.chance_of_outlasting(turns)) <= TOLERANCE:
            return chance
        if durations.longest > max(self._max_turns, LONGEST):
            return None
        if len(self._turns_left) or (self._may_stop_sooner and self._affordable(chain) < turns):
            return min(chance, durations.chance_of_far_outlasting(turns))
        return lengths.of_turns(chain, turns, self.stage("Counting turns")).still_playing

    def _seems_endless(self, solution: Solution | None) -> bool:
        table, depth = self.rules.table, self.explorer.depth
        far = depth >= max(1000, 20 * (sum(table.tokens) + table.pot))
        return far and (not solution or solution.unexplored > 0.99) and not self._ends_after(depth)

    def _ends_after(self, turns: int) -> bool:
        """Whether a sampled game does. No more are played than it takes to say."""
        while self._latest_end <= turns and (end := next(self._ends, None)) is not None:
            self._latest_end = max(self._latest_end, end)
        return self._latest_end > turns

    def _affordable(self, chain: Chain, times: int = 1) -> int:
        """How many turns the chain can be stepped through."""
        table = self.rules.table
        long_game = 10 * (sum(table.tokens) + table.players)
        return max(times * STEPPING_BUDGET // len(chain.graph.targets), long_game)

    def _horizon(self, chain: Chain) -> int:
        """The turn at which to stop play."""
        explorer, horizon = self.explorer, self._max_turns
        if not self._may_stop_sooner:
            return horizon
        horizon = horizon if explorer.complete else min(horizon, explorer.depth)
        patient = (turns := self._affordable(chain)) < horizon and self._ends_after(turns)
        return min(horizon, self._affordable(chain, LATE_ENDS) if patient else turns)

    def _stop_at(self, horizon: int, chain: Chain) -> Solution:
        explorer = self.explorer
        report, rewards = self.stage("Solving turn by turn"), self._rewards(chain)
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
