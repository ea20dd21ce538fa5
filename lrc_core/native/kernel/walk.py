"""Plays turns by walking the tree. It knows no rule, nor even the order of a turn."""

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS, LARGEST, Column
from lrc_core.native.kernel import arithmetic, draws, groups, ops, questions, ring, slots
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, real_branch, short_loop, within
from lrc_core.native.kernel.jit import helper, routine
from lrc_core.native.kernel.ops import ANSWERS, UNKNOWN
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.ring import seat_in
from lrc_core.native.kernel.slots import ROW


@routine
def walk(code: Ints, cells: Ints, work: Ints, path: Floats | None, until: int) -> bool:
    """Play until the game ends or has had `until` turns. False, in mid-turn, at a MISS."""
    draws.look_ahead(work)
    ring.link_ring(cells, work)
    ring.name_ring(work, index(cells[at.ROLLER]))
    _find_next_turn(code, cells, work)
    pc = code[ops.OPENING_ENTRY] if cells[at.TURNS] == at.OPENING else work[slots.NEXT_TURN]
    while True:
        # The commonest instructions, in the order that they tend to come: falling from one test to
        # the next is faster than a jump through a table.
        pc = index(pc)
        if code[pc] == ops.READ_HAND:
            tokens = min(cells[HANDS + seat_in(work, ops.ROLLER)], code[pc + ops.READ.most])
            pc = index(code[pc + ops.READ.size + ANSWERS + index(tokens)])
        if code[pc] == ops.GUIDE.op:
            pc = draws.guide(code, pc, work, path)
        if code[pc] == ops.SHIFT.op:
            done = ring.shift(code, pc, cells, work)
            pc = index(code[pc + ops.SHIFT.next] if done else pc + ops.SHIFT.size)
        if code[pc] == ops.GUIDE.op:  # A rule's own chance, after the roll.
            pc = draws.guide(code, pc, work, path)
        while code[pc] == ops.LIST_RAN_OUT:
            if work[slots.EMPTIED_COUNT]:
                pc = _branch(code, pc + ops.LIST.size, questions.list_ran_out(cells, work))
                if code[pc] == ops.ITEM.op:
                    pc = _item(code, pc, work)
            else:
                pc = index(code[pc + ops.LIST.size + ANSWERS])
        if code[pc] == ops.LIST_EMPTY:
            if cells[at.SITTING] != cells[at.HOLDERS]:
                pc = _branch(code, pc + ops.LIST.size, questions.list_empty_handed(cells, work))
                if code[pc] == ops.ITEM.op:
                    pc = _item(code, pc, work)
            else:
                pc = index(code[pc + ops.LIST.size + ANSWERS])
        if code[pc] == ops.LOAD_TEST.op:
            pc = _load_and_test(code, pc, cells, work)
        if code[pc] == ops.READ_HOLDERS:
            pc = index(code[pc + ops.READ.size + ANSWERS + index(min(cells[at.HOLDERS], 2))])
        if code[pc] == ops.PASS_LEFT:
            pc = _pass_dice(cells, work, seat_in(work, ops.LEFT), until)
        elif code[pc] == ops.ROUND.op:
            ends = questions.ends_round(cells, work, seat_in(work, code[pc + ops.ROUND.player]))
            pc = _either(code, pc + ops.ROUND.size, ends)
            if code[pc] == ops.PASS_LEFT:
                pc = _pass_dice(cells, work, seat_in(work, ops.LEFT), until)
        elif code[pc] == ops.READ.op:  # With no cap on the dice, every turn starts so.
            pc = _read(code, pc, cells, work)
        elif code[pc] == ops.MISS.op:
            return pc == ops.STOP_ENTRY
        elif code[pc] != ops.GUIDE.op:
            pc = _walk_aside(code, pc, cells, work, path, until)


@helper
def _walk_aside(
    code: Ints, pc: int, cells: Ints, work: Ints, path: Floats | None, until: int
) -> int:
    """Follow the rarer instructions, and return the address of the next that is not one.

    A foul leads to MISS, so that the hooks play the turn and report it.
    """
    while True:
        pc = index(pc)
        if code[pc] == ops.COUNT:  # Most hooks end with these two, having counted that they fired.
            cell = index(code[pc + ops.ADD.cell])
            cells[cell] += 1
            if cells[cell] > LARGEST:
                return UNKNOWN
            pc += ops.ADD.size
        if code[pc] == ops.JUMP.op:
            pc = index(code[pc + ops.JUMP.address])
            if code[pc] != ops.EACH.op:  # A loop stays here.
                return pc
        if code[pc] == ops.EACH.op:
            group, kept = index(code[pc + ops.EACH.group]), index(code[pc + ops.EACH.kept])
            pc = _branch_on_player(code, pc + ops.EACH.size, work, groups.visit(work, group, kept))
        op = code[pc]
        if op == ops.PASS_RIGHT:
            return _pass_dice(cells, work, seat_in(work, ops.RIGHT), until)
        if op == ops.PASS.op:
            seat = seat_in(work, code[pc + ops.PASS.player])
            return _pass_dice(cells, work, ring.taking_dice(cells, work, seat), until)
        if op == ops.PASS_LINED_UP.op:
            seat = ring.taking_dice(cells, work, work[slots.LINED_UP])
            return _pass_dice(cells, work, seat, until)
        if op == ops.COUNT or op == ops.JUMP.op or op == ops.EACH.op:
            continue
        if op == ops.LINE_UP.op:
            work[slots.LINED_UP] = seat_in(work, code[pc + ops.LINE_UP.player])
            pc += ops.LINE_UP.size
        elif op == ops.DRAW.op:
            bounds, end = index(code[pc + ops.DRAW.bounds]), pc + ops.DRAW.size
            outcome = draws.draw(code, bounds, code[end + ops.WIDTH], work, path)
            pc = code[end + ANSWERS + index(outcome)]
        elif op == ops.READ_TABLE:
            value = min(cells[index(code[pc + ops.READ.cell])], code[pc + ops.READ.most])
            pc = _branch(code, pc + ops.READ.size, value)
        elif op == ops.READ.op:
            pc = _read(code, pc, cells, work)
        elif op == ops.LOAD.op:
            value = cells[_cell(code, pc + ops.LOAD.cell, work)]
            work[index(code[pc + ops.LOAD.into])] = value
            pc += ops.LOAD.size
        elif op == ops.LOAD_TEST.op:
            pc = _load_and_test(code, pc, cells, work)
        elif op == ops.TEST.op:
            pc = _test(code, pc, work)
        elif op == ops.CALC.op:
            pc = _calculate(code, pc, work)
        elif op == ops.VALUE.op:
            pc = _branch(code, pc + ops.VALUE.size, _number(code, pc + ops.VALUE.a_slot, work))
        elif op == ops.LIST.op:
            size = questions.search(cells, work, code[pc + ops.LIST.who])
            pc = _branch(code, pc + ops.LIST.size, size)
        elif op == ops.RING.op:
            pc = _branch(code, pc + ops.RING.size, ring.name_ring(work, index(cells[at.ROLLER])))
        elif op == ops.NUMBER.op:
            pc = _branch(
                code, pc + ops.NUMBER.size, seat_in(work, code[pc + ops.NUMBER.player]) + 1
            )
        elif op == ops.ITEM.op:
            pc = _item(code, pc, work)
        elif op == ops.NAME_RING.op:
            ring.name_listed(work, code[pc + ops.NAME_RING.seats])
            pc += ops.NAME_RING.size
        elif op == ops.NEIGHBOUR.op:
            seat = seat_in(work, code[pc + ops.NEIGHBOUR.player])
            seat = ring.neighbour(work, seat, code[pc + ops.NEIGHBOUR.step])
            pc = _branch_on_player(code, pc + ops.NEIGHBOUR.size, work, seat)
        elif op == ops.PICK.op:
            besides = code[pc + ops.PICK.besides]
            besides = seat_in(work, besides) if besides else -1
            seat = questions.pick(cells, work, path, code[pc + ops.PICK.how], besides)
            pc = _branch_on_player(code, pc + ops.PICK.size, work, seat)
        elif op == ops.ADD.op:
            cell = _cell(code, pc + ops.ADD.cell, work)
            cells[cell] += _number(code, pc + ops.ADD.value_slot, work)
            if not within(cells[cell] + LARGEST, 2 * LARGEST + 1):
                return UNKNOWN
            pc += ops.ADD.size
        elif op == ops.WRITE.op:
            value = _number(code, pc + ops.WRITE.value_slot, work)
            cells[_cell(code, pc + ops.WRITE.cell, work)] = value
            if not within(value + LARGEST, 2 * LARGEST + 1):
                return UNKNOWN
            if code[pc + ops.WRITE.cell] < HANDS:
                _find_next_turn(code, cells, work)
            pc += ops.WRITE.size
        elif op == ops.MOVE.op:
            source = _place(work, code[pc + ops.MOVE.source])
            target = _place(work, code[pc + ops.MOVE.target])
            tokens = _number(code, pc + ops.MOVE.tokens_slot, work)
            if not ring.move(cells, work, source, target, tokens, code[pc + ops.MOVE.how]):
                return UNKNOWN
            pc += ops.MOVE.size
        elif op == ops.SEAT.op:
            seat = seat_in(work, code[pc + ops.SEAT.player])
            if not ring.set_seated(cells, work, seat, code[pc + ops.SEAT.seated]):
                return UNKNOWN
            _find_next_turn(code, cells, work)
            pc += ops.SEAT.size
        elif op == ops.KEEP.op:
            seat = seat_in(work, code[pc + ops.KEEP.player])
            groups.keep(work, index(code[pc + ops.KEEP.group]), seat)
            pc += ops.KEEP.size
        elif op == ops.SHAKE.op:
            pc = _shake(code, pc, cells, work, path)
        elif op == ops.DEAL.op:
            pc = _deal(code, pc, cells, work, path)
        elif op == ops.GATHER.op:
            size = questions.search(cells, work, code[pc + ops.GATHER.who])
            groups.from_listed(work, index(code[pc + ops.GATHER.into]), size)
            pc += ops.GATHER.size
        elif op == ops.NEW_GROUP.op:
            group = index(code[pc + ops.NEW_GROUP.into])
            work[group + slots.SIZE] = work[group + slots.VISITED] = 0
            pc += ops.NEW_GROUP.size
        elif op == ops.FOLD.op:
            group, cell = index(code[pc + ops.FOLD.group]), index(code[pc + ops.FOLD.cell])
            value = groups.fold(cells, work, group, code[pc + ops.FOLD.how], cell)
            work[index(code[pc + ops.FOLD.into])] = value
            if abs(value) >= ops.EXACT_BELOW:
                return UNKNOWN
            pc += ops.FOLD.size
        elif op == ops.PICK_FROM.op:
            group = index(code[pc + ops.PICK_FROM.group])
            seat = groups.pick(cells, work, path, group, code[pc + ops.PICK_FROM.how])
            pc = _branch_on_player(code, pc + ops.PICK_FROM.size, work, seat)
        elif op == ops.TELL.op:
            size = groups.to_listed(work, index(code[pc + ops.TELL.group]))
            pc = _branch(code, pc + ops.TELL.size, size)
        elif op == ops.INCLUDES.op:
            seat = seat_in(work, code[pc + ops.INCLUDES.player])
            found = groups.includes(work, index(code[pc + ops.INCLUDES.group]), seat)
            pc = _branch(code, pc + ops.INCLUDES.size, found)
        elif op == ops.ALONG.op:
            seat = seat_in(work, code[pc + ops.ALONG.player]) + code[pc + ops.ALONG.seats]
            seat -= work[slots.PLAYERS] if seat >= work[slots.PLAYERS] else 0
            pc = _branch_on_player(code, pc + ops.ALONG.size, work, seat)
        elif op == ops.CHOICE.op:
            pc = _choose(code, pc, work, path)
        elif op == ops.MARK.op:
            questions.mark_holders(cells, work)
            pc += ops.MARK.size
        elif op == ops.START.op:
            seat = ring.taking_dice(cells, work, seat_in(work, code[pc + ops.START.player]))
            cells[at.ROLLER] = cells[at.FIRST] = seat
            pc += ops.START.size
        elif op == ops.FORGET.op:
            _forget(code, cells, work, code[pc + ops.FORGET.direction])
            pc += ops.FORGET.size
        else:
            return pc


@helper
def _choose(code: Ints, pc: int, work: Ints, path: Floats | None) -> int:
    if path is None:
        return UNKNOWN
    seat, question = seat_in(work, code[pc + ops.CHOICE.player]), code[pc + ops.CHOICE.question]
    options, usual = code[pc + ops.CHOICE.options], code[pc + ops.CHOICE.usual]
    answer = draws.choose(seat, options, usual, question, work, path)
    return _branch(code, pc + ops.CHOICE.size, answer)


@helper
def _cell(code: Ints, operand: int, work: Ints) -> int:
    """The cell that a `cell` operand and the `player` after it stand for."""
    return index(code[operand]) + seat_in(work, code[operand + 1])


@helper
def _number(code: Ints, operand: int, work: Ints) -> int:
    """The number that a slot and the constant after it stand for."""
    return int(work[index(code[operand])] + code[operand + 1])


@helper
def _read(code: Ints, pc: int, cells: Ints, work: Ints) -> int:
    value = cells[_cell(code, pc + ops.READ.cell, work)]
    return _branch(code, pc + ops.READ.size, min(value, code[pc + ops.READ.most]))


@helper
def _load_and_test(code: Ints, pc: int, cells: Ints, work: Ints) -> int:
    value = cells[_cell(code, pc + ops.LOAD_TEST.cell, work)]
    work[index(code[pc + ops.LOAD_TEST.into])] = value
    answer = within(value - code[pc + ops.LOAD_TEST.low], code[pc + ops.LOAD_TEST.span])
    return _either(code, pc + ops.LOAD_TEST.size + ops.TEST.size, answer)


@helper
def _item(code: Ints, pc: int, work: Ints) -> int:
    seat = work[ROW * index(code[pc + ops.ITEM.place]) + slots.LISTED]
    return _branch_on_player(code, pc + ops.ITEM.size, work, seat)


@helper
def _test(code: Ints, pc: int, work: Ints) -> int:
    a, b = _number(code, pc + ops.TEST.a_slot, work), _number(code, pc + ops.TEST.b_slot, work)
    answer = arithmetic.compare(code[pc + ops.TEST.how], a, b)
    return _either(code, pc + ops.TEST.size, answer)


@helper
def _calculate(code: Ints, pc: int, work: Ints) -> int:
    a, b = _number(code, pc + ops.CALC.a_slot, work), _number(code, pc + ops.CALC.b_slot, work)
    how, into = code[pc + ops.CALC.how], index(code[pc + ops.CALC.into])
    if not arithmetic.calculate(how, a, b, work, into):
        real_branch()  # Or the next instruction would wait for this one's result.
        return UNKNOWN
    return int(pc + ops.CALC.size)


@helper
def _find_next_turn(code: Ints, cells: Ints, work: Ints) -> None:
    """Note where a turn starts, which changes only with the seating, the direction or the end."""
    shape = max(ops.APART, min(3 - cells[at.SITTING], ops.ALONE))
    entry = code[index(ops.TURN_ENTRY + shape + 3 * (cells[at.DIRECTION] < 0))]
    work[slots.NEXT_TURN] = ops.STOP_ENTRY if cells[at.OVER] else entry


@helper
def _pass_dice(cells: Ints, work: Ints, seat: int, until: int) -> int:
    turns = cells[at.TURNS] + 1
    cells[at.ROLLER], cells[at.TURNS], work[slots.EMPTIED_COUNT] = seat, turns, 0
    if turns >= until:
        return ops.STOP_ENTRY
    ring.name_ring(work, seat)
    return int(work[slots.NEXT_TURN])


@helper
def _branch(code: Ints, end: int, answer: int) -> int:
    """Where this answer leads, for the question whose operands stop at `end`."""
    if within(answer, code[end + ops.WIDTH]):
        return index(code[end + ANSWERS + index(answer)])
    entry, bits = code[end + ops.RARE], answer
    while entry and code[entry] != answer:
        entry, bits = code[entry + 2 + (bits & 1)], bits >> 1
    return index(code[entry + 1]) if entry else UNKNOWN


@helper
def _either(code: Ints, end: int, answer: bool) -> int:
    """`_branch` for yes or no. A processor that guesses the answer need not wait for it."""
    if answer:
        real_branch()
        return index(code[end + ANSWERS + 1])
    return index(code[end + ANSWERS])


@helper
def _branch_on_player(code: Ints, end: int, work: Ints, seat: int) -> int:
    """For a question whose last operand is the `free` register."""
    return _branch(code, end, ring.name_player(work, seat, index(code[end - 1])))


@helper
def _place(work: Ints, operand: int) -> int:
    return operand if operand < 0 else seat_in(work, operand)


@helper
def _clear(cells: Ints, start: int, size: int) -> None:
    for cell in range(size):
        short_loop()
        cells[index(start + cell)] = 0


@helper
def _total(numbers: Ints, start: int, size: int) -> int:
    total = 0
    for item in range(size):
        short_loop()
        total += numbers[index(start + item)]
    return total


@helper
def _forget(code: Ints, cells: Ints, work: Ints, direction: int) -> None:
    cells[at.OVER], cells[at.ROLLER], cells[at.DIRECTION] = 0, cells[at.FIRST], direction
    _clear(cells, ring.seat_cell(work, Column.WON.value, 0), work[slots.PLAYERS])
    link = code[ops.FORGOTTEN]
    while link:
        _clear(cells, code[link], code[link + 1])
        link = code[link + 2]
    ring.link_ring(cells, work)
    _find_next_turn(code, cells, work)


@helper
def _shake(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats | None) -> int:
    cup, dice = index(code[pc + ops.SHAKE.cup]), code[pc + ops.SHAKE.dice]
    faces, sides = index(code[pc + ops.SHAKE.faces]), int(pc + ops.SHAKE.size)
    work[slots.EFFORT] += 4 * dice
    total = _total(code, sides, faces)
    _clear(cells, cup, faces)
    for _ in range(dice):
        short_loop()
        cells[cup + draws.among(code, sides, total, faces, work, path)] += 1
    return sides + faces


@helper
def _deal(code: Ints, pc: int, cells: Ints, work: Ints, path: Floats | None) -> int:
    pile, hand = index(code[pc + ops.DEAL.pile]), index(code[pc + ops.DEAL.hand])
    kinds, deck = index(code[pc + ops.DEAL.kinds]), int(pc + ops.DEAL.size)
    left = _total(cells, pile, kinds)
    _clear(cells, hand, kinds)
    for _ in range(code[pc + ops.DEAL.cards]):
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
