"""Samples a turn on the hooks, to see how many ways it goes without following them all."""

import contextlib
import copy
import random
import statistics
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import BITS, Choice, Odds
from lrc_core.engine.errors import InputError, LrcError
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.kernel.draws import UNLIKELY
from lrc_core.native.learning.tree import MOST_BRANCHES
from lrc_core.native.policy import MOST_LISTED_ROLLS

MOST_DRAWS = 600_000  # In all the samples of one turn.
PATIENCE = 100  # Samples in a row that meet no new draw.


class Breadth(NamedTuple):
    branches: int  # The tree will need at least so many.
    paths: float  # The median of Knuth's estimates, which by Markov's inequality is not over twice.


def possible(odds: Odds) -> int:
    """How many outcomes are likely enough for a random number to give them."""
    return len(set(odds.bounds))


def breadth(rules: Rulebook, layout: Layout, cells: list[int]) -> Breadth:
    layout, sampler, paths, stale = copy.copy(layout), _Sampler(), list[float](), 0
    layout.blocks = layout.blocks.copy()
    while stale < PATIENCE and sampler.draws < MOST_DRAWS and sampler.branches <= MOST_BRANCHES:
        before, sampler.chance, sampler.paths = sampler.branches, 1, 1
        with contextlib.suppress(LrcError):  # Exploring will come to it, if it gets that far.
            take_turn(rules, Game(_Sampled(layout, sampler, cells.copy()), rules))
        paths.append(sampler.paths)
        stale = stale + 1 if sampler.branches == before else 0
    return Breadth(sampler.branches, statistics.median(paths))


class _Sampler:
    """Takes every outcome equally often. A draw is known by its phase and the draws before it."""

    def __init__(self) -> None:
        self.branches = self.draws = self.place = 0
        self.chance = self.paths = 1.0
        self._met: set[int] = set()
        self._random = random.Random(0)

    def draw(self, odds: Odds) -> int:
        bounds, place = odds.bounds, hash((self.place, odds))
        index = self._one_of(len(bounds))
        if place not in self._met:
            self._met.add(place)
            self.branches += possible(odds)
        self.chance *= (bounds[index] - (index and bounds[index - 1])) / 2**BITS
        self.place = hash((place, index))
        return index

    def among(self, weights: Sequence[int]) -> int:
        indexes = [index for index, weight in enumerate(weights) if weight]
        index = indexes[self._one_of(len(indexes))]
        self.chance *= weights[index] / sum(weights)
        return index

    def choose(self, choice: Choice) -> int:
        return self._one_of(len(choice.options))

    def _one_of(self, outcomes: int) -> int:
        if self.chance < UNLIKELY:
            raise InputError("the solver cuts this path")  # Not taken for a rule's failure.
        self.draws, self.paths = self.draws + 1, self.paths * outcomes
        return self._random.randrange(outcomes)


class _Sampled(State):
    recording = True  # So that it is told of phases.
    most_listed_rolls = MOST_LISTED_ROLLS
    chances: _Sampler

    def begin_phase(self, name: str, carried: Hashable) -> None:
        self.chances.place = hash((name, carried))

    def shake(self, cup: int, sides: Sequence[int], dice: int) -> None:
        raise InputError("the solver refuses this roll")
