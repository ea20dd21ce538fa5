"""The instructions of the tree. Each mirrors one primitive of `engine.state.State`.

An instruction is its code and then its operands, so `code[pc + MOVE.target]` is the target of the
MOVE at `pc`. A question goes on with `[width, rare]` and `width` addresses, one for each answer
from 0. Other answers hang from `rare`, in a digital search tree of `[answer, address, zero, one]`.
Address 0 holds MISS, so an answer that nobody has recorded stops the kernel.

Operands name a player by register. Register 0 is nobody; then come the roller and the roller's two
neighbours; then whoever the phase's questions have named so far. A question that names a player
answers with their register, which is the `free` one if they are new.

Numbers and groups are kept in slots of the working memory. A number is two operands, `x_slot` and
`x`, and is the sum of that slot and that constant. A float is kept as its bits.
"""

import collections
from enum import IntEnum
from typing import Any, NamedTuple

from lrc_core.engine.chance import Odds

Instruction = Any  # A named tuple of `op`, `size`, and the offset of each operand.

ACTIONS: list[Instruction] = []
QUESTIONS: list[Instruction] = []


def _define(kind: list[Instruction], name: str, operands: str = "") -> Instruction:
    names = operands.split()
    layout = collections.namedtuple(f"_{name}", ["op", "size", *names])  # type: ignore[misc]
    globals()[layout.__name__] = layout  # Where pickle looks for it, when a kernel is cached.
    offsets = (len(ACTIONS) + len(QUESTIONS), len(names) + 1, *range(1, len(names) + 1))
    kind.append(layout._make(offsets))
    return kind[-1]


MISS = _define(ACTIONS, "MISS")
# The actions up to `next`, which pass tokens left, right and center, as one update.
SHIFT = _define(ACTIONS, "SHIFT", "next left right pot rolls tokens any_left any_right")
# Followed by an address, or 0, for each slice of the random numbers, and then by a DRAW.
GUIDE = _define(ACTIONS, "GUIDE")
JUMP = _define(ACTIONS, "JUMP", "address")
PASS = _define(ACTIONS, "PASS", "player ring_changed")
LINE_UP = _define(ACTIONS, "LINE_UP", "player")
PASS_LINED_UP = _define(ACTIONS, "PASS_LINED_UP")
MOVE = _define(ACTIONS, "MOVE", "source target tokens_slot tokens how")
WRITE = _define(ACTIONS, "WRITE", "cell player value_slot value")
ADD = _define(ACTIONS, "ADD", "cell player value_slot value")
SEAT = _define(ACTIONS, "SEAT", "player seated")
START = _define(ACTIONS, "START", "player")
NAME_RING = _define(ACTIONS, "NAME_RING", "seats")  # In place of the ITEMs of all who are seated.
MARK = _define(ACTIONS, "MARK")
FORGET = _define(ACTIONS, "FORGET", "direction")
SHAKE = _define(ACTIONS, "SHAKE", "cup dice faces")  # Followed by the sides of each face.
DEAL = _define(ACTIONS, "DEAL", "pile hand cards kinds")  # Followed by the count of each kind.
LOAD = _define(ACTIONS, "LOAD", "cell player into")
# A LOAD, and the answer to the TEST after it: whether the number is within `span` from `low`.
LOAD_TEST = _define(ACTIONS, "LOAD_TEST", "cell player into low span")
CALC = _define(ACTIONS, "CALC", "how a_slot a b_slot b into")
GATHER = _define(ACTIONS, "GATHER", "who into")
NEW_GROUP = _define(ACTIONS, "NEW_GROUP", "into")
KEEP = _define(ACTIONS, "KEEP", "group player")
FOLD = _define(ACTIONS, "FOLD", "how group cell into")

READ = _define(QUESTIONS, "READ", "cell player most")
TEST = _define(QUESTIONS, "TEST", "how a_slot a b_slot b")
VALUE = _define(QUESTIONS, "VALUE", "a_slot a")
DRAW = _define(QUESTIONS, "DRAW", "bounds")  # The address of the outcomes' bounds.
CHOICE = _define(QUESTIONS, "CHOICE", "player options usual question")  # Its "asked" cell.
RING = _define(QUESTIONS, "RING")  # Answers with the ring's shape.
NUMBER = _define(QUESTIONS, "NUMBER", "player")
ROUND = _define(QUESTIONS, "ROUND", "player")
LIST = _define(QUESTIONS, "LIST", "who")  # Answers with how many they are; ITEM names each.
TELL = _define(QUESTIONS, "TELL", "group")  # The same, for a group.
INCLUDES = _define(QUESTIONS, "INCLUDES", "group player")
ITEM = _define(QUESTIONS, "ITEM", "place free")
NEIGHBOUR = _define(QUESTIONS, "NEIGHBOUR", "player step free")
ALONG = _define(QUESTIONS, "ALONG", "player seats free")
PICK = _define(QUESTIONS, "PICK", "how besides free")
PICK_FROM = _define(QUESTIONS, "PICK_FROM", "how group free")
# The head of a loop: names the next member, or nobody. The group being `kept` counts the visits.
EACH = _define(QUESTIONS, "EACH", "group kept free")

# Common cases of the above, with the same operands. They take no address from one, so a processor
# that has guessed the instruction can start on it before it has finished the last.
_DEFINED = len(ACTIONS) + len(QUESTIONS)
READ_TABLE, PASS_RIGHT, COUNT = range(_DEFINED, _DEFINED + 3)
# These come last, so that the kernel can tell them by size before it jumps through a table.
READ_HAND, READ_HOLDERS, LIST_RAN_OUT, LIST_EMPTY, PASS_LEFT = range(_DEFINED + 3, _DEFINED + 8)

WIDTH, RARE, ANSWERS = range(3)  # Counted from the end of a question's operands.
EVERYONE = -1  # The LIST of all seats, in seat order.
NOBODY, ROLLER, LEFT, RIGHT = range(4)
UP_TO, EXACTLY, ALL = range(3)  # How a MOVE takes its count.
EXACT_BELOW = 2**53  # A CALC that would pass this is a MISS: a float could not hold it.


class Calc(IntEnum):
    ADD, SUB, MUL, FLOOR_DIV, MOD, TO_FLOAT, FLOOR = range(7)
    FLOAT_ADD, FLOAT_SUB, FLOAT_MUL, FLOAT_DIV = range(7, 11)


class Compare(IntEnum):
    LESS, EQUAL, FLOAT_LESS, FLOAT_EQUAL = range(4)


# A ring's shape says which of the three standing registers hold the same player.
APART, ONE_NEIGHBOUR, ALONE = range(3)

# The code begins with MISS, and a second one that stops the kernel when all is well. Then come the
# addresses where the opening starts and where a turn starts for each shape, clockwise and then
# counterclockwise; whether any question needs to know who ran out; and the first link in a list
# of `[cell, size, next]`, which are the blocks that FORGET clears.
UNKNOWN, STOP_ENTRY, OPENING_ENTRY, TURN_ENTRY = range(4)
WATCH_HANDS, FORGOTTEN, HEADER = range(9, 12)

# A GUIDE settles its DRAW in one look, for a slice that holds only one outcome. With this many,
# that is true of every roll of up to three ordinary dice.
SLICES = 6**3

_FIRST_QUESTION = len(ACTIONS)


class Step(NamedTuple):
    """An instruction with its operands, and whose hook caused it."""

    instruction: Instruction
    operands: tuple[int, ...]
    rule: str
    sources: frozenset[int] = frozenset()  # The cells that its numbers were worked out from.
    line: tuple[str, int] | None = None  # Where the rule asked.
    odds: Odds | None = None
    shift: tuple[int, int, int, int] | None = None  # Its part in a SHIFT, if it can join one.

    @property
    def asks(self) -> bool:
        return bool(self.instruction.op >= _FIRST_QUESTION)

    def operand(self, name: str) -> int:
        return self.operands[int(getattr(self.instruction, name)) - 1]
