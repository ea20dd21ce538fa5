"""Finds the pick at every choice in a chain, and how much better any seat could still do."""

import enum
import itertools
import math
from collections.abc import Mapping

import attrs
import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.flow import Flow
from lrc_core.analysis.exact.graph import BEYOND, OPENING, Choices, Graph, Ints32, Report
from lrc_core.analysis.exact.order import Chain, ordered, pieces
from lrc_core.analysis.exact.rewards import Rewards, means_by_seat
from lrc_core.analysis.exact.values import IMPROVE, RESPOND, SETTLED, TIE, Manner, Values
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.program import Ints
from lrc_core.ruleset.answerers import BEST_NET

FIRST_LOSS, DAMPING = 3e-11, 1.2  # What keeping a pick may cost a game, and how fast that grows.
WINDOW = 15  # Sweeps between two looks at whether the picks are going round in circles.


@attrs.frozen
class Goals:
    """What each best seat plays for: its strategy, by seat from 0."""

    strategies: Mapping[int, str]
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

    def times(self, flow: Flow, unreached: float = 0.0) -> Floats:
        """How often a game has each choice. Those that a pick leads away from count `unreached`."""
        choices, states = self.values.chain.choices, self.values.chain.states
        visits = np.zeros(states.max() + 1)
        visits[states[self.picked.states]] = flow.visits
        weights = np.where(choices["reached"], 1, unreached)
        times: Floats = visits[choices["state"]] * choices["chance"] * weights
        return times


class Outcome(enum.Enum):
    SETTLED = enum.auto()
    CIRCLING = enum.auto()  # Several seats keep answering one another.
    ENDLESS = enum.auto()  # The values may never settle.


def improve(values: Values, ties_to_usual: bool, report: Report) -> Outcome:
    """Sweep from the usual answers until no chooser can do better."""
    chain, manner, outcome = values.chain, Manner(IMPROVE, ties_to_usual), Outcome.SETTLED
    chain.choices["pick"] = chain.choices["usual"]
    for block in chain.blocks:
        last, largest, changed = math.inf, 0.0, 0
        for sweeps in itertools.count(1):
            change, picks = values.sweep(block, manner)
            report(block.start, len(chain))
            if change <= SETTLED:
                break
            if values.hopeless(block, sweeps, change):
                return Outcome.ENDLESS
            largest, changed = max(largest, change), changed + picks
            if sweeps % WINDOW == 0:
                if changed and largest > 0.95 * last and values.table.shape[1] > 1:
                    outcome = Outcome.CIRCLING
                    break
                last, largest, changed = largest, 0.0, 0
    return outcome


def calm(play: BestPlay, flow: Flow, attempt: int, ties_to_usual: bool, report: Report) -> bool:
    """Break every circle of answers, where that costs least. False if play may then not end.

    An option must beat the pick by a margin, which is wider for a choice that comes up seldom, and
    grows whenever the pick changes. If a few attempts fail, the next scatter the margins at random.
    """
    margins = play.values.margins
    margins[:] = FIRST_LOSS / np.maximum(play.times(flow, unreached=0.1), 1e-12)
    if attempt >= 3:
        margins *= np.random.default_rng(attempt).lognormal(0, 2, len(margins))
    margins.clip(TIE, 0.01, out=margins)
    return play.values.settle(Manner(IMPROVE, ties_to_usual, DAMPING), report)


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
    asked = chain.asked if len(choices) else np.zeros(chain.states.max() + 2, np.int64)
    taken = np.ones(chain.most_branches, np.bool_)
    for first, last in pieces(range(OPENING, len(chain))):
        _keep_picked(old, new, choices, asked, chain.states, taken, first, last)
    ranks = np.arange(len(chain))
    return ordered(
        new, chain.kinds, chain.effects, choices[:0], chain.roots.tolist(), ranks, report
    )


@solver_kernel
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
