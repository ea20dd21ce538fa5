"""Chance in the kernel: a game's random stream or, for the solver, one path through a turn.

`path` says which. If it is None, the compiler never sees the code for the other two.

- None: the stream.
- A path: its chance so far, how many steps it has made, how many of those were given to it, and
  then the steps. Each is a draw or a best player's choice.
- A policy: the stream, with choices looked up in a hash table of SLOTS pairs of digest and pick.
"""

import functools
from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

from lrc_core.engine.chance import BITS, GOLDEN, MIX_1, MIX_2, Choice, Odds, Stream
from lrc_core.native.kernel import ops
from lrc_core.native.kernel.hints import index, short_loop
from lrc_core.native.kernel.jit import helper, kernel
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.slots import COMING, DIGEST, POSITION
from lrc_core.native.policy import WHOLE_TABLE, Policy

Floats = NDArray[np.float64]

SLOTS, CHANCE, MADE, GIVEN, STEPS = range(5)
# A step has the outcome taken, and how many there are. A choice has more; FIRST is for the solver.
TAKEN, WIDTH, CHOOSER, USUAL, QUESTION, SO_FAR, FIRST, STEP = range(8)
NOBODY = -1
MOST_STEPS = 1000
UNLIKELY = 1e-20  # Paths are cut here, or a rule that draws again and again would have no end.

_GOLDEN, _MIX_1, _MIX_2 = np.uint64(GOLDEN), np.uint64(MIX_1), np.uint64(MIX_2)


@attrs.define
class PathChances:
    """Makes the hooks follow a path that the kernel could not finish."""

    choices: list[int]
    beyond: Stream  # Any choices would do, but the same one each time might never end a loop.

    def __deepcopy__(self, _: object) -> "PathChances":
        """Each recording makes two, and the general way took a tenth of its time."""
        return PathChances(self.choices.copy(), Stream(self.beyond.position))

    def draw(self, odds: Odds) -> int:
        return self.choices.pop(0) if self.choices else self.beyond.draw(odds)

    def among(self, weights: Sequence[int]) -> int:
        possible = [k for k, weight in enumerate(weights) if weight]
        return possible[self.choices.pop(0)] if self.choices else self.beyond.among(weights)

    def choose(self, choice: Choice) -> int:
        return self.choices.pop(0) if self.choices else choice.usual


@helper
def mix(number: np.uint64) -> np.uint64:
    number = (number ^ number >> np.uint64(30)) * _MIX_1
    number = (number ^ number >> np.uint64(27)) * _MIX_2
    return number ^ number >> np.uint64(31)


@helper
def stream_of_game(seed: int, game: int) -> np.int64:
    return np.int64(mix(mix(np.uint64(seed) + _GOLDEN) + np.uint64(game) * _GOLDEN))


@helper
def look_ahead(work: Ints) -> None:
    """Work out the next random number now, so that no mispredicted branch has to wait for it."""
    work[COMING] = mix(np.uint64(work[POSITION]) + _GOLDEN) >> np.uint64(64 - BITS)


@helper
def _random(work: Ints) -> int:
    number = int(work[COMING])
    work[POSITION] = np.uint64(work[POSITION]) + _GOLDEN
    look_ahead(work)
    return number


@helper
def _follow(path: Floats, alternatives: int) -> int:
    made = int(path[MADE])
    if made == MOST_STEPS or path[CHANCE] < UNLIKELY:
        path[CHANCE] = -abs(path[CHANCE])  # Negative marks a path as cut.
        return 0
    step = index(STEPS + STEP * made)
    if made >= path[GIVEN]:
        path[step + TAKEN], path[step + WIDTH], path[step + CHOOSER] = 0, alternatives, NOBODY
    path[MADE] = made + 1
    return int(path[step + TAKEN])


@helper
def _is_path(path: Floats) -> bool:
    return bool(path[SLOTS] == 0)


@helper
def fold(digest: np.uint64, number: int) -> np.uint64:
    """The same as `native.policy.fold`."""
    digest = (digest + np.uint64(np.int64(number) + 1)) * _GOLDEN
    return digest ^ digest >> np.uint64(32)


@helper
def turned_cell(cell: int, seat: int, turned: int, players: int) -> int:
    """The place of an item of a key, when the table is `turned` by that many seats."""
    if seat == WHOLE_TABLE:
        return index(cell)
    return index(cell + seat + turned - (players if seat + turned >= players else 0))


@helper
def _noted(outcome: int, work: Ints, path: Floats | None) -> int:
    if path is not None:
        work[DIGEST] = fold(np.uint64(work[DIGEST]), outcome)
    return outcome


@helper
def _slot_for(table: Floats, digest: np.uint64) -> int:
    """Where the digest is, or belongs. A pick is stored plus 1, so that 0 marks a free slot."""
    mask = int(table[SLOTS]) - 1
    slot = index(int(np.int64(digest))) & mask
    while table[2 * slot + 3] and np.float64(table[2 * slot + 2]).view(np.uint64) != digest:
        slot = slot + 1 & mask
    return 2 * slot + 2


@kernel
def _fill(table: Floats, digests: NDArray[np.uint64], picks: NDArray[np.int32]) -> None:
    for item in range(len(digests)):
        slot = _slot_for(table, digests[item])
        table[slot], table[slot + 1] = np.uint64(digests[item]).view(np.float64), picks[item] + 1


@functools.lru_cache(maxsize=1)
def policy_table(policy: Policy) -> Floats:
    """The `path` that plays by this policy. Threads may share it."""
    slots = 2 << len(policy.digests).bit_length()
    table = np.zeros(2 + 2 * slots)
    table[SLOTS] = slots
    _fill(table, np.array(policy.digests, np.uint64), np.array(policy.picks, np.int32))
    return table


@helper
def _weigh(path: Floats, chance: float) -> None:
    if path[CHANCE] > 0:
        path[CHANCE] *= chance


@helper
def next_path(path: Floats) -> bool:
    """Turn the last path into the next one, as an odometer does. False if there are no more."""
    for made in range(int(path[MADE]) - 1, -1, -1):
        step = index(STEPS + STEP * made)
        path[step + TAKEN] += 1
        if path[step + TAKEN] < path[step + WIDTH]:
            path[GIVEN] = made + 1
            return True
    return False


@helper
def guide(code: Ints, pc: int, work: Ints, path: Floats | None) -> int:
    """Where the next random number leads or, leaving it unused, the DRAW after this GUIDE."""
    address = index(code[pc + 1 + index(work[COMING] * ops.SLICES >> BITS)])
    if path is not None or not address:
        return pc + 1 + ops.SLICES
    _random(work)
    return address


@helper
def draw(code: Ints, bounds: int, outcomes: int, work: Ints, path: Floats | None) -> int:
    if path is not None and _is_path(path):
        outcome = _follow(path, outcomes)
        below = code[bounds + outcome - 1] if outcome else 0
        _weigh(path, (code[bounds + outcome] - below) / 2.0**BITS)
        return outcome
    number, outcome = _random(work), 0
    while outcomes > 1:
        half = outcomes >> 1
        outcome += half * (number >= code[index(bounds + outcome + half - 1)])
        outcomes -= half
    return _noted(outcome, work, path)


@helper
def choose(seat: int, options: int, usual: int, question: int, work: Ints, path: Floats) -> int:
    """The option that a best player takes."""
    if not _is_path(path):
        pick = int(path[_slot_for(path, np.uint64(work[DIGEST])) + 1]) - 1
        return _noted(usual if pick < 0 else pick, work, path)
    step, option = index(STEPS + STEP * int(path[MADE])), _follow(path, options)
    if path[CHANCE] > 0:
        path[step + CHOOSER], path[step + USUAL], path[step + QUESTION] = seat, usual, question
        path[step + SO_FAR] = path[CHANCE]
    return option


@helper
def below(count: int, work: Ints, path: Floats | None) -> int:
    """One of `count` equal chances."""
    if path is not None and _is_path(path):
        choice = _follow(path, count)
        _weigh(path, 1 / count)
        return choice
    return _noted(_below(count, work), work, path)


@helper
def _below(count: int, work: Ints) -> int:
    return int(_random(work) / 2.0**BITS * count)


@helper
def among(
    weights: Ints, start: int, total: int, kinds: int, work: Ints, path: Floats | None
) -> int:
    """An index into the `kinds` weights from `start`, in proportion to them."""
    kind = possible = 0
    if path is not None and _is_path(path):
        for k in range(kinds):
            short_loop()
            possible += weights[start + k] > 0
        left = _follow(path, possible)
        for k in range(kinds):
            short_loop()
            left -= weights[start + k] > 0
            kind += left >= 0
        _weigh(path, weights[start + kind] / total)
        return index(kind)
    left = _below(total, work)
    for k in range(kinds - 1):
        short_loop()
        left -= weights[index(start + k)]
        kind += left >= 0
    if path is not None:
        for k in range(kind):
            short_loop()
            possible += weights[index(start + k)] > 0
        _noted(possible, work, path)
    return index(kind)
