"""The terminal reports of `compare` and `sweep`."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from lrc_core.analysis import sheets
from lrc_core.analysis.sheets import Sheet
from lrc_core.analysis.studies.compare import Comparison
from lrc_core.analysis.studies.sweep import Sweep
from lrc_core.report.terminal.layout import grid, paragraph
from lrc_core.report.text import findings
from lrc_core.ruleset.parsing.mistakes import printable

MOST_ROWS = 100
GAP = 2
LONGEST_HEADING = 12


def comparison_report(comparison: Comparison) -> RenderableType:
    return _report(
        f"{' vs '.join(comparison.names)}: {findings.comparison_method(comparison)}",
        findings.comparison_findings(comparison),
        sheets.of_comparison(comparison),
    )


def sweep_report(sweep: Sweep) -> RenderableType:
    report = _report(
        f"{sweep.ruleset.name}: {findings.sweep_method(sweep)}",
        findings.sweep_findings(sweep),
        sheets.of_sweep(sweep),
    )
    if not (block := findings.by_players_block(sweep)):
        return report
    heading = paragraph("To paste into the ruleset", "bold")
    return Group(report, Text(), heading, *map(paragraph, block.splitlines()))


def _report(heading: str, paragraphs: list[str], tables: list[Sheet]) -> RenderableType:
    parts: list[RenderableType] = [paragraph(heading, "bold")]
    for text in paragraphs:
        parts += [Text(), paragraph(text)]
    for table in tables:
        parts += [Text(), _Fitted(table.cut(MOST_ROWS))]
    return Group(*parts)


class _Fitted:
    """A sheet that is split, if it is too wide, into tables that each repeat the key columns."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        sheet = self._sheet
        yield paragraph(sheet.title, "bold")
        for count, columns in enumerate(self._split(options.max_width)):
            if count:
                yield Text()
            header, *rows = ([row[c] for c in columns] for row in (sheet.header, *sheet.rows))
            yield grid(rows, ("<" * sheet.keys).ljust(len(columns), ">"), header)
        if sheet.note:
            yield paragraph(sheet.note, "dim")

    def _split(self, room: int) -> Iterator[Sequence[int]]:
        sheet = self._sheet
        widths = [
            max(min(cell_len(head), LONGEST_HEADING), *(cell_len(printable(t)) for t in texts))
            for head, *texts in zip(sheet.header, *sheet.rows, strict=True)
        ]
        keys = list(range(sheet.keys))
        shown: list[int] = []
        for column in range(sheet.keys, len(widths)):
            if shown and sum(widths[c] + GAP for c in [*keys, *shown, column]) - GAP > room:
                yield keys + shown
                shown = []
            shown.append(column)
        yield keys + shown
