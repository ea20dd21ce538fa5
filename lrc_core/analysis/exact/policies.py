"""Whether a ruleset needs solving before it can be played. Light to import."""

from typing import TYPE_CHECKING

from lrc_core.analysis.options import Progress
from lrc_core.engine.choices import BEST, BEST_NET
from lrc_core.engine.errors import LimitError
from lrc_core.native.policy import Policy
from lrc_core.ruleset.model import Ruleset, rulebook_of, strategies_of

if TYPE_CHECKING:
    from lrc_core.analysis.exact.coach import Coach


class OutOfReachError(LimitError):
    """Best play cannot be solved at this table, so it cannot be simulated either."""


def coach_for(ruleset: Ruleset, max_memory: int | None, progress: Progress) -> "Coach | None":
    """Best play, if any seat's strategy asks for it."""
    if {BEST, BEST_NET}.isdisjoint(strategies_of(ruleset)) or not rulebook_of(ruleset).best_seats:
        return None
    from lrc_core.analysis.exact.coach import Coach  # Imports numba.

    return Coach(ruleset, max_memory, progress)


def policy_for(ruleset: Ruleset, max_memory: int | None, progress: Progress) -> Policy | None:
    """The same, without keeping the chain in memory."""
    coach = coach_for(ruleset, max_memory, progress)
    return coach.policy if coach else None
