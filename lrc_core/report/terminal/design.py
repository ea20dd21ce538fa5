"""The terminal report of `design`."""

from pathlib import Path

import attrs
from rich.console import Group, RenderableType
from rich.text import Text

from lrc_core.analysis.design.designs import Designs
from lrc_core.report.terminal.layout import grid, paragraph, verbatim
from lrc_core.report.terminal.studies import Fitted
from lrc_core.report.text import design as words


def design_report(found: Designs, saved: Path | None) -> RenderableType:
    """The first design's file is shown, unless it is being `saved`."""
    parts: list[RenderableType] = [paragraph(words.verdict(found), "bold")]
    parts.append(paragraph(words.method(found), "dim"))
    for design in found.designs:
        parts += [Text(), paragraph(words.heading(found, design), "bold")]
        parts.append(grid((["-", change] for change in words.what_to_change(design)), "<<"))
        parts.append(Fitted(attrs.evolve(words.figures_table(found, design), title="")))
    best = found.designs[0]
    if saved:
        return Group(*parts, Text(), paragraph(f"{words.heading(found, best)} goes to {saved}."))
    return Group(
        *parts, Text(), verbatim(f"{words.heading(found, best)}, as a file", best.to_yaml())
    )
