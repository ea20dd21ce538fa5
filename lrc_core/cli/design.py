"""`lrc design`."""

from pathlib import Path
from typing import Annotated

import attrs
import typer

from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.output import Output, watching
from lrc_core.cli.sweep import Sort, Vary, axes_in, words_for
from lrc_core.cli.variant import Changes, Variant

Where = Annotated[
    list[str] | None,
    typer.Option("--where", metavar="CONDITION", help="A condition to meet: 'minutes<=15'."),
]
Invent = Annotated[bool, typer.Option("--invent", help="It may also make up one new rule.")]
Budget = Annotated[
    float, typer.Option("--budget", metavar="N", help="Do up to this many times the usual work.")
]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Write the first design's ruleset.")
]


@opt.grouped(*(name for name in opt.SIMULATING if name != "games"))
def design(
    source: opt.Source,
    where: Where = None,
    vary: Vary = None,
    sort: Sort = None,
    invent: Invent = False,
    budget: Budget = 1,
    save: Save = None,
    *,
    changes: Changes,
    request: Request,
    output: Output,
) -> None:
    """Search for a game that meets your conditions, at every size of table.

    --players takes a range or a list here: 3..8, or 4,6. With no --vary, it may change tokens,
    dice, who starts and the rules' options, and add one or two rules.
    """
    from lrc_core.analysis.design.brief import Brief
    from lrc_core.ruleset.parsing.values import split_values

    brief = Brief(
        where=where or (),
        players=changes.players,
        vary=axes_in(vary),
        sort=sort or (),
        invent=invent,
        budget=budget,
    )
    # Settings may suit only the tables that are asked for.
    first = None if changes.players is None else split_values(changes.players)[0]
    variant = Variant(source, attrs.evolve(changes, players=first))
    ruleset = variant.load(one_of_many=True)
    delivery = output.prepare([ruleset], save=save)
    from lrc_core.analysis.design.designing import run_design  # A mistake need not wait.
    from lrc_core.report.terminal.design import design_report

    with variant.replayable(), watching(request) as watched:
        found = run_design(ruleset, brief, watched)
    command = Variant(source, changes).command(
        "design",
        *words_for(vary, where, sort),
        invent=invent,
        budget=None if budget == 1 else budget,
        **attrs.evolve(request, seed=found.seed).deciding(),
    )
    delivery.make(found, lambda found: design_report(found, save), command)
