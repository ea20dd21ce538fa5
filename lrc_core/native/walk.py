"""Plays turns by walking the tree. It knows no rule, nor even the order of a turn."""

from lrc_core.engine import cells as at
from lrc_core.engine.cells import LARGEST
from lrc_core.native import luck, ops, questions, ring
from lrc_core.native.jit import helper, index
from lrc_core.native.luck import Floats
from lrc_core.native.program import Ints
from lrc_core.native.ring import ROW, seat_in


@helper
def walk(code: Ints, cells: Ints, work: Ints, path: Floats, until: int) -> bool:
    """Play until the game ends or has had `until` turns. False, in mid-turn, at a MISS."""
    ring.link_ring(cells, work)
    pc = _begin_turn(code, cells, work, index(cells[at.ROLLER]))
    if cells[at.TURNS] == at.OPENING:
        pc = code[ops.OPENING_ENTRY]
    while True:
        pc = index(pc)
        op = code[pc]
        if op == ops.READ:
            value = cells[index(code[pc + 1]) + seat_in(work, code[pc + 2])]
            pc = _branch(code, pc, min(value, code[pc + 3]))
        elif op == ops.PASS:
            roller = _pass_dice(cells, work, seat_in(work, code[pc + 1]))
            if cells[at.OVER] or cells[at.TURNS] >= until:
                return True
            pc = _begin_turn(code, cells, work, roller)
        elif op == ops.DRAW:
            pc = code[pc + ops.ANSWERS + index(luck.draw(code, index(code[pc + 1]), work, path))]
        elif op == ops.SHIFT:
            pc = code[pc + 1] if ring.shift(code, pc, cells, work) else pc + 6
        elif op == ops.JUMP:
            pc = code[pc + 1]
        elif op > ops.DRAW:
            pc = _branch(code, pc, _answer(code, pc, cells, work, path))
        elif op == ops.MISS:
            return False
        else:
            pc = _act(code, pc, cells, work, path)


@helper
def _begin_turn(code: Ints, cells: Ints, work: Ints, roller: int) -> int:
    shape = ring.name_ring(work, roller)
    return int(code[ops.TURN_ENTRY + shape + 3 * (cells[at.DIRECTION] < 0)])


@helper
def _pass_dice(cells: Ints, work: Ints, seat: int) -> int:
    if not ring.seated(cells, work, seat):
        seat = index(work[ROW * seat + (ring.LEFT if cells[at.DIRECTION] > 0 else ring.RIGHT)])
    cells[at.ROLLER] = seat
    cells[at.TURNS] += 1
    work[ring.EMPTIED_COUNT] = 0
    return seat


@helper
def _branch(code: Ints, pc: int, answer: int) -> int:
    if 0 <= answer < code[pc + ops.WIDTH]:
        return int(code[pc + ops.ANSWERS + answer])
    entry, bits = code[pc + ops.RARE], answer
    while entry and code[entry] != answer:
        entry, bits = code[entry + 2 + (bits & 1)], bits >> 1
    return int(code[entry + 1]) if entry else 0


@helper
def _answer(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    op, a, b = code[pc], code[pc + 1], code[pc + 2]
    if op == ops.LIST:
        return questions.list_members(cells, work, a)
    if op == ops.RING:
        return ring.name_ring(work, index(cells[at.ROLLER]))
    if op == ops.NUMBER:
        return seat_in(work, a) + 1
    if op == ops.ROUND:
        return int(questions.ends_round(cells, work, seat_in(work, a)))
    if op == ops.ITEM:
        seat = work[ROW * index(a) + ring.LISTED]
    elif op == ops.NEIGHBOUR:
        seat = work[ROW * seat_in(work, a) + (ring.LEFT if b > 0 else ring.RIGHT)]
    else:
        seat = questions.pick(cells, work, path, a, seat_in(work, b) if b else -1)
    return ring.name_player(work, seat, index(code[pc + 3]))


@helper
def _act(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    """Do an action, and return the next address: 0 after a foul, which the hooks will report."""
    op, a, b = code[pc], code[pc + 1], code[pc + 2]
    if op == ops.ADD or op == ops.WRITE:
        cell = index(a) + seat_in(work, b)
        cells[cell] = code[pc + 3] + (cells[cell] if op == ops.ADD else 0)
        return pc + 4 if abs(cells[cell]) <= LARGEST else 0
    if op == ops.MOVE:
        source, target = a if a < 0 else seat_in(work, a), b if b < 0 else seat_in(work, b)
        return pc + 5 if ring.move(cells, work, source, target, code[pc + 3], code[pc + 4]) else 0
    if op == ops.SEAT:
        return pc + 3 if ring.set_seated(cells, work, seat_in(work, a), b) else 0
    if op == ops.START:
        cells[at.ROLLER] = cells[at.FIRST] = seat_in(work, a)
        return pc + 2
    if op == ops.SHAKE:
        return _shake(code, pc, cells, work, path)
    return _deal(code, pc, cells, work, path)


@helper
def _shake(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    cup, dice, faces, sides = index(code[pc + 1]), code[pc + 2], index(code[pc + 3]), pc + 4
    work[ring.EFFORT] += 4 * dice
    for face in range(faces):
        cells[cup + face] = 0
    for _ in range(dice):
        cells[cup + index(luck.among(code, sides, faces, work, path))] += 1
    return sides + faces


@helper
def _deal(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats) -> int:
    pile, hand, kinds, deck = index(code[pc + 1]), index(code[pc + 2]), index(code[pc + 4]), pc + 5
    left = 0
    for kind in range(kinds):
        cells[hand + kind] = 0
        left += cells[pile + kind]
    for drawn in range(code[pc + 3]):
        if drawn == left:
            for kind in range(kinds):
                cells[pile + kind] = code[deck + kind] - cells[hand + kind]
        kind = index(luck.among(cells, pile, kinds, work, path))
        cells[pile + kind] -= 1
        cells[hand + kind] += 1
    return deck + kinds
