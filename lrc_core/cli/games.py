"""The commands that play one ruleset: `run`, `solve` and `play`."""

import contextlib
from collections.abc import Iterator
from typing import Annotated

import attrs
import typer

import lrc_core
from lrc_core.analysis.failures import attached
from lrc_core.analysis.options import pick_seed
from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.console import progress_bar, show, show_json
from lrc_core.cli.output import Output, watching
from lrc_core.cli.variant import Changes, Variant
from lrc_core.engine.errors import InputError, LimitError, RuleError


@opt.grouped(*opt.SIMULATING)
def run(source: opt.Source, changes: Changes, request: Request, output: Output) -> None:
    """Simulate many games, and report who wins and how long it takes."""
    variant = Variant(source, changes)
    ruleset = variant.load()
    delivery = output.prepare([ruleset])
    from lrc_core.analysis.finding import find_in_full  # A mistake need not wait.
    from lrc_core.report.terminal.summary import Report

    with variant.replayable():
        with watching(request) as watched:
            result = find_in_full(ruleset, attrs.evolve(watched, once=True))
        again = attrs.evolve(request, games=result.games, seed=result.seed)
        delivery.make(result, Report, variant.command("run", **again.deciding()))


@opt.grouped(*opt.SOLVING)
def solve(source: opt.Source, changes: Changes, request: Request, output: Output) -> None:
    """Work out the exact odds."""
    variant = Variant(source, changes)
    ruleset = variant.load()
    delivery = output.prepare([ruleset])
    from lrc_core.analysis.finding import find_in_full  # A mistake need not wait.
    from lrc_core.report.terminal.summary import Report

    with variant.replayable():
        with _or_simulate(variant), watching(request) as watched:
            result = find_in_full(ruleset, attrs.evolve(watched, exact=True))
        delivery.make(result, Report, variant.command("solve", **request.deciding()))


@opt.grouped()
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
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="Make this seat's choices: a number or a name."),
    ] = None,
    *,
    changes: Changes,
    max_memory: opt.MaxMemory = None,
    as_json: opt.Json = False,
) -> None:
    """Narrate one game, turn by turn, or take a seat in it."""
    from lrc_core.report.terminal.narration import Narration

    variant = Variant(source, changes)
    ruleset, seed = variant.load(), pick_seed(seed)
    if seat is not None:
        from lrc_core.analysis.playing.seated import SeatedGame
        from lrc_core.cli.seat import take_seat

        if as_json or rolls is not None:
            raise InputError(f"--as takes no {'--json' if as_json else '--rolls'}. Drop one.")
        with variant.replayable(seed=seed, game=game, **{"as": seat}), _narrating_failure(False):
            with progress_bar() as progress:
                seated = SeatedGame(
                    ruleset,
                    seat,
                    seed=seed,
                    game=game,
                    odds=odds,
                    max_memory=max_memory,
                    progress=progress,
                )
            take_seat(seated)
        return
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
def _or_simulate(variant: Variant) -> Iterator[None]:
    from lrc_core.analysis.exact.refusals import OutOfReachError

    try:
        yield
    except OutOfReachError:
        raise
    except LimitError as error:
        error.add_note(f"Try:\n  {variant.command('run')}")
        raise


@contextlib.contextmanager
def _narrating_failure(as_json: bool) -> Iterator[None]:
    from lrc_core.report.terminal.narration import Narration

    try:
        yield
    except RuleError as error:
        if (played := attached(error, lrc_core.Playthrough)) and not as_json:
            show(Narration(played, failed=True))
        raise
