"""Imported by the process that workers are forked from, to do once what each would do first."""

import functools
import gc
import signal
import sys

from lrc_core.analysis.options import COMPILING
from lrc_core.analysis.request import Request
from lrc_core.analysis.studies.method import find_result
from lrc_core.web.jobs import findings, game, reading
from lrc_core.web.jobs.variant import Variant

_VARIANT = Variant(
    "warm",
    """
    players: 3
    tokens: 1
    strategies: [best, usual, usual]
    define:
      turning:
        when: turn_start
        if: agrees("turn")
        do: reverse
    """,
)


@functools.cache
def _say_once(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def _announce(stage: str, done: int, total: int | None) -> None:
    if stage == COMPILING:
        _say_once(stage)


signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends the workers without a word.
gc.disable()
find_result(_VARIANT.load(), Request(exact=True, progress=_announce), None)
_result = find_result(_VARIANT.load(), Request(games=100, jobs=1, progress=_announce), 1)
list(findings.shown(_result, Request(), None))
list(reading.read(_VARIANT, {}))
list(game.replay(_VARIANT, seed=1, seat=1, answers=()))
gc.freeze()  # Or a worker's first collection would copy every page that it shares.
gc.set_threshold(10_000)
gc.enable()
