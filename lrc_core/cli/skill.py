"""`lrc skill`."""

import attrs

from lrc_core.analysis.failures import attached
from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.console import warn
from lrc_core.cli.output import Output, watching
from lrc_core.cli.variant import Changes, Variant
from lrc_core.engine.errors import RuleError


@opt.grouped(*(name for name in opt.STUDYING if name != "seconds_per_roll"))
def skill(source: opt.Source, changes: Changes, request: Request, output: Output) -> None:
    """Learn tips for playing well, and say whether players' choices matter.

    Each strategy takes one seat against usual players. Best play is solved if that is quick, or
    with --exact or --max-memory. The others are solved at a small table or with --exact, and
    simulated at a larger one or with --games.
    """
    variant = Variant(source, changes)
    ruleset = variant.load(one_of_many=True)  # A plugin's strategy is tried without being named.
    delivery = output.prepare([ruleset])
    from lrc_core.analysis.skill.study import run_skill  # A mistake need not wait.
    from lrc_core.report.terminal.studies import skill_report
    from lrc_core.ruleset.answerers import USUAL
    from lrc_core.ruleset.casting import for_every_seat
    from lrc_core.ruleset.model import Ruleset, strategies_of
    from lrc_core.ruleset.warnings import idle_plugins

    try:
        with watching(request) as watched:
            found = run_skill(ruleset, watched)
    except RuleError as error:
        tried = attached(error, Ruleset)
        strategy = strategies_of(tried)[0] if tried else USUAL
        variant.varied(for_every_seat(ruleset, strategy)).note_replay(error)
        raise
    warn(() if found.choices else idle_plugins(ruleset))
    again = attrs.evolve(request, seed=found.seed)
    delivery.make(found, skill_report, variant.command("skill", **again.deciding()))
