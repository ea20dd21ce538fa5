"""`lrc sweep`."""

from pathlib import Path
from typing import Annotated

import typer

import lrc_core
from lrc_core.analysis.options import SECONDS_PER_ROLL
from lrc_core.cli import options as opt
from lrc_core.cli.compare import Exact
from lrc_core.cli.console import progress_bar, show, show_json, warn
from lrc_core.engine.errors import InputError, RuleError
from lrc_core.report.exports import Exports

Vary = Annotated[
    list[str],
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


def sweep(
    source: opt.Source,
    vary: Vary,
    where: Where = None,
    sort: Sort = None,
    best_per: BestPer = None,
    out: Out = None,
    exact: Exact = False,
    games: opt.Games = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    settings: opt.Settings = None,
    rules: opt.Rules = None,
    plugins: opt.Plugins = None,
    jobs: opt.Jobs = None,
    engine: opt.Engine = "auto",
    cluster: opt.Cluster = None,
    max_memory: opt.MaxMemory = None,
    seconds_per_roll: opt.SecondsPerRoll = SECONDS_PER_ROLL,
    as_json: opt.Json = False,
    csv: opt.Csv = None,
    html: opt.Html = None,
) -> None:
    """Run a grid of variants, and pick those that meet a brief.

    --where and --sort take a varied key, or a measure such as ratio, edge, turns, minutes.p95,
    idle_share, best_seat or win.1.
    """
    from lrc_core.report.terminal.workbench import sweep_report

    variant = opt.Variant(source, players, settings, rules, plugins)
    ruleset = variant.load(one_of_many=True)
    exports = Exports([ruleset], csv, html, out)
    with progress_bar() as progress:
        swept = lrc_core.sweep(
            ruleset,
            _axes(vary),
            where=where or (),
            sort=sort or (),
            best_per=best_per,
            out=out,
            exact=exact,
            games=games,
            seed=seed,
            jobs=jobs,
            engine=engine,
            cluster=cluster,
            max_memory=max_memory,
            seconds_per_roll=seconds_per_roll,
            progress=progress,
        )
    if as_json:
        show_json(swept.to_dict())
    else:
        show(sweep_report(swept))
    warn(swept.warnings)
    given = {"--vary": vary, "--where": where, "--sort": sort}
    command = variant.command(
        "sweep",
        *(word for flag, texts in given.items() for text in texts or () for word in (flag, text)),
        best_per=best_per,
        exact=exact,
        games=games,
        seed=swept.seed,
        seconds_per_roll=seconds_per_roll,
    )
    exports.write(swept, command)
    if swept.partial:
        raise KeyboardInterrupt
    _raise_first_failure(swept, variant)


def _axes(vary: list[str]) -> dict[str, str]:
    axes: dict[str, str] = {}
    for text in vary:
        key, _, values = (part.strip() for part in text.partition("="))
        if not key or not values:
            raise InputError(f"--vary takes KEY=VALUES, such as players=3..12, not '{text}'")
        if key in axes:
            raise InputError(f"--vary gives '{key}' twice. Put all its values in one: {key}=A,B")
        axes[key] = values
    return axes


def _raise_first_failure(swept: "lrc_core.Sweep", variant: opt.Variant) -> None:
    """A grid may well have invalid corners, but a failed rule or a limit sets the exit status."""
    for cell in swept.failed:
        if cell.error and not isinstance(cell.error, InputError):
            cell.error.add_note(f"That was with {cell.label}.")
            if isinstance(cell.error, RuleError):
                variant.varied(cell._texts).note_replay(cell.error)
            raise cell.error
