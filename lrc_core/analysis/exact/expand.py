"""The kernel that follows every path through a state's turn, adding an edge for each.

An edge's effect is laid out as cells are. It has what the turn added to each cell that is counted,
and the pot if the game ended, so that `Payout` can read it as it reads a whole game.
"""

from typing import NamedTuple

import numpy as np

from lrc_core.analysis.exact.compiling import solver_kernel, walking_kernel
from lrc_core.analysis.exact.graph import BEYOND, END, OPENING, Choices, Graph, Ints32
from lrc_core.analysis.exact.numbering import Numbering, number_of
from lrc_core.engine import cells as at
from lrc_core.engine.cells import HANDS
from lrc_core.native.kernel import draws
from lrc_core.native.kernel.draws import Floats
from lrc_core.native.kernel.hints import index, short_loop
from lrc_core.native.kernel.jit import copy, helper
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.walk import walk
from lrc_core.native.policy import OPENING_DIGEST

# The cursor: the states expanded, the edges and choices so far, the branches of this state's turn,
# and the keys of the edges that await a state's number.
EXPANDED, EDGES, CHOICES, BRANCHES, KEYS = range(5)
PAUSED, UNKNOWN_TURN, TOO_LARGE, TOO_LONG = range(4)
UNNUMBERED = -1
MANY_OUTCOMES = 200
KIND_CHANCE, KIND_EFFECT = range(2)


class Stage(NamedTuple):
    """Where one turn is played: from the cells `before` it to those `after`."""

    opening: Ints
    before: Ints
    after: Ints
    work: Ints
    path: Floats
    counted: Ints  # 1 for each cell whose change is part of an effect.
    effect: Ints
    kind: Ints
    key_cells: Ints
    rotates: bool
    players: int
    last_turn: int  # Play stops here. Unless the count of turns is in the key, it is never reached.
    hasty: bool  # Whether to follow only the first outcome of a draw that has many.


class Found(NamedTuple):
    states: Numbering
    effects: Numbering
    kinds: Numbering
    graph: Graph
    choices: Choices
    cursor: Ints


@solver_kernel
def write_key(stage: Stage, cells: Ints, key: Ints32) -> bool:
    """False if a number is too large for a key."""
    return _write_key(stage, cells, key)


@helper
def _write_key(stage: Stage, cells: Ints, key: Ints32) -> bool:
    rotation, fits = cells[at.ROLLER] if stage.rotates else 0, True
    for item in range(len(key)):
        short_loop()
        cell, seat = stage.key_cells[item, 0], stage.key_cells[item, 1]
        value = cells[draws.turned_cell(cell, seat, rotation, stage.players)]
        key[item] = np.int32(value)
        fits &= key[item] == value
    return fits


@solver_kernel
def set_up(stage: Stage, state: int, key: Ints32) -> None:
    _set_up(stage, state, key)


@helper
def _set_up(stage: Stage, state: int, key: Ints32) -> None:
    """A cell that is not in the key cannot affect play, so any value will do for it."""
    cells = stage.before
    copy(stage.opening, cells)
    if state == OPENING:
        return
    cells[at.ROLLER] = cells[at.HOLDERS] = cells[at.SITTING] = 0
    cells[at.TURNS] += 1
    for item in range(len(key)):
        cells[stage.key_cells[item, 0] + max(stage.key_cells[item, 1], 0)] = key[item]
    for seat in range(stage.players):
        cells[at.HOLDERS] += cells[HANDS + seat] > 0
        cells[at.SITTING] += cells[HANDS + at.Column.SEATED.value * stage.players + seat]


@helper
def _kind_of(found: Found, stage: Stage, chance: float) -> int:
    before, after, effect = stage.before, stage.after, stage.effect
    for cell in range(len(effect)):
        short_loop()
        effect[cell] = (after[cell] - before[cell]) * stage.counted[cell]
    effect[at.TURNS] = before[at.TURNS] != at.OPENING
    effect[at.POT] = after[at.POT] * after[at.OVER]
    effect[at.ROLLER] = after[at.ROLLER] * stage.rotates
    stage.kind[KIND_CHANCE] = np.float64(chance).view(np.int64)
    stage.kind[KIND_EFFECT] = number_of(found.effects, effect)
    return number_of(found.kinds, stage.kind)


@helper
def _branch_of(found: Found, path: Floats, state: int) -> int:
    """The last option that the path takes. Choices that no path has met before are added."""
    cursor, digest, branch = found.cursor, np.uint64(OPENING_DIGEST * (state == OPENING)), 0
    for item in range(0 if state == OPENING else found.states.rows.shape[1]):
        short_loop()
        digest = draws.fold(digest, found.states.rows[state, item])
    for made in range(int(path[draws.MADE])):
        step = path[draws.STEPS + draws.STEP * made :]
        if step[draws.CHOOSER] != draws.NOBODY:
            if made >= path[draws.GIVEN]:
                step[draws.FIRST] = cursor[BRANCHES] + 1
                choice = found.choices[cursor[CHOICES]]
                choice["state"], choice["follows"], choice["digest"] = state, branch, digest
                choice["first"], choice["options"] = step[draws.FIRST], step[draws.WIDTH]
                choice["seat"], choice["question"] = step[draws.CHOOSER], step[draws.QUESTION]
                choice["usual"], choice["chance"] = step[draws.USUAL], step[draws.SO_FAR]
                cursor[BRANCHES] += choice["options"]
                cursor[CHOICES] += 1
            branch = int(step[draws.FIRST] + step[draws.TAKEN])
        digest = draws.fold(digest, int(step[draws.TAKEN]))
    return branch


@helper
def next_path(path: Floats, hasty: bool) -> bool:
    for made in range(int(path[draws.MADE]) * hasty):
        step = path[draws.STEPS + draws.STEP * made :]
        if step[draws.WIDTH] >= MANY_OUTCOMES and step[draws.CHOOSER] == draws.NOBODY:
            step[draws.WIDTH] = 1
    return draws.next_path(path)


@helper
def _has_room(found: Found) -> bool:
    effects, kinds = found.effects, found.kinds
    for table in (effects, kinds):
        if table.used[0] >= min(len(table.rows), len(table.slots) // 2):
            return False
    return bool(found.cursor[CHOICES] + draws.MOST_STEPS <= len(found.choices))


@walking_kernel
def expand(code: Ints, found: Found, stage: Stage, until: int, keys: Ints32) -> int:
    """Follow up to `len(keys)` paths, or up to state `until`."""
    path, after, graph, cursor = stage.path, stage.after, found.graph, found.cursor
    ready, fuel = -1, len(keys)
    cursor[KEYS] = 0
    while cursor[EXPANDED] < until and fuel and _has_room(found):
        state, fuel = index(cursor[EXPANDED]), fuel - 1
        if state != ready:
            _set_up(stage, state, found.states.rows[state])
            ready = state
        copy(stage.before, after)
        path[draws.CHANCE], path[draws.MADE] = 1, 0
        known = walk(code, after, stage.work, path, after[at.TURNS] + 1)
        chance, edge = path[draws.CHANCE], cursor[EDGES]
        if chance <= -draws.UNLIKELY:
            return TOO_LONG
        if chance <= 0:
            graph.targets[edge] = BEYOND
            copy(stage.before, after)
        elif not known:
            return UNKNOWN_TURN
        elif after[at.OVER] or after[at.TURNS] >= stage.last_turn:
            graph.targets[edge] = END
        elif _write_key(stage, after, keys[cursor[KEYS]]):
            graph.targets[edge] = UNNUMBERED
            cursor[KEYS] += 1
        else:
            return TOO_LARGE
        graph.kinds[edge] = _kind_of(found, stage, abs(chance))
        if len(graph.branches):
            graph.branches[edge] = _branch_of(found, path, state)
        cursor[EDGES] += 1
        if not next_path(path, stage.hasty):
            path[draws.GIVEN] = cursor[BRANCHES] = 0
            graph.starts[state + 1] = cursor[EDGES]
            cursor[EXPANDED] += 1
    return PAUSED
