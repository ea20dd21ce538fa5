"""Plays the turns that the tree does not know on the real hooks, and teaches them to it."""

import copy
import threading
from collections.abc import Mapping
from typing import TypeVar

import attrs

from lrc_core.engine.cells import Layout, padded
from lrc_core.engine.chance import ChanceSource
from lrc_core.engine.errors import RuleError
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.kernel.ops import Aspect, union
from lrc_core.native.learning.advice import failure_with_stand_ins, widest_question
from lrc_core.native.learning.needs import NO_NEEDS, Needs, RelearnError, minding_clocks
from lrc_core.native.learning.recorder import Recorder
from lrc_core.native.learning.tree import Tree, inconsistent
from lrc_core.native.purity.by_value import Reason, why_by_value
from lrc_core.native.purity.hidden import WatchedRulebook, generators

S = TypeVar("S", bound=State)


class Learner:
    """Threads may share one, holding `lock` to use it."""

    def __init__(
        self,
        rules: Rulebook,
        most_listed_rolls: int = State.most_listed_rolls,
        needs: Needs = NO_NEEDS,
    ) -> None:
        self.needs = needs
        self.rules = WatchedRulebook(rules)
        self.rules.clocks = needs.clocks
        self.layout = Layout(rules.table)
        self.tree = Tree()
        self.lock = threading.Lock()
        self._most_listed_rolls = most_listed_rolls
        found = {name: why_by_value(rule) for name, rule in rules.plugins.items()}
        self.by_value = {name: why for name, why in found.items() if why} | {**needs.by_value}
        self._told_apart = False
        self._with_stand_ins = [name for name in found if name not in self.by_value]

    def take_turn(self, cells: list[int], chances: ChanceSource) -> list[int]:
        """The cells after the next turn, which is recorded unless it raises or the tree is full.

        The first take has real numbers, so no rule fails, or keeps a number, on a stand-in.
        """
        start, before = copy.deepcopy(chances), generators() if self.by_value else None
        plain = self._with_stand_ins or self.tree.full
        first = self._play(self._plain(cells, chances) if plain else self._recorder(cells, chances))
        if before is not None and generators() != before:
            self.rules.watching_generators = True
            for _ in range(2):
                self._play(self._plain(cells, copy.deepcopy(start)))
            self.rules.watching_generators = False
        if not self.tree.full:
            take = self._record(first, cells, start)
            self.tree.merge(take.phases, take.slots)
        self.tree.program.note_blocks(self.layout)
        return self._widened(first.cells)

    def play_on(self, cells: list[int], chances: ChanceSource, turns: int) -> list[list[int]]:
        """The cells after each of up to this many `turns`. Nothing is recorded."""
        state = self._plain(cells, chances)
        trace: list[list[int]] = []
        self.rules.watch(False)
        while state.playing and len(trace) < turns:
            trace.append(self._play(state).cells.copy())
        self.rules.watch(True)
        self.rules.check()
        self.tree.program.note_blocks(self.layout)
        return [self._widened(cells) for cells in trace]

    def tells_seats_apart(self) -> bool:
        """Whether any turn played so far would notice the table being rotated."""
        fixed = Aspect.SEAT_NUMBERS | Aspect.FIRST  # Neither moves round with the dice.
        return self._told_apart or bool(union(step.depends for step in self.tree.steps) & fixed)

    def widest_question(self) -> str:
        return widest_question(self.tree.steps, self.layout, self.by_value)

    def _record(self, first: State, cells: list[int], chances: ChanceSource) -> Recorder:
        """Another take, which must agree with the `first`."""
        take = self._recorder(cells, copy.deepcopy(chances))
        try:
            self._play(take)
        except RuleError as error:
            if error.rule not in self._with_stand_ins:
                raise
            raise self._relearn({error.rule: failure_with_stand_ins(error)}) from None
        # Only code that is not trusted with stand-ins could consult the clock or a file.
        if self.by_value:
            other = (
                first if isinstance(first, Recorder) else self._play(self._recorder(cells, chances))
            )
            if other.phases != take.phases:
                raise inconsistent(other.steps, take.steps)
        if take.cells != first.cells:
            if not self._with_stand_ins:
                raise inconsistent((), ())
            differs = Reason("", 0, "something that plays differently with stand-ins", "")
            raise self._relearn(dict.fromkeys(self._with_stand_ins, differs))
        return take

    def _relearn(self, by_value: Mapping[str, Reason]) -> RelearnError:
        return RelearnError(attrs.evolve(self.needs, by_value={**self.needs.by_value, **by_value}))

    def _plain(self, cells: list[int], chances: ChanceSource) -> State:
        return State(self.layout, chances, self._widened(cells))

    def _recorder(self, cells: list[int], chances: ChanceSource) -> Recorder:
        return Recorder(self.layout, chances, self._widened(cells), self.by_value)

    def _widened(self, cells: list[int]) -> list[int]:
        return padded(cells, self.layout.size)

    def _play(self, state: S) -> S:
        state.most_listed_rolls = self._most_listed_rolls
        self.rules.with_stand_ins = self._with_stand_ins if state.recording else ()
        with minding_clocks(self.needs, self.rules):
            take_turn(self.rules, Game(state, self.rules))
        self._told_apart |= state.told_apart
        return state
