"""Merges recorded turns into one decision tree for each phase."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lrc_core.engine.table import CLASSIC
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.ops import Step
from lrc_core.native.kernel.program import Program
from lrc_core.native.learning.recorder import Phase, PhaseStart
from lrc_core.native.purity.hidden import HiddenStateError

MOST_BRANCHES = 250_000  # With MOST_WORDS, about 150 MB.
MOST_WORDS = 4_000_000


class Branch(NamedTuple):
    """What follows one answer: actions, up to the next question or the end of the phase."""

    steps: tuple[Step, ...]
    then: int | None
    start: int
    question: int


class Tree:
    def __init__(self) -> None:
        self.program = Program()
        self.steps: Counter[Step] = Counter()  # Each step, with its answers after the first.
        self._branches: dict[PhaseStart | tuple[int, int], Branch] = {}
        self._answered: set[int] = set()
        self._runs: dict[tuple[Step, ...], tuple[Step, ...]] = {}

    @property
    def branches(self) -> int:
        return len(self._branches)

    @property
    def full(self) -> bool:
        return self.branches >= MOST_BRANCHES or self.program.size >= MOST_WORDS

    def merge(self, phases: Sequence[Phase], slots: int) -> None:
        """Add a turn, last phase first, so that each phase knows where the next one starts."""
        then, self.program.slots = None, max(self.program.slots, slots)
        for phase in reversed(_folded(phases)):
            then = self._merge_phase(phase, then)
        start = phases[0].start
        entry = ops.TURN_ENTRY + start.shape + 3 * (start.direction < 0)
        entry = ops.OPENING_ENTRY if start.name == "opening" else entry
        if then and not self.program.code[entry]:
            self.program.patch(entry, then)

    def _merge_phase(self, phase: Phase, then: int | None) -> int:
        key: PhaseStart | tuple[int, int] = phase.start
        asked: Step | None = None
        for steps, answer in itertools.zip_longest(_runs(phase.steps), phase.answers):
            jump = then if answer is None else None
            if (branch := self._branches.get(key)) is None:
                steps = self._runs.setdefault(steps, steps)
                branch = Branch(steps, jump, *self.program.write_run(steps, jump))
                self._branches[key] = branch
                self.steps.update(dict.fromkeys(steps, 0))
                if asked and not isinstance(key, PhaseStart):
                    self.program.link(*key, branch.start)
                    self.steps[asked] += key[0] in self._answered
                    self._answered.add(key[0])
            elif branch.steps != steps or branch.then != jump:
                raise inconsistent(branch.steps, steps)
            if answer is not None:
                key, asked = (branch.question, answer), steps[-1]
        return self._branches[phase.start].start


def inconsistent(first: Sequence[Step], second: Sequence[Step]) -> HiddenStateError:
    """The error for a turn that went two ways from one position, naming the rule that differed."""
    for pair in itertools.zip_longest(first, second):
        rules = [step.rule for step in pair if step and step.rule != CLASSIC]
        if pair[0] != pair[1] and rules:
            return HiddenStateError.unrepeatable(rules[0])
    return HiddenStateError.unrepeatable(None)


def _folded(phases: Sequence[Phase]) -> list[Phase]:
    """Join neighbouring phases that ask nothing. Each is a single leaf, so nothing multiplies."""
    folded: list[Phase] = []
    for phase in phases:
        if folded and not folded[-1].answers and not phase.answers:
            folded[-1] = folded[-1]._replace(steps=folded[-1].steps + phase.steps)
        else:
            folded.append(phase)
    return folded


def _runs(steps: Sequence[Step]) -> Iterator[tuple[Step, ...]]:
    """Cut the steps after each question."""
    start = 0
    for index, step in enumerate(steps):
        if step.asks:
            yield tuple(steps[start : index + 1])
            start = index + 1
    yield tuple(steps[start:])
