"""Solves whatever a ruleset needs before it can be played. Light to import."""

from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.ruleset.model import Ruleset, plays_best


def make_ready(ruleset: Ruleset | Ready, request: Request, *, coached: bool = False) -> Ready:
    """One that is ready already is returned as it is, unless it lacks the coach that is wanted."""
    ready = ruleset if isinstance(ruleset, Ready) else Ready(ruleset)
    if (ready.coach if coached else ready.policy) or not plays_best(ready.ruleset):
        return ready
    from lrc_core.analysis.exact.coach import Coach  # Imports numba.

    coach = Coach(ready.ruleset, request.max_memory, request.progress)
    return Ready(ready.ruleset, coach.policy, coach if coached else None)
