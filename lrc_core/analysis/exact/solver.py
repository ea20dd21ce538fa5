"""Decides how far to explore a chain and how to solve it, so that any variant gets an answer."""

import contextlib
import functools
import math
import threading
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from lrc_core.analysis.exact import flow, lengths, values
from lrc_core.analysis.exact.best import (
    BestPlay,
    Goals,
    Outcome,
    as_picked,
    calmed,
    exploitability,
    improve,
)
from lrc_core.analysis.exact.expand import expand
from lrc_core.analysis.exact.explorer import Explorer
from lrc_core.analysis.exact.flow import TOLERANCE, Flow
from lrc_core.analysis.exact.graph import OPENING, Report
from lrc_core.analysis.exact.limits import Limits, TooBigError
from lrc_core.analysis.exact.order import Chain
from lrc_core.analysis.exact.policies import OutOfReachError
from lrc_core.analysis.exact.rewards import Rewards, mean
from lrc_core.analysis.options import COMPILING, Progress, whole_between
from lrc_core.analysis.results.result import SETTLED_PLAY
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.choices import BEST_NET
from lrc_core.engine.errors import LimitError, RuleError
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.jit import must_compile
from lrc_core.native.learning.learner import Learner, RelearnError, Terms
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.native.runner import NativeRunner
from lrc_core.ruleset.model import Ruleset, rulebook_of, table_of

FIRST_DEPTH = 64
USEFUL_BOUND = 1e-3  # With more than this unexplored when memory runs out, there is no answer.
CALMING_BUDGET, MOST_ATTEMPTS = 5_000_000, 40  # The first is edges times attempts.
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
    best: BestPlay | None = None

    @property
    def exploitability(self) -> float | None:
        return self.best.exploitability if self.best else None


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
        if must_compile(expand):
            progress(COMPILING, 0, None)
        self._limits = Limits(max_memory)
        self.explorer = Explorer(self.rules, self._limits, layout, positions)
        self.chain: Chain | None = None  # The one that the solution is for, if it is still whole.
        self._progress = progress
        self._max_turns = table_of(ruleset).max_turns
        self._may_stop_sooner = ruleset._auto_turns
        self._turns_left = np.array([self._max_turns - p[at.TURNS] for p in positions], int)

    def solve(self) -> Solution:
        """Explore twice as deep, again and again, until too little probability lies beyond."""
        if self.rules.best_seats:
            return self._solve_best()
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

    def _solve_best(self) -> Solution:
        """If max_turns could matter, so could the count of turns, and it joins the state."""
        explorer, depth = self.explorer, min(FIRST_DEPTH, self._max_turns)
        while True:
            solution = self._settle_best(self._explore(depth))
            if not solution or solution.past_limit > TOLERANCE or self._clock_could_pay(solution):
                break
            if solution.unexplored <= TOLERANCE:
                return solution
            if explorer.complete or explorer.depth >= self._max_turns:
                break
            if self._far and solution.unexplored > 0.99:
                break
            depth = min(2 * explorer.depth, self._max_turns)
        if not self._may_stop_sooner:
            solution, self.explorer = None, Explorer(self.rules, self._limits, timed=True)
            if solution := self._settle_best(self._explore(self._max_turns)):
                stopped = mean(solution.flow, solution.rewards.ends) < 1 - 2 * TOLERANCE
                return attrs.evolve(solution, horizon=self._max_turns if stopped else None)
        raise LimitError(
            "best play could stall for ever, so it has no exact figures. Set max_turns, and it is "
            "solved for games that stop there. Or make every game end, as round_limit does."
        )

    def _settle_best(self, chain: Chain) -> Solution | None:
        """None if play may not end. Where the usual answer ties only by stalling, it loses ties."""
        table, stakes, report = self.rules.table, self.rules.stakes, self.stage("Finding best play")
        most_net = float(abs(stakes.token) * (sum(table.tokens) + table.pot) + abs(stakes.prize))
        goals = Goals(self.rules.best_seats, self._rewards(chain), most_net)
        for ties_to_usual in (True, False):
            outcome = improve(worth := goals.values(chain), ties_to_usual, report)
            if outcome is Outcome.ENDLESS:
                return None
            solution = self._judge(goals, worth)
            if solution and outcome is Outcome.CIRCLING:
                solution = self._calm(solution, ties_to_usual)
            if solution and solution.best:
                self.chain = solution.best.picked
                return solution
        return None

    def _calm(self, latest: Solution, ties_to_usual: bool) -> Solution | None:
        """The least exploitable of a few attempts to stop best players from circling."""
        assert latest.best
        edges, calmest = len(latest.best.values.chain.graph.targets), None
        for attempt in range(min(max(CALMING_BUDGET // edges, 2), MOST_ATTEMPTS)):
            assert latest.best
            report = self.stage("Finding best play")
            worth = calmed(latest.best, latest.flow, attempt, ties_to_usual, report)
            if not worth or not (solution := self._judge(latest.best.goals, worth)):
                break
            latest = solution
            calmest = min(calmest or latest, latest, key=lambda found: found.exploitability or 0)
            if (calmest.exploitability or 0) <= SETTLED_PLAY / 2:
                break
        return calmest

    def _judge(self, goals: Goals, worth: values.Values) -> Solution | None:
        """The figures with the picks as they stand, and what any seat could still gain."""
        picked = as_picked(worth.chain, self.stage("Ordering states"))
        if not (solution := self._settle(picked)):
            return None
        gap = exploitability(worth, goals.met(solution.flow), self.stage("Checking best play"))
        return (
            None
            if gap is None
            else attrs.evolve(solution, best=BestPlay(goals, worth, picked, gap))
        )

    def _clock_could_pay(self, solution: Solution) -> bool:
        """Whether one who plays for net might drag a game out to a max_turns that was set."""
        if self._may_stop_sooner or BEST_NET not in self.rules.best_seats.values():
            return False
        assert solution.best
        longest = values.longest(solution.best.values.chain, self.stage("Checking best play"))
        return longest is None or _chance_of_outlasting(self._max_turns, longest) > TOLERANCE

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
        past_limit = 0.0 if self.explorer.timed else _chance_of_outlasting(turns_left, longest)
        if past_limit > TOLERANCE and not len(self._turns_left):
            past_limit = lengths.of_turns(chain, self._max_turns, self._progress).still_playing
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
        return functools.partial(self._progress, name)


def _chance_of_outlasting(turns: int, longest: float) -> float:
    """By Markov's inequality, at most 1/e of games outlast each further e * longest turns."""
    return math.exp(-((turns - 1) // (math.e * longest + 1)))


@contextlib.contextmanager
def refusing(ruleset: Ruleset) -> Iterator[None]:
    """Give every way in which solving can fail a message that says what to do instead."""
    try:
        yield
    except HiddenStateError as error:
        raise _refusal(ruleset, f"cannot solve this exactly. {error}") from None
    except MemoryError:
        raise _refusal(ruleset, "memory ran out: this table is too big.") from None
    except LimitError as error:
        raise _refusal(ruleset, str(error)) from None
    except RuleError:
        if not rulebook_of(ruleset).best_seats:
            _play_some(ruleset)  # If some game fails too, its error says how to replay it.
        raise


def _refusal(ruleset: Ruleset, cause: str) -> LimitError:
    if not rulebook_of(ruleset).best_seats:
        return LimitError(f"{cause} You can simulate it instead.")
    return OutOfReachError(
        f"{cause} The strategies best and best_net need the solver. These do not: usual, random, "
        "richest, poorest, next, and any of your own."
    )


def _play_some(ruleset: Ruleset) -> None:
    terms, games, turns = Terms(), range(1, 11), 0
    runner = NativeRunner(Learner(rulebook_of(ruleset)), threading.Event())
    while games.stop < 200_000 and turns + 10_000 * runner.hook_turns < 20_000_000:
        try:
            turns += int(runner.play(0, games)[0][:, at.TURNS].sum())
            games = range(games.stop, 2 * games.stop)
        except RelearnError as error:
            terms = error.terms
            runner = NativeRunner(Learner(rulebook_of(ruleset), terms=terms), threading.Event())
