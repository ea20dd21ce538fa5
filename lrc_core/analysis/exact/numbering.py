"""Numbers rows, such as the keys of states, in the order that they are met."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from lrc_core.analysis.exact.compiling import solver_kernel
from lrc_core.analysis.exact.graph import Ints32
from lrc_core.engine.chance import GOLDEN
from lrc_core.native.kernel.draws import mix
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.jit import copy, helper
from lrc_core.native.kernel.program import Ints

LOOK_AHEAD = 16  # Rows. A look-up waits for memory twice, so both waits are started early.
_GOLDEN = np.uint64(GOLDEN)


class Numbering(NamedTuple):
    """A hash table with open addressing. The rows before `first`, at least one, are not in it."""

    rows: NDArray[Any]
    slots: Ints32  # Each holds a row's number, or 0 if it is free.
    used: Ints  # How many rows there are.
    first: int


def new_numbering(width: int, kind: DTypeLike, first: int = 1) -> Numbering:
    rows, slots = np.zeros((first, width), kind), np.zeros(0, np.int32)
    return Numbering(rows, slots, np.array([first], np.int64), first)


def make_room(table: Numbering, more: int) -> None:
    used = int(table.used[0])
    grow(table.rows, used + more)
    if 2 * (used + more) > len(table.slots):
        resize(table.slots, 0)
        resize(table.slots, 1 << (2 * (used + more)).bit_length())
        table.used[0] = table.first
        for start in range(table.first, used, 1_000_000):
            number(table, table.rows[start : min(start + 1_000_000, used)])


def number(table: Numbering, rows: NDArray[Any]) -> Ints32:
    """Each row's number. There must be room for those that are new."""
    numbers = np.zeros(len(rows), np.int32)
    _number(table, rows, numbers)
    return numbers


def resize(array: NDArray[Any], size: int) -> None:
    """In place, so that there is never a second copy. No view of the array may be kept."""
    array.resize((size, *array.shape[1:]), refcheck=False)


def grow(array: NDArray[Any], needed: int) -> None:
    if len(array) < needed:
        resize(array, needed + needed // 8)


@helper
def number_of(table: Numbering, row: NDArray[Any]) -> int:
    return _number_from(table, row, _first_slot(table, row))


@helper
def _first_slot(table: Numbering, row: NDArray[Any]) -> int:
    digest = np.uint64(0)
    for item in range(len(row)):
        short_loop()
        digest = (digest + np.uint64(row[item])) * _GOLDEN
    return index(int(np.int64(mix(digest)))) & len(table.slots) - 1


@helper
def _number_from(table: Numbering, row: NDArray[Any], slot: int) -> int:
    while table.slots[slot]:
        other, same = table.rows[index(table.slots[slot])], True
        for item in range(len(row)):
            short_loop()
            same &= other[item] == row[item]
        if same:
            return index(table.slots[slot])
        slot = slot + 1 & len(table.slots) - 1
    copy(row, table.rows[table.used[0]])
    table.slots[slot] = table.used[0]
    table.used[0] += 1
    return index(table.slots[slot])


@solver_kernel
def _number(table: Numbering, rows: NDArray[Any], numbers: Ints32) -> None:
    for row in range(len(rows)):
        numbers[row] = _first_slot(table, rows[row])
    for row in range(len(rows)):
        if row + 2 * LOOK_AHEAD < len(rows):
            prefetch(table.slots, numbers[row + 2 * LOOK_AHEAD])
            likely = table.slots[numbers[row + LOOK_AHEAD]]
            prefetch(table.rows, likely * rows.shape[1])
            prefetch(table.rows, (likely + 1) * rows.shape[1] - 1)
        numbers[row] = _number_from(table, rows[row], numbers[row])
