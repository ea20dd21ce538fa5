"""The ring of seats in the kernel: registers, neighbours, moves, and who has just run out."""

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST, Column
from lrc_core.engine.state import BANK
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.hints import index, short_loop, within
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.slots import (
    EMPTIED,
    EMPTIED_COUNT,
    FILLED,
    LEFT,
    LISTED,
    NAMED,
    PLAYERS,
    REGISTER,
    RIGHT,
    ROW,
    first_slot,
)


def working_memory(players: int) -> Ints:
    work = np.zeros(first_slot(players), np.int64)
    work[PLAYERS] = players
    return work


def with_room(work: Ints, slots: int) -> Ints:
    """`work`, or a longer copy if the program has come to use more `slots`."""
    return work if slots <= len(work) else np.pad(work, (0, 2 * slots - len(work)))


@helper
def seat_in(work: Ints, register: int) -> int:
    return index(work[ROW * index(register) + REGISTER])


@helper
def seat_cell(work: Ints, column: int, seat: int) -> int:
    return HANDS + column * index(work[PLAYERS]) + index(seat)


@helper
def seated(cells: Ints, work: Ints, seat: int) -> bool:
    return bool(cells[seat_cell(work, Column.SEATED.value, seat)])


@helper
def step_from(work: Ints, seat: int, step: int) -> int:
    """The next seat, occupied or not."""
    seat += step
    return index(0 if seat == work[PLAYERS] else work[PLAYERS] - 1 if seat < 0 else seat)


@helper
def neighbour(work: Ints, seat: int, step: int) -> int:
    return index(work[ROW * seat + (LEFT if step > 0 else RIGHT)])


@helper
def taking_dice(cells: Ints, work: Ints, seat: int) -> int:
    return seat if seated(cells, work, seat) else neighbour(work, seat, cells[at.DIRECTION])


@helper
def link_ring(cells: Ints, work: Ints) -> None:
    """Work out every seat's neighbours, and forget the last turn."""
    players, step = index(work[PLAYERS]), int(cells[at.SITTING] > 0)
    work[EMPTIED_COUNT] = 0
    for seat in range(players):
        short_loop()
        work[ROW * seat + FILLED] = at.OPENING - 1
        work[ROW * seat + LEFT], work[ROW * seat + RIGHT] = seat + step, seat - step
    if step:
        work[ROW * (players - 1) + LEFT], work[RIGHT] = 0, players - 1
    if cells[at.SITTING] < players:
        for seat in range(players):
            short_loop()
            if seated(cells, work, seat):
                _announce(cells, work, seat, seat, seat)


@helper
def _announce(cells: Ints, work: Ints, seat: int, as_left: int, as_right: int) -> None:
    """Give new neighbours to every seat that can see `seat` across empty ones."""
    for side, step, neighbour in ((LEFT, -1, as_left), (RIGHT, 1, as_right)):
        other = step_from(work, seat, step)
        while not seated(cells, work, other):
            work[ROW * other + side] = neighbour
            other = step_from(work, other, step)
        work[ROW * other + side] = neighbour


@helper
def set_seated(cells: Ints, work: Ints, seat: int, sits: int) -> bool:
    if not sits and cells[HANDS + seat]:
        return False
    if sits != seated(cells, work, seat):
        cells[seat_cell(work, Column.SEATED.value, seat)] = sits
        cells[at.SITTING] += 1 if sits else -1
        if sits:
            _announce(cells, work, seat, seat, seat)
        elif cells[at.SITTING]:
            _announce(cells, work, seat, work[ROW * seat + LEFT], work[ROW * seat + RIGHT])
        else:
            for other in range(work[PLAYERS]):
                short_loop()
                work[ROW * other + LEFT] = work[ROW * other + RIGHT] = other
    return True


@helper
def name_ring(work: Ints, roller: int) -> int:
    """Load the three standing registers, and answer with the ring's shape."""
    left, right = work[ROW * roller + LEFT], work[ROW * roller + RIGHT]
    work[ROW * ops.ROLLER + REGISTER] = roller
    work[ROW * ops.LEFT + REGISTER] = left
    work[ROW * ops.RIGHT + REGISTER] = right
    return int(left == right) + int(left == roller)


@helper
def name_player(work: Ints, seat: int, free: int) -> int:
    """The register that holds `seat`, or the free one if none did."""
    if seat < 0:
        return ops.NOBODY
    if seat == seat_in(work, ops.ROLLER):
        return ops.ROLLER
    work[ROW * free + REGISTER] = seat
    last = index(work[ROW * seat + NAMED])  # It may be stale, so the register has to agree.
    found = last if (last > ops.RIGHT) & (last < free) & (seat_in(work, last) == seat) else free
    work[ROW * seat + NAMED] = found
    for register in (ops.RIGHT, ops.LEFT):
        found = register if seat_in(work, register) == seat else found
    return found


@helper
def name_listed(work: Ints, seats: int) -> None:
    """Give the first free registers to a listed ring, but for the roller and the neighbours."""
    for place in range(2, seats - 1):
        short_loop()
        seat, register = index(work[ROW * place + LISTED]), ops.RIGHT - 1 + place
        work[ROW * register + REGISTER], work[ROW * seat + NAMED] = seat, register


@helper
def _note_emptied(cells: Ints, work: Ints, seat: int) -> None:
    """List a seat once, and only if it began the turn with tokens: if not, it has been filled."""
    if work[ROW * seat + FILLED] != cells[at.TURNS]:
        work[ROW * index(work[EMPTIED_COUNT]) + EMPTIED] = seat
        work[EMPTIED_COUNT] += 1


@helper
def shift(code: Ints, pc: int, cells: Ints, work: Ints) -> bool:
    """Pass tokens left, right and center without a branch. False if the roller has too few."""
    roller, tokens = seat_in(work, ops.ROLLER), code[pc + ops.SHIFT.tokens]
    had = cells[HANDS + roller]
    if had < tokens:
        return False
    cells[HANDS + roller] = had - tokens
    emptied = within(had - 1, tokens)
    left, right = seat_in(work, ops.LEFT), seat_in(work, ops.RIGHT)
    filled_left = _give(cells, left, code[pc + ops.SHIFT.left], code[pc + ops.SHIFT.any_left])
    filled_right = _give(cells, right, code[pc + ops.SHIFT.right], code[pc + ops.SHIFT.any_right])
    cells[at.POT] += code[pc + ops.SHIFT.pot]
    cells[at.ROLLS] += code[pc + ops.SHIFT.rolls]
    cells[at.HOLDERS] += int(filled_left) + int(filled_right) - int(emptied)
    # One test, as the compiler would put the unpredictable one of two first.
    if code[ops.WATCH_HANDS] * (int(filled_left) + int(filled_right) + int(emptied)):
        if emptied:
            _note_emptied(cells, work, roller)
        if filled_left:
            work[ROW * left + FILLED] = cells[at.TURNS]
        if filled_right:
            work[ROW * right + FILLED] = cells[at.TURNS]
    return True


@helper
def _give(cells: Ints, seat: int, tokens: int, any_tokens: int) -> bool:
    """Whether that filled an empty hand."""
    had = cells[HANDS + seat]
    cells[HANDS + seat] = had + tokens
    return within(had, any_tokens)


@helper
def move(cells: Ints, work: Ints, source: int, target: int, count: int, how: int) -> bool:
    """Move tokens between places. False if that is a foul, for the hooks to report."""
    held = count if source == BANK else cells[HANDS + source]
    if count < 0 or (count > held and how == ops.EXACTLY):
        return False
    count = held if how == ops.ALL else min(count, held)
    if count and target >= 0 and not seated(cells, work, target):
        return False
    return _change(cells, work, source, target, -count) and _change(
        cells, work, target, source, count
    )


@helper
def _change(cells: Ints, work: Ints, place: int, other: int, change: int) -> bool:
    if place == BANK:
        return True
    before = cells[index(HANDS + place)]
    after = cells[index(HANDS + place)] = before + change
    if place >= 0:
        if (before == 0) != (after == 0):
            cells[at.HOLDERS] += 1 if after else -1
            if after:
                work[ROW * place + FILLED] = cells[at.TURNS]
            else:
                _note_emptied(cells, work, place)
        if other == BANK:
            bought = seat_cell(work, Column.BOUGHT.value, place)
            cells[bought] += change
            return bool(max(after, abs(cells[bought])) <= LARGEST)
    return bool(after <= LARGEST)
