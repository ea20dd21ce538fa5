"""Finds the pick at every choice in a chain, and how much better any seat could still do."""

import math
from collections.abc import Mapping

import attrs
import numpy as np

from lrc_core.analysis.exact.flow import Flow
from lrc_core.analysis.exact.graph import BEYOND, OPENING, Choices, Graph, Ints32, Report
from lrc_core.analysis.exact.order import Chain, ordered, pieces
from lrc_core.analysis.exact.rewards import Rewards, means_by_seat
from lrc_core.analysis.exact.values import IMPROVE, RESPOND, SETTLED, Manner, Values
from lrc_core.engine.choices import BEST_NET, Strategy
from lrc_core.native.kernel.jit import kernel
from lrc_core.native.kernel.program import Ints

TIE = 1e-10  # Options whose worth differs by less are equal.
WINDOW = 20  # Sweeps between two looks at whether the picks are going round in circles.


@attrs.frozen
class Goals:
    """What each best seat plays for: its strategy, by seat from 0."""

    strategies: Mapping[int, Strategy]
    rewards: Rewards
    most_net: float  # More than a seat could hope to gain.

    def values(self, chain: Chain) -> Values:
        """A column for each best seat.

        What is unexplored is worth the most that it could be. Play that still keeps away from it
        cannot be missing anything there.
        """
        rewards, seats = self.rewards, list(self.strategies)
        nets = [self.strategies[seat] == BEST_NET for seat in seats]
        columns = np.zeros(rewards.wins.shape[1], np.int64)
        columns[seats] = range(len(seats))
        goals = np.where(nets, rewards.nets[:, seats], rewards.wins[:, seats])
        values = Values(chain, goals, rewards.rotations > 1, columns)
        values.table[BEYOND] = np.where(nets, self.most_net, 1)
        return values

    def met(self, flow: Flow) -> list[float]:
        wins, nets = (means_by_seat(flow, r) for r in (self.rewards.wins, self.rewards.nets))
        return [(nets if goal == BEST_NET else wins)[s] for s, goal in self.strategies.items()]


@attrs.frozen
class BestPlay:
    goals: Goals
    values: Values  # Of the chain with all its choices, which hold their picks.
    picked: Chain
    exploitability: float


def improve(values: Values, ties_to_usual: bool, report: Report) -> bool:
    """Sweep until no chooser can do better. False if the values may never settle.

    Several seats may go round in circles, each answering the last. Then a pick has to win by more
    and more to displace another, until they stop.
    """
    chain, several = values.chain, values.table.shape[1] > 1
    chain.choices["pick"] = chain.choices["usual"]
    for block in chain.blocks:
        manner = Manner(IMPROVE, TIE if ties_to_usual else -1.0, TIE)
        last, sweeps = math.inf, 0
        while True:
            largest, changed = 0.0, 0
            for _ in range(WINDOW):
                change, picks = values.sweep(block, manner)
                largest, changed, sweeps = max(largest, change), changed + picks, sweeps + 1
                report(block.start, len(chain))
                if settled := change <= SETTLED:
                    break
            if settled:
                break
            if changed and largest > 0.95 * last and several and manner.margin < 1:
                manner, sweeps = Manner(IMPROVE, -1.0, 4 * manner.margin), 0
            elif values.hopeless(block, sweeps, largest):
                return False
            last = largest
    return True


def exploitability(values: Values, met: list[float], report: Report) -> float | None:
    """The most that a seat could add to what it has `met` by changing alone; None if endless."""
    agreed = values.table
    if agreed.shape[1] > 1:  # A lone seat's picks are its best response already.
        values.table = agreed.copy()
        if not values.settle(Manner(RESPOND), report):
            return None
    responses, values.table = values.table[values.chain.roots[0]], agreed
    return max(float((responses - met).max()), 0.0)


def as_picked(chain: Chain, report: Report) -> Chain:
    """The chain with no choices that is left when the picks are taken."""
    old, choices = chain.graph, chain.choices
    targets, kinds = np.empty_like(old.targets), np.empty_like(old.kinds)
    new = Graph(np.zeros_like(old.starts), targets, kinds, np.zeros(0, np.int32))
    asked, taken = chain.asked, np.ones(chain.most_branches, np.bool_)
    for first, last in pieces(range(OPENING, len(chain))):
        _keep_picked(old, new, choices, asked, chain.states, taken, first, last)
    ranks = np.arange(len(chain))
    return ordered(
        new, chain.kinds, chain.effects, choices[:0], chain.roots.tolist(), ranks, report
    )


@kernel
def _keep_picked(
    old: Graph,
    new: Graph,
    choices: Choices,
    asked: Ints,
    states: Ints32,
    taken: Choices,
    first: int,
    last: int,
) -> None:
    for place in range(first, last):
        for number in range(asked[states[place]], asked[states[place] + 1]):
            choice = choices[number]
            choice["reached"] = taken[choice["follows"]]
            for option in range(choice["options"]):
                taken[choice["first"] + option] = choice["reached"] and option == choice["pick"]
        kept = new.starts[place]
        for edge in range(old.starts[place], old.starts[place + 1]):
            if taken[old.branches[edge]]:
                new.targets[kept], new.kinds[kept] = old.targets[edge], old.kinds[edge]
                kept += 1
        new.starts[place + 1] = kept
