"""What a sweep found, in plain words and in tables."""

from collections.abc import Sequence

import yaml

from lrc_core.analysis.results.figures import GAPS, Figure
from lrc_core.analysis.sweep.sweep import (
    Sweep,
    axes_of,
    criteria_of,
    finished_cells,
    nearest_misses,
    unmet_values,
)
from lrc_core.analysis.variants.criteria import Condition, fact_of
from lrc_core.analysis.variants.grid import Cell, facts_of, further_of, some, texts_of
from lrc_core.report.text.findings import how_found
from lrc_core.report.text.numbers import measured
from lrc_core.report.text.tables import MISHAPS, TextTable, doubt, value_text
from lrc_core.report.text.words import NOTABLY_UNFINISHED, answerers, listing, plural

MOST_MISSES = 10
LUCK = (
    "Luck widens a sample's gap between its best and worst seats, the more so with more seats or "
    "fewer games. Settle a close call with more games or --exact."
)


def sweep_method(sweep: Sweep) -> str:
    """How the figures were found."""
    results = [cell.result for cell in finished_cells(sweep) if cell.result]
    resumed = f", {sweep.resumed:,} resumed from the file" if sweep.resumed else ""
    how = how_found(results, f"seed {sweep.seed}", sweep.partial)
    return f"{plural(len(results), 'variant')}{resumed}, {how}" if results else "no results"


def sweep_findings(sweep: Sweep) -> list[str]:
    """How many variants meet the criteria, which comes first, and how far to trust that."""
    criteria, finished = criteria_of(sweep), finished_cells(sweep)
    found = []
    if criteria.conditions:
        wanted = " and ".join(map(str, criteria.conditions))
        passes = len(finished) - len(sweep.excluded)
        meet = "meets" if passes == 1 else "meet"
        found.append(f"{passes:,} of {plural(len(finished), 'variant')} {meet} {wanted}.")
    if criteria.best_per:
        found.append(_kept(sweep, criteria.best_per))
    elif sweep.cells and criteria.order:
        found.append(_leader(sweep.cells, criteria.order[0]))
    close = [cell.label for cell in finished if criteria.is_close(facts_of(cell))]
    if close and sweep.seed is not None:
        found.append(f"Too close to a bound to be sure of: {some(close)}.")
    if set(GAPS) & set(criteria.names) and sweep.seed is not None:
        if equal := [cell.label for cell in finished if "edge" in further_of(cell)]:
            found.append(f"The seats are equal with {some(equal)}: the edge is 0, and the ratio 1.")
        if len(equal) < len(finished):
            found.append(LUCK)
    endless = [
        cell.label
        for cell in sweep.cells
        if cell.result and cell.result.unfinished.value >= NOTABLY_UNFINISHED
    ]
    if endless:
        found.append(f"Some games do not end by max_turns with {some(endless)}.")
    if sweep.failed:
        found.append(f"{plural(len(sweep.failed), 'variant')} gave no result.")
    return found + answerers(cell.result for cell in finished if cell.result)


def _kept(sweep: Sweep, key: str) -> str:
    order = criteria_of(sweep).order
    sentences = []
    if sweep.cells:
        which = f"with the {_end(order[0])} {order[0].lstrip('-')}" if order else "that comes first"
        sentences.append(f"For each value of {key}, the variant {which} is kept.")
    if order and sweep.seed is not None:
        name = order[0].lstrip("-")
        leads = {texts_of(cell)[key]: fact_of(facts_of(cell), name) for cell in sweep.cells}
        rivalled = {
            texts_of(cell)[key]
            for cell in sweep.outranked
            if _overlap(leads[texts_of(cell)[key]], fact_of(facts_of(cell), name))
        }
        if close := [value for value in leads if value in rivalled]:
            sentences.append(f"For {key}={listing(close)}, it cannot be told from a runner-up.")
    if unmet_values(sweep):
        yet = " so far" if sweep.partial else ""
        sentences.append(f"None passes{yet} for {key}={listing(unmet_values(sweep))}.")
    return " ".join(sentences)


def by_players_block(sweep: Sweep) -> str:
    """YAML to paste into a ruleset, or nothing if the sweep did not pick by `players`."""
    if not (block := sweep.by_players):
        return ""
    keys = {"by_players": block}
    return yaml.safe_dump(
        keys, default_flow_style=None, sort_keys=False, allow_unicode=True, width=70
    ).rstrip()


def _end(sort_key: str) -> str:
    return "highest" if sort_key.startswith("-") else "lowest"


def _leader(cells: tuple[Cell, ...], key: str) -> str:
    name = key.lstrip("-")
    lead = fact_of(facts_of(cells[0]), name)
    if lead is None:
        return f"The first variant has no figure for {name}: {cells[0].label}."
    most = _end(key)
    if isinstance(lead, str) or name.endswith("_seat"):
        return f"With the {most} {name} first, {cells[0].label} leads."
    rivals = [cell.label for cell in cells[1:] if _overlap(lead, fact_of(facts_of(cell), name))]
    doubt = f" It cannot be told apart from {some(rivals)}." if rivals else ""
    return f"The {most} {name} is {measured(name, lead.value)}, with {cells[0].label}.{doubt}"


def _overlap(one: Figure | str | None, other: Figure | str | None) -> bool:
    return isinstance(one, Figure) and isinstance(other, Figure) and one.overlaps(other)


def sweep_tables(sweep: Sweep) -> list[TextTable]:
    """Tables of the cells that meet the criteria, of the nearest misses, and of the failures."""
    causes: dict[str, list[str]] = {}
    for cell in sweep.failed:
        causes.setdefault(" ".join(str(cell.error).splitlines()), []).append(cell.label)
    failures = [[some(labels), cause] for cause, labels in causes.items()]
    tables = [
        _variants(sweep),
        _misses(sweep),
        TextTable("Variants with no result", ["Variant", "Why"], failures, keys=2),
    ]
    return [table for table in tables if table.rows]


def _variants(sweep: Sweep) -> TextTable:
    results = [cell.result for cell in sweep.cells if cell.result]
    mishaps = [name for name in MISHAPS if any(getattr(r, name).value for r in results)]
    usual = [*GAPS, "best_seat", "turns", "minutes", "minutes.p95", *mishaps]
    axes = axes_of(sweep)
    names = [name for name in dict.fromkeys(criteria_of(sweep).names + usual) if name not in axes]
    rows = [[*texts_of(cell).values(), *_values(cell, names)] for cell in sweep.cells]
    return TextTable("Variants", [*axes, *names], rows, doubt(rows), keys=len(axes))


def _misses(sweep: Sweep) -> TextTable:
    criteria, cells = criteria_of(sweep), nearest_misses(sweep)
    shown = cells if criteria.best_per else cells[:MOST_MISSES]
    names = list(dict.fromkeys(c.name for c in criteria.conditions if c.name not in axes_of(sweep)))
    rows = []
    for cell in shown:
        missed = ", ".join(_miss(condition, cell) for condition in criteria.missed(facts_of(cell)))
        rows.append([*texts_of(cell).values(), missed, *_values(cell, names)])
    header = [*axes_of(sweep), "Misses", *names]
    close = any(criteria.is_close(facts_of(cell)) for cell in shown) and sweep.seed is not None
    note = f"{'? marks a miss that is within its interval. ' if close else ''}{doubt(rows)}".strip()
    return TextTable("Nearest misses", header, rows, note, keys=len(axes_of(sweep)))


def _miss(condition: Condition, cell: Cell) -> str:
    gap = condition.shortfall(facts_of(cell))
    if gap is None or condition.name in texts_of(cell) or condition.name.endswith("_seat"):
        return str(condition)
    close = cell.result and cell.result.games and condition.is_close(facts_of(cell))
    return f"{condition.name} by {measured(condition.name, gap)}{'?' if close else ''}"


def _values(cell: Cell, names: Sequence[str]) -> list[str]:
    assert cell.result
    facts = facts_of(cell)
    found = {name: fact for name in names if isinstance(fact := fact_of(facts, name), Figure)}
    sure = further_of(cell).keys()  # Equal seats are no matter of luck.
    return [
        measured(name, found[name].value) if name in sure else value_text(name, found, cell.result)
        for name in names
    ]
