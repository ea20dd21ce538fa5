"""Samples play on the hooks, to see what exploring would come to without following every path."""

import contextlib
import copy
import random
import statistics
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from lrc_core.analysis.exact.key import StateKey
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import BITS, Choice, Odds, Stream
from lrc_core.engine.errors import InputError, LrcError
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.kernel.draws import UNLIKELY, PathChances
from lrc_core.native.learning.tree import MOST_BRANCHES
from lrc_core.native.policy import MOST_LISTED_ROLLS, WHOLE_TABLE

MOST_DRAWS = 600_000  # In all the samples of one turn.
PATIENCE = 100  # Samples in a row that meet no new draw.
CENSUS = 10_000  # Turns, from which the states are estimated.
MOST_GAMES, MOST_TURNS = 100, 200_000  # In search of a game that ends late.


class Breadth(NamedTuple):
    branches: int  # The tree will need at least so many.
    paths: float  # The median of Knuth's estimates, which by Markov's inequality is not over twice.


class Extent(NamedTuple):
    states: float
    paths: float  # Through the turn of each.


def possible(odds: Odds) -> int:
    """How many outcomes are likely enough for a random number to give them."""
    return len(set(odds.bounds))


def breadth(rules: Rulebook, layout: Layout, cells: list[int]) -> Breadth:
    layout, sampler, paths, stale = _copy_of(layout), _Sampler(), list[float](), 0
    while stale < PATIENCE and sampler.draws < MOST_DRAWS and sampler.branches <= MOST_BRANCHES:
        before, sampler.chance, sampler.paths = sampler.branches, 1, 1
        with contextlib.suppress(LrcError):  # Exploring will come to it, if it gets that far.
            take_turn(rules, Game(_Sampled(layout, sampler, cells.copy()), rules))
        paths.append(sampler.paths)
        stale = stale + 1 if sampler.branches == before else 0
    return Breadth(sampler.branches, statistics.median(paths))


def extent(rules: Rulebook, layout: Layout, key: StateKey, depth: int) -> Extent:
    """Within `depth` turns: Chao's low estimate of the states, and Knuth's of the paths."""
    layout, sampler, players = _copy_of(layout), _Sampler(), layout.table.players
    met, paths, turns = Counter[tuple[int, ...]](), list[float](), 0
    while turns < CENSUS and sampler.draws < MOST_DRAWS:
        state = _Sampled(layout, sampler, layout.opening())
        with contextlib.suppress(LrcError):
            while state.playing and state.cells[at.TURNS] < depth:
                cells, turned = state.cells, state.cells[at.ROLLER] * key.rotates
                seen = tuple(
                    cells[cell if seat == WHOLE_TABLE else cell + (seat + turned) % players]
                    for cell, seat in key.cells
                )
                sampler.chance, sampler.paths, turns = 1, 1, turns + 1
                take_turn(rules, Game(state, rules))
                paths += [] if met[seen] else [sampler.paths]
                met[seen] += 1
    times = Counter(met.values())
    means = [statistics.fmean(paths[group::5] or [0]) for group in range(5)]
    return Extent(len(met) + times[1] ** 2 / (2 * (times[2] + depth)), statistics.median(means))


def ends(rules: Rulebook) -> Iterator[int]:
    """The turns of those of a few games that end. Best seats give the usual answers."""
    layout, turns_left = Layout(rules.table), min(2 * rules.table.max_turns, MOST_TURNS)
    for game in range(MOST_GAMES):
        state = State(layout, PathChances([], Stream.of_game(0, game)), layout.opening())
        with contextlib.suppress(LrcError):
            while state.playing and turns_left:
                take_turn(rules, Game(state, rules))
                turns_left -= 1
        if state.over:
            yield state.cells[at.TURNS]


def _copy_of(layout: Layout) -> Layout:
    """One in which samples may place blocks."""
    layout = copy.copy(layout)
    layout.blocks = layout.blocks.copy()
    return layout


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
