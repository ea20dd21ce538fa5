"""What a comparison or a sweep found, in plain words."""

from collections.abc import Iterator

import yaml

from lrc_core.analysis.results.estimates import FEWEST_GAMES
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.results.figures import FEEL, GAPS, OF_RULES, Figure, figures
from lrc_core.analysis.results.result import Result, is_unsettled
from lrc_core.analysis.studies.compare import Comparison
from lrc_core.analysis.studies.criteria import fact_of
from lrc_core.analysis.studies.differences import Difference
from lrc_core.analysis.studies.grid import Cell, facts_of, some, texts_of
from lrc_core.analysis.studies.sweep import Sweep, criteria_of, finished_cells, unmet_values
from lrc_core.report.text.numbers import measured, percent
from lrc_core.report.text.tables import MISHAPS, label, value_text
from lrc_core.report.text.words import NOTABLY_UNFINISHED, PARTIAL, listing, one_played, plural

LUCK = (
    "Luck widens a sample's gap between its best and worst seats, the more so with more seats or "
    "fewer games. Settle a close call with more games or --exact."
)


def comparison_method(comparison: Comparison) -> str:
    """How the figures were found."""
    results = comparison.results
    seeds = listing(str(result.seed) for result in results)
    noun = "seeds" if len(results) > 1 else "seed"
    return _method(list(results), f"{noun} {seeds}", comparison.partial)


def sweep_method(sweep: Sweep) -> str:
    """How the figures were found."""
    results = [cell.result for cell in finished_cells(sweep) if cell.result]
    resumed = f", {sweep.resumed:,} resumed from the file" if sweep.resumed else ""
    how = _method(results, f"seed {sweep.seed}", sweep.partial)
    return f"{plural(len(results), 'variant')}{resumed}, {how}" if results else "no results"


def _method(results: list[Result], seeds: str, partial: bool) -> str:
    note = PARTIAL if partial else ""
    if not (games := sorted({result.games for result in results if result.games})):
        if any(is_unsettled(result.exploitability) for result in results):
            return f"solved, but best play did not always settle{note}"
        error = max((result.error_bound or 0 for result in results), default=0)
        return f"exact, error at most {error:.1g}{note}"
    fewest = f"{games[0]:,} to " if len(games) > 1 else ""
    unit = "evening" if all(is_series(result.ruleset) for result in results) else "game"
    return f"{fewest}{plural(games[-1], unit)} each, {seeds}{note}"


def comparison_findings(comparison: Comparison) -> list[str]:
    """A paragraph for each variant, on how it really differs from the first."""
    found = [_against_first(comparison, index) for index in range(1, len(comparison.results))]
    for name, result in zip(comparison.names, comparison.results, strict=True):
        if result.unfinished.value >= NOTABLY_UNFINISHED:
            found.append(
                f"In {name}, {percent(result.unfinished.value)} of games do not end by max_turns, "
                "which bends its other figures."
            )
    return found or ["Only the first variant was reached, so there is nothing to compare."]


def _against_first(comparison: Comparison, index: int) -> str:
    first, other = comparison.results[0], comparison.results[index]
    names = comparison.names[0], comparison.names[index]
    changes = {d.measure: d for d in comparison.differences if d.variant == index}
    real = {name: change for name, change in changes.items() if change.real}
    if all(change.real is None for change in changes.values()):
        return f"Judging {names[1]} against {names[0]} takes {FEWEST_GAMES} games of each or more."
    if not real and first.games:
        return (
            f"This sample shows no real difference between {names[1]} and {names[0]}. "
            "More games, or --exact, could show a small one."
        )
    if not real:
        return f"In every figure that they share, {names[1]} is the same as {names[0]}."
    ours, theirs = figures(first), figures(other)
    one = one_played(other.ruleset)

    def both(name: str) -> str:
        return f"{value_text(name, theirs, other)} against {value_text(name, ours, first)}"

    if length := real.get("minutes") or real.get("turns"):
        before = ours[length.measure].value
        by = f"{percent(abs(length.value) / before)} " if before else ""
        pace = f"{by}{'longer' if length.value > 0 else 'shorter'} than in {names[0]}"
        sentences = [f"In {names[1]} {one} is {pace}: {both(length.measure)} {length.measure}."]
    else:
        same = "not clearly longer or shorter than" if first.games else "as long as"
        sentences = [f"In {names[1]} {one} is {same} in {names[0]}."]
    # At a bigger table every share is smaller, so only the ratio compares fairness.
    gap = "edge" if len(first.seats) == len(other.seats) or "ratio" not in changes else "ratio"
    if gap in real:
        fairer = "less fair" if real[gap].value > 0 else "fairer"
        sentences.append(f"It is {fairer}: the best-to-worst {gap} is {both(gap)}.")
    elif first.games:
        sentences.append("This sample cannot tell which is fairer.")
    else:
        sentences.append("It is just as fair.")
    sentences += _other_changes(real)
    if len(first.seats) != len(other.seats):
        sentences.append("The tables differ in size, so single seats are not compared.")
    if is_series(first.ruleset) != is_series(other.ruleset):
        sentences.append("One is a single game, and the other a whole evening of them.")
    if first.unit != other.unit:
        sentences.append(f"Sums in {other.unit} and in {first.unit} are not compared.")
    return " ".join(sentences)


def _other_changes(real: dict[str, Difference]) -> Iterator[str]:
    for way, sign in (("higher", 1), ("lower", -1)):
        moved = [name for name, change in real.items() if change.value * sign > 0]
        named = [
            label(name, "").lower().partition(",")[0]
            for name in moved
            if name in (*FEEL, *MISHAPS) or name.startswith(OF_RULES)
        ]
        for family, what in (("win.", "wins"), ("net.", "net")):
            if seats := [name.removeprefix(family) for name in moved if name.startswith(family)]:
                named.append(f"{what} for {'seats' if len(seats) > 1 else 'seat'} {listing(seats)}")
        if named:
            yield f"Clearly {way}: {'; '.join(named)}."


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
    return found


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
    if not isinstance(one, Figure) or not isinstance(other, Figure):
        return False
    return max(one.span[0], other.span[0]) <= min(one.span[1], other.span[1])
