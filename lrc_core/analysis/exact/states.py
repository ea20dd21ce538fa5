"""Numbers the states: a hash table of their keys, with open addressing."""

from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.graph import Ints32
from lrc_core.analysis.exact.key import WHOLE_TABLE
from lrc_core.engine import cells as at
from lrc_core.engine.chance import GOLDEN
from lrc_core.native.kernel.draws import mix
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.jit import copy, helper, kernel
from lrc_core.native.kernel.program import Ints

LOOK_AHEAD = 16  # Keys. A look-up waits for memory twice, so both waits are started early.
_GOLDEN = np.uint64(GOLDEN)


class States(NamedTuple):
    keys: Ints32  # A row for each state.
    slots: Ints32  # Each holds a state, or 0 if it is free.
    key_cells: Ints
    rotates: bool
    players: int


@kernel
def write_key(states: States, cells: Ints, key: Ints32) -> bool:
    """False if a number is too large for a key."""
    rotation, fits = cells[at.ROLLER] if states.rotates else 0, True
    for item in range(len(key)):
        short_loop()
        cell, seat = states.key_cells[item, 0], states.key_cells[item, 1]
        if seat != WHOLE_TABLE:
            seat += rotation
            cell += seat - states.players if seat >= states.players else seat
        key[item] = cells[index(cell)]
        fits &= key[item] == cells[index(cell)]
    return fits


@helper
def _first_slot(states: States, key: Ints32) -> int:
    digest = np.uint64(0)
    for item in range(len(key)):
        short_loop()
        digest = (digest + np.uint64(key[item])) * _GOLDEN
    return index(int(np.int64(mix(digest)))) & len(states.slots) - 1


@helper
def _slot_of(states: States, key: Ints32, slot: int) -> int:
    """From `slot` on, the one whose state has this key, or the free one where it belongs."""
    while states.slots[slot]:
        other, same = states.keys[index(states.slots[slot])], True
        for item in range(len(key)):
            short_loop()
            same &= other[item] == key[item]
        if same:
            break
        slot = slot + 1 & len(states.slots) - 1
    return slot


@kernel
def number_states(states: States, found: int, keys: Ints32, numbers: Ints32) -> int:
    """Put each key's state in `numbers`, adding new ones after the `found`; count them all."""
    for row in range(len(keys)):
        numbers[row] = _first_slot(states, keys[row])
    for row in range(len(keys)):
        if row + 2 * LOOK_AHEAD < len(keys):
            prefetch(states.slots, numbers[row + 2 * LOOK_AHEAD])
            likely = states.slots[numbers[row + LOOK_AHEAD]]
            prefetch(states.keys, likely * keys.shape[1])
            prefetch(states.keys, (likely + 1) * keys.shape[1] - 1)
        slot = _slot_of(states, keys[row], numbers[row])
        if not states.slots[slot]:
            copy(keys[row], states.keys[found])
            states.slots[slot] = found
            found += 1
        numbers[row] = states.slots[slot]
    return found
