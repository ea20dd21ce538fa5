"""The charts of a sweep: lines, or a heat map where lines would be too many."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import attrs
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from lrc_core.analysis.results.figures import GAPS, SHARE, Figure, measure
from lrc_core.analysis.sweep.sweep import Sweep, axes_of, criteria_of, finished_cells
from lrc_core.analysis.variants.criteria import Facts, number_in
from lrc_core.analysis.variants.grid import facts_of
from lrc_core.report.html.charts import legend, plot_intervals
from lrc_core.report.html.svg import COLOURS, GREY, Chart, short
from lrc_core.report.text.numbers import measured
from lrc_core.report.text.sweep import LUCK
from lrc_core.report.text.tables import label

MOST_LINES = 6
MOST_TICKS = 12
LONGEST_TITLE = 40
MOST_NAMED_ROWS = 60
MOST_WRITTEN_COLUMNS = 16
ROW_INCHES = 0.24

# A cell for each value of the key across the chart, for each mix of the other keys' values.
Grid = Mapping[tuple[str, ...], Sequence[Facts]]


def sweep_charts(sweep: Sweep) -> list[Chart]:
    """A chart for fairness, one for length, and one for each other measure of the criteria."""
    across = max(axes_of(sweep), key=lambda key: len(sweep.vary[key]))
    grid = _grid([facts_of(cell) for cell in finished_cells(sweep)], axes_of(sweep), across)
    charts = []
    for name in dict.fromkeys([*criteria_of(sweep).names, "ratio", "minutes"]):
        if not any(_figure(facts, name) for row in grid.values() for facts in row):
            continue
        lines = len(grid) <= MOST_LINES
        draw = partial(_lines if lines else _heat_map, sweep, across, name, grid)
        chart = Chart(label(name, ""), _caption(sweep, name, lines), draw)
        height = 1 + ROW_INCHES * min(len(grid), MOST_NAMED_ROWS)
        charts.append(chart if lines else attrs.evolve(chart, inches=(10, height)))
    return charts


def _caption(sweep: Sweep, name: str, lines: bool) -> str:
    sampled, bounded = sweep.seed is not None, {c.name for c in criteria_of(sweep).conditions}
    sentences = {
        "Variants that miss a condition are shown too.": lines and bool(sweep.excluded),
        "The dashed line is a condition's bound.": lines and name in bounded,
        "Any bars are 95% intervals.": lines and sampled,
        "An orange frame marks a variant that meets every condition.": not lines and bool(bounded),
        "Far outliers all take the last colour.": not lines,
        "A grey square has no figure.": not lines and bool(sweep.failed or sweep.partial),
        LUCK: sampled and name in GAPS,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _grid(cells: list[Facts], vary: Mapping[str, Sequence[str]], across: str) -> Grid:
    others = [key for key in vary if key != across]
    places = {key: {value: at for at, value in enumerate(values)} for key, values in vary.items()}
    grid: dict[tuple[str, ...], list[Facts]] = {}
    for facts in sorted(cells, key=lambda facts: [places[key][str(facts[key])] for key in others]):
        row = grid.setdefault(tuple(str(facts[key]) for key in others), [{}] * len(vary[across]))
        row[places[across][str(facts[across])]] = facts
    return grid


def _figure(facts: Facts, name: str) -> Figure | None:
    return found if isinstance(found := facts.get(name), Figure) else None


def _other_keys(sweep: Sweep, across: str) -> str:
    return short(", ".join(key for key in axes_of(sweep) if key != across), LONGEST_TITLE)


def _lines(sweep: Sweep, across: str, name: str, grid: Grid, axes: Axes) -> None:
    series = {", ".join(mix): [_figure(facts, name) for facts in row] for mix, row in grid.items()}
    scale = 100 if measure(name).unit == SHARE else 1
    values = axes_of(sweep)[across]
    numbers = [number for value in values if (number := number_in(value)) is not None]
    numeric = len(numbers) == len(values)
    x = np.array(numbers if numeric else range(len(values)))
    order = x.argsort()
    handles = []
    step = (np.diff(x[order]).min() if len(x) > 1 else 1) / 16  # Keeps the bars apart.
    for index, (row, colour) in enumerate(zip(series.values(), COLOURS, strict=False)):
        at = x[order] + step * (index - (len(series) - 1) / 2)
        points = scale * np.array([(f.value, *f.span) if f else (math.nan,) * 3 for f in row])
        handles.append(plot_intervals(axes, at, points[order], colour, "o-" if numeric else "o"))
    for condition in criteria_of(sweep).conditions:
        if condition.name == name and (bound := number_in(condition.bound)) is not None:
            axes.axhline(scale * bound, color=GREY, linestyle="--", linewidth=1)
    _ticks(axes.xaxis, x.tolist(), values, MOST_TICKS)
    axes.set(
        xlabel=short(across, LONGEST_TITLE),
        ylabel=short(name, LONGEST_TITLE) + (" (%)" if scale > 1 else ""),
    )
    if len(axes_of(sweep)) > 1:
        legend(axes, handles, list(series), _other_keys(sweep, across))


def _heat_map(sweep: Sweep, across: str, name: str, grid: Grid, axes: Axes) -> None:
    found = [[_figure(facts, name) for facts in row] for row in grid.values()]
    values = np.array([[f.value if f else math.nan for f in row] for row in found])
    rows, columns = values.shape
    shade, shades = _without_outliers(values), colormaps["Blues"].with_extremes(bad=GREY)
    image = axes.imshow(values, cmap=shades, norm=shade, aspect="auto", interpolation="nearest")
    written = columns <= MOST_WRITTEN_COLUMNS and rows <= MOST_NAMED_ROWS
    criteria = criteria_of(sweep)
    for y, row in enumerate(grid.values()):
        for x, facts in enumerate(row):
            if facts and criteria.conditions and criteria.holds(facts):
                corner = (x - 0.47, y - 0.43)
                axes.add_patch(Rectangle(corner, 0.94, 0.86, fill=False, ec=COLOURS[1], lw=1.8))
            if written and not math.isnan(value := values[y, x]):
                ink = "white" if shade(value) > 0.55 else "black"
                axes.text(x, y, measured(name, value), ha="center", va="center", c=ink, size=8)
    if not written:
        bar = axes.figure.colorbar(image, extend="both")
        bar.ax.yaxis.set_major_formatter(lambda value, _: measured(name, value))
    others = [key for key in axes_of(sweep) if key != across]
    names = [
        "  ".join(f"{short(key)}={short(text, 12)}" for key, text in zip(others, mix, strict=True))
        for mix in grid
    ]
    step = math.ceil(rows / MOST_NAMED_ROWS)
    axes.set_yticks(range(0, rows, step), [short(text, 64) for text in names[::step]], size=8)
    _ticks(axes.xaxis, range(columns), axes_of(sweep)[across], 2 * MOST_TICKS)
    axes.set_xlabel(short(across, LONGEST_TITLE))


def _without_outliers(values: NDArray[np.float64]) -> Normalize:
    """A scale that stops at Tukey's fences, or one extreme corner would flatten the rest."""
    least, lower, upper, most = np.nanpercentile(values, [0, 25, 75, 100])
    reach = 1.5 * (upper - lower) or math.inf
    return Normalize(max(least, lower - reach), min(most, upper + reach))


def _ticks(axis: Axis, places: Sequence[float], labels: Sequence[str], most: int) -> None:
    step = math.ceil(len(labels) / most)
    shown = [short(text) for text in labels[::step]]
    axis.set_ticks(places[::step], shown)
    if len(shown) * (max(map(len, shown)) + 1) > 4 * most:
        for text in axis.get_ticklabels():
            text.set(rotation=40, horizontalalignment="right")
