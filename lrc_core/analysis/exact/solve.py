"""Exact odds for any ruleset whose rules keep their state in the game."""

import math
from collections.abc import Iterator, Sequence
from typing import cast

import attrs
import numpy as np

from lrc_core.analysis.exact import lengths
from lrc_core.analysis.exact.coach import Coach
from lrc_core.analysis.exact.flow import ROLLS, THROWS, TURNS
from lrc_core.analysis.exact.graph import Ints32
from lrc_core.analysis.exact.refusals import refusing
from lrc_core.analysis.exact.rewards import Numbers, mean, mean_square, means_by_seat
from lrc_core.analysis.exact.solver import Solution, Solver
from lrc_core.analysis.options import Progress
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results import estimates
from lrc_core.analysis.results.evening import as_evening
from lrc_core.analysis.results.result import Estimate, Feel, Length, Net, Result, Seat, takes_home
from lrc_core.analysis.results.rules import answered, choice_stats, rule_stats, unsettled_play
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Block, Layout
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of, versions_of

ROUNDING = 1e-12  # Allowed for the floating-point arithmetic itself.

Distribution = dict[int, float] | None


def run_solver(ready: Ready, request: Request) -> Result:
    """If any seat plays best, `ready` must have its coach."""
    ruleset = ready.ruleset
    with refusing(ruleset):
        if coach := ready.coach:
            solver, solution = cast(Solver, coach.solver), coach.solution
        else:
            solver = Solver(ruleset, request.max_memory, request.progress)
            solution = solver.solve()
        result = result_of(ruleset, solver, solution, request)
    return attrs.evolve(result, policy=ready.policy)


def result_of(ruleset: Ruleset, solver: Solver, solution: Solution, request: Request) -> Result:
    distributions = _distributions(solver, solution) if request.distribution else (None,) * 3
    turns, rolls, throws = distributions
    if solution.horizon is not None and solution.horizon < table_of(ruleset).max_turns:
        ruleset = load_ruleset(ruleset, settings={"max_turns": solution.horizon})
    figures, rewards = _Figures(solver, solution), solution.rewards
    seats, throws_length = figures.seats(), figures.length(rewards.throws, THROWS, throws)
    edge_error, counters = 2 * figures.error, figures.counters()
    gaps = request.distribution and None in distributions
    result = Result(
        method="exact",
        engine="native",
        ruleset=ruleset,
        unit=solver.rules.stakes.unit,
        versions=versions_of(ruleset),
        warnings=tuple(_warnings(solver, solution, figures, gaps)),
        seats=seats,
        fairness=estimates.fairness_of(seats, edge_error, edge_error),
        turns=figures.length(rewards.turns, TURNS, turns),
        rolls=figures.length(rewards.rolls, ROLLS, rolls),
        throws=throws_length,
        deals=counters.get(at.DEALS),
        minutes=estimates.in_minutes(throws_length, request.seconds_per_roll),
        seconds_per_roll=request.seconds_per_roll,
        no_winner=figures.chance(mean(solution.flow, rewards.no_winner)),
        unfinished=figures.chance(figures.unfinished),
        feel=Feel(pot_won=figures.pot_won()),
        rules=rule_stats(solver.rules, counters, figures.counters_by_seat()),
        choices=choice_stats(counters),
        answered=answered(solver.rules, counters),
        states=solution.states,
        error_bound=figures.error,
        unexplored=solution.unexplored,
        exploitability=solution.exploitability,
    )
    return as_evening(result, solver.rules)


def win_odds(
    ruleset: Ruleset,
    layout: Layout,
    positions: Sequence[list[int]],
    max_memory: int | None,
    progress: Progress,
    coach: Coach | None,
) -> list[tuple[float, ...]]:
    """Each seat's chance of winning from each position of one game."""
    players, max_turns = layout.table.players, layout.table.max_turns
    playing = [cells for cells in positions if not cells[at.OVER] and cells[at.TURNS] < max_turns]
    if coach:
        wins, rotates = [coach.wins(cells, layout) for cells in playing], coach.policy.rotates
    else:
        with refusing(ruleset):
            solution = Solver(ruleset, max_memory, progress, layout, playing).solve()
        wins, rotates = list(solution.odds), solution.rewards.rotations > 1
    odds = [
        np.roll(row, cells[at.ROLLER] if rotates else 0)
        for row, cells in zip(wins, playing, strict=True)
    ]
    for cells in positions[len(playing) :]:
        won = np.array(cells[layout.won : layout.won + players])
        odds.append(won / max(won.sum(), 1))
    return [tuple(row.tolist()) for row in odds]


class _Figures:
    """A game's figures, each with the most that the probability left out could change it."""

    def __init__(self, solver: Solver, solution: Solution) -> None:
        self._flow, self._rewards = solution.flow, solution.rewards
        ended, unexplored = mean(self._flow, self._rewards.ends), solution.unexplored
        rest = max(1 - ended - unexplored, 0.0)
        self.unfinished: float = rest if solution.horizon else 0.0
        unsettled = rest - self.unfinished + solution.past_limit + self._flow.misplaced + ROUNDING
        self.error = unexplored + unsettled
        table, stakes = solver.rules.table, solver.rules.stakes
        self._solver = solver
        self._turns_error = unsettled * solution.longest + unexplored * table.max_turns
        # Rules may bring in any number of tokens. This allows for a table's worth a turn.
        worth = abs(float(stakes.token)) * (sum(table.tokens) + table.pot)
        self._money_error = self.error * (abs(float(stakes.prize)) + worth * (1 + solution.longest))
        self._money_error += abs(float(stakes.token)) * solution.stray
        self._stray = solution.stray

    def chance(self, value: float) -> Estimate:
        value = min(value, 1.0)
        return Estimate(value, max(value - self.error, 0.0), min(value + self.error, 1.0))

    def seats(self) -> tuple[Seat, ...]:
        names = self._solver.rules.table.names
        wins, nets = (
            means_by_seat(self._flow, r) for r in (self._rewards.wins, self._rewards.nets)
        )
        seats = []
        for seat, name in enumerate(names):
            net = Net(nets[seat], nets[seat] - self._money_error, nets[seat] + self._money_error)
            home = takes_home(net, seat, self._solver.rules)
            seats.append(Seat(seat + 1, name, self.chance(wins[seat]), net, home))
        return tuple(seats)

    def length(self, reward: Numbers, so_far: int, distribution: Distribution) -> Length:
        value, square = mean(self._flow, reward), mean_square(self._flow, reward, so_far)
        variance = square - value**2
        sd = math.sqrt(variance) if variance > ROUNDING * square else 0.0
        error = self._turns_error * int(reward.max(initial=1))
        return estimates.length_of(_within(value, error), sd, distribution)

    def pot_won(self) -> Estimate | None:
        won = sum(seat.win.value for seat in self.seats())
        if won <= self.error:
            return None
        return _within(mean(self._flow, self._rewards.pot_won) / won, 2 * self._money_error / won)

    def counters(self) -> dict[Block, Estimate]:
        means = {b: mean(self._flow, r.sum(axis=1)) for b, r in self._rewards.counters.items()}
        return {b: self._count(m) for b, m in means.items() if m}

    def counters_by_seat(self) -> dict[Block, tuple[Estimate, ...]]:
        counters = self._rewards.counters.items()
        means = {b: means_by_seat(self._flow, r) for b, r in counters if b.use == "seat counter"}
        return {b: tuple(map(self._count, seats)) for b, seats in means.items() if any(seats)}

    def _count(self, value: float) -> Estimate:
        return _within(value, self._turns_error * max(abs(value), 1) + self._stray)


def _within(value: float, error: float) -> Estimate:
    return Estimate(value, value - error, value + error)


def _distributions(solver: Solver, solution: Solution) -> tuple[Distribution, ...]:
    """Of turns, rolls and throws."""
    chain, horizon = solver.chain, solution.horizon
    if chain is None:
        return None, None, None
    last_turn = horizon or solver.rules.table.max_turns
    turns, playing = lengths.of_turns(chain, last_turn, solver.stage("Counting turns"))
    if horizon is not None:
        turns[horizon] = turns.get(horizon, 0.0) + playing

    def count(what: str, amounts: Ints32) -> Distribution:
        report = solver.stage(f"Counting {what}")
        if horizon is None:
            return lengths.of_count(chain, amounts, report)
        return lengths.of_count_within(chain, amounts, horizon, report)

    rolls = count("rolls", chain.kinds.rolls.astype(np.int32))
    return turns, rolls, count("throws", chain.kinds.throws) if len(chain.kinds.throws) else rolls


def _warnings(solver: Solver, solution: Solution, figures: _Figures, gaps: bool) -> Iterator[str]:
    max_turns, unexplored = solver.rules.table.max_turns, solution.unexplored
    if solution.horizon and solution.horizon < max_turns:
        yield (
            f"These games can last too long to follow for {max_turns:,} turns, so the figures are "
            f"for max_turns: {solution.horizon}. Set max_turns yourself to follow them further."
        )
    if figures.unfinished > figures.error:
        yield (
            f"With probability {figures.unfinished:.6g}, a game has not ended after max_turns "
            f"({solution.horizon:,} turns). It counts with hands kept and the pot unpaid."
        )
    yield from unsettled_play(solution.exploitability)
    if unexplored > 1e-9:
        yield f"The solver reached a limit with a probability of {unexplored:.2g} still unexplored."
    if solution.past_limit > 1e-9:
        yield (
            f"The figures let games go on past max_turns ({max_turns:,} turns), which they do with "
            f"a probability of at most {solution.past_limit:.2g}."
        )
    if gaps:
        yield "A distribution of rolls or throws is left out: it takes too much time or memory."
