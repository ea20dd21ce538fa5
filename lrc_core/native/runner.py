"""Plays games natively, handing each turn that the tree does not know to the hooks."""

import threading

import numpy as np

from lrc_core.engine import cells as at
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import blaming
from lrc_core.native.kernel import ring, slots
from lrc_core.native.kernel.draws import policy_table
from lrc_core.native.kernel.games import (
    GAME,
    TRACED,
    Batch,
    keep_cells,
    play_games,
    play_games_by_policy,
)
from lrc_core.native.kernel.program import Ints, ProgramCopy
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.thrift import Thrift
from lrc_core.native.policy import Policy


class NativeRunner:
    """One thread's way to play games. Runners may share a `Learner`."""

    def __init__(
        self,
        learner: Learner,
        stop: threading.Event,
        thrift: Thrift | None = None,
        policy: Policy | None = None,
    ) -> None:
        self.layout = learner.layout
        self.hook_turns = self.recordings = 0
        self._thrift = thrift
        self._games = self._turns = 0  # In the batches before this one.
        self._learner = learner
        self._stop = stop
        self._program = ProgramCopy(learner.tree.program)
        self._work = ring.working_memory(self.layout.table.players)
        self._opening: Ints = np.zeros(0, np.int64)
        self._policy = policy
        with learner.lock:
            self._path = policy_table(policy) if policy else np.zeros(0)
            self._key = np.array(policy.cells_in(self.layout) if policy else [], np.int64)

    @property
    def effort(self) -> int:
        """About how many seats the kernel has looked at beyond the roller's neighbours."""
        return int(self._work[slots.EFFORT])

    def play(self, seed: int, games: range, most_traced: int = 0) -> tuple[Ints, Ints]:
        """Each game's last cells, and the cells after each of the first `most_traced` turns."""
        table = self.layout.table
        opening = self._catch_up()
        batch = Batch(
            opening=opening,
            saved=opening.copy(),
            cells=opening.copy(),
            finals=np.empty((len(opening), len(games)), np.int64),
            trace=np.empty((most_traced, len(opening)), np.int64),
            cursor=np.zeros(3, np.int64),
            seed=seed,
            first_game=games.start,
            max_turns=table.max_turns,
            key=self._key.reshape(-1, 2),
            rotates=bool(self._policy and self._policy.rotates),
            players=table.players,
        )
        fuel = max(20_000, 10_000_000 // table.players)  # Python sees Ctrl-C only between calls.
        play_on = play_games_by_policy if self._policy else play_games
        while batch.cursor[GAME] < len(games):
            if self._stop.is_set():
                raise KeyboardInterrupt
            if not play_on(self._program.code, self._work, self._path, batch, fuel):
                played = self._hand_over(batch)
                batch = _widened(batch, self._catch_up())
                _keep(batch, played)
        self._games += len(games)
        self._turns += int(batch.finals[at.TURNS].sum())
        return batch.finals.T, batch.trace[: batch.cursor[TRACED]]

    def _hand_over(self, batch: Batch) -> list[list[int]]:
        """Have the hooks play the unknown turn, and return the cells after each that they play."""
        position, done = self._work.view(np.uint64), int(batch.cursor[GAME])
        stream, cells = Stream(int(position[slots.POSITION])), batch.saved.tolist()
        turns = self._turns + int(batch.finals[at.TURNS, :done].sum()) + cells[at.TURNS]
        wait = self._thrift and self._thrift.turns_to_wait(
            self.recordings, turns, self._games + done
        )
        with self._learner.lock, blaming(batch.seed, batch.first_game + done):
            if wait:
                played = self._learner.play_on(cells, stream, wait)
            else:
                played = [self._learner.take_turn(cells, stream)]
        position[slots.POSITION] = stream.position
        self.hook_turns += len(played)
        self.recordings += not wait
        return played

    def _catch_up(self) -> Ints:
        """Take in what any thread has learnt, and return the cells of a new game."""
        with self._learner.lock:
            self._program.catch_up()
            self._work = ring.with_room(self._work, self._learner.tree.program.slots)
            if len(self._opening) != self.layout.size:
                self._opening = np.array(self.layout.opening(), np.int64)
        return self._opening


def _keep(batch: Batch, played: list[list[int]]) -> None:
    """Take in the turns that the hooks played. Another thread may have added cells since."""
    traced = batch.cursor[TRACED]
    if rows := played[:-1][: len(batch.trace) - traced]:
        batch.trace[traced : traced + len(rows)] = 0
        batch.trace[traced : traced + len(rows), : len(rows[0])] = rows
        batch.cursor[TRACED] += len(rows)
    batch.cells[:] = at.padded(played[-1], len(batch.cells))
    keep_cells(batch)


def _widened(batch: Batch, opening: Ints) -> Batch:
    """Make room for any blocks of cells that rules have started to use."""
    old, new, traced = len(batch.opening), len(opening), batch.cursor[TRACED]
    if old == new:
        return batch
    trace = np.zeros((len(batch.trace), new), np.int64)
    trace[:traced, :old] = batch.trace[:traced]
    finals = np.pad(batch.finals, [(0, new - old), (0, 0)])
    return batch._replace(
        opening=opening,
        saved=opening.copy(),
        cells=opening.copy(),
        finals=np.ascontiguousarray(finals),
        trace=trace,
    )
