"""The charts of a sweep: lines, or a heat map where lines would be too many."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from lrc_core.analysis.brief import Facts, number_in
from lrc_core.analysis.figures import GAPS, SHARE, Figure, measure
from lrc_core.analysis.sheets import label, show
from lrc_core.analysis.sweep import Sweep
from lrc_core.report.charts import legend, plot_intervals
from lrc_core.report.findings import LUCK
from lrc_core.report.svg import COLOURS, GREY, Chart, short

MOST_LINES = 6
MOST_TICKS = 12
LONGEST_TITLE = 40
MOST_WRITTEN = (8, 14)  # The most columns and rows of a heat map that have room for numbers.

# A figure for each value of the key across the chart, for each mix of the other keys' values.
Series = Mapping[str, Sequence[Figure | None]]


def sweep_charts(sweep: Sweep) -> list[Chart]:
    """A chart for fairness, one for length, and one for each other measure of the brief."""
    across = max(sweep._texts, key=lambda key: len(sweep.vary[key]))
    cells = [cell._facts for cell in sweep.cells + sweep.excluded]
    charts = []
    for name in dict.fromkeys([*sweep._brief.names, "ratio", "minutes"]):
        if series := _series(cells, sweep._texts, across, name):
            lines = len(series) <= MOST_LINES
            draw = partial(_lines if lines else _heat_map, sweep, across, name, series)
            charts.append(Chart(label(name, ""), _caption(sweep, name, lines), draw))
    return charts


def _caption(sweep: Sweep, name: str, lines: bool) -> str:
    sampled, bounded = sweep.seed is not None, {c.name for c in sweep._brief.conditions}
    sentences = {
        "Variants that miss the brief are shown too.": bool(sweep.excluded),
        "The dashed line is the brief's bound.": lines and name in bounded,
        "Any bars are 95% intervals.": lines and sampled,
        "A grey square has no figure.": not lines and bool(sweep.failed or sweep.partial),
        LUCK: sampled and name in GAPS,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _series(
    cells: list[Facts], vary: Mapping[str, Sequence[str]], across: str, name: str
) -> Series:
    others = [key for key in vary if key != across]
    places = {key: {value: at for at, value in enumerate(values)} for key, values in vary.items()}
    series: dict[str, list[Figure | None]] = {}
    for facts in sorted(cells, key=lambda facts: [places[key][str(facts[key])] for key in others]):
        if isinstance(figure := facts.get(name), Figure):
            mix = ", ".join(str(facts[key]) for key in others)
            row = series.setdefault(mix, [None] * len(vary[across]))
            row[places[across][str(facts[across])]] = figure
    return series


def _other_keys(sweep: Sweep, across: str) -> str:
    return short(", ".join(key for key in sweep._texts if key != across), LONGEST_TITLE)


def _lines(sweep: Sweep, across: str, name: str, series: Series, axes: Axes) -> None:
    scale = 100 if measure(name).unit == SHARE else 1
    values = sweep._texts[across]
    numbers = [number for value in values if (number := number_in(value)) is not None]
    numeric = len(numbers) == len(values)
    x = np.array(numbers if numeric else range(len(values)))
    order = x.argsort()
    handles = []
    step = (np.diff(x[order]).min() if len(x) > 1 else 1) / 16  # Keeps the bars apart.
    for index, (row, colour) in enumerate(zip(series.values(), COLOURS, strict=False)):
        at = x[order] + step * (index - (len(series) - 1) / 2)
        points = scale * np.array([(f.value, *f.span) if f else (math.nan,) * 3 for f in row])
        handles.append(plot_intervals(axes, at, points[order], colour, "o" + "-" * numeric))
    for condition in sweep._brief.conditions:
        if condition.name == name and (bound := number_in(condition.bound)) is not None:
            axes.axhline(scale * bound, color=GREY, linestyle="--", linewidth=1)
    _ticks(axes.xaxis, x.tolist(), values)
    axes.set(
        xlabel=short(across, LONGEST_TITLE),
        ylabel=short(name, LONGEST_TITLE) + " (%)" * (scale > 1),
    )
    if len(sweep._texts) > 1:
        legend(axes, handles, list(series), _other_keys(sweep, across))


def _heat_map(sweep: Sweep, across: str, name: str, series: Series, axes: Axes) -> None:
    grid = np.array([[f.value if f else math.nan for f in row] for row in series.values()])
    rows, columns = grid.shape
    shades = colormaps["Blues"].with_extremes(bad=GREY)
    image = axes.imshow(grid, cmap=shades, aspect="auto", interpolation="nearest")
    if columns <= MOST_WRITTEN[0] and rows <= MOST_WRITTEN[1]:
        for (row, column), value in np.ndenumerate(grid):
            if not math.isnan(value):
                ink = "white" if value > (np.nanmin(grid) + np.nanmax(grid)) / 2 else "black"
                axes.text(column, row, show(name, value), ha="center", va="center", c=ink, size=7)
    else:
        bar = axes.figure.colorbar(image)
        bar.ax.yaxis.set_major_formatter(lambda value, _: show(name, value))
    _ticks(axes.xaxis, range(columns), sweep._texts[across])
    _ticks(axes.yaxis, range(rows), list(series))
    axes.set(xlabel=short(across, LONGEST_TITLE), ylabel=_other_keys(sweep, across))


def _ticks(axis: Axis, places: Sequence[float], labels: Sequence[str]) -> None:
    step = math.ceil(len(labels) / MOST_TICKS)
    shown = [short(text) for text in labels[::step]]
    axis.set_ticks(places[::step], shown)
    if axis is axis.axes.xaxis and len(shown) * (max(map(len, shown)) + 1) > 48:
        for text in axis.get_ticklabels():
            text.set(rotation=40, horizontalalignment="right")
