"""Which cells tell one state from another, judging by what the tree asks and does."""

import attrs
import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Block
from lrc_core.engine.state import DISCARD
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.learner import Learner

WHOLE_TABLE = -1


@attrs.frozen
class Key:
    """`cells` are (cell, seat) pairs. If the table `rotates`, seats count from the roller."""

    cells: tuple[tuple[int, int], ...]
    rotates: bool
    counters: tuple[tuple[Block, int], ...]
    width: int  # How many cells a game has.

    def as_array(self) -> Ints:
        return np.array(self.cells, np.int64)


def key_for(learner: Learner) -> Key:
    """Leave out whatever cannot affect play. The answer grows as the tree does."""
    layout, steps = learner.layout, learner.tree.steps
    used = {step.op for step in steps} | {(s.op, s.operands[0]) for s in steps if s.operands}
    rotates = not used & {ops.NUMBER, ops.ROUND, (ops.LIST, ops.EVERYONE)}
    table, seats = [at.POT], [at.HANDS]
    table += [] if rotates else [at.ROLLER]
    table += [at.FIRST] if ops.ROUND in used else []
    table += [at.DIRECTION] if (ops.WRITE, at.DIRECTION) in used else []
    table += [at.DISCARD] if used & {(ops.READ, at.DISCARD), (ops.MOVE, DISCARD)} else []
    seats += [layout.seated] if ops.SEAT in used else []
    for block, cell in layout.blocks.items():
        if block.use == "pile" or (block.use == "memory" and (ops.READ, cell) in used):
            table += range(cell, cell + block.size)
        elif block.use == "seat memory" and (ops.READ, cell) in used:
            seats.append(cell)
    return Key(
        cells=(
            *((cell, WHOLE_TABLE) for cell in table),
            *((cell, seat) for cell in seats for seat in range(layout.table.players)),
        ),
        rotates=rotates,
        counters=tuple((b, c) for b, c in layout.blocks.items() if b.use in ("counter", "fired")),
        width=layout.size,
    )
