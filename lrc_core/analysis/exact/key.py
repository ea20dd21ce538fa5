"""Which cells tell one state from another, judging by what the tree asks and does."""

from collections.abc import Collection

import attrs
import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.native.kernel.ops import Aspect, Step, union
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.learner import Learner
from lrc_core.native.policy import WHOLE_TABLE


@attrs.frozen
class StateKey:
    """`cells` are (cell, seat) pairs. If the table `rotates`, seats count from the roller."""

    cells: tuple[tuple[int, int], ...]
    rotates: bool
    width: int  # How many cells a game has.

    def as_array(self) -> Ints:
        return np.array(self.cells, np.int64)


def key_for(learner: Learner) -> StateKey:
    """Leave out whatever cannot affect play. The answer grows as the tree does."""
    layout, steps = learner.layout, learner.tree.steps
    needed, rotates = _cells_that_matter(steps, layout), not learner.tells_seats_apart()
    asked, changed = union(s.depends for s in steps), union(s.changes for s in steps)
    # Every turn depends on the direction and the seating, so those matter once they can change.
    table, seats = [at.POT], [at.HANDS]
    table += [] if rotates else [at.ROLLER]
    table += [at.FIRST] if Aspect.FIRST in asked else []
    table += [at.DIRECTION] if Aspect.DIRECTION in changed else []
    table += [at.DISCARD] if Aspect.DISCARD in asked or at.DISCARD in needed else []
    seats += [layout.seated] if Aspect.SEATING in changed else []
    seats += [layout.bought] if layout.bought in needed else []
    # These follow from the key, cannot change, or are written in each turn before they are read.
    settled = {at.HOLDERS, layout.seated}
    for block, cell in layout.blocks.items():
        if block.use == "pile" or (block.use == "memory" and cell in needed):
            table += range(cell, cell + block.size)
        elif block.use == "seat memory" and cell in needed:
            seats.append(cell)
        elif block.use == "scratch":
            settled.update(range(cell, cell + block.size))
    if unknown := needed - {*table, *seats, *settled}:
        raise NotImplementedError(f"the solver's states lack the cells {unknown}, which are read")
    return StateKey(
        cells=(
            *((cell, WHOLE_TABLE) for cell in table),
            *((cell, seat) for cell in seats for seat in range(layout.table.players)),
        ),
        rotates=rotates,
        width=layout.size,
    )


def _cells_that_matter(steps: Collection[Step], layout: Layout) -> set[int]:
    """Those that flow into a question, a move or a count, be it by way of a memory."""
    memories = {cell for block, cell in layout.blocks.items() if "memory" in block.use}
    needed = {step.operand("cell") for step in steps if step.asks and Aspect.CELL in step.depends}
    feeding: dict[int, set[int]] = {}
    for step in steps:
        if Aspect.CELL in step.changes and step.operand("cell") in memories:
            feeding.setdefault(step.operand("cell"), set()).update(step.sources)
        else:
            needed |= step.sources
    while more := {cell for memory in needed for cell in feeding.get(memory, ())} - needed:
        needed |= more
    return needed
