"""The kernel that follows every path through a state's turn, adding an edge for each."""

from typing import NamedTuple

from lrc_core.analysis.exact import graph as col
from lrc_core.analysis.exact.graph import END, OPENING, Graph, Ints32
from lrc_core.analysis.exact.states import States, write_key
from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS
from lrc_core.native.kernel import draws
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, short_loop
from lrc_core.native.kernel.jit import copy, helper, kernel
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.walk import walk

# The cursor: states expanded, edges so far, and the keys of those that await a state's number.
EXPANDED, EDGES, KEYS = range(3)
PAUSED, UNKNOWN_TURN, TOO_LARGE, TOO_LONG = range(4)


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
        short_loop()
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
    code: Ints, states: States, graph: Graph, stage: Stage, cursor: Ints, until: int, keys: Ints32
) -> int:
    """Follow up to `len(keys)` paths, or up to state `until`. Only edges to END get a target."""
    path, after, ready, fuel = stage.path, stage.after, -1, len(keys)
    cursor[KEYS] = 0
    while cursor[EXPANDED] < until and fuel:
        state, fuel = index(cursor[EXPANDED]), fuel - 1
        if state != END:
            if state != ready:
                _set_up(states, stage, state)
                ready = state
            copy(stage.before, after)
            path[draws.CHANCE], path[draws.MADE] = 1, 0
            known = walk(code, after, stage.work, path, after[at.TURNS] + 1)
            chance = path[draws.CHANCE]
            if chance <= -draws.UNLIKELY:
                return TOO_LONG
            if chance <= 0:
                graph.rewards[state, col.UNEXPLORED] -= chance
            elif not known:
                return UNKNOWN_TURN
            else:
                edge = cursor[EDGES]
                graph.targets[edge] = END if after[at.OVER] else -1
                if not after[at.OVER]:
                    if not write_key(states, after, keys[cursor[KEYS]]):
                        return TOO_LARGE
                    cursor[KEYS] += 1
                moves = col.IS_TURN * (state != OPENING) + col.IS_ROLL * after[at.ROLLS]
                graph.moves[edge] = moves + (after[at.ROLLER] * states.rotates << col.ROTATION)
                graph.chances[edge] = chance
                cursor[EDGES] += 1
                _reward(graph.rewards[state], graph.seat_column, stage, states.players, chance)
            if draws.next_path(path):
                continue
        path[draws.GIVEN] = 0
        graph.starts[state + 1] = cursor[EDGES]
        cursor[EXPANDED] += 1
    return PAUSED
