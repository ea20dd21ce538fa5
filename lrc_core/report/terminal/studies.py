"""The terminal reports of `compare`, `sweep` and `skill`."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.sweep.sweep import Sweep
from lrc_core.report.terminal.layout import grid, paragraph, verbatim
from lrc_core.report.text import findings, skill, tables
from lrc_core.report.text.sweep import by_players_block, sweep_findings, sweep_method, sweep_tables
from lrc_core.report.text.tables import TextTable
from lrc_core.ruleset.parsing.mistakes import printable

MOST_ROWS = 100
GAP = 2
LONGEST_HEADING = 12
TO_PASTE = "To paste into the ruleset"


def comparison_report(comparison: Comparison) -> RenderableType:
    return _report(
        f"{' vs '.join(comparison.names)}: {findings.comparison_method(comparison)}",
        findings.comparison_findings(comparison),
        tables.of_comparison(comparison),
    )


def sweep_report(sweep: Sweep) -> RenderableType:
    report = _report(
        f"{sweep.ruleset.name}: {sweep_method(sweep)}",
        sweep_findings(sweep),
        sweep_tables(sweep),
    )
    block = by_players_block(sweep)
    return Group(report, Text(), verbatim(TO_PASTE, block)) if block else report


def skill_report(found: Skill) -> RenderableType:
    verdict, *rest = skill.findings(found)
    method = f"{found.ruleset.name}: {skill.method(found)}"
    report = _report(verdict, [method, *rest], skill.tables(found))
    if not (tips := skill.tips(found)):
        return report
    paste = verbatim(TO_PASTE, skill.to_paste(found))
    return Group(paragraph("Tips", "bold"), *map(paragraph, tips), Text(), paste, Text(), report)


def _report(heading: str, paragraphs: list[str], shown: list[TextTable]) -> RenderableType:
    parts: list[RenderableType] = [paragraph(heading, "bold")]
    for text in paragraphs:
        parts += [Text(), paragraph(text)]
    for table in shown:
        parts += [Text(), Fitted(table.cut(MOST_ROWS))]
    return Group(*parts)


class Fitted:
    """A table that is split, if it is too wide, into tables that each repeat the key columns."""

    def __init__(self, table: TextTable) -> None:
        self._table = table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table = self._table
        if table.title:
            yield paragraph(table.title, "bold")
        for count, columns in enumerate(self._split(options.max_width)):
            if count:
                yield Text()
            header, *rows = ([row[c] for c in columns] for row in (table.header, *table.rows))
            yield grid(rows, ("<" * table.keys).ljust(len(columns), ">"), header)
        if table.note:
            yield paragraph(table.note, "dim")

    def _split(self, room: int) -> Iterator[Sequence[int]]:
        table = self._table
        widths = [
            max(min(cell_len(head), LONGEST_HEADING), *(cell_len(printable(t)) for t in texts))
            for head, *texts in zip(table.header, *table.rows, strict=True)
        ]
        keys = list(range(table.keys))
        shown: list[int] = []
        for column in range(table.keys, len(widths)):
            if shown and sum(widths[c] + GAP for c in [*keys, *shown, column]) - GAP > room:
                yield keys + shown
                shown = []
            shown.append(column)
        yield keys + shown
