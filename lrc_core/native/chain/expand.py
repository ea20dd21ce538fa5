"""The kernel that follows every path through a state's turn, finding new states as it goes."""

from typing import NamedTuple

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS
from lrc_core.native import luck
from lrc_core.native.chain import graph as col
from lrc_core.native.chain.graph import END, OPENING, Graph, Ints32
from lrc_core.native.chain.key import WHOLE_TABLE
from lrc_core.native.jit import copy, helper, index, kernel
from lrc_core.native.luck import Floats
from lrc_core.native.program import Ints
from lrc_core.native.walk import walk

# The cursor: states found, states expanded, and edges so far.
FOUND, EXPANDED, EDGES = range(3)
PAUSED, UNKNOWN_TURN, TOO_LARGE = range(3)


class States(NamedTuple):
    """A hash table of keys, with open addressing. A slot holds a state, or 0 if it is free."""

    keys: Ints32
    slots: Ints32
    key_cells: Ints
    rotates: bool
    players: int


class Stage(NamedTuple):
    """Where one turn is played: from the cells `before` it to those `after`."""

    opening: Ints
    before: Ints
    after: Ints
    work: Ints
    path: Floats
    counters: Ints
    token: float
    prize: float


@helper
def _slot_of(states: States, state: int) -> int:
    """The slot of the state with this one's key, or the free slot where it belongs."""
    keys, slots = states.keys, states.slots
    digest = np.uint64(0)
    for item in range(keys.shape[1]):
        digest = (digest + np.uint64(keys[state, item])) * np.uint64(0x9E3779B97F4A7C15)
    slot = index(int(np.int64(luck.mix(digest)))) & len(slots) - 1
    while slots[slot]:
        other, same = index(slots[slot]), True
        for item in range(keys.shape[1]):
            same &= keys[other, item] == keys[state, item]
        if same:
            break
        slot = slot + 1 & len(slots) - 1
    return slot


@kernel
def rehash(states: States, first: int, last: int) -> None:
    for state in range(first, last):
        states.slots[_slot_of(states, state)] = state


@kernel
def find_state(states: States, cursor: Ints, cells: Ints) -> int:
    """The state of these cells, added if it is new. -1 if a number is too large for a key."""
    new, rotation = index(cursor[FOUND]), cells[at.ROLLER] if states.rotates else 0
    for item in range(len(states.key_cells)):
        cell, seat = states.key_cells[item, 0], states.key_cells[item, 1]
        if seat != WHOLE_TABLE:
            seat += rotation
            cell += seat - states.players if seat >= states.players else seat
        if abs(cells[index(cell)]) >= 2**31:
            return -1
        states.keys[new, item] = cells[index(cell)]
    slot = _slot_of(states, new)
    if not states.slots[slot]:
        states.slots[slot] = new
        cursor[FOUND] += 1
    return int(states.slots[slot])


@helper
def _set_up(states: States, stage: Stage, state: int) -> None:
    cells = stage.before
    copy(stage.opening, cells)
    if state == OPENING:
        return
    cells[at.ROLLER] = cells[at.TURNS] = cells[at.HOLDERS] = cells[at.SITTING] = 0
    for item in range(len(states.key_cells)):
        cell, seat = states.key_cells[item, 0], states.key_cells[item, 1]
        cells[cell + max(seat, 0)] = states.keys[state, item]
    for seat in range(states.players):
        cells[at.HOLDERS] += cells[HANDS + seat] > 0
        cells[at.SITTING] += cells[HANDS + states.players + seat]


@helper
def _reward(rewards: Floats, seats: int, stage: Stage, players: int, chance: float) -> None:
    before, after = stage.before, stage.after
    bought, won = HANDS + 2 * players, HANDS + 3 * players
    for column in (col.TURNS, col.TURNS_SQUARED):
        rewards[column] += chance * (before[at.TURNS] != at.OPENING)
    for column in (col.ROLLS, col.ROLLS_SQUARED):
        rewards[column] += chance * after[at.ROLLS]
    for counter in range(len(stage.counters)):
        rewards[col.COUNTERS + counter] += chance * after[stage.counters[counter]]
    winners = 0
    for seat in range(players):
        gain = after[HANDS + seat] - before[HANDS + seat] - after[bought + seat]
        rewards[seats + 2 * seat + 1] += chance * stage.token * gain
        winners += after[won + seat]
    if after[at.OVER]:
        rewards[col.ENDED] += chance
        pot = stage.token * after[at.POT]
        rewards[col.POT_WON if winners else col.NO_WINNER] += chance * (pot if winners else 1)
        for seat in range(players):
            if after[won + seat]:
                rewards[seats + 2 * seat] += chance / winners
                rewards[seats + 2 * seat + 1] += chance / winners * (pot + stage.prize)


@kernel
def expand(
    code: Ints, states: States, graph: Graph, stage: Stage, cursor: Ints, until: int, fuel: int
) -> int:
    """Follow `fuel` paths at most, or up to state `until`. Each may add an edge and a state."""
    path, after, ready = stage.path, stage.after, -1
    while cursor[EXPANDED] < until and fuel:
        state, fuel = index(cursor[EXPANDED]), fuel - 1
        if state != END:
            if state != ready:
                _set_up(states, stage, state)
                ready = state
            copy(stage.before, after)
            path[luck.CHANCE], path[luck.MADE] = 1, 0
            known = walk(code, after, stage.work, path, after[at.TURNS] + 1)
            chance = path[luck.CHANCE]
            if chance <= 0:
                graph.rewards[state, col.UNEXPLORED] -= chance
            elif not known:
                return UNKNOWN_TURN
            else:
                edge = cursor[EDGES]
                graph.targets[edge] = END if after[at.OVER] else find_state(states, cursor, after)
                if graph.targets[edge] < 0:
                    return TOO_LARGE
                moves = col.IS_TURN * (state != OPENING) + col.IS_ROLL * after[at.ROLLS]
                graph.moves[edge] = moves + (after[at.ROLLER] * states.rotates << col.ROTATION)
                graph.chances[edge] = chance
                cursor[EDGES] += 1
                _reward(graph.rewards[state], graph.seat_column, stage, states.players, chance)
            if luck.next_path(path):
                continue
        path[luck.GIVEN] = 0
        graph.starts[state + 1] = cursor[EDGES]
        cursor[EXPANDED] += 1
    return PAUSED
