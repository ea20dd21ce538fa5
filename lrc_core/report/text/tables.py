"""Results as tables of text, for the terminal, a page or a notebook to lay out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

import attrs

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.compare.differences import Difference
from lrc_core.analysis.playing.playthrough import Playthrough
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.results.figures import (
    GAPS,
    LENGTHS,
    MONEY,
    PERCENTILES,
    Figure,
    figures,
    measure,
    takings,
)
from lrc_core.analysis.results.result import Result, has_equal_seats
from lrc_core.report.text.numbers import measured, number
from lrc_core.report.text.words import played, starts_uneven, throws_differ

MOST_SEATS_COMPARED = 10
MISSING = "-"
_SMALL_PRINT = (".sd", ".p5", ".p50", "turns.p95", "rolls.p95", "throws.p95")
_OF_LUCK = (*GAPS, "best_seat", "worst_seat")
MISHAPS = ("no_winner", "unfinished")


@attrs.frozen
class TextTable:
    """A table whose first `keys` columns say what each row is about."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    keys: int = 1

    def cut(self, most: int) -> Self:
        """The first rows, with a note of how many more there are."""
        if len(self.rows) <= most:
            return self
        note = f"The first {most:,} of {len(self.rows):,} rows; the CSV or records have all."
        return attrs.evolve(self, rows=self.rows[:most], note=f"{note} {self.note}".strip())


def label(name: str, unit: str) -> str:
    """What a report calls the measure `name`, where sums are in `unit`."""
    kind = measure(name)
    return f"{kind.label} ({unit})" if kind.unit == MONEY and unit else kind.label


def value_text(name: str, found: Mapping[str, Figure], result: Result) -> str:
    """One of `result`'s figures. A ~ marks a gap between seats that may be only luck."""
    if name not in found:
        return MISSING
    differ = result.fairness.clear and not has_equal_seats(result)
    doubtful = name in _OF_LUCK and result.method != "exact" and not differ
    text = measured(name, found[name].value, finer=_finer(name, result))
    return f"~{text}" if doubtful else text


def _finer(name: str, result: Result) -> int:
    return 2 if result.method == "exact" and not name.endswith((*PERCENTILES, "_seat")) else 0


def interval(name: str, found: Figure | Difference, *, signed: bool = False) -> str:
    if found.low is None or found.high is None:
        return MISSING
    for finer in range(3):
        low, high = (
            measured(name, end, finer=finer, signed=signed) for end in (found.low, found.high)
        )
        if low != high:
            return f"{low} to {high}"
    return MISSING


def doubt(rows: Iterable[Sequence[str]]) -> str:
    marked = any(text.startswith("~") for row in rows for text in row[1:])
    return "~ marks a gap between seats that luck alone could make." if marked else ""


def of_result(result: Result) -> list[TextTable]:
    """Tables of the seats, the length of a game, and the rest."""
    found, sampled = figures(result) | takings(result), result.method != "exact"
    heads = ["95% interval"] if sampled else []
    columns = {"win": "Wins", "net": f"Net ({result.unit})"}
    if starts_uneven(result):
        columns = {"takes_home": f"Takes home ({result.unit})", **columns}

    def shown(name: str) -> list[str]:
        value = value_text(name, found, result)
        return [value, interval(name, found[name])] if sampled else [value]

    seats = [
        [str(seat.seat), seat.name, *(text for c in columns for text in shown(f"{c}.{seat.seat}"))]
        for seat in result.seats
    ]
    headings = [text for heading in columns.values() for text in (heading, *heads)]
    spread = ["sd", *PERCENTILES]
    lengths = [
        [name.title(), *shown(name), *(value_text(f"{name}.{p}", found, result) for p in spread)]
        for name in LENGTHS
        if name != "throws" or throws_differ(result)
    ]
    rest = [name for name in figures(result, seats=False) if not name.startswith(LENGTHS)]
    game = [[label(name, result.unit), *shown(name)] for name in rest]
    sample = f"Waits, comebacks and leads are from the first {result.feel.sample:,} games. "
    if is_series(result.ruleset):
        sample = f"Time unable to roll is from the first {result.feel.sample:,} evenings. "
    pace = f"Minutes assume {result.seconds_per_roll:g} seconds a roll."
    return [
        TextTable("Seats", ["Seat", "Player", *headings], seats, keys=2),
        *_by_seat(result),
        TextTable("Length", ["", "Mean", *heads, *spread], lengths, pace),
        TextTable("Feel", ["", "Value", *heads], game, sample + doubt(game) if sampled else ""),
    ]


def _by_seat(result: Result) -> Iterator[TextTable]:
    """The spread of each seat's net, and what the rules count by seat."""
    columns = {
        f"Net ({result.unit}), {p}": [getattr(seat.net, p) for seat in result.seats]
        for p in PERCENTILES
        if result.seats[0].net.p5 is not None
    }
    for rule in result.rules:
        for name, means in rule.seat_counters.items():
            columns[f"{rule.name}: {name}"] = [mean.value for mean in means]
    rows = [
        [str(seat.seat), seat.name, *(number(value, 2) for value in values)]
        for seat, *values in zip(result.seats, *columns.values(), strict=True)
    ]
    if columns:
        note = f"One {played(result)} in twenty ends at p5 or below, and one at p95 or above."
        header = ["Seat", "Player", *columns]
        yield TextTable("More by seat", header, rows, note if result.games else "", keys=2)


def of_comparison(comparison: Comparison) -> list[TextTable]:
    """A table for each variant against the first; and, unless there are two, one of them all."""
    results, names = comparison.results, comparison.names
    everything = [] if len(results) == 2 else [_side_by_side(results, names)]
    return everything + [_against_first(comparison, index) for index in range(1, len(results))]


def _headlines(results: Sequence[Result]) -> list[str]:
    """The measures that are worth a row when these results are compared."""
    sizes = {len(result.seats) for result in results}
    seats = len(sizes) == 1 and max(sizes) <= MOST_SEATS_COMPARED
    found = [figures(result, seats=seats) for result in results]
    names = dict.fromkeys(name for each in found for name in each)
    return [
        name
        for name in names
        if not name.endswith(_SMALL_PRINT)
        and (name != "throws" or any(map(throws_differ, results)))
        and (name not in MISHAPS or any(each[name].value for each in found))
    ]


def _value_rows(results: Sequence[Result]) -> Iterator[tuple[str, list[str]]]:
    units = [result.unit for result in results]
    unit = units[0] if len(set(units)) == 1 else ""
    found = [(figures(result), result) for result in results]
    for name in _headlines(results):
        yield name, [label(name, unit), *(value_text(name, *each) for each in found)]
    if not unit:
        yield "unit", ["Sums are in", *units]


def _side_by_side(results: Sequence[Result], names: Sequence[str]) -> TextTable:
    rows = [row for _, row in _value_rows(results)]
    return TextTable("Side by side", ["Measure", *names], rows, doubt(rows))


def _against_first(comparison: Comparison, index: int) -> TextTable:
    results = comparison.results[0], comparison.results[index]
    first, other = comparison.names[0], comparison.names[index]
    changes = {d.measure: d for d in comparison.differences if d.variant == index}
    sampled = results[0].method != "exact"
    rows = []
    for name, row in _value_rows(results):
        if change := changes.get(name):
            value = change.value if sampled or change.real else 0.0
            mark = " *" if change.real else "  "
            row += [measured(name, value, finer=_finer(name, results[0]), signed=True) + mark]
            rows.append([*row, interval(name, change, signed=True)] if sampled else row)
        elif len(comparison.results) == 2:
            row += [f"{MISSING}  "]
            rows.append([*row, MISSING] if sampled else row)
    notes = [
        "* marks a real difference. Percentages differ by points.",
        "The intervals all hold at once, with 95% confidence." if sampled else "",
        doubt(rows),
    ]
    header = ["Measure", first, other, "Difference", *(["Interval"] if sampled else [])]
    return TextTable(f"{other} against {first}", header, rows, " ".join(filter(None, notes)))


def of_playthrough(game: Playthrough) -> list[TextTable]:
    """A table of the turns."""
    records = game.to_records()
    rows = [
        [f"{value:.1%}" if isinstance(value, float) else str(value) for value in record.values()]
        for record in records
    ]
    return [TextTable("Turns", list(records[0]), rows)]
