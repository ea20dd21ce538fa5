"""`lrc compare`."""

from typing import Annotated

import attrs
import typer

import lrc_core
from lrc_core.analysis.failures import attached
from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.output import Output, watching
from lrc_core.cli.variant import Changes, Variant
from lrc_core.engine.errors import RuleError


@opt.grouped(*opt.STUDYING)
def compare(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="RULESET RULESET...", help="Ruleset files, or bundled names."),
    ],
    changes: Changes,
    request: Request,
    output: Output,
) -> None:
    """Put variants side by side, and say which differences are real.

    Each is compared with the first. --players, --set and --rule change them all.
    """
    variants = [Variant(source, changes) for source in sources]
    rulesets = [variant.load(one_of_many=True) for variant in variants]
    delivery = output.prepare(rulesets)
    from lrc_core.analysis.compare.compare import run_comparison  # A mistake need not wait.
    from lrc_core.report.terminal.studies import comparison_report

    try:
        with watching(request) as watched:
            comparison = run_comparison(rulesets, watched)
    except RuleError as error:
        for variant, ruleset in zip(variants, rulesets, strict=True):
            if ruleset is attached(error, lrc_core.Ruleset):
                variant.note_replay(error)
        raise
    again = attrs.evolve(request, seed=comparison.results[0].seed)
    command = variants[0].command("compare", *sources[1:], **again.deciding())
    delivery.make(comparison, comparison_report, command)
