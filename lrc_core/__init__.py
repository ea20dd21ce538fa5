"""Narrate, simulate and exactly solve variants of Left Center Right.

The names here and in `lrc_core.testing` are the whole public API.
"""

import importlib
from typing import TYPE_CHECKING

from lrc_core.analysis.results.display import Displayable as _Displayable
from lrc_core.engine.errors import InputError, LimitError, LrcError, RuleError
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.player import Memory, PerSeat, Pile, Player
from lrc_core.engine.roll import Roll
from lrc_core.engine.table import Face, Setup

if TYPE_CHECKING:
    from lrc_core.analysis.exact.solve import solve
    from lrc_core.analysis.playing.play import play
    from lrc_core.analysis.playing.playthrough import Playthrough
    from lrc_core.analysis.results.result import Estimate, Result
    from lrc_core.analysis.simulation.simulate import simulate
    from lrc_core.analysis.studies.compare import Comparison, compare
    from lrc_core.analysis.studies.sweep import Sweep, sweep
    from lrc_core.report.exports import export
    from lrc_core.report.terminal.narration import narrate
    from lrc_core.ruleset.load import load_ruleset
    from lrc_core.ruleset.model import Ruleset

__all__ = [
    "Comparison",
    "Estimate",
    "Event",
    "Face",
    "Game",
    "InputError",
    "LimitError",
    "LrcError",
    "Memory",
    "PerSeat",
    "Pile",
    "Player",
    "Playthrough",
    "Result",
    "Roll",
    "RuleError",
    "Ruleset",
    "Setup",
    "Sweep",
    "compare",
    "export",
    "hookimpl",
    "load_ruleset",
    "narrate",
    "play",
    "simulate",
    "solve",
    "sweep",
]

# Imported on first use, so that a rule or `lrc --help` does not wait for numba.
_LAZY = {
    "Comparison": "analysis.studies.compare",
    "compare": "analysis.studies.compare",
    "play": "analysis.playing.play",
    "Playthrough": "analysis.playing.playthrough",
    "Estimate": "analysis.results.result",
    "Result": "analysis.results.result",
    "simulate": "analysis.simulation.simulate",
    "solve": "analysis.exact.solve",
    "Sweep": "analysis.studies.sweep",
    "sweep": "analysis.studies.sweep",
    "export": "report.exports",
    "narrate": "report.terminal.narration",
    "load_ruleset": "ruleset.load",
    "Ruleset": "ruleset.model",
}


def _notebook_html(outcome: object) -> str:
    from lrc_core.report.html.notebook import notebook_html

    return notebook_html(outcome)


_Displayable._renderer = _notebook_html

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
