"""Finds the tip that adds most, by a beam search over conditions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import attrs
import numpy as np

from lrc_core.analysis.good.evidence import Evidence
from lrc_core.analysis.good.prospects import Array
from lrc_core.analysis.good.tips import Answer, Line, Threshold

T = TypeVar("T")

MOST_THRESHOLDS = 3
BEAM = 3
CAUTION = 2.0  # Standard errors that are taken off a gain, so that a sure one beats a lucky one.
BREVITY = 0.96  # What is left of a gain for each threshold that a person has to remember.
MOST_BOUNDS = 1024  # For one number.
FEW_VALUES = 8  # With fewer, a number may also be compared for equality.
TINY = 1e-30


class _Candidate(NamedTuple):
    line: Line
    score: float
    promise: float  # How clearly its last threshold tells better choices from worse.


def best_line(
    evidence: Evidence, earlier: Sequence[Line], later: Sequence[Line] = ()
) -> Line | None:
    """The tip to put between these, if any seems to gain."""
    search = _Search(evidence, earlier, later)
    beam = [search.scored(Line(evidence.question, answer)) for answer in search.changes]
    found = beam.copy()
    for _ in range(MOST_THRESHOLDS):
        longer = _distinct_lines(one for line, *_ in beam for one in search.narrowed(line))
        # A gain may show only once all of its thresholds are there, so some go on for promise.
        by_score = sorted(longer, key=lambda one: -one.score)[:BEAM]
        by_promise = sorted(longer, key=lambda one: -one.promise)[:BEAM]
        beam = _distinct_lines([*by_score, *by_promise])
        found += by_score
    leaders = sorted(found, key=lambda one: -one.score)[:BEAM]
    best = max(map(search.polished, leaders), key=lambda one: one.score, default=None)
    return best.line if best and best.score > 0 else None


def polished(evidence: Evidence, lines: Sequence[Line], place: int) -> Line:
    """That one of the tips, with each of its thresholds chosen again."""
    search = _Search(evidence, lines[:place], lines[place + 1 :], [lines[place].answer])
    return search.polished(search.scored(lines[place])).line


class _Search:
    def __init__(
        self,
        evidence: Evidence,
        earlier: Sequence[Line],
        later: Sequence[Line],
        answers: Iterable[Answer] = (),
    ) -> None:
        self._evidence, self._numbers = evidence, _distinct(evidence.numbers)
        hits, free = evidence.hits(earlier), np.ones(len(evidence.usual), np.bool_)
        for line in later:
            free &= ~evidence.applies(line)
        # For each answer: the choices at which it would make a difference, and what difference.
        self.changes: dict[Answer, tuple[Array, Array]] = {}
        for answer in answers or _distinct(evidence.answers):
            own = evidence.answers[answer]
            at = np.flatnonzero(free & (own >= 0) & (own != hits))
            self.changes[answer] = at, (own[at] - hits[at]) * evidence.worth[at]

    def scored(self, line: Line) -> _Candidate:
        _, gains = self._under(line)
        score = _score(gains.sum(), np.square(gains).sum(), len(line.thresholds))
        return _Candidate(line, _rounded(score), 0.0)

    def narrowed(self, line: Line) -> Iterator[_Candidate]:
        """With one more threshold: for each number, the best and the most promising."""
        at, gains = self._under(line)
        squares = np.square(gains)
        for number in self._numbers if len(at) else ():
            values = self._evidence.numbers[number][at].astype(np.intp)
            least, most = int(values.min()), int(values.max())
            if least == most:
                continue
            step = (most - least) // MOST_BOUNDS + 1
            bins = values - least if step == 1 else (values - least) // step
            each = np.array([np.bincount(bins, weights) for weights in (gains, squares)])
            up_to, whole = each.cumsum(axis=1)[:, :-1], each.sum(axis=1, keepdims=True)
            exactly = [each[:, :-1]] if most - least < FEW_VALUES else []
            gain, square = np.hstack([whole - up_to, *exactly, up_to])
            scores = _score(gain, square.clip(0), len(line.thresholds) + 1)
            share = (square / (whole[1] + TINY)).clip(0, 1)
            lift = (gain - share * whole[0]) / np.sqrt(share * (1 - share) * whole[1] + TINY)
            for place in sorted({_first_highest(scores), _first_highest(lift)}):
                kind, cut = divmod(place, up_to.shape[1])
                above = least + (cut + 1) * step
                if self._evidence.numbers[number].dtype == np.bool_:
                    more = Threshold(number, "==", not kind)
                elif kind:
                    more = Threshold(number, "==" if exactly and kind == 1 else "<=", above - 1)
                else:
                    more = Threshold(number, ">=", above)
                longer = attrs.evolve(line, thresholds=(*line.thresholds, more))
                yield _Candidate(longer, _rounded(scores[place]), _rounded(lift[place]))

    def polished(self, best: _Candidate) -> _Candidate:
        """The first thresholds were chosen without the last, so may now be bettered or dropped."""
        for threshold in best.line.thresholds:
            rest = tuple(one for one in best.line.thresholds if one != threshold)
            shorter = attrs.evolve(best.line, thresholds=rest)
            best = max(best, self.scored(shorter), *self.narrowed(shorter), key=lambda c: c.score)
        return best

    def _under(self, line: Line) -> tuple[Array, Array]:
        at, gains = self.changes[line.answer]
        held = self._evidence.holds(line.thresholds, at)
        return at[held], gains[held]


def _score(gain: Array, square: Array, thresholds: int) -> Array:
    score: Array = (gain - CAUTION * np.sqrt(square)) * BREVITY**thresholds
    return score


def _rounded(score: Array) -> float:
    """So that two ways to say the same thing tie, however their sums were added up."""
    return float(np.float32(score))


def _first_highest(scores: Array) -> int:
    return int(scores.astype(np.float32).argmax())


def _distinct(arrays: Mapping[T, Array]) -> list[T]:
    """Of those that are the same in a good many choices, the first, which is the plainest."""
    firsts: dict[bytes, T] = {}
    for text, values in arrays.items():
        firsts.setdefault(values[:20_000].astype(np.int64).tobytes(), text)
    return list(firsts.values())


def _distinct_lines(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    """Of those that score alike, and so mean the same, the first."""
    by_score: dict[float, _Candidate] = {}
    for one in candidates:
        by_score.setdefault(one.score, one)
    return list(by_score.values())
