"""The charts of one result, or of several side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lrc_core.analysis.playing.play import GameSession
from lrc_core.analysis.results.result import Result
from lrc_core.engine.chance import Stream
from lrc_core.report.html.svg import COLOURS, GREY, Chart, short

MOST_MARKED = 40  # Past this many points, a line with a band reads better than error bars.
MOST_BINS = 40
MOST_TURNS = 600
MOST_HANDS = 300_000


def legend(axes: Axes, handles: Sequence[Any], labels: Sequence[str], title: str = "") -> None:
    """A legend under the chart, where it hides nothing."""
    labels = [short(label) for label in labels]
    across = max(2, 50 // (max(map(len, labels)) + 5))
    axes.figure.legend(
        handles,
        labels,
        title=title,
        loc="outside lower center",
        ncols=across,
        columnspacing=1.2,
        handlelength=1.4,
    )


def plot_intervals(axes: Axes, x: Any, points: Any, colour: str, style: str) -> Any:
    """Draw each (value, low, high), and return the handle for a legend."""
    value, low, high = np.array(points, dtype=float).T
    if len(points) > MOST_MARKED:
        axes.fill_between(x, low, high, color=colour, alpha=0.25, linewidth=0)
        return axes.plot(x, value, color=colour, linewidth=1)[0]
    axes.vlines(x, low, high, color=colour, linewidth=1.4)
    return axes.plot(x, value, style, color=colour, markersize=4, linewidth=1.4)[0]


def seat_odds(results: Mapping[str, Result]) -> Chart:
    """Each seat's share of the wins, for results by name."""

    def draw(axes: Axes) -> None:
        handles = []
        for index, (result, colour) in enumerate(zip(results.values(), COLOURS, strict=False)):
            wins = [(seat.win.value, seat.win.low, seat.win.high) for seat in result.seats]
            nudge = 0.4 * (index + 0.5) / len(results) - 0.2
            handles.append(
                plot_intervals(axes, np.arange(len(wins)) + 1 + nudge, wins, colour, "o")
            )
            fair = sum(win[0] for win in wins) / len(wins)
            axes.axhline(fair, color=colour if len(results) > 1 else GREY, ls="--", linewidth=1)
        low, high = axes.get_ylim()
        if high - low < 1e-4:  # Do not magnify the solver's rounding into a slope.
            axes.set_ylim(low - 0.01, high + 0.01)
        seats = max(len(result.seats) for result in results.values())
        axes.set(xlabel="Seat", ylabel="Share of wins", xlim=(0.5, seats + 0.5))
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if len(results) > 1:
            legend(axes, handles, list(results))

    sampled = any(result.games for result in results.values())
    bars = "Bars are 95% intervals. " if sampled else ""
    return Chart("Seat odds", f"{bars}The dashed line is a fair share of the wins.", draw)


def lengths(results: Mapping[str, Result]) -> Chart | None:
    """The distribution of game length, for those results that have one."""
    known = {n: np.array(r.turns.distribution) for n, r in results.items() if r.turns.distribution}

    def draw(axes: Axes) -> None:
        handles = []
        for pairs, colour in zip(known.values(), COLOURS, strict=False):
            density, edges = _density(*pairs.T)
            axes.stairs(density, edges, fill=True, color=colour, alpha=0.25)
            handles.append(axes.stairs(density, edges, color=colour, linewidth=1.2))
        axes.set(xlabel="Turns", ylabel="Share of games, per turn")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if len(results) > 1:
            legend(axes, handles, list(known))

    caption = "How many turns a game takes. The longest game in a thousand may be off the chart."
    return Chart("Game length", caption, draw) if known else None


def _density(turns: Any, shares: Any) -> tuple[Any, Any]:
    """Bins of a whole number of turns each, so that none catches more lengths than the next."""
    last = turns[np.searchsorted(shares.cumsum(), 0.999 * shares.sum())]
    width = np.ceil((last - turns[0] + 1) / MOST_BINS)
    edges = np.arange(turns[0] - 0.5, last + width, width)
    return np.histogram(turns, edges, weights=shares)[0] / width, edges


def sample_game(result: Result, title: str = "A sample game") -> Chart:
    """Who holds the tokens, turn by turn, in the first game of the result's seed."""
    seed, names = result.seed or 0, [seat.name for seat in result.seats]
    sitting = GameSession(result.ruleset, Stream.of_game(seed, 1))
    turns = [sitting.take_turn()]
    while sitting.state.playing and len(turns) <= min(MOST_TURNS, MOST_HANDS // len(names)):
        turns.append(sitting.take_turn())
    hands = np.array([turn.hands for turn in turns], dtype=float).T
    if len(names) > len(COLOURS):
        groups = np.array_split(np.arange(len(names)), 5)
        names = [f"Seats {group[0] + 1}-{group[-1] + 1}" for group in groups]
        hands = np.array([hands[group].sum(axis=0) for group in groups])

    def draw(axes: Axes) -> None:
        layers = np.vstack([hands, [turn.pot for turn in turns]])
        held = np.column_stack([layers, layers[:, -1]])  # Give the last turn its width.
        colours = [*COLOURS[: len(names)], "#dde1e6"]
        bands = axes.stackplot(range(len(turns) + 1), held, colors=colours, step="post")
        axes.set(xlabel="Turn", ylabel="Tokens", xlim=(0, len(turns)))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        legend(axes, bands, [*names, "Pot"])

    part = f"the first {len(turns) - 1:,} turns of " if sitting.state.playing else ""
    return Chart(title, f"Hands over time in {part}game 1 of seed {seed}.", draw)
