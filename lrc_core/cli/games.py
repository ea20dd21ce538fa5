"""The commands that play one ruleset: `run`, `solve` and `play`."""

import contextlib
from collections.abc import Iterator
from typing import Annotated

import typer

import lrc_core
from lrc_core.analysis.options import SECONDS_PER_ROLL, pick_seed
from lrc_core.cli import options as opt
from lrc_core.cli.console import progress_bar, show, show_json, warn
from lrc_core.engine.errors import LimitError, RuleError
from lrc_core.report.exports import Exports


def run(
    source: opt.Source,
    games: opt.Games = None,
    seed: opt.Seed = None,
    players: opt.Players = None,
    settings: opt.Settings = None,
    rules: opt.Rules = None,
    plugins: opt.Plugins = None,
    jobs: opt.Jobs = None,
    engine: opt.Engine = "auto",
    cluster: opt.Cluster = None,
    seconds_per_roll: opt.SecondsPerRoll = SECONDS_PER_ROLL,
    as_json: opt.Json = False,
    csv: opt.Csv = None,
    html: opt.Html = None,
) -> None:
    """Simulate many games, and report who wins and how long it takes."""
    variant = opt.Variant(source, players, settings, rules, plugins)
    ruleset = variant.load()
    exports = Exports([ruleset], csv, html)
    with variant.replayable():
        with progress_bar() as progress:
            result = lrc_core.simulate(
                ruleset,
                games=games,
                seed=seed,
                jobs=jobs,
                engine=engine,
                cluster=cluster,
                seconds_per_roll=seconds_per_roll,
                progress=progress,
            )
        _report(result, as_json)
        command = variant.command(
            "run", games=result.games, seed=result.seed, seconds_per_roll=seconds_per_roll
        )
        exports.write(result, command)
    if result.partial:
        raise KeyboardInterrupt


def solve(
    source: opt.Source,
    distribution: Annotated[
        bool, typer.Option("--distribution", help="Also find the odds of every length of game.")
    ] = False,
    players: opt.Players = None,
    settings: opt.Settings = None,
    rules: opt.Rules = None,
    plugins: opt.Plugins = None,
    max_memory: opt.MaxMemory = None,
    seconds_per_roll: opt.SecondsPerRoll = SECONDS_PER_ROLL,
    as_json: opt.Json = False,
    csv: opt.Csv = None,
    html: opt.Html = None,
) -> None:
    """Work out the exact odds."""
    variant = opt.Variant(source, players, settings, rules, plugins)
    ruleset = variant.load()
    exports = Exports([ruleset], csv, html)
    with variant.replayable():
        with _or_simulate(variant), progress_bar() as progress:
            result = lrc_core.solve(
                ruleset,
                distribution=distribution,
                max_memory=max_memory,
                seconds_per_roll=seconds_per_roll,
                progress=progress,
            )
        _report(result, as_json)
        exports.write(
            result,
            variant.command("solve", distribution=distribution, seconds_per_roll=seconds_per_roll),
        )


def play(
    source: opt.Source,
    seed: opt.Seed = None,
    game: Annotated[
        int, opt.count_option("--game", "K", "Which game of the run with this seed.")
    ] = 1,
    rolls: Annotated[
        str | None,
        typer.Option("--rolls", metavar="ROLLS", help='Play these rolls: "LLC ..R", or pips.'),
    ] = None,
    odds: Annotated[
        bool, typer.Option("--odds", help="Show everyone's exact chance after each turn.")
    ] = False,
    players: opt.Players = None,
    settings: opt.Settings = None,
    rules: opt.Rules = None,
    plugins: opt.Plugins = None,
    max_memory: opt.MaxMemory = None,
    as_json: opt.Json = False,
) -> None:
    """Narrate one game, turn by turn."""
    from lrc_core.report.terminal.narration import Narration

    variant = opt.Variant(source, players, settings, rules, plugins)
    ruleset, seed = variant.load(), pick_seed(seed)
    replayable = variant.replayable(seed=seed, game=game, rolls=rolls, odds=odds)
    with replayable, _narrating_failure(as_json), progress_bar() as progress:
        played = lrc_core.play(
            ruleset,
            seed=seed,
            game=game,
            rolls=rolls,
            odds=odds,
            max_memory=max_memory,
            progress=progress,
        )
    if as_json:
        show_json(played.to_dict())
    else:
        show(Narration(played))


@contextlib.contextmanager
def _or_simulate(variant: opt.Variant) -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        error.add_note(f"Try:\n  {variant.command('run')}")
        raise


@contextlib.contextmanager
def _narrating_failure(as_json: bool) -> Iterator[None]:
    from lrc_core.report.terminal.narration import Narration

    try:
        yield
    except RuleError as error:
        if error._played and not as_json:
            show(Narration(error._played, failed=True))
        raise


def _report(result: "lrc_core.Result", as_json: bool) -> None:
    from lrc_core.report.terminal.summary import Report

    if as_json:
        show_json(result.to_dict())
    else:
        show(Report(result))
    warn(result.warnings)
