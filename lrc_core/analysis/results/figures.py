"""Every figure of a result under one name, which records, `where` and `sort` all use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from lrc_core.analysis.results.result import Estimate, Result

Record = dict[str, Any]

SHARE, MONEY = "share", "money"
GAPS = ("edge", "ratio")  # Between the best seat and the worst.
OF_RULES = ("fired.", "count.", "choices")  # How the names of house rules' figures begin.
LENGTHS = ("turns", "rolls", "throws", "minutes")
PERCENTS = (5, 50, 95)
PERCENTILES = tuple(f"p{percent}" for percent in PERCENTS)


@attrs.frozen
class Measure:
    """What a figure is called in a report, its unit, and the decimal places that it merits."""

    label: str
    unit: str = ""
    places: int = 1


FEEL = {
    "idle_share": Measure("Time unable to roll", SHARE),
    "longest_wait": Measure("Longest wait, rolls"),
    "comeback": Measure("Winner had run out", SHARE),
    "lead_changes": Measure("Lead changes"),
    "pot_won": Measure("Pot won", MONEY, 2),
    "spend_p95": Measure("Most spent, p95", MONEY, 2),
}
SAMPLED = ("idle_share", "longest_wait", "comeback", "lead_changes")  # Measured on the first games.
MEASURES = {
    "edge": Measure("Best-to-worst edge", SHARE, 2),
    "ratio": Measure("Best-to-worst ratio", places=3),
    **{
        f"{length}.{part}".rstrip("."): Measure(f"{length.title()}, {part or 'mean'}")
        for length in LENGTHS
        for part in ("", "sd", *PERCENTILES)
    },
    **FEEL,
    "choices": Measure("Choices", places=2),
    "no_winner": Measure("No winner", SHARE, 2),
    "unfinished": Measure("Unfinished", SHARE, 2),
}
# A seat's number is no quantity: a sweep can pick by these, but a comparison cannot subtract them.
EXTREMES = {
    "best_seat": Measure("Best seat", places=0),
    "worst_seat": Measure("Worst seat", places=0),
    "win.best": Measure("Best seat's wins", SHARE, 2),
    "win.worst": Measure("Worst seat's wins", SHARE, 2),
}
# These take learning good play, and so are worked out only where they are named.
SKILLED = {
    "skill": Measure("A good seat's wins to a careless one's", places=2),
    "decisions": Measure("Real decisions a roll", places=2),
}


def measure(name: str) -> Measure:
    """Describes one of `MEASURES`, one seat's such as win.1, or a rule's such as fired.RULE."""
    family, _, which = name.partition(".")
    return (
        MEASURES.get(name)
        or EXTREMES.get(name)
        or SKILLED.get(name)
        or {
            "win": Measure(f"Seat {which} wins", SHARE, 2),
            "net": Measure(f"Seat {which} net", MONEY, 2),
            "takes_home": Measure(f"Seat {which} takes home", MONEY, 2),
            "fired": Measure(f"{which} fires", places=2),
        }.get(family, Measure(which.replace(".", ": ", 1), places=2))
    )


@attrs.frozen
class Figure:
    """A value and, if it has one, its interval. A sample's percentiles have none."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def span(self) -> tuple[float, float]:
        """The interval or, with none, the value twice."""
        if self.low is None or self.high is None:
            return self.value, self.value
        return self.low, self.high

    def overlaps(self, other: Figure) -> bool:
        return max(self.span[0], other.span[0]) <= min(self.span[1], other.span[1])


def figures(result: Result, *, seats: bool = True) -> dict[str, Figure]:
    """All that `result` measured, by name."""
    named = [*_whole_game(result), *_by_rule(result)]
    if seats:
        named += [(f"win.{seat.seat}", seat.win) for seat in result.seats]
        named += [(f"net.{seat.seat}", seat.net) for seat in result.seats]
    return {name: _figure(found) for name, found in named if found is not None}


def takings(result: Result) -> dict[str, Figure]:
    """What each seat takes home. A comparison has their nets, and needs no more."""
    return {f"takes_home.{seat.seat}": _figure(seat.takes_home) for seat in result.seats}


def extremes(result: Result) -> dict[str, Figure]:
    """Which seats are best and worst, and their wins, which as extremes have no interval."""
    best, worst = result.fairness.best, result.fairness.worst
    wins = (result.seats[seat - 1].win.value for seat in (best, worst))
    return dict(zip(EXTREMES, map(Figure, (best, worst, *wins)), strict=True))


def _figure(found: Estimate | Figure | float) -> Figure:
    if isinstance(found, int | float):
        return Figure(found)
    return Figure(found.value, found.low, found.high)


def _whole_game(result: Result) -> Iterator[tuple[str, Estimate | Figure | float | None]]:
    yield "edge", result.fairness.edge
    yield "ratio", _ratio(result)
    for length in LENGTHS:
        found = getattr(result, length)
        yield length, found
        yield from ((f"{length}.{part}", getattr(found, part)) for part in ("sd", *PERCENTILES))
    yield from ((name, getattr(result.feel, name)) for name in FEEL)
    if asked := [attrs.astuple(choice.asked) for choice in result.choices]:
        yield "choices", Figure(*map(sum, zip(*asked, strict=True)))
    yield "no_winner", result.no_winner
    yield "unfinished", result.unfinished


def _ratio(result: Result) -> Figure | float | None:
    """The ratio is 1 + edge / worst, so it takes its interval from theirs."""
    ratio, edge = result.fairness.ratio, result.fairness.edge
    worst = result.seats[result.fairness.worst - 1].win
    if ratio is None or worst.low <= 0:
        return ratio
    low, high = 1 + edge.low / worst.high, 1 + edge.high / worst.low
    return Figure(ratio, min(low, ratio), max(high, ratio))


def _by_rule(result: Result) -> Iterator[tuple[str, Estimate]]:
    for rule in result.rules:
        yield f"fired.{rule.name}", rule.fired
        for counter, mean in rule.counters.items():
            yield f"count.{rule.name}.{counter.replace(' ', '_')}", mean


def columns(named: Iterable[tuple[str, Estimate | Figure]]) -> Record:
    """Figures as columns of a record: NAME and, if it has an interval, NAME.low and NAME.high."""
    record: Record = {}
    for name, found in named:
        record[name] = found.value
        if found.low is not None:
            record |= {f"{name}.low": found.low, f"{name}.high": found.high}
    return record


def game_record(result: Result) -> Record:
    """The figures of the game as a whole, and how they were found."""
    return {
        **columns(figures(result, seats=False).items()),
        "best_seat": result.fairness.best,
        "worst_seat": result.fairness.worst,
        "seats_differ": result.fairness.clear,
        "unit": result.unit,
        **provenance(result),
    }


def provenance(result: Result) -> Record:
    return {name: getattr(result, name) for name in ("method", "games", "seed", "partial")}
