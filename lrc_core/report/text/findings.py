"""What a comparison found, in plain words."""

from collections.abc import Iterator

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.compare.differences import Difference
from lrc_core.analysis.results.estimates import FEWEST_GAMES
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.results.figures import FEEL, OF_RULES, figures
from lrc_core.analysis.results.result import Result, is_unsettled
from lrc_core.report.text.numbers import percent
from lrc_core.report.text.tables import MISHAPS, label, value_text
from lrc_core.report.text.words import (
    NOTABLY_UNFINISHED,
    PARTIAL,
    answerers,
    listing,
    one_played,
    plural,
)


def comparison_method(comparison: Comparison) -> str:
    """How the figures were found."""
    results = comparison.results
    seeds = listing(str(result.seed) for result in results)
    noun = "seeds" if len(results) > 1 else "seed"
    return how_found(list(results), f"{noun} {seeds}", comparison.partial)


def how_found(results: list[Result], seeds: str, partial: bool) -> str:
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
    found = found or ["Only the first variant was reached, so there is nothing to compare."]
    return found + answerers(comparison.results)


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

    if length := real.get("minutes"):
        before = ours["minutes"].value
        by = f"{percent(abs(length.value) / before)} " if before else ""
        pace = f"{by}{'longer' if length.value > 0 else 'shorter'} than in {names[0]}"
        sentences = [f"In {names[1]} {one} is {pace}: {both('minutes')} minutes."]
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
