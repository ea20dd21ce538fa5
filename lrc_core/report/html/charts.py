"""The charts of one result, or of several side by side."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lrc_core.analysis.playing.play import GameSession
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import Band, Course, Result, ready_of
from lrc_core.engine.chance import Stream
from lrc_core.report.html.svg import COLOURS, GREY, Chart, short
from lrc_core.report.text.shapes import minutes_histogram
from lrc_core.report.text.words import played, plural

MOST_MARKED = 40  # Past this many points, a line with a band reads better than error bars.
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


def lengths(results: Mapping[str, Result], source: str = "") -> Chart | None:
    """The distribution of game length, for those results that have one."""
    known = {name: found for name, each in results.items() if (found := minutes_histogram(each))}
    if not known:
        return None
    fixed = all(len(found.density) == 1 for found in known.values())

    def draw(axes: Axes) -> None:
        handles = []
        for (density, edges), colour in zip(known.values(), COLOURS, strict=False):
            axes.stairs(density, edges, fill=True, color=colour, alpha=0.25)
            handles.append(axes.stairs(density, edges, color=colour, linewidth=1.2))
        longest = max(found.edges[-1] for found in known.values())
        axes.set(xlabel="Minutes", xlim=(0, longest * (1.5 if fixed else 1.03)))
        axes.set(ylabel="How often", yticks=[])
        if len(results) > 1:
            legend(axes, handles, list(known))

    kinds = " or ".join(sorted(set(map(played, results.values()))))
    caption = f"How long each {kinds} takes. The longest in a thousand may be off the chart."
    caption = "The length does not vary." if fixed else caption
    return Chart(f"{kinds.capitalize()} length", f"{caption} {source}", draw)


def unfolding(result: Result) -> list[Chart]:
    """Where the tokens are and who is still in, roll by roll."""
    if not (course := result.course) or not course.rolls[-1]:
        return []
    players = {"With tokens": (course, course.holders)}
    if min(course.seated.mean) < len(result.seats) and course.seated != course.holders:
        players["At the table"] = (course, course.seated)
    tokens = {"In hands": (course, course.in_hands), "In the pot": (course, course.pot)}
    return [
        _course_chart("tokens", "Tokens", tokens, [result]),
        _course_chart("players still in", "Players", players, [result]),
    ]


def unfolding_together(results: Mapping[str, Result]) -> list[Chart]:
    """The same for several results, a line for each."""
    courses = {name: result.course for name, result in results.items() if result.course}
    if len(courses) < len(results):
        return []
    tokens = {name: (course, course.in_hands) for name, course in courses.items()}
    players = {name: (course, course.holders) for name, course in courses.items()}
    return [
        _course_chart("tokens", "Tokens in hands", tokens, results.values()),
        _course_chart("players still in", "Players with tokens", players, results.values()),
    ]


def _course_chart(
    title: str, unit: str, lines: Mapping[str, tuple[Course, Band]], results: Collection[Result]
) -> Chart:
    pace, *other_paces = set(map(_mean_pace, results))

    def draw(axes: Axes) -> None:
        handles = []
        for (course, band), colour in zip(lines.values(), COLOURS, strict=False):
            axes.fill_between(course.rolls, band.p5, band.p95, color=colour, alpha=0.2, lw=0)
            handles += axes.plot(course.rolls, band.mean, color=colour, linewidth=1.6)
        last = max(course.rolls[-1] for course, _ in lines.values())
        axes.set(xlabel="Rolls", ylabel=unit, xlim=(0, max(last, 1)), ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        if not other_paces:
            scale: Any = (lambda rolls: rolls * pace / 60, lambda minutes: minutes * 60 / pace)
            axes.secondary_xaxis("top", functions=scale).set_xlabel("Minutes")
        legend(axes, handles, list(lines))

    games = plural(min(result.feel.sample for result in results), "simulated game")
    caption = (
        f"The mean of {games}, and a band that holds nine in ten. "
        "A game that has ended counts as it ended."
    )
    return Chart(f"How a game unfolds: {title}", caption, draw)


def _mean_pace(result: Result) -> float:
    """The seconds from one turn's roll to the next, with any other throws between."""
    rolls = result.rolls.value
    return result.seconds_per_roll * (result.throws.value / rolls if rolls else 1)


def sample_game(result: Result, title: str) -> Chart:
    """Who holds the tokens, turn by turn, in the first game of the result's seed."""
    seed, names = result.seed or 0, [seat.name for seat in result.seats]
    session = GameSession(make_ready(ready_of(result), Request()), Stream.of_game(seed, 1))
    turns = [session.take_turn()]
    while session.state.playing and len(turns) <= min(MOST_TURNS, MOST_HANDS // len(names)):
        turns.append(session.take_turn())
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

    part = f"the first {len(turns) - 1:,} turns of " if session.state.playing else ""
    return Chart(title, f"Hands over time in {part}{played(result)} 1 of seed {seed}.", draw)
