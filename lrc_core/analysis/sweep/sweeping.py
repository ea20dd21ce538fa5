"""Runs a grid of variants, and picks out those that meet its criteria."""

import contextlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import attrs

from lrc_core.analysis.finding import find_result
from lrc_core.analysis.options import SECONDS_PER_ROLL, Engine, Progress, pick_seed
from lrc_core.analysis.request import Request
from lrc_core.analysis.sweep.checkpoint import open_checkpoint
from lrc_core.analysis.sweep.sweep import Sweep, first_for_each
from lrc_core.analysis.variants.criteria import Criteria, read_criteria
from lrc_core.analysis.variants.further import further_figures, lacking
from lrc_core.analysis.variants.grid import (
    Cell,
    as_text,
    facts_of,
    failed,
    further_of,
    lay_out,
    read_axes,
    some,
    texts_of,
    trimmed,
)
from lrc_core.engine.errors import ClusterError, LimitError, RuleError
from lrc_core.native.learning.shelf import Shelf
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import Ruleset, rules_of, strategies_of

PROBED_GAMES = 500


def sweep(
    ruleset: RulesetSource,
    vary: Mapping[str, object],
    *,
    where: str | Iterable[str] = (),
    sort: str | Iterable[str] = (),
    best_per: str | None = None,
    out: str | os.PathLike[str] | None = None,
    exact: bool = False,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    cluster: str | None = None,
    max_memory: int | None = None,
    seconds_per_roll: float = SECONDS_PER_ROLL,
    progress: Progress | None = None,
) -> Sweep:
    """Simulate, or solve if `exact`, every combination of the values in `vary`.

    `vary` maps keys, options and rules to values: `{"players": range(3, 9), "tokens": "2..4"}`.
    `where` ("minutes.p95<=15") and `sort` ("ratio", "-tokens") pick and order the cells, and
    `best_per` ("players") keeps only the first for each value of that key. Every cell plays with
    the same seed. Each is saved to `out` when it finishes, and is not played again.
    """
    return run_sweep(ruleset, vary, Request.among(locals()), where, sort, best_per, out)


def run_sweep(
    ruleset: RulesetSource,
    vary: Mapping[str, object],
    request: Request,
    where: str | Iterable[str],
    sort: str | Iterable[str],
    best_per: str | None,
    out: str | os.PathLike[str] | None,
) -> Sweep:
    exact, seed = request.exact, request.seed
    axes, base = read_axes(vary), load_ruleset(ruleset)
    varied = {key: tuple(map(as_text, values)) for key, values in axes.items()}
    grid = lay_out(base, axes, request.progress)
    variants = [variant for _, variant in grid if variant]
    criteria = read_criteria(where, sort, best_per, varied, variants, exact)
    with contextlib.nullcontext() if out is None else open_checkpoint(Path(out)) as checkpoint:
        if not exact:
            seed = pick_seed(checkpoint.seed if checkpoint and seed is None else seed)
        if checkpoint:
            checkpoint.claim(
                variants,
                vary={key: sorted(values) for key, values in varied.items()},
                exact=exact,
                games=request.games,
                seconds_per_roll=request.seconds_per_roll,
                seed=seed,
            )
            grid = [
                (checkpoint.recall(cell, variant) if variant else cell, variant)
                for cell, variant in grid
            ]
        # One that is recalled is not finished until it has the figures that are named now.
        cells = [
            cell if _has_all(cell, criteria) else attrs.evolve(cell, result=None)
            for cell, _ in grid
        ]
        retimed: list[str] = []
        try:
            for index, cell, variant in _run(grid, criteria, request, seed):
                if checkpoint and cell.result:
                    checkpoint.save(cell, cell.result, variant)
                cells[index] = cell
            retimed += _retimed(checkpoint.timed_by_rolls if checkpoint else [], request)
        except KeyboardInterrupt:
            if not any(cell.result for cell in cells):
                raise
    met, excluded = _pick([cell for cell in cells if cell.result], criteria)
    key = criteria.best_per
    kept = met if key is None else tuple(first_for_each(met, key, varied[key]))
    labels = {cell.label for cell in kept}
    recalled = [new for (old, _), new in zip(grid, cells, strict=True) if old.result]
    warnings = (*checkpoint.warnings, *retimed, *_mixed_versions(cells)) if checkpoint else ()
    return Sweep(
        ruleset=base,
        texts=varied,
        seed=seed,
        cells=kept,
        outranked=tuple(cell for cell in met if cell.label not in labels),
        excluded=excluded,
        failed=tuple(cell for cell in cells if cell.error),
        resumed=sum(bool(cell.result) for cell in recalled),
        partial=not all(cell.result or cell.error for cell in cells),
        criteria=criteria,
        file_warnings=warnings,
    )


def _mixed_versions(cells: Iterable[Cell]) -> Iterator[str]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell in cells:
        for package, version in cell.result.versions.items() if cell.result else ():
            counts[package][version] += 1
    for package, versions in counts.items():
        if len(versions) > 1 and not min(versions).startswith("sha256:"):
            shares = " and ".join(f"{n:,} from {version}" for version, n in versions.items())
            yield (
                f"Versions of {package} are mixed in these variants: {shares}. "
                "To play them all with this one, give --out another file."
            )


def _retimed(cells: Iterable[Cell], request: Request) -> Iterator[str]:
    """Minutes once counted rolls. A few games show which rules throw more often than they roll."""
    by_rules: defaultdict[object, list[Cell]] = defaultdict(list)
    for cell in cells:
        if cell.result and rules_of(ruleset := cell.result.ruleset):
            by_rules[json.dumps(ruleset.to_dict()["rules"]), strategies_of(ruleset)].append(cell)
    few = attrs.evolve(request, exact=False, games=PROBED_GAMES, cluster=None, sample=0)

    def throws_more(cell: Cell) -> bool:
        now = cell.result and find_result(cell.result.ruleset, few, seed=0)
        return now is not None and now.throws.value != now.rolls.value

    groups = (
        group for group in by_rules.values() if throws_more(group[0]) or throws_more(group[-1])
    )
    if labels := [cell.label for group in groups for cell in group]:
        yield (
            f"The saved figures for {some(labels)} are from before minutes, and a series' clock, "
            "counted every throw, so their games seem quicker than they are. To play them again, "
            "give --out another file."
        )


def _has_all(cell: Cell, criteria: Criteria) -> bool:
    return bool(cell.result and not lacking(cell.result, criteria.names, further_of(cell)))


def _run(
    grid: list[tuple[Cell, Ruleset | None]], criteria: Criteria, request: Request, seed: int | None
) -> Iterator[tuple[int, Cell, Ruleset]]:
    """Finish the cells that need it, and give each with its place in the grid and its ruleset."""
    request = attrs.evolve(request, seed=seed, shelf=Shelf())
    for index, (cell, variant) in enumerate(grid):
        if not variant or _has_all(cell, criteria):
            continue
        titled = request.titled(f"Cell {index + 1:,} of {len(grid):,}")
        try:
            result = cell.result or find_result(variant, titled, seed)
            if result.partial:
                raise KeyboardInterrupt
            names = lacking(result, criteria.names, further_of(cell)) - texts_of(cell).keys()
            watched = not (cell.result or request.cluster) and result.engine == "native"
            found = further_figures(result, names, titled, watched=watched)
        except ClusterError:
            raise
        except (RuleError, LimitError) as error:
            yield index, failed(cell, error), variant
            continue
        further = {**further_of(cell), **found}
        yield index, attrs.evolve(cell, result=trimmed(result), further=further), variant


def _pick(cells: list[Cell], criteria: Criteria) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The cells that meet the criteria, in their order, and those that do not."""
    met: list[Cell] = []
    excluded: list[Cell] = []
    for cell in sorted(cells, key=lambda cell: criteria.rank(facts_of(cell))):
        (met if criteria.holds(facts_of(cell)) else excluded).append(cell)
    return tuple(met), tuple(excluded)
