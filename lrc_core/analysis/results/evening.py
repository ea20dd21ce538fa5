"""What is different about the result of a series."""

import attrs

from lrc_core.analysis.options import SECONDS_PER_ROLL
from lrc_core.analysis.results.estimates import in_minutes
from lrc_core.analysis.results.result import Feel, Result
from lrc_core.engine.plugins import hooks_of
from lrc_core.engine.rulebook import Rulebook
from lrc_core.ruleset.model import Ruleset, rules_of


def is_series(ruleset: Ruleset) -> bool:
    return any("play_again" in hooks_of(rule.kind.cls).values() for rule in rules_of(ruleset))


def as_evening(result: Result, rules: Rulebook) -> Result:
    """At the series' own pace, and without the figures that have meaning for one game only."""
    if not rules.is_series:
        return result
    asked, warnings = result.seconds_per_roll, result.warnings
    pace = rules.pace or asked
    if asked not in (pace, SECONDS_PER_ROLL):
        warnings += (
            f"This series keeps its own time, at {pace:g} seconds a roll and not {asked:g}. "
            "To change that, set its option seconds_per_roll.",
        )
    return attrs.evolve(
        result,
        minutes=in_minutes(result.throws, pace),
        seconds_per_roll=pace,
        feel=Feel(result.feel.sample, result.feel.idle_share),
        course=None,
        warnings=warnings,
    )
