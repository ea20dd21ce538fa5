"""What the host of a game or an evening wants to know first."""

from collections.abc import Callable, Iterator, Sequence

from lrc_core.analysis.results.result import Estimate, Result
from lrc_core.report.text.numbers import amount, minutes, number, percent
from lrc_core.ruleset.model import rulebook_of

NOTABLE_GAP = 0.05  # Between the seats' means.


def for_the_host(result: Result) -> str:
    """How many games fit, what the rules declare, and how bad a bad night is."""
    if not result.deals:
        return " ".join(_declared(result))
    return " ".join([_games(result, result.deals.value), *_declared(result), *_bad_night(result)])


def _games(result: Result, games: float) -> str:
    count = f"{games:,.0f}" if abs(games - round(games)) < 1e-9 else number(games)
    return (
        f"On average an evening has {count} {'game' if count == '1' else 'games'}, "
        f"and takes {minutes(result.minutes.value, 0)}."
    )


def _declared(result: Result) -> Iterator[str]:
    rules = {rule.name: rule for rule in result.rules}
    for headline in rulebook_of(result.ruleset).headlines:
        rule = rules.get(headline.rule)
        if rule and (whole := rule.counters.get(headline.counter)):
            seats = rule.seat_counters.get(headline.counter) or (whole,)
            text = headline.text.replace("{mean}", _over(seats, lambda mean: number(mean, 2)))
            yield text.replace(
                "{chance}", _over(seats, lambda mean: percent(min(round(mean, 9), 1)))
            )
        elif headline.never:
            yield headline.never


def _over(seats: Sequence[Estimate], shown: Callable[[float], str]) -> str:
    """Their mean, with its range if they clearly differ."""
    means, spread = [seat.value for seat in seats], ""
    if max(seat.low for seat in seats) - min(seat.high for seat in seats) > NOTABLE_GAP:
        spread = f" ({shown(min(means))} to {shown(max(means))}, by seat)"
    return shown(sum(means) / len(means)) + spread


def _bad_night(result: Result) -> Iterator[str]:
    worst = [seat.net.p5 for seat in result.seats if seat.net.p5 is not None]
    if worst and min(worst) < 0:
        losses = _span([max(-net, 0) for net in worst], result.unit)
        yield f"On a bad night, the worst in twenty, a guest loses {losses}."


def _span(sums: Sequence[float], unit: str) -> str:
    places = 0 if all(float(value).is_integer() for value in sums) else 2
    least, most = (amount(pick(sums), unit, places=places) for pick in (min, max))
    return least if least == most else f"{least} to {most}, by seat"
