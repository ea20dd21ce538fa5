"""The chart of a study of skill."""

from matplotlib.axes import Axes

from lrc_core.analysis.results.skill import Skill
from lrc_core.report.html.svg import COLOURS, GREY, Chart, short


def gains(skill: Skill) -> Chart | None:
    """A bar for each strategy, the greatest gain at the top."""

    def draw(axes: Axes) -> None:
        for row, one in enumerate(skill.strategies):
            value, low, high = (100 * end for end in (one.gain.value, one.gain.low, one.gain.high))
            axes.barh(row, value, height=0.6, color=COLOURS[0 if value > 0 else 3])
            axes.hlines(row, low, high, color="black", linewidth=1.4)
        axes.axvline(0, color=GREY, linewidth=1)
        axes.set_yticks(range(len(skill.strategies)), [short(s.name) for s in skill.strategies])
        axes.set_xlabel("Gain in wins, points")
        axes.use_sticky_edges = False
        axes.invert_yaxis()

    lines = "" if skill.seed is None else " Black lines are 95% intervals."
    caption = f"What one seat gains by leaving usual play.{lines}"
    return Chart("What each strategy gains", caption, draw) if skill.choices else None
