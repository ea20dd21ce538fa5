"""What best play does: as a policy to play by, and as advice. Seats count from 0."""

import array
import functools
from collections.abc import Sequence

import numpy as np

from lrc_core.analysis.exact.best_solver import BestSolver
from lrc_core.analysis.exact.graph import Choices
from lrc_core.analysis.exact.refusals import refusing
from lrc_core.analysis.exact.values import Manner, Values
from lrc_core.analysis.options import Progress
from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import Choice
from lrc_core.engine.errors import LimitError
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.policy import KeyCell, Policy
from lrc_core.ruleset.answerers import BEST_NET
from lrc_core.ruleset.model import Ruleset

_UNEXPLORED = "this game has gone further than the solver explored, so it has no exact odds"


class Coach:
    """Raises `LimitError`, which offers the other strategies, if best play cannot be solved."""

    def __init__(self, ruleset: Ruleset, max_memory: int | None, progress: Progress) -> None:
        with refusing(ruleset):
            self.solver = BestSolver(ruleset, max_memory, progress)
            self.solution = self.solver.solve()
        self._best, self._explorer = self.solver.play, self.solver.explorer
        self._chain = self._best.values.chain

    @functools.cached_property
    def policy(self) -> Policy:
        """For games in which every best seat keeps to it."""
        met = np.isin(self._chain.choices["state"], self._chain.states[self._best.picked.states])
        return self._policy_at(self._chain.choices[met & self._chain.choices["reached"]])

    def whole_policy(self) -> Policy:
        """For games in which one of them may depart from it."""
        return self._policy_at(self._chain.choices)

    def wins(self, cells: Sequence[int], layout: Layout) -> Floats:
        """Each seat's chance from a position between two turns; from the roller, if it rotates."""
        key = self.policy.key_of(cells, layout)
        found = np.flatnonzero((self._explorer.keys == key).all(axis=1))
        wins: Floats = self._wins.table[self._place(found[-1] if len(found) else -1)]
        return wins

    def worth(self, digest: int, choice: Choice, net: float) -> tuple[float, ...]:
        """Of each option, to a chooser whose `net` that was when the turn began.

        It is their chance of winning, or under `best_net` their net, if they play best after it.
        """
        found = np.flatnonzero(self._chain.choices["digest"] == np.uint64(digest))
        place = self._place(self._chain.choices["state"][found[0]] if len(found) else -1)
        goals, seat = self._best.goals.strategies, self._chain.choices["seat"][found[0]]
        worth = self._best.values.of_options(found[0], place)[:, list(goals).index(seat)]
        return tuple(map(float, worth + (net if goals[choice.seat] == BEST_NET else 0)))

    @functools.cached_property
    def _wins(self) -> Values:
        wins = Values(self._chain, self.solution.rewards.wins, self._explorer.key.rotates)
        if not wins.settle(Manner(), self.solver.stage("Solving")):
            raise LimitError("these games last too long for exact odds. Set a lower max_turns.")
        return wins

    def _place(self, state: int) -> int:
        if not len(places := np.flatnonzero(self._chain.states == state)):
            raise LimitError(_UNEXPLORED)
        return int(places[0])

    def _policy_at(self, choices: Choices) -> Policy:
        blocks, key = self._explorer.learner.layout.blocks, self._explorer.key
        within = {start + n: (b, n) for b, start in blocks.items() for n in range(b.size)}
        departures = choices[choices["pick"] != choices["usual"]]
        order = np.argsort(departures["digest"])
        return Policy(
            tuple(
                KeyCell(*within[c], s) if c in within else KeyCell(None, c, s) for c, s in key.cells
            ),
            key.rotates,
            array.array("Q", departures["digest"][order].tobytes()),
            array.array("i", departures["pick"][order].tobytes()),
            self.solution.exploitability or 0.0,
        )
