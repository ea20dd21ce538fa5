"""`lrc compare`."""

from typing import Annotated

import typer

import lrc_core
from lrc_core.analysis.options import SECONDS_PER_ROLL
from lrc_core.cli import options as opt
from lrc_core.cli.console import progress_bar, show, show_json, warn
from lrc_core.engine.errors import RuleError
from lrc_core.report.exports import Exports

Exact = Annotated[bool, typer.Option("--exact", help="Solve each variant instead of playing it.")]


def compare(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="RULESET RULESET...", help="Ruleset files, or bundled names."),
    ],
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
    """Put variants side by side, and say which differences are real.

    Each is compared with the first. --players, --set and --rule change them all.
    """
    from lrc_core.report.terminal.workbench import comparison_report

    variants = [opt.Variant(source, players, settings, rules, plugins) for source in sources]
    rulesets = [variant.load(one_of_many=True) for variant in variants]
    exports = Exports(rulesets, csv, html)
    try:
        with progress_bar() as progress:
            comparison = lrc_core.compare(
                *rulesets,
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
    except RuleError as error:
        variants[error._variant].note_replay(error)
        raise
    if as_json:
        show_json(comparison.to_dict())
    else:
        show(comparison_report(comparison))
    warn(comparison.warnings)
    command = variants[0].command(
        "compare",
        *sources[1:],
        exact=exact,
        games=games,
        seed=comparison.results[0].seed,
        seconds_per_roll=seconds_per_roll,
    )
    exports.write(comparison, command)
    if comparison.partial:
        raise KeyboardInterrupt
