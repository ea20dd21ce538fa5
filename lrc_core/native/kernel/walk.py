"""Plays turns by walking the tree. It knows no rule, nor even the order of a turn."""

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST
from lrc_core.native.kernel import draws, ops, questions, ring
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, short_loop, within
from lrc_core.native.kernel.jit import helper, kernel
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.ring import ROW, seat_in


@kernel
def walk(code: Ints, cells: Ints, work: Ints, path: Floats, until: int) -> bool:
    """Play until the game ends or has had `until` turns. False, in mid-turn, at a MISS."""
    ring.link_ring(cells, work)
    ring.name_ring(work, index(cells[at.ROLLER]))
    _find_next_turn(code, cells, work)
    pc = code[ops.OPENING_ENTRY] if cells[at.TURNS] == at.OPENING else work[ring.NEXT_TURN]
    while True:
        # The commonest instructions, in the order that they tend to come: falling from one test to
        # the next is faster than a jump through a table.
        pc = index(pc)
        if code[pc] == ops.READ_HAND:
            tokens = min(cells[HANDS + seat_in(work, ops.ROLLER)], code[pc + 3])
            pc = index(code[pc + ops.ANSWERS + index(tokens)])
        if code[pc] == ops.GUIDE:
            pc = draws.guide(code, pc, work, path)
        if code[pc] == ops.SHIFT:
            pc = index(code[pc + 1] if ring.shift(code, pc, cells, work) else pc + ops.SHIFT_SIZE)
        if code[pc] == ops.GUIDE:  # A rule's own chance, after the roll.
            pc = draws.guide(code, pc, work, path)
        if code[pc] == ops.LIST_RAN_OUT:
            if work[ring.EMPTIED_COUNT]:
                pc = _branch(code, pc, questions.list_ran_out(cells, work))
            else:
                pc = index(code[pc + ops.ANSWERS])
        if code[pc] == ops.LIST_EMPTY:
            if cells[at.SITTING] != cells[at.HOLDERS]:
                pc = _branch(code, pc, questions.list_empty_handed(cells, work))
            else:
                pc = index(code[pc + ops.ANSWERS])
        if code[pc] == ops.READ_HOLDERS:
            pc = index(code[pc + ops.ANSWERS + index(min(cells[at.HOLDERS], 2))])
        if code[pc] == ops.PASS_LEFT:
            pc = _pass_dice(cells, work, seat_in(work, ops.LEFT), until)
        elif code[pc] == ops.MISS:
            return pc == ops.STOP_ENTRY
        elif code[pc] != ops.GUIDE:
            pc = _walk_aside(code, pc, cells, work, path, until)


@helper
def _walk_aside(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats, until: int) -> int:
    """Follow the rarer instructions, and return the address of the next that is not one.

    A foul leads to MISS, so that the hooks play the turn and report it.
    """
    while True:
        pc = index(pc)
        op = code[pc]
        if op == ops.PASS_RIGHT:
            pc = _pass_dice(cells, work, seat_in(work, ops.RIGHT), until)
        elif op == ops.PASS:
            seat = ring.taking_dice(cells, work, seat_in(work, code[pc + 1]))
            pc = _pass_dice(cells, work, seat, until)
        elif op == ops.JUMP:
            pc = code[pc + 1]
        elif op == ops.DRAW:
            outcome = draws.draw(code, index(code[pc + 1]), code[pc + ops.WIDTH], work, path)
            pc = code[pc + ops.ANSWERS + index(outcome)]
        elif op == ops.READ_TABLE:
            pc = _branch(code, pc, min(cells[index(code[pc + 1])], code[pc + 3]))
        elif op == ops.READ:
            value = cells[index(code[pc + 1]) + seat_in(work, code[pc + 2])]
            pc = _branch(code, pc, min(value, code[pc + 3]))
        elif op == ops.LIST:
            pc = _branch(code, pc, questions.search(cells, work, code[pc + 1]))
        elif op == ops.RING:
            pc = _branch(code, pc, ring.name_ring(work, index(cells[at.ROLLER])))
        elif op == ops.NUMBER:
            pc = _branch(code, pc, seat_in(work, code[pc + 1]) + 1)
        elif op == ops.ROUND:
            pc = _branch(code, pc, questions.ends_round(cells, work, seat_in(work, code[pc + 1])))
        elif op == ops.ITEM:
            pc = _branch_on_player(code, pc, work, work[ROW * index(code[pc + 1]) + ring.LISTED])
        elif op == ops.NEIGHBOUR:
            seat = ring.neighbour(work, seat_in(work, code[pc + 1]), code[pc + 2])
            pc = _branch_on_player(code, pc, work, seat)
        elif op == ops.PICK:
            besides = seat_in(work, code[pc + 2]) if code[pc + 2] else -1
            seat = questions.pick(cells, work, path, code[pc + 1], besides)
            pc = _branch_on_player(code, pc, work, seat)
        elif op == ops.ADD:
            cell = index(code[pc + 1]) + seat_in(work, code[pc + 2])
            cells[cell] += code[pc + 3]
            if not within(cells[cell] + LARGEST, 2 * LARGEST + 1):
                return ops.MISS
            if code[pc + 4] == ops.JUMP:  # Most hooks end so, having counted that they fired.
                return index(code[pc + 5])
            pc += 4
        elif op == ops.WRITE:
            cells[index(code[pc + 1]) + seat_in(work, code[pc + 2])] = code[pc + 3]
            if code[pc + 1] < HANDS:
                _find_next_turn(code, cells, work)
            pc += 4
        elif op == ops.MOVE:
            source, target = _place(work, code[pc + 1]), _place(work, code[pc + 2])
            if not ring.move(cells, work, source, target, code[pc + 3], code[pc + 4]):
                return ops.MISS
            pc += 5
        elif op == ops.SEAT:
            if not ring.set_seated(cells, work, seat_in(work, code[pc + 1]), code[pc + 2]):
                return ops.MISS
            _find_next_turn(code, cells, work)
            pc += 3
        elif op == ops.START:
            cells[at.ROLLER] = cells[at.FIRST] = seat_in(work, code[pc + 1])
            pc += 2
        elif op == ops.MARK:
            for seat in range(work[ring.PLAYERS]):
                short_loop()
                work[ROW * seat + ring.MARKED] = cells[HANDS + seat]
            pc += 1
        elif op == ops.LINE_UP:
            work[ring.LINED_UP] = seat_in(work, code[pc + 1])
            pc += 2
        elif op == ops.PASS_LINED_UP:
            pc = _pass_dice(cells, work, ring.taking_dice(cells, work, work[ring.LINED_UP]), until)
        elif op == ops.SHAKE:
            pc = _shake(code, pc, cells, work, path)
        elif op == ops.DEAL:
            pc = _deal(code, pc, cells, work, path)
        else:
            return pc


@helper
def _find_next_turn(code: Ints, cells: Ints, work: Ints) -> None:
    """Note where a turn starts, which changes only with the seating, the direction or the end."""
    shape = max(ops.APART, min(3 - cells[at.SITTING], ops.ALONE))
    entry = code[index(ops.TURN_ENTRY + shape + 3 * (cells[at.DIRECTION] < 0))]
    work[ring.NEXT_TURN] = ops.STOP_ENTRY if cells[at.OVER] else entry


@helper
def _pass_dice(cells: Ints, work: Ints, seat: int, until: int) -> int:
    turns = cells[at.TURNS] + 1
    cells[at.ROLLER], cells[at.TURNS], work[ring.EMPTIED_COUNT] = seat, turns, 0
    if turns >= until:
        return ops.STOP_ENTRY
    ring.name_ring(work, seat)
    return int(work[ring.NEXT_TURN])


@helper
def _branch(code: Ints, pc: int, answer: int) -> int:
    if within(answer, code[pc + ops.WIDTH]):
        return index(code[pc + ops.ANSWERS + index(answer)])
    entry, bits = code[pc + ops.RARE], answer
    while entry and code[entry] != answer:
        entry, bits = code[entry + 2 + (bits & 1)], bits >> 1
    return index(code[entry + 1]) if entry else ops.MISS


@helper
def _branch_on_player(code: Ints, pc: int, work: Ints, seat: int) -> int:
    return _branch(code, pc, ring.name_player(work, seat, index(code[pc + 3])))


@helper
def _place(work: Ints, operand: int) -> int:
    return operand if operand < 0 else seat_in(work, operand)


@helper
def _shake(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    cup, dice, faces, sides = index(code[pc + 1]), code[pc + 2], index(code[pc + 3]), pc + 4
    work[ring.EFFORT] += 4 * dice
    total = 0
    for face in range(faces):
        short_loop()
        cells[cup + face] = 0
        total += code[sides + face]
    for _ in range(dice):
        short_loop()
        cells[cup + draws.among(code, sides, total, faces, work, path)] += 1
    return sides + faces


@helper
def _deal(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    pile, hand, kinds, deck = index(code[pc + 1]), index(code[pc + 2]), index(code[pc + 4]), pc + 5
    left = 0
    for kind in range(kinds):
        short_loop()
        cells[hand + kind] = 0
        left += cells[pile + kind]
    for _ in range(code[pc + 3]):
        short_loop()
        if not left:
            for kind in range(kinds):
                short_loop()
                cells[pile + kind] = code[deck + kind] - cells[hand + kind]
                left += cells[pile + kind]
        kind = draws.among(cells, pile, left, kinds, work, path)
        cells[pile + kind] -= 1
        cells[hand + kind] += 1
        left -= 1
    return deck + kinds
