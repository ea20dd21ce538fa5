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

Each instruction declares the aspects of a game that it depends on, and an action those that it
changes. The solver's states, the table's symmetry and what a recorder may reuse follow from that.
"""

import collections
import functools
import operator
from collections.abc import Iterable
from enum import Flag, IntEnum, auto
from typing import Any, NamedTuple

from lrc_core.engine import cells as at
from lrc_core.engine.chance import Odds
from lrc_core.engine.state import DISCARD

Instruction = Any  # A named tuple of `op`, `size`, and the offset of each operand.


class Aspect(Flag):
    TOKENS, SEATING, ROLLER, DIRECTION = auto(), auto(), auto(), auto()
    FIRST, WINNERS, DISCARD = auto(), auto(), auto()
    SEAT_NUMBERS = auto()  # Which seat is which.
    MARKS = auto()  # The hands at the last MARK.
    DRAWN = auto()  # The cups of dice, and the piles and hands of cards.
    CELL = auto()  # The one in the instruction's `cell` operand.


_NONE, _CELL, _TOKENS = Aspect(0), Aspect.CELL, Aspect.TOKENS
_RING = Aspect.SEATING | Aspect.ROLLER | Aspect.DIRECTION
_TABLE = _RING | _TOKENS
_LISTS = _TABLE | Aspect.WINNERS | Aspect.MARKS
_FRESH = Aspect.ROLLER | Aspect.DIRECTION | Aspect.WINNERS | Aspect.DRAWN

INSTRUCTIONS: list[Instruction] = []
DEPENDS: list[Aspect] = []  # By op, as is the next.
CHANGES: list[Aspect] = []


def _define(name: str, operands: str, depends: Aspect, changes: Aspect) -> Instruction:
    names = operands.split()
    layout = collections.namedtuple(f"{name}_", ["op", "size", *names])  # type: ignore[misc]
    globals()[layout.__name__] = layout  # Where pickle looks for it, when a kernel is cached.
    offsets = (len(INSTRUCTIONS), len(names) + 1, *range(1, len(names) + 1))
    INSTRUCTIONS.append(layout._make(offsets))
    DEPENDS.append(depends)
    CHANGES.append(changes)
    return INSTRUCTIONS[-1]


def _question(name: str, operands: str, depends: Aspect) -> Instruction:
    return _define(name, operands, depends, _NONE)


MISS = _define("MISS", "", _NONE, _NONE)
# The actions up to `next`, which pass tokens left, right and center, as one update.
SHIFT = _define("SHIFT", "next left right pot rolls tokens any_left any_right", _TABLE, _TOKENS)
# Followed by an address, or 0, for each slice of the random numbers, and then by a DRAW.
GUIDE = _define("GUIDE", "", _NONE, _NONE)
JUMP = _define("JUMP", "address", _NONE, _NONE)
PASS = _define("PASS", "player ring_changed", _RING, Aspect.ROLLER)
LINE_UP = _define("LINE_UP", "player", _NONE, _NONE)
PASS_LINED_UP = _define("PASS_LINED_UP", "", _RING, Aspect.ROLLER)
MOVE = _define("MOVE", "source target tokens_slot tokens how", _TABLE, _TOKENS | Aspect.DISCARD)
WRITE = _define("WRITE", "cell player value_slot value", _NONE, _CELL | Aspect.WINNERS)
ADD = _define("ADD", "cell player value_slot value", _CELL, _CELL)
SEAT = _define("SEAT", "player seated", _TABLE, Aspect.SEATING)
START = _define("START", "player", _RING, Aspect.ROLLER | Aspect.FIRST)
# In place of the ITEMs of all who are seated.
NAME_RING = _define("NAME_RING", "seats", _NONE, _NONE)
MARK = _define("MARK", "", _TOKENS, Aspect.MARKS)
FORGET = _define("FORGET", "direction", Aspect.FIRST, _FRESH)
# These two are followed by the sides of each face, or the count of each kind.
SHAKE = _define("SHAKE", "cup dice faces", _NONE, Aspect.DRAWN)
DEAL = _define("DEAL", "pile hand cards kinds", Aspect.DRAWN, Aspect.DRAWN)
LOAD = _define("LOAD", "cell player into", _CELL, _NONE)
# A LOAD, and the answer to the TEST after it: whether the number is within `span` from `low`.
LOAD_TEST = _define("LOAD_TEST", "cell player into low span", _CELL, _NONE)
CALC = _define("CALC", "how a_slot a b_slot b into", _NONE, _NONE)
GATHER = _define("GATHER", "who into", _LISTS, _NONE)
NEW_GROUP = _define("NEW_GROUP", "into", _NONE, _NONE)
KEEP = _define("KEEP", "group player", _NONE, _NONE)
FOLD = _define("FOLD", "how group cell into", _CELL, _NONE)

_FIRST_QUESTION = len(INSTRUCTIONS)
READ = _question("READ", "cell player most", _CELL)
TEST = _question("TEST", "how a_slot a b_slot b", _NONE)
VALUE = _question("VALUE", "a_slot a", _NONE)
DRAW = _question("DRAW", "bounds", _NONE)  # The address of the outcomes' bounds.
CHOICE = _question("CHOICE", "player options usual question", _NONE)  # Its "asked" cell.
RING = _question("RING", "", _RING)  # Answers with the ring's shape.
NUMBER = _question("NUMBER", "player", Aspect.SEAT_NUMBERS)
ROUND = _question("ROUND", "player", _RING | Aspect.FIRST)
LIST = _question("LIST", "who", _LISTS)  # Answers with how many they are; ITEM names each.
TELL = _question("TELL", "group", _NONE)  # The same, for a group.
INCLUDES = _question("INCLUDES", "group player", _NONE)
ITEM = _question("ITEM", "place free", _NONE)
NEIGHBOUR = _question("NEIGHBOUR", "player step free", _RING)
ALONG = _question("ALONG", "player seats free", _NONE)
PICK = _question("PICK", "how besides free", _TABLE)
PICK_FROM = _question("PICK_FROM", "how group free", _TABLE)
# The head of a loop: names the next member, or nobody. The group being `kept` counts the visits.
EACH = _question("EACH", "group kept free", _NONE)

# Common cases of the above, with the same operands. They take no address from one, so a processor
# that has guessed the instruction can start on it before it has finished the last.
_DEFINED = len(INSTRUCTIONS)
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

# What an instruction also depends on, or changes, when an operand has this value.
_ALSO_DEPENDS = {
    LIST.op: ("who", EVERYONE, Aspect.SEAT_NUMBERS),
    MOVE.op: ("source", DISCARD, Aspect.DISCARD),
}
_ALSO_CHANGES = {WRITE.op: ("cell", at.DIRECTION, Aspect.DIRECTION)}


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

    @property
    def depends(self) -> Aspect:
        return self._aspects(DEPENDS, _ALSO_DEPENDS)

    @property
    def changes(self) -> Aspect:
        return self._aspects(CHANGES, _ALSO_CHANGES)

    def operand(self, name: str) -> int:
        return self.operands[int(getattr(self.instruction, name)) - 1]

    def _aspects(self, always: list[Aspect], also: dict[int, tuple[str, int, Aspect]]) -> Aspect:
        op: int = self.instruction.op
        if op in also and self.operand(also[op][0]) == also[op][1]:
            return always[op] | also[op][2]
        return always[op]


def union(aspects: Iterable[Aspect]) -> Aspect:
    return functools.reduce(operator.or_, set(aspects), _NONE)
