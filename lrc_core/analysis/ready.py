"""A ruleset made ready to play. It is built once for a request, and handed to all that plays it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.native.policy import Policy
from lrc_core.ruleset.answerers import Best
from lrc_core.ruleset.model import Ruleset, rulebook_of

if TYPE_CHECKING:
    from lrc_core.analysis.exact.coach import Coach


@attrs.frozen(eq=False)
class Ready:
    """With its `policy`, if any seat plays best.

    The `coach` that found that also knows the odds. It holds the whole chain, so it is kept only
    when asked for, and never leaves this process.
    """

    ruleset: Ruleset
    policy: Policy | None = None
    coach: Coach | None = None
    warnings: tuple[str, ...] = ()  # From learning its tips.

    def rulebook(self) -> Rulebook:
        rules = rulebook_of(self.ruleset)
        if policy := self.policy:
            answerers = rules.answerers.values
            rules.answerers = PerSeat(
                *(_ByPolicy(a.goal, policy) if isinstance(a, Best) else a for a in answerers)
            )
        return rules

    def __reduce__(self) -> tuple[Any, ...]:
        return Ready, (self.ruleset, self.policy, None, self.warnings)


@attrs.frozen
class _ByPolicy(Best):
    policy: Policy

    def begin_turn(self, rules: Rulebook, state: State) -> None:
        self.policy.begin_turn(rules, state)
