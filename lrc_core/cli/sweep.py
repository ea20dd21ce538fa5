"""`lrc sweep`."""

from pathlib import Path
from typing import Annotated

import attrs
import typer

import lrc_core
from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.output import Output, watching
from lrc_core.cli.variant import Changes, Variant
from lrc_core.engine.errors import InputError, RuleError

Vary = Annotated[
    list[str] | None,
    typer.Option(
        "--vary",
        metavar="KEY=VALUES",
        help="A key, option or rule, and its values: players=3..12, RULE=off,on, RULE.OPTION=1,5.",
    ),
]
Where = Annotated[
    list[str] | None,
    typer.Option(
        "--where", metavar="CONDITION", help="Keep the variants that meet it: 'minutes.p95<=15'."
    ),
]
Sort = Annotated[
    list[str] | None,
    typer.Option(
        "--sort", metavar="NAME", help="Order by this, lowest first: ratio. Or highest: -tokens."
    ),
]
BestPer = Annotated[
    str | None,
    typer.Option(
        "--best-per", metavar="KEY", help="Keep only the first variant for each value of this key."
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="FILE", help="Save each variant here at once, and resume from it."
    ),
]


@opt.grouped(*opt.STUDYING)
def sweep(
    source: opt.Source,
    vary: Vary,
    where: Where = None,
    sort: Sort = None,
    best_per: BestPer = None,
    out: Out = None,
    *,
    changes: Changes,
    request: Request,
    output: Output,
) -> None:
    """Run a grid of variants, and pick those that meet your conditions.

    --where and --sort take a varied key, or a measure such as ratio, edge, turns, minutes.p95,
    idle_share, best_seat or win.1.
    """
    variant = Variant(source, changes)
    ruleset = variant.load(one_of_many=True)
    delivery = output.prepare([ruleset], out)
    from lrc_core.analysis.sweep.sweeping import run_sweep  # A mistake need not wait.
    from lrc_core.report.terminal.studies import sweep_report

    with watching(request) as watched:
        swept = run_sweep(ruleset, axes_in(vary), watched, where or (), sort or (), best_per, out)
    words = words_for(vary, where, sort)
    again = attrs.evolve(request, seed=swept.seed)
    command = variant.command("sweep", *words, best_per=best_per, **again.deciding())
    delivery.make(swept, sweep_report, command)
    _raise_first_failure(swept, variant)


def words_for(vary: list[str] | None, where: list[str] | None, sort: list[str] | None) -> list[str]:
    """These options as they were typed."""
    given = {"--vary": vary, "--where": where, "--sort": sort}
    return [word for flag, texts in given.items() for text in texts or () for word in (flag, text)]


def axes_in(vary: list[str] | None) -> dict[str, str]:
    axes: dict[str, str] = {}
    for text in vary or ():
        key, _, values = (part.strip() for part in text.partition("="))
        if not key or not values:
            raise InputError(f"--vary takes KEY=VALUES, such as players=3..12, not '{text}'")
        if key in axes:
            raise InputError(f"--vary gives '{key}' twice. Put all its values in one: {key}=A,B")
        axes[key] = values
    return axes


def _raise_first_failure(swept: "lrc_core.Sweep", variant: Variant) -> None:
    """A grid may well have invalid corners, but a failed rule or a limit sets the exit status."""
    from lrc_core.analysis.variants.grid import texts_of

    for cell in swept.failed:
        if cell.error and not isinstance(cell.error, InputError):
            cell.error.add_note(f"That was with {cell.label}.")
            if isinstance(cell.error, RuleError):
                variant.varied(texts_of(cell)).note_replay(cell.error)
            raise cell.error
