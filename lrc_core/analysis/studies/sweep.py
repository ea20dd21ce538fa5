"""Runs a grid of variants, and picks out those that meet its criteria."""

import contextlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from lrc_core.analysis.options import SECONDS_PER_ROLL, Engine, Progress, pick_seed
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import (
    LENGTHS,
    MONEY,
    Figure,
    Record,
    columns,
    game_record,
    measure,
)
from lrc_core.analysis.results.result import FORMAT, Result
from lrc_core.analysis.studies.by_players import by_players
from lrc_core.analysis.studies.checkpoint import Checkpoint, open_checkpoint
from lrc_core.analysis.studies.criteria import Criteria, read_criteria
from lrc_core.analysis.studies.grid import Cell, as_text, as_value, failed, lay_out, read_axes, some
from lrc_core.analysis.studies.method import find_result
from lrc_core.engine.errors import ClusterError, LimitError, RuleError, suggest
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import Ruleset


@attrs.frozen(repr=False)
class Sweep(Displayable):
    """What `sweep` returns. Each cell has its `values`, and a `result` or an `error`.

    `cells` meet `where`, in the order of `sort`; `excluded` do not meet it; `failed` were invalid,
    or failed in play. With `best_per`, those that meet `where` but are not the first for their
    value are `outranked`. `resumed` counts those read from `out`. If interrupted, it is `partial`.
    """

    ruleset: Ruleset
    _texts: Mapping[str, tuple[str, ...]]
    seed: int | None
    cells: tuple[Cell, ...]
    outranked: tuple[Cell, ...]
    excluded: tuple[Cell, ...]
    failed: tuple[Cell, ...]
    resumed: int
    partial: bool
    _criteria: Criteria
    _file_warnings: tuple[str, ...] = ()

    @property
    def vary(self) -> dict[str, tuple[Any, ...]]:
        """The values of each varied key."""
        return {key: tuple(map(as_value, texts)) for key, texts in self._texts.items()}

    @property
    def by_players(self) -> dict[int | str, dict[str, Any]] | None:
        """With `best_per="players"`, `cells` as the value of a ruleset's `by_players`."""
        if key_named(self._criteria.best_per or "") != "players":
            return None
        kept = (cell.result.ruleset for cell in self.cells if cell.result)
        return by_players(self.ruleset, kept, self._texts)

    @property
    def _finished(self) -> tuple[Cell, ...]:
        return self.cells + self.outranked + self.excluded

    @property
    def _unmet(self) -> list[str]:
        """The values of `best_per` for which no variant meets the criteria."""
        if (key := self._criteria.best_per) is None:
            return []
        met = {cell._texts[key] for cell in self.cells}
        return [value for value in self._texts[key] if value not in met]

    def _nearest_misses(self) -> list[Cell]:
        """The nearest for each value in `_unmet`; or without `best_per`, all if none passes."""
        nearest = sorted(self.excluded, key=lambda cell: self._criteria.distance(cell._facts))
        if (key := self._criteria.best_per) is None:
            return [] if self.cells else nearest
        return _first_for_each(nearest, key, self._unmet)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Any doubt about the file or the criteria, then each of the results' warnings once."""
        finished = self._finished
        seen = {name for cell in finished for name in cell._facts}
        doubts = [
            f"no variant has a figure for '{name}'. {suggest(name, seen)}"
            for name in self._criteria.names
            if finished and name not in seen
        ]
        units = sorted({cell.result.unit for cell in finished if cell.result})
        doubts += [
            f"'{name}' mixes sums in {' and in '.join(units)}, as if they were worth the same."
            for name in self._criteria.names
            if len(units) > 1 and measure(name).unit == MONEY
        ]
        warned: dict[str, list[str]] = {}
        for cell in finished:
            for text in cell.result.warnings if cell.result else ():
                warned.setdefault(text, []).append(cell.label)
        of_cells = (f"{some(cells)}: {text}" for text, cells in warned.items())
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
            "where": list(map(str, self._criteria.conditions)),
            "sort": list(self._criteria.order),
            "best_per": self._criteria.best_per,
            "none_passes": list(map(as_value, self._unmet)),
            "by_players": self.by_players and {str(n): e for n, e in self.by_players.items()},
            "cells": list(map(_cell_dict, self.cells)),
            "outranked": list(map(_cell_dict, self.outranked)),
            "excluded": list(map(_cell_dict, self.excluded)),
            "failed": list(map(_cell_dict, self.failed)),
        }

    def to_records(self) -> list[Record]:
        """A row for each of `cells`, as `--csv` writes and a data frame takes."""
        return [self._record(cell, cell.result) for cell in self.cells if cell.result]

    def _record(self, cell: Cell, result: Result) -> Record:
        facts = cell._facts
        asked = [
            (n, fact) for n in self._criteria.names if isinstance(fact := facts.get(n), Figure)
        ]
        found = game_record(result) | columns(asked)
        # A house rule may have the name of a column.
        values = {f"vary.{key}" if key in found else key: v for key, v in cell.values.items()}
        return values | found

    def __repr__(self) -> str:
        return (
            f"<Sweep of {self.ruleset.name!r} over {list(self.vary)}: {len(self.cells):,} cells, "
            f"{len(self.excluded):,} excluded, {len(self.failed):,} failed"
            f"{', partial' if self.partial else ''}>"
        )


def _cell_dict(cell: Cell) -> dict[str, Any]:
    outcome = {"result": cell.result.to_dict()} if cell.result else {"error": str(cell.error)}
    return {"values": cell.values, **outcome}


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
    where: str | Iterable[str] = (),
    sort: str | Iterable[str] = (),
    best_per: str | None = None,
    out: str | os.PathLike[str] | None = None,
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
            grid = [(_recalled(checkpoint, cell, variant), variant) for cell, variant in grid]
        cells = [cell for cell, _ in grid]
        try:
            for index, cell in _run(grid, request, seed):
                if checkpoint and cell.result:
                    checkpoint.save(cell._texts, cell.result)
                cells[index] = cell
        except KeyboardInterrupt:
            if not any(cell.result for cell in cells):
                raise
    met, excluded = _pick([cell for cell in cells if cell.result], criteria)
    key = criteria.best_per
    kept = met if key is None else tuple(_first_for_each(met, key, varied[key]))
    labels = {cell.label for cell in kept}
    return Sweep(
        ruleset=base,
        texts=varied,
        seed=seed,
        cells=kept,
        outranked=tuple(cell for cell in met if cell.label not in labels),
        excluded=excluded,
        failed=tuple(cell for cell in cells if cell.error),
        resumed=sum(bool(cell.result) for cell, _ in grid),
        partial=not all(cell.result or cell.error for cell in cells),
        criteria=criteria,
        file_warnings=(*checkpoint.warnings, *_mixed_versions(cells)) if checkpoint else (),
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


def _recalled(checkpoint: Checkpoint, cell: Cell, variant: Ruleset | None) -> Cell:
    return attrs.evolve(cell, result=checkpoint.find(cell._texts, variant)) if variant else cell


def _run(
    grid: list[tuple[Cell, Ruleset | None]], request: Request, seed: int | None
) -> Iterator[tuple[int, Cell]]:
    """Play the cells that have no result yet, and give each with its place in the grid."""
    for index, (cell, variant) in enumerate(grid):
        if cell.result or not variant:
            continue
        title = f"Cell {index + 1:,} of {len(grid):,}"
        try:
            result = find_result(variant, request.titled(title), seed)
        except ClusterError:
            raise
        except (RuleError, LimitError) as error:
            yield index, failed(cell, error)
            continue
        if result.partial:
            raise KeyboardInterrupt
        # Whole distributions and courses would be most of a big sweep's memory, file and JSON.
        lengths = {n: attrs.evolve(getattr(result, n), distribution=None) for n in LENGTHS}
        yield index, attrs.evolve(cell, result=attrs.evolve(result, course=None, **lengths))


def _pick(cells: list[Cell], criteria: Criteria) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The cells that meet the criteria, in their order, and those that do not."""
    met: list[Cell] = []
    excluded: list[Cell] = []
    for cell in sorted(cells, key=lambda cell: criteria.rank(cell._facts)):
        (met if criteria.holds(cell._facts) else excluded).append(cell)
    return tuple(met), tuple(excluded)


def _first_for_each(cells: Sequence[Cell], key: str, values: Iterable[str]) -> list[Cell]:
    first = {cell._texts[key]: cell for cell in reversed(cells)}
    return [first[value] for value in values if value in first]
