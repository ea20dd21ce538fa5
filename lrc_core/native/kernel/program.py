"""Lays instructions out in one flat array, which only ever grows or has a link filled in."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lrc_core.engine.cells import HANDS, HOLDERS, Layout
from lrc_core.engine.chance import BITS, Odds
from lrc_core.engine.state import Who
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.ops import Step
from lrc_core.native.kernel.slots import ZERO

Ints = NDArray[np.int64]

MOST_DIRECT_ANSWERS = 32
MOST_GUIDES = 500  # They are large, and the commonest draws are met first.

_RUNNING_OUT = (Who.RAN_OUT, Who.EMPTY_HANDED)
_SHORTCUTS: dict[tuple[int, ...], int] = {
    (ops.PASS.op, ops.LEFT, False): ops.PASS_LEFT,
    (ops.PASS.op, ops.RIGHT, False): ops.PASS_RIGHT,
    **{(ops.READ.op, HANDS, ops.ROLLER, n): ops.READ_HAND for n in range(MOST_DIRECT_ANSWERS)},
    (ops.READ.op, HOLDERS, ops.NOBODY, 2): ops.READ_HOLDERS,
    (ops.LIST.op, Who.RAN_OUT): ops.LIST_RAN_OUT,
    (ops.LIST.op, Who.EMPTY_HANDED): ops.LIST_EMPTY,
}


def _fastest(step: Step) -> int:
    op = step.instruction.op
    if step.instruction is ops.ADD and step.operands[1:] == (ops.NOBODY, ZERO, 1):
        return ops.COUNT
    on_table = step.instruction is ops.READ and step.operand("player") == ops.NOBODY
    return _SHORTCUTS.get((op, *step.operands), ops.READ_TABLE if on_table else op)


def _width(step: Step) -> int:
    """How many of a question's answers get an address of their own."""
    instruction = step.instruction
    if step.odds:
        return len(step.odds.outcomes)
    if instruction in (ops.TEST, ops.ROUND, ops.INCLUDES):
        return 2
    if instruction is ops.READ or hasattr(instruction, "free"):
        return min(MOST_DIRECT_ANSWERS, step.operands[-1] + 1)
    return MOST_DIRECT_ANSWERS if instruction in (ops.NUMBER, ops.VALUE, ops.LIST) else 4


def _span_tested(load: Step, test: Step) -> tuple[int, ...] | None:
    """The operands of a LOAD_TEST, if a number is loaded just to be compared with a constant."""
    if load.instruction is not ops.LOAD or test.instruction is not ops.TEST:
        return None
    how, a_slot, a, b_slot, b = test.operands
    into, far = load.operand("into"), 4 * ops.EXACT_BELOW
    if how not in (ops.Compare.LESS, ops.Compare.EQUAL) or {a_slot, b_slot} != {into, ZERO}:
        return None
    bound = b - a if a_slot == into else a - b
    if how == ops.Compare.EQUAL:
        return *load.operands, bound, 1
    return *load.operands, bound - far if a_slot == into else bound + 1, far


def _slices_within(odds: Odds, outcome: int) -> range:
    """The slices in which every random number gives this outcome."""
    low, high = (0, *odds.bounds)[outcome : outcome + 2]
    return range(((low - 1) * ops.SLICES >> BITS) + 1, high * ops.SLICES >> BITS)


class Program:
    def __init__(self) -> None:
        self.code: Ints = np.zeros(1024, np.int64)
        self.size = ops.HEADER
        self.patched: list[int] = []
        self.slots = 0  # How much working memory it needs.
        self._blocks = 0  # How many of the layout's it has looked at.
        self._odds: dict[Odds, int] = {}
        self._guided: dict[int, Odds] = {}

    def write_run(self, steps: Sequence[Step], then: int | None) -> tuple[int, int]:
        """Write actions that end in a question, a PASS, or a jump to `then`.

        Returns the address of the first instruction, and where a question's operands end.
        """
        if not steps and then is not None:
            return then, 0
        question = self._question(steps[-1]) if steps[-1].asks else []
        words: list[int] = []
        actions = steps[:-1] if question else steps
        if actions and (span := _span_tested(actions[-1], steps[-1])):
            both = actions[-1]._replace(instruction=ops.LOAD_TEST, operands=span)
            actions = [*actions[:-1], both]
        groups = [list(g) for _, g in itertools.groupby(actions, lambda step: bool(step.shift))]
        for group in groups:
            plain = [word for step in group for word in (_fastest(step), *step.operands)]
            if shifts := [step.shift for step in group if step.shift]:
                left, right, pot, rolls = map(sum, zip(*shifts, strict=True))
                after = self.size + len(words) + ops.SHIFT.size + len(plain)
                words += [ops.SHIFT.op, then if then and group is groups[-1] else after]
                words += [left, right, pot, rolls, left + right + pot, left > 0, right > 0]
            words += plain
        if then is not None:
            words += [ops.JUMP.op, then]
        if (odds := steps[-1].odds) and len(self._guided) < MOST_GUIDES:
            words += [ops.GUIDE.op, *[0] * ops.SLICES]
            self._guided[self.size + len(words) + ops.DRAW.size] = odds
        start = self._append(words + question)
        if any(getattr(s.instruction, "who", 0) and s.operands[0] in _RUNNING_OUT for s in steps):
            self.patch(ops.WATCH_HANDS, 1)
        return start, start + len(words) + steps[-1].instruction.size

    def note_blocks(self, layout: Layout) -> None:
        """Tell FORGET of any blocks that rules have started to use."""
        for block, cell in list(layout.blocks.items())[self._blocks :]:
            if block.forgotten:
                link = [cell, block.size, int(self.code[ops.FORGOTTEN])]
                self.patch(ops.FORGOTTEN, self._append(link))
        self._blocks = len(layout.blocks)

    def link(self, question: int, answer: int, address: int) -> None:
        """Send this answer to `address`."""
        if odds := self._guided.get(question):
            for place in _slices_within(odds, answer):
                self.patch(question - ops.DRAW.size - ops.SLICES + place, address)
        if 0 <= answer < self.code[question + ops.WIDTH]:
            self.patch(question + ops.ANSWERS + answer, address)
            return
        slot, bits = question + ops.RARE, answer
        while self.code[slot]:
            slot, bits = int(self.code[slot]) + 2 + (bits & 1), bits >> 1
        self.patch(slot, self._append([answer, address, 0, 0]))

    def patch(self, slot: int, value: int) -> None:
        self.code[slot] = value
        self.patched.append(slot)

    def _question(self, step: Step) -> list[int]:
        operands = [self._write_odds(step.odds)] if step.odds else step.operands
        width = _width(step)
        return [_fastest(step), *operands, width, 0, *[0] * width]

    def _write_odds(self, odds: Odds) -> int:
        if odds not in self._odds:
            self._odds[odds] = self._append(list(odds.bounds))
        return self._odds[odds]

    def _append(self, words: list[int]) -> int:
        start = self.size
        self.size += len(words)
        if self.size > len(self.code):
            self.code = np.concatenate([self.code, np.zeros(self.size, np.int64)])
        self.code[start : self.size] = words
        return start


class ProgramCopy:
    """One thread's copy of a program, so that its kernel never reads a half-written branch."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._size = self._patched = 0
        self.code: Ints = np.zeros(0, np.int64)

    def catch_up(self) -> None:
        program = self._program
        if len(self.code) < len(program.code):
            self.code = program.code.copy()
        else:
            self.code[self._size : program.size] = program.code[self._size : program.size]
            for slot in program.patched[self._patched :]:
                self.code[slot] = program.code[slot]
        self._size, self._patched = program.size, len(program.patched)
