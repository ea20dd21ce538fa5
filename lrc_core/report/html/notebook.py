"""Results as Jupyter shows them."""

from collections.abc import Sequence
from html import escape

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.design.designs import Designs
from lrc_core.analysis.playing.playthrough import Playthrough
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.sweep.sweep import Sweep
from lrc_core.report.text import design, skill, tables
from lrc_core.report.text.sweep import sweep_tables
from lrc_core.report.text.tables import TextTable

MOST_ROWS = 60


def notebook_html(outcome: object) -> str:
    """The outcome's tables under its repr, as plain HTML in the notebook's own style."""
    parts = [f"<p><b>{escape(repr(outcome)[1:-1])}</b></p>"]
    if isinstance(outcome, Skill):
        told = (*skill.tips(outcome), *skill.findings(outcome))
        parts += [f"<p>{escape(text)}</p>" for text in told]
    if isinstance(outcome, Designs):
        parts += [f"<p>{escape(text)}</p>" for text in design.findings(outcome)]
    for table in (table.cut(MOST_ROWS) for table in _tables(outcome)):
        body = "".join(_row("td", texts) for texts in table.rows)
        parts.append(
            f"<table><caption>{escape(table.title)}</caption>"
            f"<thead>{_row('th', table.header)}</thead><tbody>{body}</tbody></table>"
            f"<p><small>{escape(table.note)}</small></p>"
        )
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _tables(outcome: object) -> list[TextTable]:
    match outcome:
        case Result():
            return tables.of_result(outcome)
        case Comparison():
            return tables.of_comparison(outcome)
        case Sweep():
            return sweep_tables(outcome)
        case Skill():
            return skill.tables(outcome)
        case Designs():
            return design.tables(outcome)
        case Playthrough():
            return tables.of_playthrough(outcome)
    return []


def _row(tag: str, texts: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"
