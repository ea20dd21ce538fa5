"""What the host of an evening wants to know first."""

from collections.abc import Iterator, Sequence

from lrc_core.analysis.results.result import Result, RuleStats
from lrc_core.report.text.numbers import amount, number, percent
from lrc_core.ruleset.model import rules_of

NOTABLE_GAP = 0.05  # Between the seats' chances of going broke.


def for_the_host(result: Result) -> str:
    """How many games fit, who goes broke, and how bad a bad night is."""
    series = series_of(result)
    sentences = [*_games(result, series), *_going_broke(result, series)] if series else []
    return " ".join([*sentences, *_bad_night(result)])


def series_of(result: Result) -> RuleStats | None:
    """The rule that counts the evening's games."""
    return next((rule for rule in result.rules if "games" in rule.counters), None)


def _games(result: Result, series: RuleStats) -> Iterator[str]:
    games = series.counters["games"].value
    count = f"{games:,.0f}" if abs(games - round(games)) < 1e-9 else number(games)
    yield (
        f"On average an evening has {count} {'game' if count == '1' else 'games'}, "
        f"and takes {number(result.minutes.value, 0)} minutes."
    )


def _going_broke(result: Result, series: RuleStats) -> Iterator[str]:
    by_seat, anyone = series.seat_counters.get("went broke"), series.counters.get("anyone broke")
    if by_seat and anyone:
        chances = [seat.value for seat in by_seat]
        spread = ""
        if max(s.low for s in by_seat) - min(s.high for s in by_seat) > NOTABLE_GAP:
            spread = f" ({percent(min(chances))} to {percent(max(chances))}, by seat)"
        yield (
            f"The chance that a given guest goes broke is {percent(sum(chances) / len(chances))}"
            f"{spread}, and that anyone does, {percent(min(anyone.value, 1))}."
        )
    elif any(rule.options.get("bankroll") for rule in rules_of(result.ruleset)):
        yield "Nobody went broke." if result.games else "Nobody can go broke."


def _bad_night(result: Result) -> Iterator[str]:
    worst = [seat.net.p5 for seat in result.seats if seat.net.p5 is not None]
    if worst and min(worst) < 0:
        losses = _span([max(-net, 0) for net in worst], result.unit)
        yield f"On a bad night, the worst in twenty, a guest loses {losses}."


def _span(sums: Sequence[float], unit: str) -> str:
    places = 0 if all(float(value).is_integer() for value in sums) else 2
    least, most = (amount(pick(sums), unit, places=places) for pick in (min, max))
    return least if least == most else f"{least} to {most}, by seat"
