"""Records as CSV, for pandas and for Excel."""

import calendar
import csv
import io
import re
from collections.abc import Sequence

import attrs

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.design.designs import Designs
from lrc_core.analysis.results.figures import Record
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.results.skill import Skill
from lrc_core.analysis.sweep.sweep import Sweep
from lrc_core.ruleset.parsing.mistakes import printable

_MONTH = f"({'|'.join([*calendar.month_name[1:], *calendar.month_abbr[1:]])})"
_FORMULA_OR_DATE = re.compile(
    rf"\s*([-=+@].*|\d+( ?[-/:] ?\d+)+|\d+[-/ ]{_MONTH}|{_MONTH}[-/ ]?\d+)\s*", re.IGNORECASE
)


def spreadsheet(outcome: Result | Comparison | Sweep | Skill | Designs) -> str:
    """The text of the CSV file, led by the byte order mark that tells Excel it is UTF-8."""
    records = outcome.to_records()
    columns = _columns(records)
    if isinstance(outcome, Sweep) and not records:  # pandas cannot read a file with no header.
        columns = _columns(attrs.evolve(outcome, cells=outcome.excluded).to_records())
        columns = columns or list(outcome.vary)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(record.get(column)) for column in columns] for record in records)
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def _columns(records: Sequence[Record]) -> list[str]:
    return list(dict.fromkeys(column for record in records for column in record))


def _inert(value: object) -> object:
    """Text that a spreadsheet would take for a formula or a date gets an apostrophe."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if _FORMULA_OR_DATE.fullmatch(text) else text
