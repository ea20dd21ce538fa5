"""The kernel that plays a batch of games, until it comes to a turn that the tree does not know."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.native.kernel import slots
from lrc_core.native.kernel.draws import Floats, fold, stream_of_game, turned_cell
from lrc_core.native.kernel.hints import index, prefetch, short_loop
from lrc_core.native.kernel.jit import copy, helper, kernel
from lrc_core.native.kernel.program import Ints
from lrc_core.native.kernel.walk import walk
from lrc_core.native.policy import OPENING_DIGEST

# The cursor: the game's index, whether `saved` holds that game, and the turns traced so far.
GAME, BEGUN, TRACED = range(3)


class Batch(NamedTuple):
    """Some games in progress. `finals` has a column for each game, and `trace` a row a turn."""

    opening: Ints
    saved: Ints
    cells: Ints
    finals: Ints
    trace: Ints
    cursor: Ints
    seed: int
    first_game: int
    max_turns: int
    key: Ints  # The policy's (cell, seat) pairs, if there is one.
    rotates: bool
    players: int


@helper
def _digest(batch: Batch) -> np.uint64:
    cells, digest = batch.cells, np.uint64(0)
    if cells[at.TURNS] == at.OPENING:
        return np.uint64(OPENING_DIGEST)
    turned = cells[at.ROLLER] * batch.rotates
    for item in range(len(batch.key)):
        short_loop()
        cell = turned_cell(batch.key[item, 0], batch.key[item, 1], turned, batch.players)
        digest = fold(digest, cells[cell])
    return digest


def _playing(by_policy: bool) -> Callable[..., bool]:
    """A kernel for each way to walk, so that a run compiles only the one that it needs."""

    @kernel
    def play_games(code: Ints, work: Ints, policy: Floats, batch: Batch, fuel: int) -> bool:
        """Play on for about `fuel` turns. False if the turn after the `saved` cells is unknown."""
        cells, cursor, last = batch.cells, batch.cursor, batch.max_turns
        while cursor[GAME] < batch.finals.shape[1] and fuel > 0:
            start = batch.saved if cursor[BEGUN] else batch.opening
            if not cursor[BEGUN]:
                work[slots.POSITION] = stream_of_game(batch.seed, batch.first_game + cursor[GAME])
            position, tracing = work[slots.POSITION], cursor[TRACED] < len(batch.trace)
            until, known = min(last, start[at.TURNS] + (1 if tracing else fuel)), True
            copy(start, cells)
            while known and cells[at.TURNS] < until and not cells[at.OVER]:
                if by_policy:  # It needs a fresh digest for each turn.
                    work[slots.DIGEST] = _digest(batch)
                    known = walk(code, cells, work, policy, cells[at.TURNS] + 1)
                else:
                    known = walk(code, cells, work, None, until)
            if not known:
                # Misses are rare, so playing up to one again is cheaper than keeping a way to undo.
                last, work[slots.POSITION] = cells[at.TURNS], position
            elif last < batch.max_turns:
                copy(cells, batch.saved)
                return False
            else:
                fuel -= cells[at.TURNS] - start[at.TURNS]
                _keep_cells(batch)
        return True

    return play_games


play_games, play_games_by_policy = _playing(by_policy=False), _playing(by_policy=True)


@kernel
def keep_cells(batch: Batch) -> None:
    """Put the cells after a turn where they belong: in the trace, and saved or final."""
    _keep_cells(batch)


@helper
def _keep_cells(batch: Batch) -> None:
    cells, cursor = batch.cells, batch.cursor
    if cursor[TRACED] < len(batch.trace):
        copy(cells, batch.trace[cursor[TRACED]])
        cursor[TRACED] += 1
    cursor[BEGUN] = not cells[at.OVER] and cells[at.TURNS] < batch.max_turns
    if cursor[BEGUN]:
        copy(cells, batch.saved)
    else:
        game, games = index(cursor[GAME]), batch.finals.shape[1]
        for cell in range(len(cells)):
            prefetch(batch.finals, cell * games + game + 8)  # Too many rows to be foreseen.
            batch.finals[cell, game] = cells[cell]
        cursor[GAME] += 1
