"""The variants of a sweep: every combination of the varied values."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from lrc_core.analysis.options import Progress
from lrc_core.analysis.results.estimates import count_of
from lrc_core.analysis.results.figures import LENGTHS, Figure, extremes, figures, takings
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.variants.criteria import UNCOUNTED, Facts
from lrc_core.engine.errors import InputError, LrcError
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.parsing.limits import MOST_SWEEP_CELLS
from lrc_core.ruleset.parsing.values import split_values

Axes = dict[str, list[object]]

MOST_NAMED = 3
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


@attrs.frozen
class Cell:
    """One variant of a sweep, with its `result` or its `error`."""

    _texts: Mapping[str, str]
    result: Result | None = None
    error: LrcError | None = None
    _further: Mapping[str, Figure] = attrs.Factory(dict)  # Figures that the result does not hold.

    @property
    def values(self) -> dict[str, Any]:
        """The varied values: plain numbers as numbers, and the rest as `--set` takes them."""
        return {key: as_value(text) for key, text in self._texts.items()}

    @property
    def label(self) -> str:
        """The values on one line: players=4 tokens=3."""
        return " ".join(f"{key}={value}" for key, value in self._texts.items())


# What the rest of the toolkit needs of a cell. As members, these would be public.


def texts_of(cell: Cell) -> Mapping[str, str]:
    """The varied values, as `--set` takes them."""
    return cell._texts


def further_of(cell: Cell) -> Mapping[str, Figure]:
    return cell._further


def facts_of(cell: Cell) -> Facts:
    return {**(figures_of(cell.result) if cell.result else {}), **cell._further, **cell._texts}


def figures_of(result: Result) -> dict[str, Figure]:
    """All in a result that criteria may name."""
    found = figures(result) | extremes(result) | takings(result)
    if result.games:
        found[UNCOUNTED] = Figure(0.0, 0.0, count_of(0, 0, result.games).high)
    return found


def trimmed(result: Result) -> Result:
    """Whole distributions and courses would be most of the memory and JSON of many results."""
    lengths = {n: attrs.evolve(getattr(result, n), distribution=None) for n in LENGTHS}
    return attrs.evolve(result, course=None, **lengths)


def some(labels: Sequence[str]) -> str:
    """A few cells by name, or the first of many."""
    many = len(labels) > MOST_NAMED
    return f"{labels[0]} and {len(labels) - 1:,} others" if many else ", ".join(labels)


def read_axes(vary: Mapping[str, object]) -> Axes:
    """The values of each key. A grid that is too big is refused before any of it is built."""
    if not isinstance(vary, Mapping) or not vary:
        raise InputError("a sweep needs a key to vary and its values, such as --vary players=3..8")
    axes: Axes = {}
    room = MOST_SWEEP_CELLS
    for key, given in vary.items():
        axes[key] = read_values(key, given)
        if not (room := room // len(axes[key])):
            raise InputError(
                f"a sweep may have {MOST_SWEEP_CELLS:,} cells at most, and varying {key} takes "
                "this one past that. Give fewer values, or split it into several sweeps."
            )
    return axes


def read_values(key: str, given: object) -> list[object]:
    """Those of one key, up to one more than any sweep may have."""
    if isinstance(given, str):
        given = split_values(given)
    most = MOST_SWEEP_CELLS + 1
    values = list(itertools.islice(given, most)) if isinstance(given, Iterable) else [given]
    if not values:
        raise InputError(f"--vary gives no values for {key}")
    commonest, times = Counter(map(as_text, values)).most_common(1)[0]
    if times > 1:
        raise InputError(f"--vary gives {key} the value '{commonest}' more than once")
    return values


def as_text(value: object) -> str:
    """A value as it would be typed after `--set KEY=`."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{as_text(k)}: {as_text(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_text, value)) + "]"
    return str(value)


def as_value(text: str) -> Any:
    return json.loads(text) if _PLAIN_NUMBER.fullmatch(text) else text


def lay_out(base: Ruleset, axes: Axes, progress: Progress) -> list[tuple[Cell, Ruleset | None]]:
    """Each cell with its ruleset, the last key varying fastest. An invalid cell has an error."""
    combinations = list(itertools.product(*axes.values()))
    grid: list[tuple[Cell, Ruleset | None]] = []
    for done, values in enumerate(combinations):
        progress("Checking the variants", done, len(combinations))
        cell = Cell(dict(zip(axes, map(as_text, values), strict=True)))
        try:
            grid.append((cell, load_ruleset(base, settings=dict(zip(axes, values, strict=True)))))
        except LrcError as error:
            grid.append((failed(cell, error), None))
    if not any(ruleset for _, ruleset in grid):
        first = grid[0][0]
        raise InputError(f"no variant of this sweep is valid. With {first.label}:\n{first.error}")
    return grid


def failed(cell: Cell, error: LrcError) -> Cell:
    """`cell` with its error, cut loose from the frames that may hold a solver's memory."""
    error.__context__ = None
    return attrs.evolve(cell, result=None, error=error.with_traceback(None))
