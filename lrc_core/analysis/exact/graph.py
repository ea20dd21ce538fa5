"""The chain's arrays. A state is the table between two turns; an edge is one way a turn goes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.program import Ints

Ints32 = NDArray[np.int32]
Report = Callable[[int, int | None], None]  # Called with the states done, and all if known.

# The states that have no key. Only the opening has edges. BEYOND stands for all that is unexplored.
END, BEYOND, OPENING = range(3)


class Graph(NamedTuple):
    """Edges are many and their kinds are few, so an edge holds only a target and a kind."""

    starts: Ints  # State s has the edges from starts[s] up to starts[s + 1].
    targets: Ints32
    kinds: Ints32
    branches: Ints32  # The last option taken in the turn, or 0. Empty if no seat plays best.


class Kinds(NamedTuple):
    """For each kind of edge: its chance, given the options taken, and what it does."""

    chances: Floats
    effects: Ints32  # A row of the effects, which are laid out as cells: see `expand`.
    turns: NDArray[np.bool_]  # The opening is an edge, but not a turn.
    rolls: NDArray[np.bool_]
    throws: Ints32  # Empty if they are the same as the rolls.
    rotations: Ints32  # The seats by which the table turned to bring the next roller to the front.

    @property
    def lengths(self) -> list[NDArray[Any]]:
        """What it adds to each length of a game that has to be counted."""
        return [self.turns, self.rolls, *([self.throws] if len(self.throws) else [])]


# A choice within a state's turn. The options of all that turn's choices are numbered from 1, as
# its branches, and a choice comes after the one that it `follows`.
CHOICE = np.dtype(
    [
        ("state", np.int32),
        ("follows", np.int32),  # A branch, or 0.
        ("first", np.int32),  # The branch of its first option.
        ("options", np.int32),
        ("usual", np.int32),
        ("pick", np.int32),
        ("seat", np.int32),
        ("question", np.int32),
        ("reached", np.bool_),  # Whether the picks before it in the turn lead to it.
        ("digest", np.uint64),  # Of the state's key, and the turn's chances and answers so far.
        ("chance", np.float64),  # Of coming to it in this turn, given the options taken.
        ("gain", np.float64),  # What the pick is worth to its seat, less what the usual answer is.
    ],
    align=True,
)
Choices = NDArray[Any]
