"""Runs a grid of variants, and picks out those that meet a brief."""

import contextlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import attrs

from lrc_core.analysis import sheets
from lrc_core.analysis.brief import Brief, read_brief
from lrc_core.analysis.figures import LENGTHS, MONEY, Figure, Record, columns, game_record, measure
from lrc_core.analysis.grid import Cell, as_text, as_value, failed, lay_out, read_axes
from lrc_core.analysis.journal import Journal, open_journal
from lrc_core.analysis.method import Method
from lrc_core.analysis.options import SECONDS_PER_ROLL, Engine, Progress, pick_seed, quiet
from lrc_core.analysis.results import FORMAT, Result
from lrc_core.engine.errors import ClusterError, LimitError, RuleError, suggest
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import Ruleset


@attrs.frozen(repr=False)
class Sweep:
    """What `sweep` returns. Each cell has its `values`, and a `result` or an `error`.

    `cells` meet `where`, in the order of `sort`; `excluded` do not meet it; `failed` were invalid,
    or failed in play. `resumed` counts those read from `out`. An interrupted sweep is `partial`.
    """

    ruleset: Ruleset
    _texts: Mapping[str, tuple[str, ...]]
    seed: int | None
    cells: tuple[Cell, ...]
    excluded: tuple[Cell, ...]
    failed: tuple[Cell, ...]
    resumed: int
    partial: bool
    _brief: Brief
    _file_warnings: tuple[str, ...] = ()

    @property
    def vary(self) -> dict[str, tuple[Any, ...]]:
        """The values of each varied key."""
        return {key: tuple(map(as_value, texts)) for key, texts in self._texts.items()}

    @property
    def warnings(self) -> tuple[str, ...]:
        """Any doubt about the file or the brief, then each of the results' warnings once."""
        finished = self.cells + self.excluded
        seen = {name for cell in finished for name in cell._facts}
        doubts = [
            f"no variant has a figure for '{name}'. {suggest(name, seen)}"
            for name in self._brief.names
            if finished and name not in seen
        ]
        units = sorted({cell.result.unit for cell in finished if cell.result})
        doubts += [
            f"'{name}' mixes sums in {' and in '.join(units)}, as if they were worth the same."
            for name in self._brief.names
            if len(units) > 1 and measure(name).unit == MONEY
        ]
        warned: dict[str, list[str]] = {}
        for cell in finished:
            for text in cell.result.warnings if cell.result else ():
                warned.setdefault(text, []).append(cell.label)
        of_cells = (f"{sheets.some(cells)}: {text}" for text, cells in warned.items())
        return (*self._file_warnings, *doubts, *of_cells)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return {
            "format": FORMAT,
            "method": "exact" if self.seed is None else "simulation",
            "seed": self.seed,
            "partial": self.partial,
            "resumed": self.resumed,
            "warnings": list(self.warnings),
            "ruleset": self.ruleset.to_dict(),
            "vary": {key: list(values) for key, values in self.vary.items()},
            "where": list(map(str, self._brief.conditions)),
            "sort": list(self._brief.order),
            "cells": list(map(_cell_dict, self.cells)),
            "excluded": list(map(_cell_dict, self.excluded)),
            "failed": list(map(_cell_dict, self.failed)),
        }

    def to_records(self) -> list[Record]:
        """A row for each of `cells`, as `--csv` writes and a data frame takes."""
        return [self._record(cell, cell.result) for cell in self.cells if cell.result]

    def _record(self, cell: Cell, result: Result) -> Record:
        facts = cell._facts
        asked = [(n, fact) for n in self._brief.names if isinstance(fact := facts.get(n), Figure)]
        found = game_record(result) | columns(asked)
        # A house rule may have the name of a column.
        values = {f"vary.{key}" if key in found else key: v for key, v in cell.values.items()}
        return values | found

    def __repr__(self) -> str:
        return (
            f"<Sweep of {self.ruleset.name!r} over {list(self.vary)}: {len(self.cells):,} cells, "
            f"{len(self.excluded):,} excluded, {len(self.failed):,} failed"
            f"{', partial' * self.partial}>"
        )

    def _repr_html_(self) -> str:
        return sheets.notebook(self, sheets.of_sweep(self))


def _cell_dict(cell: Cell) -> dict[str, Any]:
    outcome = {"result": cell.result.to_dict()} if cell.result else {"error": str(cell.error)}
    return {"values": cell.values, **outcome}


def sweep(
    ruleset: RulesetSource,
    vary: Mapping[str, object],
    *,
    where: str | Iterable[str] = (),
    sort: str | Iterable[str] = (),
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
    `where` ("minutes.p95<=15") and `sort` ("ratio", "-tokens") pick and order the cells. Every cell
    plays with the same seed. Each is saved to `out` when it finishes, and is not played again.
    """
    method = Method(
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
    axes, base = read_axes(vary), load_ruleset(ruleset)
    varied = {key: tuple(map(as_text, values)) for key, values in axes.items()}
    grid = lay_out(base, axes, progress or quiet)
    brief = read_brief(where, sort, varied, [variant for _, variant in grid if variant], exact)
    with contextlib.nullcontext() if out is None else open_journal(Path(out)) as journal:
        if not exact:
            seed = pick_seed(journal.seed if journal and seed is None else seed)
        if journal:
            journal.claim(
                (variant for _, variant in grid if variant),
                vary={key: sorted(values) for key, values in varied.items()},
                exact=exact,
                games=method.games,
                seconds_per_roll=method.seconds_per_roll,
                seed=seed,
            )
            grid = [(_recalled(journal, cell, variant), variant) for cell, variant in grid]
        cells = [cell for cell, _ in grid]
        try:
            for index, cell in _run(grid, method, seed):
                if journal and cell.result:
                    journal.save(cell._texts, cell.result)
                cells[index] = cell
        except KeyboardInterrupt:
            if not any(cell.result for cell in cells):
                raise
    met, excluded = _pick([cell for cell in cells if cell.result], brief)
    return Sweep(
        ruleset=base,
        texts=varied,
        seed=seed,
        cells=met,
        excluded=excluded,
        failed=tuple(cell for cell in cells if cell.error),
        resumed=sum(bool(cell.result) for cell, _ in grid),
        partial=not all(cell.result or cell.error for cell in cells),
        brief=brief,
        file_warnings=(*journal.warnings, *_mixed_versions(cells)) if journal else (),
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


def _recalled(journal: Journal, cell: Cell, variant: Ruleset | None) -> Cell:
    return attrs.evolve(cell, result=journal.find(cell._texts, variant)) if variant else cell


def _run(
    grid: list[tuple[Cell, Ruleset | None]], method: Method, seed: int | None
) -> Iterator[tuple[int, Cell]]:
    """Play the cells that have no result yet, and give each with its place in the grid."""
    for index, (cell, variant) in enumerate(grid):
        if cell.result or not variant:
            continue
        try:
            result = method.run(variant, seed, f"Cell {index + 1:,} of {len(grid):,}")
        except ClusterError:
            raise
        except (RuleError, LimitError) as error:
            yield index, failed(cell, error)
            continue
        if result.partial:
            raise KeyboardInterrupt
        # Whole distributions would be most of a big sweep's memory, file and JSON.
        lengths = {n: attrs.evolve(getattr(result, n), distribution=None) for n in LENGTHS}
        yield index, attrs.evolve(cell, result=attrs.evolve(result, **lengths))


def _pick(cells: list[Cell], brief: Brief) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The cells that meet the brief, in its order, and those that do not."""
    met: list[Cell] = []
    excluded: list[Cell] = []
    for cell in sorted(cells, key=lambda cell: brief.rank(cell._facts)):
        (met if brief.holds(cell._facts) else excluded).append(cell)
    return tuple(met), tuple(excluded)
