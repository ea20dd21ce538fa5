"""The instructions of the tree. Each mirrors one primitive of `engine.state.State`.

An action is its code followed by its operands. A question is `[code, a, b, c, width, rare]` and
then `width` addresses, one for each answer from 0. Other answers hang from `rare`, in a digital
search tree of `[answer, address, zero, one]`. Address 0 holds MISS, so an answer that nobody has
recorded stops the kernel.

Operands name a player by register. Register 0 is nobody; then come the roller and the roller's two
neighbours; then whoever the phase's questions have named so far. A question that names a player
answers with their register, which is the first free one if they are new.
"""

# fmt: off
(
    MISS,
    SHIFT,      # next, left, right, pot, rolls, tokens, any left, any right: the actions up to
                # `next`, as one update
    GUIDE,      # an address, or 0, for each slice of the random numbers; then comes a DRAW
    PASS,       # player, whether the ring has changed since it was named
    JUMP,       # address
    MOVE,       # source, target, count or ALL, exact
    WRITE,      # cell, player, value
    ADD,        # cell, player, amount
    SEAT,       # player, seated
    START,      # player
    MARK,       # (notes who has tokens)
    LINE_UP,    # player
    PASS_LINED_UP,
    SHAKE,      # cup, dice, faces, then the sides of each face
    DEAL,       # pile, hand, cards, kinds, then the count of each kind
    # Questions
    READ,       # cell, player, most
    DRAW,       # address of the outcomes' bounds
    RING,       # (answers with the ring's shape)
    NUMBER,     # player
    ROUND,      # player
    LIST,       # group (answers with its size)
    # Questions that name a player. Their last operand is the first free register.
    ITEM,       # index into the last LIST
    NEIGHBOUR,  # player, step
    PICK,       # how, besides
    # Common cases of the above. They take no address from an operand, so a processor that has
    # guessed the instruction can start on it before it has finished the last.
    READ_TABLE,
    PASS_RIGHT,
    PASS_LEFT,
    READ_HAND,
    READ_HOLDERS,
    LIST_RAN_OUT,
    LIST_EMPTY,
) = range(31)
# fmt: on

WIDTH, RARE, ANSWERS = 4, 5, 6
SHIFT_SIZE = 9
ALL = -1
EVERYONE = -1  # The LIST of all seats, in seat order.
NOBODY, ROLLER, LEFT, RIGHT = range(4)

# A ring's shape says which of the three standing registers hold the same player.
APART, ONE_NEIGHBOUR, ALONE = range(3)

# The code begins with MISS, and a second one that stops the kernel when all is well. Then come the
# addresses where the opening starts and where a turn starts for each shape, clockwise and then
# counterclockwise; and last, whether any question needs to know who ran out.
STOP_ENTRY, OPENING_ENTRY, TURN_ENTRY, WATCH_HANDS, HEADER = 1, 2, 3, 9, 10

# A GUIDE settles its DRAW in one look, for a slice that holds only one outcome. With this many,
# that is true of every roll of up to three ordinary dice.
SLICES = 6**3
