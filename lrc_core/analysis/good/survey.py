"""Plays games with a probe, and turns its log into evidence."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lrc_core.analysis.good import vocabulary
from lrc_core.analysis.good.evidence import Evidence
from lrc_core.analysis.good.probe import Log
from lrc_core.analysis.good.prospects import Array, Positions, Prospects, positions_of, prospects
from lrc_core.analysis.good.situations import Situations, compact
from lrc_core.analysis.good.tips import Line
from lrc_core.engine import cells as at
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.cost import HOOK_TURN
from lrc_core.native.learning.learner import Learner

if TYPE_CHECKING:
    from lrc_core.analysis.simulation.hooks_runner import HooksRunner
    from lrc_core.native.runner import NativeRunner

# Work is counted and not timed, in native turns, so that a ruleset always gets the same tips.
BATCH = 12_000_000
TRACED_TURN, LOGGED_CHOICE = 15, 60  # At a small table.
TRACED_TURNS = 40_000  # At a time.
FITTED_CHOICES = 50_000


class _Tried(NamedTuple):
    seen: Situations
    prospects: Prospects
    batch: Array


class Survey:
    """`probes` is how many seats have one in each game."""

    def __init__(
        self,
        runner: "HooksRunner | NativeRunner",
        learner: Learner | None,
        log: Log,
        probes: int,
        seed: int,
    ) -> None:
        self._runner, self._learner, self._log = runner, learner, log
        self._probes, self._seed = probes, seed
        self._width = 1 + runner.layout.table.players / 16
        self._tried: dict[str, list[_Tried]] = defaultdict(list)
        self.batches = self.games = self._turns = self._kept_games = 0

    def play_batch(self) -> None:
        reached: list[Positions] = []
        logged: dict[str, list[tuple[Ints, Ints, Situations]]] = defaultdict(list)
        traced = 0
        for trace in self._traces(lambda: sum(len(t) for f in logged.values() for t, *_ in f)):
            rotates = self._learner is not None and not self._learner.tells_seats_apart()
            reached.append(positions_of(trace, self._runner.layout, rotates))
            for key, turns, choosers, seen in self._log.read(trace, self._runner.layout):
                logged[key].append((turns + traced, choosers, seen))
            traced += len(trace)
        if logged:
            judge = prospects(Positions(*map(np.concatenate, zip(*reached, strict=True))))
        for key, found in logged.items():
            all_turns, all_choosers, all_seen = zip(*found, strict=True)
            judged = judge(np.concatenate(all_turns), np.concatenate(all_choosers))
            batch = np.full(len(judged.after), self.batches, np.int8)
            self._tried[key].append(_Tried(Situations.joined(all_seen), judged, batch))
        self.batches += 1

    def evidence(self, tips: Mapping[str, Sequence[Line]]) -> dict[str, Evidence]:
        """On each question, unless its `tips` were for another kind of option than it now has."""
        found = {key: self._evidence(key, tips.get(key, ())) for key in self._tried}
        return {
            key: one for key, one in found.items() if all(map(one.can_judge, tips.get(key, ())))
        }

    def _traces(self, logged: Callable[[], int]) -> Iterator[Ints]:
        """Of whole games, until the batch has had its share of work."""
        runner, room = self._runner, int(TRACED_TURNS / self._width)
        start = self._work()
        while (done := self._work() - start + LOGGED_CHOICE * logged() * self._width) < BATCH:
            fitting = min(room / 2 / max(self._turns, 1), (BATCH - done) / max(self._work(), 1))
            count = max(int(self.games * min(fitting, 1)), 1)
            finals, trace = runner.play(self._seed, range(self.games, self.games + count), room)
            ends = np.cumsum(finals[:, at.TURNS] + 1)
            self.games, self._turns = self.games + count, self._turns + int(ends[-1])
            if len(whole := ends[ends <= len(trace)]):
                self._kept_games += len(whole)
                yield trace[: whole[-1]]

    def _work(self) -> float:
        unrecorded = self._runner.hook_turns - self._runner.recordings
        return TRACED_TURN * self._turns * self._width + HOOK_TURN * unrecorded

    def _evidence(self, key: str, tips: Sequence[Line]) -> Evidence:
        tried, earlier = self._tried[key], [line.answer for line in tips]
        log, seen = self._log, Situations.joined([one.seen for one in tried])
        judged = Prospects(
            *map(np.concatenate, zip(*(one.prospects for one in tried), strict=True))
        )
        numbers = {text: compact(values) for text, values in vocabulary.numbers(seen, log.faces)}
        own = {n: menu for n, menu in enumerate(log.menus) if menu.question.casefold() == key}
        menus = {number: menu.options for number, menu in own.items()}
        sizes = np.array([len(menu.options) for menu in log.menus])
        options = np.maximum(sizes[seen.menu], seen.offered.sum(axis=0))
        choices = log.topic(key).rate * self._probes * self._kept_games
        return Evidence(
            question=next(iter(own.values())).question,
            is_pick=not any(menus.values()),
            is_writable=vocabulary.can_write(menus.values()),
            numbers=numbers,
            answers={
                answer: np.where(given < 0, -1, given == seen.tried).astype(np.int8)
                for answer, given in vocabulary.answers(seen, menus, log.topic(key), earlier)
            },
            usual=(seen.usual == seen.tried).astype(np.int8),
            worth=_surprise(judged, seen, list(numbers.values())) * options / choices,
            batch=np.concatenate([one.batch for one in tried]),
            batches=self.batches,
        )


def _surprise(judged: Prospects, seen: Situations, numbers: list[Array]) -> Array:
    """The chooser's prospects after the turn, less all that could be foreseen before answering."""
    trust = judged.others / (judged.others + 2)
    share = seen.hands[0] / np.maximum(seen.hands.sum(axis=0), 1)
    left = judged.after - trust * judged.before
    clues = [np.ones(len(left)), trust, (1 - trust) * share, *numbers]
    some = slice(None, None, len(left) // FITTED_CHOICES + 1)
    known = np.array([clue[some] for clue in clues], np.float64)
    weights = np.linalg.lstsq(known @ known.T, known @ left[some], rcond=1e-10)[0]
    for weight, clue in zip(weights, clues, strict=True):
        left -= weight * clue
    surprise: Array = left
    return surprise
