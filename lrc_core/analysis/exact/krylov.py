"""Finds where sweeps are heading, when games are so long that sweeping on would take thousands.

This is van der Vorst's BiCGSTAB. scipy has it, but numba imports scipy's BLAS wherever that is
installed, which would slow the start of every run.
"""

import math
from collections.abc import Callable

import numpy as np

from lrc_core.native.kernel.draws import Floats

MOST_NUMBERS = 2_000_000  # In a block. Ten copies are kept.
ROUNDS, STEPS = 8, 400
GAIN = 1e-7  # A round ends when it has cut the residual to this share, before rounding tells.


def total_of_sweeps(
    sweep: Callable[[Floats], Floats], start: Floats, tolerance: float
) -> tuple[Floats, float]:
    """`start + sweep(start) + sweep(sweep(start)) + ...`, for a `sweep` that is linear.

    With it comes the size of what is still to be swept.
    """
    total, residual, left = np.zeros_like(start), start, _size(start)
    for _ in range(ROUNDS if start.size <= MOST_NUMBERS else 0):
        if left <= tolerance:
            break
        with np.errstate(all="ignore"):
            closer = total + _round(sweep, residual, tolerance)
            rest = start + sweep(closer) - closer
        if not (size := _size(rest)) < left / 2:
            break
        total, residual, left = closer, rest, size
    return total, left


def _round(sweep: Callable[[Floats], Floats], residual: Floats, tolerance: float) -> Floats:
    total, direction = np.zeros_like(residual), residual
    best, least = total, _size(residual)
    enough = max(GAIN * least, tolerance / 2)
    shadow = np.random.default_rng(0).random(residual.shape)
    overlap = _dot(shadow, residual)
    for _ in range(STEPS):
        moved = direction - sweep(direction)
        stride = overlap / _dot(shadow, moved)
        halfway = residual - stride * moved
        turned = halfway - sweep(halfway)
        weight = _dot(turned, halfway) / (_dot(turned, turned) or 1)
        total = total + stride * direction + weight * halfway
        residual = halfway - weight * turned
        if (size := _size(residual)) < least:
            best, least = total, size
        if not enough < size < math.inf:
            break
        before, overlap = overlap, _dot(shadow, residual)
        direction = residual + overlap / before * stride / weight * (direction - weight * moved)
    return best


def _dot(first: Floats, second: Floats) -> np.float64:
    """Not by BLAS, whose sums depend on how many threads it has."""
    return np.float64(np.einsum("ij,ij", first, second))


def _size(numbers: Floats) -> float:
    return float(np.abs(numbers).sum())
