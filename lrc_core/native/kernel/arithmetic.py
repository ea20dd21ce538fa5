"""Arithmetic in the kernel, with Python's meaning or not at all."""

import math

import numpy as np

from lrc_core.native.kernel import ops
from lrc_core.native.kernel.hints import real_branch
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.ops import Calc, Compare
from lrc_core.native.kernel.program import Ints


@helper
def _float(bits: int) -> float:
    return float(np.int64(bits).view(np.float64))


@helper
def compare(how: int, a: int, b: int) -> bool:
    if how == Compare.LESS.value:
        return a < b
    if how == Compare.EQUAL.value:
        return a == b
    return _float(a) < _float(b) if how == Compare.FLOAT_LESS.value else _float(a) == _float(b)


@helper
def calculate(how: int, a: int, b: int, work: Ints, into: int) -> bool:
    """False if Python would raise, or the result is too large to be sure of."""
    if how == Calc.ADD.value:
        work[into] = a + b
        return abs(a + b) < ops.EXACT_BELOW
    real_branch()  # Keeps the commonest case out of the search among the rest.
    if how > Calc.MOD.value:
        return _calculate_floats(how, a, b, work, into)
    if how == Calc.SUB.value:
        result = a - b
    elif how == Calc.MUL.value:
        result = a * b if abs(float(a) * float(b)) < ops.EXACT_BELOW else ops.EXACT_BELOW
    elif not b:
        return False
    else:
        result = a // b if how == Calc.FLOOR_DIV.value else a % b
    work[into] = result
    return abs(result) < ops.EXACT_BELOW


@helper
def _calculate_floats(how: int, a: int, b: int, work: Ints, into: int) -> bool:
    x, y = _float(a), _float(b)
    if how == Calc.FLOOR.value:
        work[into] = math.floor(x) if abs(x) < ops.EXACT_BELOW else 0
        return abs(x) < ops.EXACT_BELOW
    if how == Calc.TO_FLOAT.value:
        result = float(a) if abs(a) < ops.EXACT_BELOW else math.inf
    elif how == Calc.FLOAT_ADD.value:
        result = x + y
    elif how == Calc.FLOAT_SUB.value:
        result = x - y
    else:
        result = x * y if how == Calc.FLOAT_MUL.value else x / y
    work[into] = np.float64(result).view(np.int64)
    return math.isfinite(result)
