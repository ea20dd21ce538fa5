"""The kernel's answers to the questions that look at many seats."""

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS
from lrc_core.engine.state import Group, Pick
from lrc_core.native import ops
from lrc_core.native.jit import helper, index
from lrc_core.native.luck import Floats, below
from lrc_core.native.program import Ints
from lrc_core.native.ring import (
    EFFORT,
    EMPTIED,
    EMPTIED_COUNT,
    LISTED,
    PLAYERS,
    ROW,
    seated,
    step_from,
)


@helper
def _distance(cells: Ints, work: Ints, seat: int) -> int:
    distance = (seat - cells[at.ROLLER]) * cells[at.DIRECTION]
    return int(distance + work[PLAYERS] if distance < 0 else distance)


@helper
def ends_round(cells: Ints, work: Ints, seat: int) -> bool:
    if seat == cells[at.ROLLER]:
        return bool(cells[at.SITTING] <= 1)
    return 0 < _distance(cells, work, cells[at.FIRST]) <= _distance(cells, work, seat)


@helper
def list_members(cells: Ints, work: Ints, group: int) -> int:
    """Put the group's seats in LISTED, and answer with their number."""
    if group == Group.RAN_OUT.value or group == Group.EMPTY_HANDED.value:
        count = _list_ran_out(cells, work)
        if group == Group.RAN_OUT.value:
            return count
        # Mostly, those who have just run out are the only ones, and there is no need to search.
        found = count == cells[at.SITTING] - cells[at.HOLDERS]
        for item in range(count):
            found &= seated(cells, work, work[ROW * item + LISTED])
        if found:
            return count
    return _search(cells, work, group)


@helper
def _list_ran_out(cells: Ints, work: Ints) -> int:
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
def _search(cells: Ints, work: Ints, group: int) -> int:
    players = work[PLAYERS]
    work[EFFORT] += players
    most = count = 0
    if group == Group.LEADERS.value:
        for seat in range(players):
            most = max(most, cells[HANDS + seat])
    seat, step = (0, 1) if group == ops.EVERYONE else (cells[at.ROLLER], cells[at.DIRECTION])
    for _ in range(players):
        tokens, sits = cells[HANDS + index(seat)], seated(cells, work, seat)
        if group == Group.HOLDERS.value:
            member = tokens > 0
        elif group == Group.LEADERS.value or group == Group.EMPTY_HANDED.value:
            member = sits & (tokens == most)
        elif group == Group.WINNERS.value:
            member = cells[HANDS + 3 * players + seat] > 0
        else:
            member = group == ops.EVERYONE or sits == (group == Group.SEATED.value)
        work[ROW * index(count) + LISTED] = seat
        count += member
        seat = step_from(work, seat, step)
    return count


@helper
def pick(cells: Ints, work: Ints, path: Floats, how: int, besides: int) -> int:
    """The seat picked, or -1."""
    players, anyone = work[PLAYERS], how == Pick.ANYONE.value
    work[EFFORT] += players
    passed_over = 0
    if anyone or how == Pick.RANDOM.value:
        count = players if anyone else cells[at.HOLDERS]
        count -= besides >= 0 and (anyone or cells[HANDS + besides] > 0)
        if not count:
            return -1
        passed_over = below(count, work, path)
    sign = -1 if how == Pick.RICHEST.value else 1 if how == Pick.POOREST.value else 0
    seat, best, best_rank = cells[at.ROLLER], -1, 2**62
    for _ in range(players):
        seat = step_from(work, seat, cells[at.DIRECTION])
        tokens = cells[HANDS + seat]
        eligible = (seat != besides) & ((tokens > 0) | anyone)
        passed_over -= eligible
        better = eligible & (passed_over < 0) & (sign * tokens < best_rank)
        best = seat if better else best
        best_rank = sign * tokens if better else best_rank
    return best
