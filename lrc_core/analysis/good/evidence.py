"""What choices that were made at random say about any tips."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs
import numpy as np

from lrc_core.analysis.good.prospects import Array
from lrc_core.analysis.good.tips import Answer, Line, Number, Threshold

SURE = 3.5  # Standard errors.

_TESTS = {"<=": operator.le, "==": operator.eq, ">=": operator.ge}


class Gain(NamedTuple):
    """In one seat's chance of winning a game."""

    value: float
    error: float

    @property
    def is_sure(self) -> bool:
        return self.value > SURE * self.error


@attrs.frozen
class Evidence:
    """Arrays with an item for each choice of one question.

    A way of answering is judged by its `hits`: 1 where it gives the answer that was tried, and 0
    where it gives another. The sum of their `worth` estimates its wins, apart from a constant.
    """

    question: str
    is_pick: bool  # Whether its options are players.
    is_writable: bool  # Whether the language can write them.
    numbers: Mapping[Number, Array]
    answers: Mapping[Answer, Array]  # The hits of each, with -1 where it gives no answer.
    usual: Array
    worth: Array
    batch: Array  # Batches of games share nothing, so their spread is an honest error.
    batches: int

    def halves(self) -> tuple["Evidence", "Evidence"]:
        """Each stands for the whole, and has none of the other's games."""
        cut = int(np.searchsorted(self.batch, self.batches // 2))
        return self._half(slice(cut)), self._half(slice(cut, None))

    def _half(self, kept: slice) -> "Evidence":
        return attrs.evolve(
            self,
            numbers={text: values[kept] for text, values in self.numbers.items()},
            answers={text: hits[kept] for text, hits in self.answers.items()},
            usual=self.usual[kept],
            worth=self.worth[kept] * 2,
            batch=self.batch[kept] % (self.batches // 2),
            batches=self.batches // 2,
        )

    def can_judge(self, line: Line) -> bool:
        numbers = (threshold.number for threshold in line.thresholds)
        return line.answer in self.answers and all(number in self.numbers for number in numbers)

    def holds(self, thresholds: Iterable[Threshold], among: Array | slice = slice(None)) -> Array:
        held = np.ones(len(self.usual[among]), np.bool_)
        for number, how, bound in thresholds:
            held &= _TESTS[how](self.numbers[number][among], bound)
        return held

    def applies(self, line: Line) -> Array:
        found: Array = self.holds(line.thresholds) & (self.answers[line.answer] >= 0)
        return found

    def hits(self, lines: Iterable[Line]) -> Array:
        hits = self.usual
        for line in lines:
            hits = np.where(self.applies(line), self.answers[line.answer], hits)
        return hits

    def gain(self, lines: Sequence[Line], over: Sequence[Line]) -> Gain:
        changes = (self.hits(lines) - self.hits(over)) * self.worth
        sums = np.bincount(self.batch, changes, self.batches)
        spread = self.batches * sums.var(ddof=1)
        # A few batches may agree by chance, so the choices' own spread is the least error.
        return Gain(float(sums.sum()), math.sqrt(max(spread, np.square(changes).sum())))
