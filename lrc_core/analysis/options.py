"""Arguments that the analyses share. Light to import."""

from collections.abc import Callable
from numbers import Integral, Real
from os import urandom
from typing import Literal

from lrc_core.engine.errors import InputError

# Called with the stage of the work, how much of it is done, and its size if that is known.
Progress = Callable[[str, int, int | None], None]

Engine = Literal["auto", "hooks", "native"]

COMPILING = "Compiling the native engine. This happens once, and takes some seconds."
SECONDS_PER_ROLL = 8.0
Z95 = 1.959963984540054
MOST_GAMES = 10**12
SLOWEST_PACE = 10**9  # Far short of where minutes would overflow.


def quiet(stage: str, done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""


def whole_between(value: object, low: int, high: int, what: str) -> int:
    """`value` as an int (1e6 will do), or an `InputError` about `what` it is."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def pick_seed(seed: int | None) -> int:
    """The seed given, or a random one that is short enough to type."""
    if seed is None:
        return int.from_bytes(urandom(8)) % 10**6
    return whole_between(seed, 0, 2**63 - 1, "seed")


def check_games(games: int | None) -> int | None:
    return None if games is None else whole_between(games, 1, MOST_GAMES, "games")


def check_pace(seconds_per_roll: object) -> float:
    if (
        not isinstance(seconds_per_roll, Real)
        or seconds_per_roll <= 0
        or not seconds_per_roll <= SLOWEST_PACE
    ):
        raise InputError(
            f"seconds per roll must be a number above 0 and at most {SLOWEST_PACE:,}, "
            f"not {seconds_per_roll!r}"
        )
    return float(seconds_per_roll)
