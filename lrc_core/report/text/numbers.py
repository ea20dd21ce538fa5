"""Numbers as every report writes them."""

import math
from decimal import Decimal

from lrc_core.analysis.results.figures import SHARE, measure
from lrc_core.analysis.results.result import Estimate

NOISE_PLACES = 4  # A value this far past the last place shown is a rounding error.


def number(value: float, places: int = 1, *, signed: bool = False) -> str:
    """`value` to so many places, or to two figures if it would otherwise look like 0."""
    if 10 ** -(places + NOISE_PLACES) < abs(value) < 10**-places / 2:
        return f"{Decimal(f'{value:.2g}'):{'+' if signed else ''}f}"
    return f"{value:{'+' if signed else ''}z,.{places}f}"


def percent(share: float, places: int = 1) -> str:
    """A share as a percentage. Only 0 and 1 themselves come out as 0% and 100%."""
    step = 10**-places
    if 0 < 100 * share < step / 2:
        return f"<{step:.{places}f}%"
    if 0 < 100 * (1 - share) < step / 2:
        return f">{100 - step:.{places}f}%"
    return f"{share:z.{places}%}"


def minutes(count: float, places: int = 1) -> str:
    """A length of time, in hours or days if that is how anyone would say it."""
    shown, unit = number(count, places), "minute"
    if count >= 600:
        size, unit = (60, "hour") if count < 2 * 1440 else (1440, "day")
        shown = number(count / size)
    return f"{shown} {unit}{'' if shown == '1' else 's'}"


def amount(value: float | Decimal, unit: str, *, signed: bool = False, places: int = 2) -> str:
    """A sum in a result's unit: "-$1.50", "+2.00 kr", "3.00 tokens"."""
    digits = f"{value:z,.{places}f}"
    sign = "-" if digits.startswith("-") else "+" if signed and digits.strip("0.") else ""
    digits = digits.removeprefix("-")
    if unit[-1:].isalpha():
        return f"{sign}{digits} {'token' if (digits, unit) == ('1', 'tokens') else unit}"
    return f"{sign}{unit}{digits}"


def measured(name: str, value: float, *, finer: int = 0, signed: bool = False) -> str:
    """A value of the measure `name`. A difference (`signed`) between shares is in points."""
    kind = measure(name)
    if kind.unit != SHARE:
        return number(value, kind.places + finer, signed=signed)
    points = number(100 * value, kind.places + finer, signed=signed)
    return points if signed else f"{points}%"


def places_for(estimate: Estimate) -> int:
    """How many decimal places of a percentage its interval supports, from 1 to 4."""
    width = 100 * (estimate.high - estimate.low)
    return 4 if width <= 0 else max(1, min(4, 1 - math.floor(math.log10(width))))
