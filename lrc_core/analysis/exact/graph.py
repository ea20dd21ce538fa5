"""The chain's arrays. A state is the table between two turns; an edge is one way a turn goes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.program import Ints

Ints32 = NDArray[np.int32]
Report = Callable[[int, int | None], None]  # Called with the states done, and all if known.

OPENING, END = 0, 1  # The two states that have no key. END has no edges either.

# A state's values are what to expect of the rest of the game. Its rewards are the same for the next
# turn alone. After these columns come the rules' counters, and last a win and a net for each seat.
(
    ENDED,
    UNEXPLORED,
    UNSETTLED,  # While solving: the probability that the other values do not yet account for.
    NO_WINNER,
    POT_WON,
    TURNS,
    TURNS_SQUARED,
    ROLLS,
    ROLLS_SQUARED,
    COUNTERS,
) = range(10)

# An edge's `moves` says whether it is a turn (the opening is not), whether dice were thrown, and in
# its higher bits how many seats the table was rotated to bring the next roller to the front.
IS_TURN, IS_ROLL, ROTATION = 1, 2, 2


class Graph(NamedTuple):
    starts: Ints  # State s has the edges from starts[s] up to starts[s + 1].
    targets: Ints32
    moves: NDArray[np.uint16]
    chances: Floats
    rewards: Floats
    seat_column: int


EDGE_BYTES = 4 + 2 + 8
