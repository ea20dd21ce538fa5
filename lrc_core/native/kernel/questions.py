"""The kernel's answers to the questions that look at many seats."""

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST, Column
from lrc_core.engine.state import Pick, Who
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.draws import Floats, below
from lrc_core.native.kernel.hints import index, short_loop, within
from lrc_core.native.kernel.jit import helper
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.ring import seat_cell, seated, step_from, taking_dice
from lrc_core.native.kernel.slots import (
    EFFORT,
    EMPTIED,
    EMPTIED_COUNT,
    LISTED,
    PLAYERS,
    ROW,
    SPARE_ROWS,
)


@helper
def _distance(cells: Ints, work: Ints, seat: int) -> int:
    distance = (seat - cells[at.ROLLER]) * cells[at.DIRECTION]
    return int(distance + work[PLAYERS] if distance < 0 else distance)


@helper
def ends_round(cells: Ints, work: Ints, seat: int) -> bool:
    seat = taking_dice(cells, work, seat)
    if seat == cells[at.ROLLER]:
        return bool(cells[at.SITTING] <= 1)
    return 0 < _distance(cells, work, cells[at.FIRST]) <= _distance(cells, work, seat)


@helper
def list_empty_handed(cells: Ints, work: Ints) -> int:
    """Mostly they are just those who have run out this turn, and there is no need to search."""
    count = list_ran_out(cells, work)
    found = count == cells[at.SITTING] - cells[at.HOLDERS]
    for item in range(count):
        short_loop()
        found &= seated(cells, work, work[ROW * item + LISTED])
    return count if found else search(cells, work, Who.EMPTY_HANDED.value)


@helper
def list_ran_out(cells: Ints, work: Ints) -> int:
    count = 0
    for item in range(work[EMPTIED_COUNT]):
        seat = index(work[ROW * item + EMPTIED])
        if not cells[HANDS + seat]:
            distance, place = _distance(cells, work, seat), count
            while place and _distance(cells, work, work[ROW * (place - 1) + LISTED]) > distance:
                work[ROW * place + LISTED] = work[ROW * (place - 1) + LISTED]
                place -= 1
            work[ROW * place + LISTED] = seat
            count += 1
    return count


@helper
def mark_holders(cells: Ints, work: Ints) -> None:
    for seat in range(work[PLAYERS]):
        short_loop()
        work[_marked(work, seat)] = cells[HANDS + seat]


@helper
def _marked(work: Ints, seat: int) -> int:
    return index(ROW * (work[PLAYERS] + SPARE_ROWS) + seat)


@helper
def search(cells: Ints, work: Ints, who: int) -> int:
    """Put their seats in LISTED, and answer with their number."""
    if who == Who.RAN_OUT.value:
        return list_ran_out(cells, work)
    players = work[PLAYERS]
    work[EFFORT] += players
    if who == Who.SEATED.value and cells[at.SITTING] == players:
        seat = cells[at.ROLLER]
        for place in range(players):
            short_loop()
            work[ROW * place + LISTED], seat = seat, step_from(work, seat, cells[at.DIRECTION])
        return int(players)
    # So that the loop need not ask who is wanted: tokens from `least`, and a flag not `unwanted`.
    least, count = int(who == Who.HOLDERS.value), 0
    for seat in range(players if who == Who.LEADERS.value else 0):
        short_loop()
        least = max(least, cells[HANDS + seat])
    span = 1 if who == Who.EMPTY_HANDED.value or who == Who.EMPTIED.value else LARGEST + 1
    column = Column.WON.value if who == Who.WINNERS.value else Column.SEATED.value
    anyone = who == ops.EVERYONE or who == Who.PLAYERS.value or who == Who.EMPTIED.value
    flags, unwanted = seat_cell(work, column, 0), -1 if anyone else who == Who.UNSEATED.value
    seat, step = (0, 1) if who == ops.EVERYONE else (cells[at.ROLLER], cells[at.DIRECTION])
    first, last = (0, players - 1) if step > 0 else (players - 1, 0)
    for _ in range(players):
        short_loop()
        member = within(cells[HANDS + index(seat)] - least, span)
        member &= cells[flags + index(seat)] != unwanted
        if who == Who.EMPTIED.value:
            member &= work[_marked(work, seat)] > 0
        work[ROW * index(count) + LISTED] = seat
        count += member
        seat = first if seat == last else seat + step
    return count


@helper
def pick(cells: Ints, work: Ints, path: Floats | None, how: int, besides: int) -> int:
    """The seat picked, or -1."""
    work[EFFORT] += work[PLAYERS]
    if how == Pick.RICHEST.value or how == Pick.POOREST.value:
        return _pick_by_wealth(cells, work, 1 if how == Pick.RICHEST.value else -1, besides)
    anyone = how == Pick.ANYONE.value
    count = work[PLAYERS] if anyone else cells[at.HOLDERS]
    count -= besides >= 0 and (anyone or cells[HANDS + besides] > 0)
    if not count:
        return -1
    seat, passed_over = cells[at.ROLLER], 0 if how == Pick.NEXT.value else below(count, work, path)
    while passed_over >= 0:
        seat = step_from(work, seat, cells[at.DIRECTION])
        passed_over -= (seat != besides) & ((cells[HANDS + seat] > 0) | anyone)
    return int(seat)


@helper
def _pick_by_wealth(cells: Ints, work: Ints, sign: int, besides: int) -> int:
    """The holder whose `sign` times tokens is greatest unsigned, so that an empty hand is least."""
    players, seat, step = work[PLAYERS], cells[at.ROLLER], cells[at.DIRECTION]
    first, last = (0, players - 1) if step > 0 else (players - 1, 0)
    best, best_rank, hidden = -1, np.uint64(0), index(HANDS + besides)
    tokens, cells[hidden] = cells[hidden], 0  # With no seat `besides`, it is a cell not read here.
    for _ in range(players):
        short_loop()
        seat = first if seat == last else seat + step
        rank = np.uint64(cells[HANDS + index(seat)] * sign)
        best = seat if rank > best_rank else best
        best_rank = max(rank, best_rank)
    cells[hidden] = tokens
    return best
