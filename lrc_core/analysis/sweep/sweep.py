"""What a sweep found."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from lrc_core.analysis.results.display import Displayable
from lrc_core.analysis.results.figures import (
    MONEY,
    Figure,
    Record,
    columns,
    game_record,
    measure,
)
from lrc_core.analysis.results.result import FORMAT, Result
from lrc_core.analysis.variants.by_players import by_players
from lrc_core.analysis.variants.criteria import Criteria
from lrc_core.analysis.variants.grid import Cell, as_value, facts_of, further_of, some, texts_of
from lrc_core.engine.errors import suggest
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.model import Ruleset, as_saved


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
    def warnings(self) -> tuple[str, ...]:
        """Any doubt about the file or the criteria, then each of the results' warnings once."""
        finished = finished_cells(self)
        seen = {name for cell in finished for name in facts_of(cell)}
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
            **as_saved(self.ruleset),
            "vary": {key: list(values) for key, values in self.vary.items()},
            "where": list(map(str, self._criteria.conditions)),
            "sort": list(self._criteria.order),
            "best_per": self._criteria.best_per,
            "none_passes": list(map(as_value, unmet_values(self))),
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
        facts = facts_of(cell)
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


# What reports need of a sweep. As members, these would be public.


def criteria_of(sweep: Sweep) -> Criteria:
    return sweep._criteria


def axes_of(sweep: Sweep) -> Mapping[str, tuple[str, ...]]:
    """The values of each varied key, as `--set` takes them."""
    return sweep._texts


def finished_cells(sweep: Sweep) -> tuple[Cell, ...]:
    return sweep.cells + sweep.outranked + sweep.excluded


def unmet_values(sweep: Sweep) -> list[str]:
    """The values of `best_per` for which no variant meets the criteria."""
    if (key := sweep._criteria.best_per) is None:
        return []
    met = {texts_of(cell)[key] for cell in sweep.cells}
    return [value for value in sweep._texts[key] if value not in met]


def nearest_misses(sweep: Sweep) -> list[Cell]:
    """All if none passes, or the nearest for each unmet value; and any that may be bad luck."""
    criteria, key, sampled = sweep._criteria, sweep._criteria.best_per, sweep.seed is not None
    nearest = sorted(sweep.excluded, key=lambda cell: criteria.distance(facts_of(cell)))
    if key is None and not sweep.cells:
        return nearest
    unmet = first_for_each(nearest, key, unmet_values(sweep)) if key else []
    close = (cell for cell in nearest if sampled and criteria.is_close(facts_of(cell)))
    return list({cell.label: cell for cell in [*unmet, *close]}.values())


def _cell_dict(cell: Cell) -> dict[str, Any]:
    outcome = {"result": cell.result.to_dict()} if cell.result else {"error": str(cell.error)}
    further = {name: attrs.asdict(figure) for name, figure in further_of(cell).items()}
    return {"values": cell.values, **outcome, **({"figures": further} if further else {})}


def first_for_each(cells: Sequence[Cell], key: str, values: Iterable[str]) -> list[Cell]:
    """For each of these values of `key`, the first cell that has it, if any does."""
    first = {texts_of(cell)[key]: cell for cell in reversed(cells)}
    return [first[value] for value in values if value in first]
