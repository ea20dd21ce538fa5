"""Whether recorded turns would be the same if the table were rotated."""

from collections.abc import Collection

from lrc_core.native.kernel import ops
from lrc_core.native.kernel.ops import Step

# Every instruction is in one of these, so that a new one cannot be overlooked.
_TELLS_SEATS_APART = {ops.NUMBER, ops.ROUND, ops.FORGET}
_TREATS_SEATS_ALIKE = {
    *(ops.PASS, ops.LINE_UP, ops.PASS_LINED_UP, ops.MOVE, ops.WRITE, ops.ADD, ops.SEAT, ops.START),
    *(ops.MARK, ops.SHAKE, ops.DEAL, ops.LOAD, ops.CALC, ops.GATHER, ops.NEW_GROUP, ops.KEEP),
    *(ops.FOLD, ops.READ, ops.TEST, ops.VALUE, ops.DRAW, ops.CHOICE, ops.RING, ops.LIST, ops.TELL),
    *(ops.INCLUDES, ops.ITEM, ops.NEIGHBOUR, ops.ALONG, ops.PICK, ops.PICK_FROM, ops.EACH),
    ops.NAME_RING,
}


def tells_seats_apart(steps: Collection[Step]) -> bool:
    used = {step.instruction for step in steps}
    if unknown := used - _TELLS_SEATS_APART - _TREATS_SEATS_ALIKE:
        raise NotImplementedError(f"nothing says what {unknown} depends on")
    lists = {step.operand("who") for step in steps if step.instruction is ops.LIST}
    return bool(used & _TELLS_SEATS_APART) or ops.EVERYONE in lists
