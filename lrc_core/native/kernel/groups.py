"""Groups in the kernel. Each is known by the slot where it starts."""

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS
from lrc_core.engine.state import Fold, Pick
from lrc_core.native.kernel.draws import Floats, below
from lrc_core.native.kernel.hints import index, short_loop
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.slots import EFFORT, LISTED, ROW, SEATS, SIZE, VISITED


@helper
def _member(work: Ints, group: int, place: int) -> int:
    return index(work[index(group + SEATS + place)])


@helper
def from_listed(work: Ints, group: int, size: int) -> None:
    work[group + SIZE] = size
    for place in range(size):
        short_loop()
        work[index(group + SEATS + place)] = work[ROW * index(place) + LISTED]


@helper
def to_listed(work: Ints, group: int) -> int:
    for place in range(work[group + SIZE]):
        short_loop()
        work[ROW * index(place) + LISTED] = _member(work, group, place)
    return int(work[group + SIZE])


@helper
def keep(work: Ints, group: int, seat: int) -> None:
    work[index(group + SEATS + work[group + SIZE])] = seat
    work[group + SIZE] += 1


@helper
def visit(work: Ints, group: int, kept: int) -> int:
    """The next member's seat, or -1."""
    place = work[kept + VISITED]
    work[kept + VISITED] = place + 1
    work[EFFORT] += 10
    return _member(work, group, place) if place < work[group + SIZE] else -1


@helper
def includes(work: Ints, group: int, seat: int) -> int:
    found = False
    for place in range(work[group + SIZE]):
        short_loop()
        found |= _member(work, group, place) == seat
    return int(found)


@helper
def fold(cells: Ints, work: Ints, group: int, how: int, cell: int) -> int:
    size = int(work[group + SIZE])
    if how == Fold.COUNT.value or not size:
        return size
    result = cells[cell + _member(work, group, 0)]
    for place in range(1, size):
        short_loop()
        value = cells[cell + _member(work, group, place)]
        result = result + value if how == Fold.TOTAL.value else max(result, value)
    return int(result)


@helper
def pick(cells: Ints, work: Ints, path: Floats | None, group: int, how: int) -> int:
    """The seat picked, or -1. The roller, who would be listed first, is looked at last."""
    size = work[group + SIZE]
    if not size:
        return -1
    place = int(_member(work, group, 0) == cells[at.ROLLER])
    if how == Pick.RANDOM.value:
        place += below(size, work, path)
    place = 0 if place == size else place
    best = _member(work, group, place)
    if how == Pick.RICHEST.value or how == Pick.POOREST.value:
        sign = 1 if how == Pick.RICHEST.value else -1
        most = sign * cells[HANDS + best]
        for _ in range(1, size):
            short_loop()
            place = 0 if place + 1 == size else place + 1
            seat = _member(work, group, place)
            best = seat if sign * cells[HANDS + seat] > most else best
            most = max(most, sign * cells[HANDS + seat])
    return best
