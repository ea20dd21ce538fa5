"""Learns and solves whatever a ruleset needs before it can be played. Light to import."""

import attrs

from lrc_core.analysis.good.tips import as_definition
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.ruleset.answerers import GOOD
from lrc_core.ruleset.casting import with_good
from lrc_core.ruleset.model import Ruleset, plays_best, seats_playing


def make_ready(ruleset: Ruleset | Ready, request: Request, *, coached: bool = False) -> Ready:
    """One that is ready already is returned as it is, unless it lacks the coach that is wanted."""
    ready = ruleset if isinstance(ruleset, Ready) else _with_good_seated(ruleset, request)
    if (ready.coach if coached else ready.policy) or not plays_best(ready.ruleset):
        return ready
    from lrc_core.analysis.exact.coach import Coach  # Imports numba.

    coach = Coach(ready.ruleset, request.max_memory, request.progress)
    return attrs.evolve(ready, policy=coach.policy, coach=coach if coached else None)


def _with_good_seated(ruleset: Ruleset, request: Request) -> Ready:
    """The tips join the ruleset as a definition, so it plays the same again with no learning."""
    if not (seats := seats_playing(ruleset, GOOD)):
        return Ready(ruleset)
    from lrc_core.analysis.good.learning import learn_in_full  # Imports numba.

    learnt = learn_in_full(ruleset, request.progress, seats)
    if learnt.lines:
        return Ready(with_good(ruleset, as_definition(learnt.lines)), warnings=learnt.warnings)
    no_tip = f"No tip was found that does better than usual play, so '{GOOD}' plays as usual."
    warnings = (*learnt.warnings, no_tip) if learnt.real else ()
    return Ready(with_good(ruleset, None), warnings=warnings)
