"""Imported by the process that workers are forked from, to do once what each would do first.

It compiles nothing, as no job could start until it had.
"""

import contextlib
import gc
import importlib
import signal

from lrc_core.analysis.exact.compiling import compile_eagerly
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.web.jobs import findings, game, reading
from lrc_core.web.jobs.reporting import NotCompiledError, impatient
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.studies import StudyStage
from lrc_core.web.jobs.tips import Tips

_SKETCH = Sketch(
    "warm",
    """
    players: 3
    tokens: 1
    define:
      turning:
        when: turn_start
        if: agrees("turn")
        do: reverse
    """,
)
_PLAYING = Request(games=100, jobs=1, progress=impatient)
_SOLVING = Request(exact=True, progress=impatient)

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends the workers without a word.
gc.disable()
compile_eagerly()  # Or every small table would be solved slowly, and nothing would be cached.
for _module in ("lrc_core.analysis.good.learning", "lrc_core.web.jobs.designing"):
    importlib.import_module(_module)
with contextlib.suppress(NotCompiledError):
    for _request, _strategy in ((_PLAYING, "usual"), (_SOLVING, "usual"), (_PLAYING, "best")):
        find_result(_SKETCH.load(strategies=[_strategy, "usual", "usual"]), _request, 1)
_result = find_result(_SKETCH.load(), Request(games=10, jobs=1, engine="hooks"), 1)
list(findings.shown(StudyStage(_result)))
list(reading.read(_SKETCH, [("/pot", "1")]))
list(game.replay(next(game.prepare(_SKETCH, 1, "", Tips())), game.Seating(seed=1, seat=1)))
gc.freeze()  # Or a worker's first collection would copy every page that it shares.
gc.set_threshold(10_000)
gc.enable()
