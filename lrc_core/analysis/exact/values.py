"""Works out what to expect from every state on, from the end of the game backwards.

`rewards` has a row for each effect. Where there is a column for each seat and the table rotates,
the seats count from the roller.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import BEYOND, OPENING, Choices, Graph, Ints32, Kinds, Report
from lrc_core.analysis.exact.krylov import total_of_sweeps
from lrc_core.analysis.exact.order import Chain, pieces
from lrc_core.engine import cells as at
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints

SETTLED = 1e-13  # A sweep that changes no value by more, for its size, is the last.
TIE = 1e-10  # Options whose worth differs by less are equal.
PATIENCE = 50_000_000  # Edges to spend on a block whose sweeps are getting nowhere.
LOOK_AHEAD = 16  # Edges. A large chain spends its time waiting for memory.

# At a choice: take the pick; pick what is best for the chooser; take the pick for every column but
# the chooser's, which gets the best; or give every column its best.
FOLLOW, IMPROVE, RESPOND, MOST = range(4)


class Manner(NamedTuple):
    """How choices are made."""

    mode: int = FOLLOW
    ties_to_usual: bool = False  # Or else to the pick that stands.
    damping: float = 1.0  # Whenever a pick changes, its margin is multiplied by this.


class _Sweep(NamedTuple):
    rewards: Floats
    rotates: bool
    columns: Ints  # The column that each seat plays for.
    choices: Choices
    asked: Ints
    states: Ints32
    margins: Floats  # For each choice, by how much an option must beat its pick.
    sums: Floats  # For each branch of one turn.


class Values:
    """`table` has a row for each state."""

    def __init__(
        self, chain: Chain, rewards: Floats, rotates: bool = False, columns: Ints | None = None
    ) -> None:
        choices, width = chain.choices, rewards.shape[1]
        self.chain = chain
        self.table = np.zeros((len(chain), width))
        self._sweep = _Sweep(
            np.ascontiguousarray(rewards, np.float64),
            rotates,
            np.zeros(choices["seat"].max(initial=0) + 1, np.int64) if columns is None else columns,
            choices,
            chain.asked,
            chain.states,
            np.full(len(choices), TIE),
            np.zeros((chain.most_branches, width)),
        )

    @property
    def margins(self) -> Floats:
        return self._sweep.margins

    def saved(self) -> Callable[[], None]:
        """What puts the values and the picks back as they are now."""
        choices, table = self.chain.choices, self.table.copy()
        fields = {name: choices[name].copy() for name in ("pick", "gain", "reached")}

        def restore() -> None:
            self.table = table
            for name, kept in fields.items():
                choices[name] = kept

        return restore

    def sweep(self, states: range, manner: Manner, into: Floats | None = None) -> tuple[float, int]:
        """Update these states. Returns the largest change, and how many picks have changed."""
        graph, kinds, now = self.chain.graph, self.chain.kinds, self.table if into is None else into
        results = [
            _sweep(graph, kinds, self._sweep, manner, self.table, now, first, last)
            for first, last in pieces(states)
        ]
        return max(change for change, _ in results), sum(picks for _, picks in results)

    def settle(self, manner: Manner, report: Report) -> bool:
        """Sweep each block by Gauss-Seidel until nothing changes. False if that may never be."""
        for block in self.chain.blocks:
            sweeps, hastened = 0, False
            while True:
                change, picks = self.sweep(block, manner)
                if change <= SETTLED:
                    break
                sweeps += not (picks and manner.damping > 1)  # Those changes are sure to stop.
                if self.hopeless(block, sweeps, change):
                    if hastened or not self.take_shortcut(block, report):
                        return False
                    hastened = True
                report(block.start, len(self.chain))
        return True

    def hopeless(self, block: range, sweeps: int, left: float) -> bool:
        starts = self.chain.graph.starts
        spent = sweeps * int(starts[block.stop] - starts[block.start])
        crawling = sweeps > 100 and left > math.exp(-sweeps / 200)
        return crawling and (spent > PATIENCE or sweeps > 2000)

    def take_shortcut(self, block: range, report: Report) -> bool:
        """Go at once to where sweeps are heading. False if there are choices, or that fails."""
        if len(self.chain.choices):
            return False
        rows = slice(block.start, block.stop)
        changes = Values(self.chain, np.zeros_like(self._sweep.rewards), self._sweep.rotates)

        def sweep(change: Floats) -> Floats:
            changes.table[rows] = change
            changes.sweep(block, Manner())
            report(block.start, len(self.chain))
            return changes.table[rows].copy()

        before = self.table[rows].copy()
        self.sweep(block, Manner())
        total, rest = total_of_sweeps(sweep, self.table[rows] - before, SETTLED)
        if found := rest <= 1e-9 * total.size:
            self.table[rows] = before + total
        return found

    def by_horizon(self) -> Iterator[Floats]:
        """Values if play stops after 1 edge, then 2, and so on until that makes no difference."""
        now, change = self.table.copy(), 1.0
        while change > SETTLED / 100:
            change, _ = self.sweep(range(OPENING, len(self.chain)), Manner(), now)
            self.table, now = now, self.table
            yield self.table

    def of_options(self, choice: int, place: int) -> Floats:
        """A row for each option of a choice in the turn of the state at `place`."""
        kept = self.table[place].copy()
        self.sweep(range(place, place + 1), Manner())
        self.table[place], asked = kept, self.chain.choices[choice]
        rows: Floats = self._sweep.sums[asked["first"] :][: asked["options"]] / asked["chance"]
        return rows


class Durations(NamedTuple):
    """Bounds on the turns that any state can expect to be followed by, whatever is chosen."""

    shortest: float
    longest: float

    def chance_of_outlasting(self, turns: int) -> float:
        """By Markov's inequality, at most 1/e of games outlast each further e * longest turns."""
        return math.exp(-((turns - 1) // (math.e * self.longest + 1)))

    def chance_of_far_outlasting(self, turns: int) -> float:
        """Sharper for many turns: each takes at least 1 / longest of what is still expected."""
        return self.longest / max(self.shortest, 1) * math.exp(-turns / self.longest)


def durations(chain: Chain, report: Report) -> Durations | None:
    """None if there may be no end.

    Rough bounds will do. The second column is the chance that the first has not accounted for.
    """
    rewards = np.zeros((len(chain.effects), 2))
    rewards[:, 0] = chain.effects[:, at.TURNS]
    values, missing = Values(chain, rewards), 0.0
    for block in chain.blocks:
        unsettled = values.table[block.start : block.stop, 1]
        unsettled[:] = 1
        for sweeps in itertools.count(1):
            values.sweep(block, Manner(MOST))
            if (left := float(unsettled.max())) <= 0.2 / len(chain.blocks):
                break
            if values.hopeless(block, sweeps, left):
                leaks = left < 1 - 1e-9
                if not leaks or not values.take_shortcut(block, report):
                    return None
                left = float(unsettled.max())
                break
            report(block.start, len(chain))
        unsettled[:], missing = 0, missing + left
    turns = values.table[:, 0]
    return Durations(float(turns[OPENING:].min()), float(turns.max()) / (1 - missing))


def unexplored(chain: Chain, report: Report) -> float:
    """The greatest chance that a game from one of the roots goes beyond what is explored."""
    values = Values(chain, np.zeros((len(chain.effects), 1)))
    values.table[BEYOND] = 1
    return float(values.table[chain.roots].max()) if values.settle(Manner(), report) else 1.0


@solver_kernel
def _sweep(
    graph: Graph,
    kinds: Kinds,
    sweep: _Sweep,
    manner: Manner,
    later: Floats,
    now: Floats,
    first: int,
    last: int,
) -> tuple[float, int]:
    sums, width, worst, changed = sweep.sums, index(now.shape[1]), 0.0, 0
    for place in range(first, last):
        start, stop, branches = 0, 0, 1
        if len(sweep.choices):
            start, stop = sweep.asked[sweep.states[place]], sweep.asked[sweep.states[place] + 1]
        if stop > start:
            branches = sweep.choices[stop - 1]["first"] + sweep.choices[stop - 1]["options"]
        for branch in range(branches):
            for column in range(width):
                short_loop()
                sums[branch, column] = 0
        for edge in range(np.uint64(graph.starts[place]), np.uint64(graph.starts[place + 1])):
            coming = graph.targets[min(int(np.int64(edge)) + LOOK_AHEAD, len(graph.targets) - 1)]
            prefetch(later, width * coming)
            kind, target = index(graph.kinds[edge]), index(graph.targets[edge])
            chance, effect = kinds.chances[kind], index(kinds.effects[kind])
            branch = index(graph.branches[edge]) if stop > start else 0
            turned = kinds.rotations[kind] * sweep.rotates
            for column in range(width):
                short_loop()
                seat = index(column - turned + width * (column < turned))
                sums[branch, column] += chance * (
                    sweep.rewards[effect, column] + later[target, seat]
                )
        for choice in range(stop - 1, start - 1, -1):
            changed += _choose(sweep, manner, choice)
        for column in range(width):
            short_loop()
            value = sums[0, column]
            worst = max(worst, abs(value - later[place, column]) / max(abs(value), 1.0))
            now[place, column] = value
    return worst, changed


@helper
def _choose(sweep: _Sweep, manner: Manner, number: int) -> bool:
    """Add the option taken to the branch that the choice follows. True if the pick has changed."""
    choice, sums = sweep.choices[number], sweep.sums
    own, first, before = sweep.columns[choice["seat"]], choice["first"], choice["pick"]
    best = _best_option(sums, first, choice["options"], own, before)
    most, usual = sums[first + best, own], sums[first + choice["usual"], own]
    if manner.mode == IMPROVE:
        margin, regret = (
            sweep.margins[number],
            (most - sums[first + before, own]) / choice["chance"],
        )
        if manner.ties_to_usual and most - usual <= TIE * choice["chance"]:
            choice["pick"] = choice["usual"]
        elif regret > margin:
            choice["pick"] = best
        if choice["pick"] != before:
            sweep.margins[number] *= manner.damping
        choice["gain"] = (sums[first + choice["pick"], own] - usual) / choice["chance"]
    for column in range(sums.shape[1]):
        short_loop()
        taken = best if manner.mode == RESPOND and column == own else choice["pick"]
        if manner.mode == MOST:
            taken = _best_option(sums, first, choice["options"], column, before)
        sums[choice["follows"], column] += sums[first + taken, column]
    return bool(choice["pick"] != before)


@helper
def _best_option(sums: Floats, first: int, options: int, column: int, best: int) -> int:
    for option in range(options):
        short_loop()
        best = option if sums[first + option, column] > sums[first + best, column] else best
    return best
