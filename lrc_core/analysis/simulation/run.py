"""Decides how many games to play, and in what blocks."""

import contextlib
import math
from collections.abc import Iterator

from lrc_core.analysis.options import COMPILING, Progress
from lrc_core.analysis.simulation import pools
from lrc_core.analysis.simulation.job import Job, Worker
from lrc_core.analysis.simulation.tally import Tally
from lrc_core.native.learning.cost import RECORDED_TURN, cost_of
from lrc_core.native.learning.learner import Learner
from lrc_core.ruleset.model import has_auto_turns, table_of

BUDGET, BLOCK = 300_000_000, 4_000_000  # In native turns.
DEFAULT_GAMES = 1_000_000
PILOT_GAMES = 10
MOST_SAMPLED_GAMES, MOST_SAMPLED_HANDS = 1_000, 3_000_000

# When the tree is given up for the hooks alone, which can use every core. That starts the run
# again, so it is worth it only early on.
PATIENT_RECORDINGS, HOPELESS_MISS_RATE, EARLY = 8_000, 0.2, 0.15


class TooWideError(Exception):
    """The rules ask so much that most turns are new, and the hooks alone would be faster."""


class Run:
    """`tally` always holds games 1 to N, so it can be reported whenever the run is interrupted."""

    def __init__(
        self,
        job: Job,
        jobs: int,
        progress: Progress,
        sample: int | None = None,
        learner: Learner | None = None,
    ) -> None:
        self.job = job
        self.tally = Tally()
        self.interrupted = False
        self.worker = Worker(job, learner)
        self._jobs = jobs if job.watched else 1
        self._progress = progress
        self._total: int | None = None
        self._sample = PILOT_GAMES
        self._most_sampled = MOST_SAMPLED_GAMES if sample is None else sample
        self._cost = float(BLOCK)  # Of one game, as last seen.
        self._learning = job.native

    def play(self, games: int | None, remote: pools.WorkerPool[Tally] | None = None) -> None:
        if self.job.native:
            announce_compiling(self._progress, by_policy=bool(self.job.policy))
        self._total = games
        if games is None:
            games = self._affordable_games()
        self._play_alone_to(min(games, PILOT_GAMES))
        # Threads would only queue for the hooks while the tree is young.
        while self._learning and self.tally.games < games and not remote:
            self._play_alone_to(min(games, 2 * self.tally.games))
        self._total = games
        with contextlib.nullcontext(remote) if remote else self._pool(games) as pool:
            self._play_to(games, pool)

    def _affordable_games(self) -> int:
        """Play 1, 10, 100... games for as long as the next stage would fit the budget."""
        games = 1
        while games < DEFAULT_GAMES:
            played, spent = self.tally.games, self._cost_of(self.tally)
            if self.job.native or games <= PILOT_GAMES:
                self._play_alone_to(games)  # Threads would make the count of misses vary.
                cost = (self._cost_of(self.tally) - spent) / (games - played)
            endless = self.tally.unfinished and has_auto_turns(self.job.ruleset)
            affordable = BUDGET / (10 if endless else 1) / cost
            if affordable < 10 * games:
                return games * next((times for times in (5, 2) if times * games <= affordable), 1)
            games *= 10
        return games

    def _play_alone_to(self, games: int) -> None:
        self._play_to(games, pools.alone(self.worker))
        if self.tally.games == PILOT_GAMES:
            hands = (self.tally.total_turns / PILOT_GAMES + 1) * table_of(self.job.ruleset).players
            room = MOST_SAMPLED_HANDS * math.sqrt(max(self._most_sampled / MOST_SAMPLED_GAMES, 1))
            fitting = min(int(room / hands), self._most_sampled)
            self._sample = fitting if len(self.tally.sample) == PILOT_GAMES else 0

    def _play_to(self, games: int, pool: pools.WorkerPool[Tally]) -> None:
        for block in pool.results((each, self._sample) for each in self._blocks(games, pool.size)):
            with pools.uninterrupted():
                self.tally.add(block)
            self._cost = self._cost_of(block) / block.games
            miss_rate = block.hook_turns / max(block.total_turns, 1)
            self._learning = self.job.native and miss_rate * RECORDED_TURN > 10
            self._progress("Playing", self.tally.games, self._total)
            hopeless = self.tally.recordings > PATIENT_RECORDINGS and miss_rate > HOPELESS_MISS_RATE
            early = self.tally.games < EARLY * (self._total or DEFAULT_GAMES)
            if hopeless and early and self.job.thrift and self.worker.learner:
                raise TooWideError(self.worker.learner.widest_question())

    def _blocks(self, games: int, workers: int) -> Iterator[range]:
        start = self.tally.games + 1
        while start <= games:
            size = max(1, min(int(BLOCK / self._cost), games // max(4 * workers, 1)))
            yield range(start, min(start + size, games + 1))
            start += size

    def _pool(self, games: int) -> contextlib.AbstractContextManager[pools.WorkerPool[Tally]]:
        blocks = (games - self.tally.games) * self._cost / BLOCK
        if self._jobs > 1 and self.job.native:
            return pools.threads(self.worker, self._jobs)
        if self._jobs > 1 and blocks > 10:  # Processes take most of a second to start.
            return pools.processes(self.job, min(self._jobs, int(blocks / 5)))
        return contextlib.nullcontext(pools.alone(self.worker))

    def _cost_of(self, tally: Tally) -> int:
        dealing = tally.games * table_of(self.job.ruleset).players
        return dealing + cost_of(
            tally.total_turns, tally.hook_turns, tally.recordings, tally.effort
        )


def announce_compiling(progress: Progress, by_policy: bool = False) -> None:
    from lrc_core.native.kernel import games, jit  # Imports numba.

    if jit.must_compile(games.play_games_by_policy if by_policy else games.play_games):
        progress(COMPILING, 0, None)
