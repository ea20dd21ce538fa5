"""Chance in the kernel: a game's random stream or, for the solver, one path through a turn.

A path is floats: its chance so far, how many choices it has made, how many of those were given to
it, and then each choice with the number of alternatives. An empty path means the stream.
"""

from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from lrc_core.engine.chance import BITS, GOLDEN, MIX_1, MIX_2, Choice, Odds, Stream
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.hints import index, short_loop
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.slots import POSITION

Floats = NDArray[np.float64]

CHANCE, MADE, GIVEN, CHOICES = range(4)
MOST_CHOICES = 1000
UNLIKELY = 1e-20  # Paths are cut here, or a rule that draws again and again would have no end.

_GOLDEN, _MIX_1, _MIX_2 = np.uint64(GOLDEN), np.uint64(MIX_1), np.uint64(MIX_2)


@attrs.define
class PathChances:
    """Makes the hooks follow a path that the kernel could not finish."""

    choices: list[int]
    beyond: Stream  # Any choices would do, but the same one each time might never end a loop.

    def draw(self, odds: Odds) -> int:
        return self.choices.pop(0) if self.choices else self.beyond.draw(odds)

    def among(self, weights: Sequence[int]) -> int:
        possible = [k for k, weight in enumerate(weights) if weight]
        return possible[self.choices.pop(0)] if self.choices else self.beyond.among(weights)

    def choose(self, choice: Choice) -> int:
        return self.choices.pop(0) if self.choices else choice.usual


@helper
def mix(number: np.uint64) -> np.uint64:
    number = (number ^ number >> np.uint64(30)) * _MIX_1
    number = (number ^ number >> np.uint64(27)) * _MIX_2
    return number ^ number >> np.uint64(31)


@helper
def stream_of_game(seed: int, game: int) -> np.int64:
    return np.int64(mix(mix(np.uint64(seed) + _GOLDEN) + np.uint64(game) * _GOLDEN))


@helper
def _coming(work: Ints) -> int:
    return int(np.int64(mix(np.uint64(work[POSITION]) + _GOLDEN) >> np.uint64(64 - BITS)))


@helper
def _random(work: Ints) -> int:
    number = _coming(work)
    work[POSITION] = np.uint64(work[POSITION]) + _GOLDEN
    return number


@helper
def _follow(path: Floats, alternatives: int) -> int:
    made = int(path[MADE])
    if made == MOST_CHOICES or path[CHANCE] < UNLIKELY:
        path[CHANCE] = -abs(path[CHANCE])  # Negative marks a path as cut.
        return 0
    if made >= path[GIVEN]:
        path[CHOICES + 2 * made] = 0
        path[CHOICES + 2 * made + 1] = alternatives
    path[MADE] = made + 1
    return int(path[CHOICES + 2 * made])


@helper
def _weigh(path: Floats, chance: float) -> None:
    if path[CHANCE] > 0:
        path[CHANCE] *= chance


@helper
def next_path(path: Floats) -> bool:
    """Turn the last path into the next one, as an odometer does. False if there are no more."""
    for made in range(int(path[MADE]) - 1, -1, -1):
        path[CHOICES + 2 * made] += 1
        if path[CHOICES + 2 * made] < path[CHOICES + 2 * made + 1]:
            path[GIVEN] = made + 1
            return True
    return False


@helper
def guide(code: Ints, pc: int, work: Ints, path: Floats) -> int:
    """Where the next random number leads or, leaving it unused, the DRAW after this GUIDE."""
    address = index(code[pc + 1 + index(_coming(work) * ops.SLICES >> BITS)])
    if len(path) or not address:
        return pc + 1 + ops.SLICES
    _random(work)
    return address


@helper
def draw(code: Ints, bounds: int, outcomes: int, work: Ints, path: Floats) -> int:
    if len(path):
        outcome = _follow(path, outcomes)
        below = code[bounds + outcome - 1] if outcome else 0
        _weigh(path, (code[bounds + outcome] - below) / 2.0**BITS)
        return outcome
    number, outcome = _random(work), 0
    while outcomes > 1:
        half = outcomes >> 1
        outcome += half * (number >= code[index(bounds + outcome + half - 1)])
        outcomes -= half
    return outcome


@helper
def choose(seat: int, options: int, usual: int, question: int, work: Ints, path: Floats) -> int:
    """The option that a best player takes, or -1 if that is not known."""
    return _follow(path, options) if len(path) else -1


@helper
def below(count: int, work: Ints, path: Floats) -> int:
    """One of `count` equal chances."""
    if len(path):
        choice = _follow(path, count)
        _weigh(path, 1 / count)
        return choice
    return int(_random(work) / 2.0**BITS * count)


@helper
def among(weights: Ints, start: int, total: int, kinds: int, work: Ints, path: Floats) -> int:
    """An index into the `kinds` weights from `start`, in proportion to them."""
    kind = 0
    if len(path):
        possible = 0
        for k in range(kinds):
            short_loop()
            possible += weights[start + k] > 0
        left = _follow(path, possible)
        for k in range(kinds):
            short_loop()
            left -= weights[start + k] > 0
            kind += left >= 0
        _weigh(path, weights[start + kind] / total)
        return index(kind)
    left = below(total, work, path)
    for k in range(kinds - 1):
        short_loop()
        left -= weights[index(start + k)]
        kind += left >= 0
    return index(kind)
