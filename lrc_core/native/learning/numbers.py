"""Stand-ins for the numbers that a rule reads, which note what it does with them.

Arithmetic gives further stand-ins, and a comparison is a question with two answers. Anything else
asks for the exact value, and goes on with that. None is an int, or C code would read it unseen.
"""

from __future__ import annotations

import dis
import math
import numbers
import operator
import struct
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from lrc_core.native.kernel.ops import EXACT_BELOW, Calc, Compare
from lrc_core.native.kernel.slots import ZERO

Operator = Callable[[Any, Any], Any]

LARGEST_WHOLE = EXACT_BELOW // 2  # Less than the kernel allows, so it follows all that is recorded.

_WHOLE = {
    operator.add: Calc.ADD,
    operator.sub: Calc.SUB,
    operator.mul: Calc.MUL,
    operator.floordiv: Calc.FLOOR_DIV,
    operator.mod: Calc.MOD,
}
_DIVISIONS = (operator.truediv, operator.floordiv, operator.mod)
_FLOAT = {
    operator.add: Calc.FLOAT_ADD,
    operator.sub: Calc.FLOAT_SUB,
    operator.mul: Calc.FLOAT_MUL,
    operator.truediv: Calc.FLOAT_DIV,
}


class UnfitError(Exception):
    """What the rule does here cannot be recorded with stand-ins. The message says what it is."""


class Formula(NamedTuple):
    """A number as the kernel finds it, and the cells that it was worked out from."""

    slot: int
    constant: int
    sources: frozenset[int] = frozenset()


class Tape(Protocol):
    def calculate(self, how: Calc, a: Formula, b: Formula) -> Formula: ...
    def compare(self, how: Compare, a: Formula, b: Formula, answer: bool) -> None: ...
    def ask_value(self, formula: Formula, answer: int) -> None: ...


def known(number: Any) -> Any:
    """The real number, which from here on the recording depends on."""
    if not isinstance(number, StandIn):
        return number
    if isinstance(number, Whole):
        number._tape.ask_value(number._formula, number._value)
    for part in number._parts:
        known(part)
    return number._value


def formula_of(number: Any) -> Formula:
    """For a whole number or a stand-in."""
    return number._formula if isinstance(number, StandIn) else Formula(ZERO, int(number))


def peek(number: Any) -> Any:
    return number._value if isinstance(number, StandIn) else number


def _arithmetic(op: Operator) -> tuple[Operator, Operator]:
    return lambda a, b: _calculate(op, a, b, a._tape), lambda a, b: _calculate(op, b, a, a._tape)


def _by_value(op: Callable[..., Any]) -> tuple[Any, Any]:
    def forward(*operands: Any) -> Any:
        if not all(isinstance(peek(operand), numbers.Number) for operand in operands):
            return NotImplemented
        return op(*map(known, operands))

    return forward, lambda a, b: forward(b, a)


def _comparison(op: Operator) -> Operator:
    return lambda a, b: _compare(op, a, b)


def _of_value(function: Callable[..., Any]) -> Any:
    return lambda *arguments: function(*map(known, arguments))


class StandIn:
    """For a float. `parts` are the whole numbers that it came from, which fix its value."""

    __slots__ = ("_formula", "_parts", "_tape", "_value")

    def __init__(
        self, tape: Tape, value: Any, formula: Formula, parts: tuple[Any, ...] = ()
    ) -> None:
        self._tape, self._value, self._formula, self._parts = tape, value, formula, parts

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __divmod__, __rdivmod__ = _by_value(divmod)
    __pow__, __rpow__ = _by_value(pow)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __hash__, __float__, __round__ = _of_value(hash), _of_value(float), _of_value(round)
    __repr__, __str__, __format__ = _of_value(repr), _of_value(str), _of_value(format)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __pos__(self) -> Any:
        return self

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return abs(known(self)) if self == 0 else -self if self < 0 else self

    def __floor__(self) -> Any:
        floor = self._tape.calculate(Calc.FLOOR, self._formula, formula_of(0))
        return Whole(self._tape, math.floor(self._value), floor)

    def __ceil__(self) -> Any:
        return -math.floor(-self)

    def __trunc__(self) -> Any:
        return math.ceil(self) if self < 0 else math.floor(self)

    def __int__(self) -> int:
        return int(known(math.trunc(self)))

    def __getattr__(self, name: str) -> Any:
        return getattr(known(self), name)


class Whole(StandIn):
    """For an int."""

    __slots__ = ()

    def __init__(self, tape: Tape, value: int, formula: Formula) -> None:
        if max(abs(value), abs(formula.constant)) > LARGEST_WHOLE:
            raise UnfitError("a number too large for the kernel")
        super().__init__(tape, value, formula)

    __and__, __rand__ = _by_value(operator.and_)
    __or__, __ror__ = _by_value(operator.or_)
    __xor__, __rxor__ = _by_value(operator.xor)
    __lshift__, __rlshift__ = _by_value(operator.lshift)
    __rshift__, __rrshift__ = _by_value(operator.rshift)
    __index__, __invert__ = _of_value(int), _of_value(operator.invert)

    def __floor__(self) -> Any:
        return self

    __ceil__ = __trunc__ = __floor__


class Ratio(StandIn):
    """For a Fraction. Its `parts` are a numerator and a positive denominator, not reduced."""

    __slots__ = ()

    def __floor__(self) -> Any:
        return self._parts[0] // self._parts[1]


numbers.Integral.register(Whole)
numbers.Rational.register(Ratio)


def _kind(a: Any, b: Any) -> type | None:
    """The type that both can be worked in. None if the kernel's would differ from Python's."""
    kinds = {int if type(value) is bool else type(value) for value in (peek(a), peek(b))}
    if any(type(n) is int and abs(n) > LARGEST_WHOLE for n in (a, b)) or peek(b) != peek(b):
        return None
    return next((kind for kind in (int, float, Fraction) if kinds <= {int, kind}), None)


def _calculate(op: Operator, a: Any, b: Any, tape: Tape) -> Any:
    if not isinstance(peek(a), numbers.Number) or not isinstance(peek(b), numbers.Number):
        return NotImplemented
    if op in _DIVISIONS and not peek(b):
        known(b)  # The turn is about to fail, and the solver needs to know on what.
    value, kind = op(peek(a), peek(b)), _kind(a, b)
    if op is operator.add and isinstance(value, float) and not _called_by_operator():
        raise UnfitError("a sum of floats")  # `sum` adds real ones with more care than + does.
    if kind is Fraction:
        return _calculate_ratio(op, a, b, tape, value)
    if kind is int and op in _WHOLE:
        return Whole(tape, value, _calculate_whole(op, formula_of(a), formula_of(b), tape))
    if kind is None or op not in _FLOAT or not all(math.isfinite(peek(n)) for n in (a, b)):
        return op(known(a), known(b))
    if not math.isfinite(value):
        raise UnfitError("a number too large for the kernel")
    wholes = {id(part): part for n in (a, b) if isinstance(n, StandIn) for part in n._parts or [n]}
    formula = tape.calculate(_FLOAT[op], _as_float(a), _as_float(b))
    return StandIn(tape, value, formula, tuple(wholes.values()))


def _calculate_whole(op: Operator, a: Formula, b: Formula, tape: Tape) -> Formula:
    if op is operator.add and a.slot == ZERO:
        a, b = b, a
    if op in (operator.add, operator.sub) and b.slot == ZERO:
        return a._replace(constant=op(a.constant, b.constant))
    if op is operator.mul and formula_of(1) in (a, b):
        return b if a == formula_of(1) else a
    return tape.calculate(_WHOLE[op], a, b)


def _calculate_ratio(op: Operator, a: Any, b: Any, tape: Tape, value: Any) -> Any:
    (a_top, a_bottom), (b_top, b_bottom) = _as_ratio(a), _as_ratio(b)
    if op is operator.mul:
        top, bottom = a_top * b_top, a_bottom * b_bottom
    elif op is operator.truediv:
        if b_top == 0:  # Never so here. It is asked so that the kernel misses when it is.
            raise ZeroDivisionError
        sign = -1 if b_top < 0 else 1
        top, bottom = a_top * b_bottom * sign, a_bottom * b_top * sign
    else:
        x, y, bottom = _over_one_denominator(a, b)
        if op is operator.floordiv:
            return x // y
        top = op(x, y)
    return Ratio(tape, value, formula_of(0), (top, bottom))


def _compare(op: Operator, a: StandIn, b: Any) -> Any:
    if not isinstance(peek(b), numbers.Number):
        return NotImplemented
    kind = _kind(a, b)
    if kind is None:
        return op(known(a), known(b))
    if kind is Fraction:
        return op(*_over_one_denominator(a, b)[:2])
    left, right = (b, a) if op in (operator.gt, operator.le) else (a, b)
    x, y = (formula_of(n) if kind is int else _as_float(n) for n in (left, right))
    if op in (operator.eq, operator.ne):
        how, answer = Compare.EQUAL if kind is int else Compare.FLOAT_EQUAL, a._value == peek(b)
    else:
        how, answer = Compare.LESS if kind is int else Compare.FLOAT_LESS, peek(left) < peek(right)
    a._tape.compare(how, x, y, answer)
    return op(a._value, peek(b))


def _as_float(number: Any) -> Formula:
    if isinstance(number, Whole):
        return number._tape.calculate(Calc.TO_FLOAT, number._formula, formula_of(0))
    if isinstance(number, StandIn):
        return number._formula
    return formula_of(struct.unpack("q", struct.pack("d", number))[0])


def _as_ratio(number: Any) -> tuple[Any, ...]:
    if isinstance(number, StandIn):
        return number._parts or (number, 1)
    return number.numerator, number.denominator


def _over_one_denominator(a: Any, b: Any) -> tuple[Any, Any, Any]:
    (a_top, a_bottom), (b_top, b_bottom) = _as_ratio(a), _as_ratio(b)
    if type(a_bottom) is type(b_bottom) is int:
        bottom = math.lcm(a_bottom, b_bottom)
        return a_top * (bottom // a_bottom), b_top * (bottom // b_bottom), bottom
    return a_top * b_bottom, b_top * a_bottom, a_bottom * b_bottom


def _called_by_operator() -> bool:
    """Whether the addition being made is written with +, as opposed to being a function's."""
    frame = sys._getframe(3)
    return dis.opname[frame.f_code.co_code[frame.f_lasti]] == "BINARY_OP"
