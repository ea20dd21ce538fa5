"""Plays the turns that the tree does not know on the real hooks, and teaches them to it."""

import copy
import threading
from collections import Counter
from typing import TypeVar

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import ChanceSource
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import CLASSIC, Rulebook
from lrc_core.engine.state import Group, State
from lrc_core.engine.turn import take_turn
from lrc_core.native.kernel import ops
from lrc_core.native.learning.recorder import Recorder, Step
from lrc_core.native.learning.tree import Tree, inconsistent
from lrc_core.native.purity.hidden import WatchedRulebook, generators

S = TypeVar("S", bound=State)


class Learner:
    """Threads may share one, holding `lock` to use it."""

    def __init__(self, rules: Rulebook, most_listed_rolls: int = State.most_listed_rolls) -> None:
        self.rules = WatchedRulebook(rules)
        self.layout = Layout(rules.table)
        self.tree = Tree()
        self.lock = threading.Lock()
        self._most_listed_rolls = most_listed_rolls

    def take_turn(self, cells: list[int], luck: ChanceSource) -> list[int]:
        """The cells after the next turn. A turn that raises is not recorded."""
        start, before = copy.deepcopy(luck), generators()
        take = self._play(State if self.tree.full else Recorder, cells, luck)
        if generators() != before:
            self.rules.watching_generators = True
            for _ in range(2):
                self._play(State, cells, copy.deepcopy(start))
            self.rules.watching_generators = False
        if isinstance(take, Recorder):
            retake = self._play(Recorder, cells, start)
            if take.phases != retake.phases:
                raise inconsistent(take.steps, retake.steps)
            self.tree.merge(take.phases)
        return take.cells

    def widest_question(self) -> str:
        """A sentence on what makes the tree as large as it is."""
        branches: Counter[tuple[str, str]] = Counter()
        for step, count in self.tree.steps.items():
            if count and step.rule != CLASSIC:
                branches[step.rule, self._describe(step)] += count
        if not branches:
            return "The table's rolls have very many outcomes."
        (rule, question), count = branches.most_common(1)[0]
        return (
            f"The cause is rule '{rule}' asking for {question} ({count:,} branches so far). "
            "Narrower questions, such as has_tokens, richest or move_all, have fewer answers."
        )

    def _play(self, kind: type[S], cells: list[int], luck: ChanceSource) -> S:
        state = kind(self.layout, luck, cells + [0] * (self.layout.size - len(cells)))
        state.most_listed_rolls = self._most_listed_rolls
        take_turn(self.rules, Game(state, self.rules.faces))
        return state

    def _describe(self, step: Step) -> str:
        if step.op == ops.READ:
            cell = step.operands[0]
            for block, start in self.layout.blocks.items():
                if start <= cell < start + block.size:
                    return f"memory['{block.name}']" if "memory" in block.use else "a roll's faces"
            fixed = {at.POT: "the pot's tokens", at.DISCARD: "the discard's tokens"}
            fixed |= {at.HANDS: "players' tokens", at.HOLDERS: "the number of holders"}
            return fixed.get(cell, "who is seated")
        if step.op == ops.LIST:
            everyone = step.operands[0] == ops.EVERYONE
            return f"game.{'players' if everyone else Group(step.operands[0]).name.lower()}"
        named = {ops.DRAW: "random choices", ops.NUMBER: "a player's seat, name or per-seat option"}
        return named.get(step.op, "one player after another")
