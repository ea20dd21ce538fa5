"""Where things are in the kernel's working memory. The recorder needs this, but not numba.

There is a row for each seat and a few more; then each seat's hand at the last MARK; and then the
slots for the numbers and groups of one phase. Nothing in it outlives a turn, or cannot be rebuilt
from the cells, except the stream's position and the count of effort.
"""

ROW, SPARE_ROWS = 8, 7
# A row holds a register, a seat's neighbours, the turn in which its empty hand was last filled,
# an entry in each of two lists of seats (those emptied this turn, and the last LIST), and the
# register that the seat was last named in. The last column of the first rows has the rest.
REGISTER, LEFT, RIGHT, FILLED, EMPTIED, LISTED, NAMED = range(7)
POSITION, EMPTIED_COUNT, PLAYERS, EFFORT, NEXT_TURN, LINED_UP, ZERO = range(ROW - 1, 7 * ROW, ROW)
DIGEST = ZERO + ROW  # By which a policy knows a choice.
COMING = DIGEST + ROW  # The stream's next number.

# A group is its size, how far the loop that is making it has got, and its seats.
SIZE, VISITED, SEATS = range(3)


def first_slot(players: int) -> int:
    return ROW * (players + SPARE_ROWS) + players
