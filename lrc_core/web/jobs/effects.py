"""What a designer wants to know first: what their last change did, and what it means in money."""

from collections.abc import Iterator
from typing import NamedTuple

from lrc_core.analysis.compare.compare import Comparison
from lrc_core.analysis.results.figures import SAMPLED, Figure, figures, measure
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.variants.changes import changes, differences
from lrc_core.report.text.numbers import amount, measured, number
from lrc_core.report.text.words import listing, one_played, played, plural
from lrc_core.ruleset.model import Ruleset, definitions_of
from lrc_core.web.jobs.sketch import game_of
from lrc_core.web.jobs.studies import StudyStage

# Each subject's figure, its words for up and for down, and its sentence.
_MOVES = {
    "length": ("minutes", "longer", "shorter", "Play is {}: {} minutes, from {}."),
    "fairness": (
        "ratio",
        "less fair",
        "fairer",
        "Play is {}: the best seat wins {} times as often as the worst, from {}.",
    ),
    "waiting": ("longest_wait", "longer", "shorter", "The longest wait is {}: {} rolls, from {}."),
}


class Measured(NamedTuple):
    ruleset: Ruleset  # As it was typed. A result's may have been added to.
    stage: StudyStage


def changed(before: Ruleset, after: Ruleset) -> list[str]:
    if game_of(before) == game_of(after):
        return []
    return changes(before, after) or ["Change the order of the rules, or a strategy."]


def of_a_change(before: Measured | None, after: Measured) -> Iterator[str]:
    """With nothing before it, only how often the ruleset's own rules act."""
    result: Result = after.stage.outcome
    if before is None:
        yield from _acting(result, {one.name for one in definitions_of(after.ruleset)})
        return
    yield f"Your last change: {' '.join(changed(before.ruleset, after.ruleset))}"
    rules = {key.partition(".")[0] for key in differences(before.ruleset, after.ruleset)}
    moves = _moves(_figures(before.stage), _figures(after.stage))
    yield " ".join([*_acting(result, rules), *moves])


def in_money(result: Result) -> Iterator[str]:
    if result.unit == "tokens":
        return
    most, least = (pick(result.seats, key=lambda seat: seat.net.value) for pick in (max, min))
    one, pot = one_played(result.ruleset), result.feel.pot_won

    def net(value: float) -> str:
        return f"{'loses' if value < 0 else 'wins'} {amount(abs(value), result.unit)}"

    words = f"Each player {net(sum(s.net.value for s in result.seats) / len(result.seats))}"
    if most.net.low > least.net.high + 1e-9:
        words = f"{most.name} {net(most.net.value)} and {least.name} {net(least.net.value)}"
    elif result.games:
        words = f"No seat clearly does better than another, and {words[0].lower()}{words[1:]}"
    taking = f" The pot is {amount(pot.value, result.unit)} when it is won." if pot else ""
    yield f"{words} {one}, on average.{taking}"


def on_feel(sample: Comparison) -> Iterator[str]:
    """What an estimate found, and an exact answer cannot."""
    first, other = map(figures, sample.results)
    moved = [
        f"{measure(name).label.lower().partition(',')[0]} "
        f"({measured(name, other[name].value)} against {measured(name, first[name].value)})"
        for name in (one.measure for one in sample.differences if one.real)
        if name in SAMPLED
    ]
    games = plural(sample.results[0].feel.sample, played(sample.results[0]))
    found = (
        f"{sample.names[1]} clearly differs in {listing(moved)}"
        if moved
        else "none differs clearly"
    )
    yield f"Waits, comebacks and leads come only from play. In {games} of each, {found}."


def _acting(result: Result, names: set[str]) -> Iterator[str]:
    for rule in (rule for rule in result.rules if rule.name in names):
        if rule.fired.value:
            times = f"{number(rule.fired.value)} times {one_played(result.ruleset)}"
            yield f"The rule {rule.name} acts {times}."
        elif result.games:
            yield f"The rule {rule.name} never acted, in {plural(result.games, played(result))}."
        else:
            yield f"The rule {rule.name} never acts."


def _figures(stage: StudyStage) -> dict[str, Figure]:
    sampled = figures(stage.sample, seats=False) if stage.sample else {}
    return sampled | figures(stage.outcome, seats=False)


def _moves(before: dict[str, Figure], after: dict[str, Figure]) -> Iterator[str]:
    """A figure has moved if its intervals are apart, which asks nothing of how each was found."""
    unmoved = []
    for subject, (name, more, less, sentence) in _MOVES.items():
        if (old := before.get(name)) and (new := after.get(name)):
            now, then = measured(name, new.value), measured(name, old.value)
            if now != then and (new.span[0] > old.span[1] or new.span[1] < old.span[0]):
                yield sentence.format(more if new.value > old.value else less, now, then)
            else:
                unmoved.append(subject)
    if unmoved:
        yield f"{listing(unmoved).capitalize()} did not clearly move."
