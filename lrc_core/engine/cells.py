"""Where each number of a game is kept. A whole game is one flat list of integers."""

from enum import IntEnum
from typing import Literal, NamedTuple

from lrc_core.engine.table import Table

# Cells for the whole table, then from HANDS on a cell per seat in each `Column`.
ROLLER, FIRST, DIRECTION, OVER, TURNS, ROLLS, POT, DISCARD, HOLDERS, SITTING, HANDS = range(11)

OPENING = -1  # TURNS until the dice reach the first player.
LARGEST = 10**15  # No cell may pass this, so that every engine can hold every number.


class Column(IntEnum):
    HANDS, SEATED, BOUGHT, WON = range(4)


Use = Literal[
    "memory", "seat memory", "pile", "scratch",
    "counter", "seat counter", "fired", "asked", "unusual",
]  # fmt: skip


class Block(NamedTuple):
    """Cells that a rule asked for: one for the game, one per seat, or one per kind of card."""

    use: Use
    rule: str
    name: str
    size: int = 1
    lasts: bool = False  # Whether a memory is kept from one game of a series to the next.

    @property
    def forgotten(self) -> bool:
        return self.use in ("memory", "seat memory", "pile") and not self.lasts


# What `game.turn`, `game.round`, `game.rolls` and `game.throws` read.
CLOCKS = TURN_CLOCK, ROUND_CLOCK, ROLL_CLOCK, THROW_CLOCK = tuple(
    Block("memory", "", name) for name in ("turn", "round", "rolls", "throws")
)
EXTRA_THROWS = Block("counter", "", "extra throws")  # All but the first of each turn's roll.
DEALS = Block("counter", "", "deals")  # The games of a series that were played to their end.


def padded(cells: list[int], size: int) -> list[int]:
    """A copy of `cells` with room for the blocks that rules have started to use since."""
    return cells + [0] * (size - len(cells))


class Layout:
    """Gives each block a place after the fixed cells, when it is first used."""

    def __init__(self, table: Table) -> None:
        self.table = table
        _, self.seated, self.bought, self.won = (HANDS + table.players * c for c in Column)
        self.size = self.fixed_size = HANDS + table.players * len(Column)
        self.blocks: dict[Block, int] = {}

    def place(self, block: Block) -> int:
        if block not in self.blocks:
            self.blocks[block] = self.size
            self.size += block.size
        return self.blocks[block]

    def opening(self) -> list[int]:
        """The cells of a game that has not begun."""
        table = self.table
        cells = [0] * self.size
        cells[ROLLER] = cells[FIRST] = table.first or 0
        cells[DIRECTION] = 1 if table.clockwise else -1
        cells[TURNS] = OPENING
        cells[POT] = table.pot
        cells[HOLDERS] = table.players - table.tokens.count(0)
        cells[SITTING] = table.players
        cells[HANDS : self.bought] = [*table.tokens, *[1] * table.players]
        return cells
