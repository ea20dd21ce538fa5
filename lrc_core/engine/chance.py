"""Explicit odds, and the random numbers that settle them."""

import bisect
import functools
import itertools
import math
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Protocol

import attrs

from lrc_core.engine.errors import FoulError

BITS = 53
GOLDEN, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_MASK = 2**64 - 1

Weight = int | float | Fraction


@attrs.frozen(cache_hash=True)
class Odds:
    """The outcomes that can happen. A random number picks the first whose bound is above it."""

    outcomes: tuple[int, ...]
    bounds: tuple[int, ...]


@functools.lru_cache(maxsize=4096)
def odds_of(weights: tuple[Weight, ...]) -> Odds:
    """Odds in proportion to `weights`; each outcome is an index into them."""
    if not all(0 <= weight < math.inf for weight in weights) or not any(weights):
        raise FoulError(f"weights must be finite, not negative and not all zero: {weights}")
    exact = {index: Fraction(weight) for index, weight in enumerate(weights) if weight}
    total = sum(exact.values())
    return Odds(
        outcomes=tuple(exact),
        bounds=tuple(
            math.ceil(up / total * 2**BITS) for up in itertools.accumulate(exact.values())
        ),
    )


@functools.lru_cache(maxsize=4096)
def odds_of_chance(probability: float | Fraction | Decimal) -> Odds:
    """Outcome 1 with this probability, and otherwise 0."""
    if not 0 <= probability <= 1:
        raise FoulError(f"a chance must be from 0 to 1, not {probability}")
    exact = Fraction(probability)
    return odds_of((exact.denominator - exact.numerator, exact.numerator))


@functools.lru_cache(maxsize=256)
def list_rolls(
    sides: tuple[int, ...], dice: int, most: int
) -> tuple[list[tuple[int, ...]], Odds] | None:
    """Every roll of dice with `sides[k]` sides of face k, and their odds, up to `most` rolls."""
    faces = [face for face, count in enumerate(sides) if count]
    if math.comb(dice + len(faces) - 1, dice) > most:
        return None
    rolls = [Counter(roll) for roll in itertools.combinations_with_replacement(faces, dice)]
    ways = (
        math.factorial(dice)
        // math.prod(map(math.factorial, roll.values()))
        * math.prod(sides[face] ** count for face, count in roll.items())
        for roll in rolls
    )
    return [tuple(roll[face] for face in range(len(sides))) for roll in rolls], odds_of(tuple(ways))


class Choice(NamedTuple):
    """A question that is left open, for whatever settles the chances to settle too.

    `seat` counts from 0, and `usual` is an index.
    """

    seat: int
    rule: str
    question: str
    options: tuple[object, ...]
    usual: int


class ChanceSource(Protocol):
    """Whatever settles a game's chances, and the choices that are left open."""

    def draw(self, odds: Odds) -> int:
        """An index into `odds.outcomes`."""

    def among(self, weights: Sequence[int]) -> int:
        """An index into `weights`, in proportion to them."""

    def choose(self, choice: Choice) -> int:
        """An index into `choice.options`."""


def _mix(number: int) -> int:
    number = (number ^ number >> 30) * MIX_1 & _MASK
    number = (number ^ number >> 27) * MIX_2 & _MASK
    return number ^ number >> 31


@attrs.define
class Stream:
    """SplitMix64. Each game has a stream of its own, so no game depends on another."""

    position: int

    @classmethod
    def of_game(cls, seed: int, game: int) -> "Stream":
        return cls(_mix((_mix((seed + GOLDEN) & _MASK) + game * GOLDEN) & _MASK))

    def draw(self, odds: Odds) -> int:
        return bisect.bisect_right(odds.bounds, self._next())

    def among(self, weights: Sequence[int]) -> int:
        bounds = list(itertools.accumulate(weights))
        return bisect.bisect_right(bounds, int(self._next() / 2.0**BITS * bounds[-1]))

    def choose(self, choice: Choice) -> int:
        raise AssertionError(f"nothing answers '{choice.question}' for seat {choice.seat + 1}")

    def _next(self) -> int:
        self.position = (self.position + GOLDEN) & _MASK
        return _mix(self.position) >> 64 - BITS
