"""Plays games on the hooks alone: slow, plain, and right for any rule."""

import itertools
import math
import threading

import numpy as np

from lrc_core.engine.cells import Layout, padded
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import blaming
from lrc_core.engine.game import Game
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.engine.turn import take_turn
from lrc_core.native.kernel.program import Ints
from lrc_core.native.learning.needs import NO_NEEDS, Needs, minding_clocks
from lrc_core.native.purity.by_value import why_by_value
from lrc_core.native.purity.hidden import WatchedRulebook

CLOSELY_WATCHED_TURNS = 500  # After these, hidden state is looked for between batches of games.


class TooLongError(Exception):
    """The games are longer than the run was to allow."""


class HooksRunner:
    effort = recordings = 0

    def __init__(
        self,
        rules: Rulebook,
        stop: threading.Event,
        most_turns_a_game: float = math.inf,
        needs: Needs = NO_NEEDS,
    ) -> None:
        self._most_turns_a_game = most_turns_a_game
        self.layout = Layout(rules.table)
        self.hook_turns = 0
        self._rules = rules
        self._stop = stop
        self._needs = needs
        if isinstance(rules, WatchedRulebook):  # Otherwise a game cannot be played twice.
            rules.clocks = needs.clocks
            rules.watching_generators = any(map(why_by_value, rules.plugins.values()))

    def play(self, seed: int, games: range, most_traced: int = 0) -> tuple[Ints, Ints]:
        """Each game's last cells, and the cells after each of the first `most_traced` turns."""
        rules, finals = self._rules, []
        trace: list[list[int]] = []
        for number in games:
            with blaming(seed, number), minding_clocks(self._needs, rules):
                finals.append(self._play_game(seed, number, trace, most_traced))
        if isinstance(rules, WatchedRulebook):
            rules.check()
        return self._as_array(finals), self._as_array(trace)

    def _play_game(self, seed: int, number: int, trace: list[list[int]], most: int) -> list[int]:
        rules, state = self._rules, State(self.layout, Stream.of_game(seed, number))
        # On average, and ever more loosely: giving up late would waste more than it saves.
        allowed = self._most_turns_a_game * (number + 3) * (1 + number / 30)
        game = Game(state, rules)
        while state.playing:
            if self._stop.is_set():
                raise KeyboardInterrupt
            if self.hook_turns > allowed:
                raise TooLongError
            if self.hook_turns == CLOSELY_WATCHED_TURNS and isinstance(rules, WatchedRulebook):
                rules.watch(False)
            take_turn(rules, game)
            self.hook_turns += 1
            if len(trace) < most:
                trace.append(state.cells.copy())
        return state.cells

    def _as_array(self, rows: list[list[int]]) -> Ints:
        size = self.layout.size
        cells = itertools.chain.from_iterable(
            r if len(r) == size else padded(r, size) for r in rows
        )
        return np.fromiter(cells, np.int64, size * len(rows)).reshape(-1, size)
