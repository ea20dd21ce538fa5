"""Plays games natively, handing each turn that the tree does not know to the hooks."""

import threading

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.chance import Stream
from lrc_core.engine.turn import blaming
from lrc_core.native import ring
from lrc_core.native.jit import copy, kernel
from lrc_core.native.learner import Learner
from lrc_core.native.luck import Floats, stream_of_game
from lrc_core.native.program import Copy, Ints
from lrc_core.native.walk import walk

# What the kernel is at: the game's index, whether `saved` holds it, and the turns traced so far.
GAME, BEGUN, TRACED = range(3)

_NO_PATH: Floats = np.zeros(0)


@kernel
def play_games(
    code: Ints,
    opening: Ints,
    saved: Ints,
    work: Ints,
    path: Floats,
    cursor: Ints,
    finals: Ints,
    trace: Ints,
    seed: int,
    first: int,
    max_turns: int,
    fuel: int,
) -> bool:
    """Play on for about `fuel` turns. False if the turn after the `saved` cells is unknown."""
    while cursor[GAME] < len(finals) and fuel > 0:
        cells = finals[cursor[GAME]]
        start = saved if cursor[BEGUN] else opening
        if not cursor[BEGUN]:
            work[ring.POSITION] = stream_of_game(seed, first + cursor[GAME])
        position, known = work[ring.POSITION], True
        tracing = cursor[TRACED] < len(trace)
        until = min(max_turns, start[at.TURNS] + (1 if tracing else fuel))
        while True:
            copy(start, cells)
            work[ring.POSITION] = position
            if until == start[at.TURNS] or walk(code, cells, work, path, until):
                break
            # Misses are rare, so playing up to one again is cheaper than keeping a way to undo.
            until, known = cells[at.TURNS], False
        fuel -= cells[at.TURNS] - start[at.TURNS]
        if tracing and known:
            copy(cells, trace[cursor[TRACED]])
            cursor[TRACED] += 1
        cursor[BEGUN] = not cells[at.OVER] and cells[at.TURNS] < max_turns
        if cursor[BEGUN]:
            copy(cells, saved)
        else:
            cursor[GAME] += 1
        if not known:
            return False
    return True


class NativeDealer:
    """One thread's way to play games. Dealers may share a `Learner`."""

    def __init__(self, learner: Learner, stop: threading.Event) -> None:
        self.layout = learner.layout
        self.hook_turns = 0
        self._learner = learner
        self._stop = stop
        self._program = Copy(learner.tree.program)
        self._work = ring.working_memory(self.layout.table.players)
        self._opening: Ints = np.zeros(0, np.int64)

    @property
    def effort(self) -> int:
        """About how many seats the kernel has looked at beyond the roller's neighbours."""
        return int(self._work[ring.EFFORT])

    def play(self, seed: int, games: range, most_traced: int = 0) -> tuple[Ints, Ints]:
        """Each game's last cells, and the cells after each of the first `most_traced` turns."""
        table, work = self.layout.table, self._work
        width = self._catch_up()
        saved, cursor = np.zeros(width, np.int64), np.zeros(3, np.int64)
        finals = np.empty((len(games), width), np.int64)
        trace = np.empty((most_traced, width), np.int64)
        fuel = max(20_000, 10_000_000 // table.players)  # Python sees Ctrl-C only between calls.
        while cursor[GAME] < len(games):
            if self._stop.is_set():
                raise KeyboardInterrupt
            arrays = (
                self._program.code,
                self._opening,
                saved,
                work,
                _NO_PATH,
                cursor,
                finals,
                trace,
            )
            if play_games(*arrays, seed, games.start, table.max_turns, fuel):
                continue
            after = self._hand_over(saved, seed, games[cursor[GAME]])
            width = self._catch_up()
            saved = _widen(np.array([after]), 1, width)[0]
            finals, trace = (
                _widen(finals, cursor[GAME], width),
                _widen(trace, cursor[TRACED], width),
            )
            if cursor[TRACED] < most_traced:
                trace[cursor[TRACED]] = saved
                cursor[TRACED] += 1
            if saved[at.OVER] or saved[at.TURNS] >= table.max_turns:
                finals[cursor[GAME]] = saved
                cursor[GAME] += 1
                cursor[BEGUN] = False
        return finals, trace[: cursor[TRACED]]

    def _hand_over(self, cells: Ints, seed: int, game: int) -> list[int]:
        position = self._work.view(np.uint64)
        stream = Stream(int(position[ring.POSITION]))
        with self._learner.lock, blaming(seed, game):
            after = self._learner.take_turn(cells.tolist(), stream)
        position[ring.POSITION] = stream.position
        self.hook_turns += 1
        return after

    def _catch_up(self) -> int:
        """Take in what any thread has learnt, and return the number of cells that a game has."""
        with self._learner.lock:
            self._program.catch_up()
            if len(self._opening) != self.layout.size:
                self._opening = np.array(self.layout.opening(), np.int64)
        return len(self._opening)


def _widen(rows: Ints, used: int, width: int) -> Ints:
    """Make room for the blocks of cells that rules have started to use."""
    if rows.shape[1] == width:
        return rows
    wider = np.zeros((len(rows), width), np.int64)
    wider[:used, : rows.shape[1]] = rows[:used]
    return wider
