"""Paragraphs and tables for the terminal, in which users' text is only ever text."""

from collections.abc import Iterable, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from lrc_core.ruleset.parsing.mistakes import printable


def paragraph(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def verbatim(heading: str, text: str) -> RenderableType:
    """Text to copy, whose lines must not be wrapped or cut."""
    lines = (Text(printable(line), no_wrap=True, overflow="ignore") for line in text.splitlines())
    return Group(paragraph(heading, "bold"), *lines)


def grid(rows: Iterable[Sequence[str | Text]], align: str, headings: Sequence[str] = ()) -> Table:
    """A table without rules. `align` has "<" or ">" for each column."""
    table = Table(box=None, pad_edge=False, show_header=bool(headings), header_style="dim")
    for side, heading in zip(align, headings or [""] * len(align), strict=True):
        table.add_column(
            paragraph(heading), justify="left" if side == "<" else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(paragraph(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def unpadded(console: Console, report: RenderableType) -> str:
    """What `console` would print, without the spaces that rich leaves at the ends of lines."""
    with console.capture() as padded:
        console.print(report, crop=False)
    return "\n".join(line.rstrip() for line in padded.get().splitlines())
