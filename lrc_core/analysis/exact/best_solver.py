"""Decides how to solve a game in which some seats play best, and whether that can be done."""

from typing import NamedTuple

import attrs

from lrc_core.analysis.exact import best
from lrc_core.analysis.exact.best import BestPlay, Goals, Outcome
from lrc_core.analysis.exact.explorer import Explorer
from lrc_core.analysis.exact.flow import TOLERANCE
from lrc_core.analysis.exact.order import Chain
from lrc_core.analysis.exact.rewards import mean
from lrc_core.analysis.exact.solver import FIRST_DEPTH, Solution, Solver
from lrc_core.analysis.exact.values import Values, durations
from lrc_core.analysis.results.result import SETTLED_PLAY
from lrc_core.engine.errors import LimitError
from lrc_core.ruleset.answerers import BEST_NET, best_seats

# Attempts to stop best players from circling: as many as fit this many edges, and at least one.
CALMING_BUDGET, MOST_ATTEMPTS = 3_000_000, 40


class _Found(NamedTuple):
    solution: Solution
    play: BestPlay
    exploitability: float


class BestSolver(Solver):
    play: BestPlay  # Once it is solved.

    def solve(self) -> Solution:
        found = self._with_no_limit()
        if not found and not self._may_stop_sooner:
            found = self._against_the_clock()
        if not found:
            raise LimitError(
                "best play could stall for ever, so it has no exact figures. Set max_turns, and it "
                "is solved for games that stop there. Or add a rule that ends every game."
            )
        self.play, self.chain = found.play, found.play.picked
        return attrs.evolve(found.solution, exploitability=found.exploitability)

    def _with_no_limit(self) -> _Found | None:
        """None if max_turns could matter."""
        explorer, depth = self.explorer, min(FIRST_DEPTH, self._max_turns)
        while found := self._find(self._explore(depth)):
            solution = found.solution
            if solution.past_limit > TOLERANCE or self._clock_could_pay(found.play.values.chain):
                break
            if solution.whole:
                return found
            deep_enough = explorer.complete or explorer.depth >= self._max_turns
            if deep_enough or self._seems_endless(solution):
                break
            depth, found = min(2 * explorer.depth, self._max_turns), None
        return None

    def _against_the_clock(self) -> _Found | None:
        self.explorer = Explorer(self.rules, self._limits, timed=True)
        found = self._find(self._explore(self._max_turns))
        if found and mean(found.solution.flow, found.solution.rewards.ends) < 1 - 2 * TOLERANCE:
            return found._replace(solution=attrs.evolve(found.solution, horizon=self._max_turns))
        return found

    def _clock_could_pay(self, chain: Chain) -> bool:
        """Whether one who plays for net might drag a game out to a max_turns that was set."""
        if self._may_stop_sooner or BEST_NET not in best_seats(self.rules).values():
            return False
        turns = durations(chain, self.stage("Checking best play"))
        return turns is None or turns.chance_of_outlasting(self._max_turns) > TOLERANCE

    def _find(self, chain: Chain) -> _Found | None:
        """None if play may not end. Where the usual answer ties only by stalling, it loses ties."""
        table, stakes, report = self.rules.table, self.rules.stakes, self.stage("Finding best play")
        most_net = float(abs(stakes.token) * (sum(table.tokens) + table.pot) + abs(stakes.prize))
        goals = Goals(best_seats(self.rules), self._rewards(chain), most_net)
        for ties_to_usual in (True, False):
            outcome = best.improve(values := goals.values(chain), ties_to_usual, report)
            if outcome is Outcome.ENDLESS:
                return None
            if outcome is Outcome.CIRCLING:
                found = self._calm(goals, values, ties_to_usual)
            else:
                found = self._judge(goals, values)
            if found:
                return found
        return None

    def _calm(self, goals: Goals, values: Values, ties_to_usual: bool) -> _Found | None:
        """The least exploitable of a few attempts, each of which goes on from the last."""
        if not (latest := self._follow(goals, values)):
            return None
        report, calmest = self.stage("Finding best play"), None
        attempts = CALMING_BUDGET // len(values.chain.graph.targets)
        for attempt in range(min(max(attempts, 1), MOST_ATTEMPTS)):
            calm = best.calm(latest[1], latest[0].flow, attempt, ties_to_usual, report)
            if not calm or not (found := self._judge(goals, values)):
                break
            latest = found.solution, found.play
            if not calmest or found.exploitability < calmest.exploitability:
                calmest, restore = found, values.saved()
            if calmest.exploitability < SETTLED_PLAY:
                break
        if calmest:
            restore()
        return calmest

    def _follow(self, goals: Goals, values: Values) -> tuple[Solution, BestPlay] | None:
        """The figures with the picks as they stand."""
        picked = best.as_picked(values.chain, self.stage("Ordering states"))
        solution = self._settle(picked)
        return (solution, BestPlay(goals, values, picked)) if solution else None

    def _judge(self, goals: Goals, values: Values) -> _Found | None:
        if not (followed := self._follow(goals, values)):
            return None
        met = goals.met(followed[0].flow)
        gap = best.exploitability(values, met, self.stage("Checking best play"))
        return None if gap is None else _Found(*followed, gap)
