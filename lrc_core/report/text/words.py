"""A result's findings in plain words, for every kind of report."""

import itertools
from collections.abc import Iterable

from lrc_core.analysis.results.estimates import FEWEST_GAMES
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.results.result import (
    NOTABLY_UNWON,
    Result,
    Seat,
    has_equal_seats,
    is_unsettled,
)
from lrc_core.analysis.results.skill import Skill
from lrc_core.report.text.host import for_the_host
from lrc_core.report.text.numbers import amount, minutes, number, percent, places_for
from lrc_core.ruleset.model import Ruleset, has_auto_turns, strategies_of, table_of

MOST_LISTED = 12
PARTIAL = " (partial: interrupted)"
MOST_RIVALS = 3
NOTABLY_UNFINISHED = 0.001


def plural(count: int, noun: str) -> str:
    """A count with its noun: 1 token, 1,000 tokens."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[str], most: int = MOST_LISTED) -> str:
    """The items as in a sentence (A, B and C), cut short if there are many."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def played(found: Result | Skill) -> str:
    """What the figures are each for: a game, or a whole evening of them."""
    return "evening" if is_series(found.ruleset) else "game"


def one_played(ruleset: Ruleset) -> str:
    return "an evening" if is_series(ruleset) else "a game"


def method(result: Result) -> str:
    """How the figures were found: the games and the seed, or the states and the error."""
    gap = "" if result.exploitability is None else f", exploitability {result.exploitability:.1g}"
    if result.games is not None:
        games = plural(result.games, played(result)) + (PARTIAL if result.partial else "")
        return f"{games}, seed {result.seed}, {result.engine} engine{gap}"
    states = plural(result.states or 0, "state")
    if is_unsettled(result.exploitability):
        return f"best play did not settle, {states}{gap}"
    return f"exact, {states}, error bound {result.error_bound:.2g}{gap}"


def headlines(result: Result) -> list[str]:
    """The paragraphs that a report leads with."""
    uneven = starts_uneven(result) and not is_series(result.ruleset)
    split = _fair_split(result) if uneven and result.unfinished.value < 0.5 else ""
    return [*filter(None, [for_the_host(result), split, verdict(result), _unwon(result)])]


def _unwon(result: Result) -> str:
    if not NOTABLY_UNWON < (share := result.no_winner.value) < 1:
        return ""
    return f"{percent(share)} of {played(result)}s end with no winner."


def starts_uneven(result: Result) -> bool:
    return len(set(table_of(result.ruleset).tokens)) > 1


def throws_differ(result: Result) -> bool:
    """Whether dice are thrown apart from each turn's one roll."""
    return result.throws.value != result.rolls.value


def _fair_split(result: Result) -> str:
    homes = [seat.takes_home.value for seat in result.seats]
    if len(homes) <= MOST_LISTED:
        unit = "" if result.unit[-1:].isalpha() else result.unit
        sums = [*(amount(home, unit) for home in homes[:-1]), amount(homes[-1], result.unit)]
        split = f"{listing(sums)}, in seat order"
    else:
        least, most = (
            f"{amount(seat.takes_home.value, result.unit)} for seat {_called(seat)}"
            for seat in _homes(result)
        )
        split = f"from {least} to {most}"
    if result.games:
        doubt = max(max(s.net.high - s.net.value, s.net.value - s.net.low) for s in result.seats)
        split += f", give or take {amount(doubt, result.unit)}"
    return (
        f"From this start, the seats take home {split}. "
        "That is the fair split, and each seat's fair price."
    )


def _homes(result: Result) -> list[Seat]:
    """The seats that take home least and most."""
    return [pick(result.seats, key=lambda seat: seat.takes_home.value) for pick in (min, max)]


def duration(result: Result) -> str:
    """How long a game takes, in minutes."""
    length, pace = result.minutes, f"at {result.seconds_per_roll:g} seconds a roll"
    if result.unfinished.value >= NOTABLY_UNFINISHED:
        pace += ", counting those that were stopped"
    elif not length.sd and (result.games or FEWEST_GAMES) >= FEWEST_GAMES:
        return f"Every {played(result)} takes {minutes(length.value)}, {pace}."
    span = ""
    if length.p5 is not None and length.p95 is not None and length.p5 != length.p95:
        shortest, longest = minutes(length.p5), minutes(length.p95)
        span = f"from {shortest.removesuffix(longest[longest.index(' ') :])} to {longest}"
    if result.deals:  # The headlines have given the mean.
        return f"Nine evenings in ten take {span}, {pace}." if span else ""
    one = one_played(result.ruleset).capitalize()
    mean = f"{one} takes {minutes(length.value)} on average, {pace}."
    return f"{mean} Nine in ten take {span}." if span else mean


def choices(result: Result) -> str:
    """How often each question comes up, and who answers."""
    if not result.choices:
        return ""
    asked = listing(f'{number(c.asked.value, 2)} of "{c.question}"' for c in result.choices)
    first, *others = strategies = strategies_of(result.ruleset)
    who = f"Strategies by seat: {listing(strategies)}" if others else f"Strategy: {first}"
    return f"Choices per {played(result)}: {asked}. {who}."


def answerers(results: Iterable[Result]) -> list[str]:
    """A sentence on who makes the choices in these, if there are any."""
    names = dict.fromkeys(n for r in results if r.choices for n in strategies_of(r.ruleset))
    which = "strategy" if len(names) == 1 else "strategies"
    return [f"Players make their choices by the {which} {listing(names)}."] if names else []


def named_seats(result: Result) -> list[Seat]:
    """Every seat that the headlines may name."""
    extremes = [result.seats[seat - 1] for seat in (result.fairness.best, result.fairness.worst)]
    rivals = [close for seat in extremes if len(close := _close_to(result, seat)) <= MOST_RIVALS]
    return list(itertools.chain(extremes, *rivals, _homes(result) if starts_uneven(result) else []))


def verdict(result: Result) -> str:
    """Which seat is best and worst and by how much, or why that cannot be said."""
    unfinished = result.unfinished.value
    if unfinished < NOTABLY_UNFINISHED:
        return _seat_verdict(result)
    limit = f"max_turns ({table_of(result.ruleset).max_turns:,})"
    stopped = f"were stopped at {limit}" if result.games else f"go on for ever or past {limit}"
    end = "end in time" if result.games and not has_auto_turns(result.ruleset) else "end"
    if unfinished >= 0.5:
        return (
            f"These games do not {end}: {percent(unfinished)} {stopped}, so the figures say "
            "little about the seats. Change the rules, or raise max_turns."
        )
    warning = f"Some games do not {end}: {percent(unfinished)} {stopped}."
    return (
        f"{warning} {_seat_verdict(result)}"
        if result.fairness.clear and not has_equal_seats(result)
        else warning
    )


def _seat_verdict(result: Result) -> str:
    fairness, edge = result.fairness, result.fairness.edge
    best, worst = result.seats[fairness.best - 1], result.seats[fairness.worst - 1]
    places = places_for(best.win)
    if not best.win.value:
        return "Nobody won any of these games." if result.games else "Nobody can win this game."
    if has_equal_seats(result):
        share = sum(seat.win.value for seat in result.seats) / len(result.seats)
        return (
            f"The seats are equal, with {percent(share, places)} of the wins each: the first "
            "player is picked at random, and no rule was seen to tell seats apart. Any gap is luck."
        )
    if not fairness.clear and result.games:
        return (
            "This sample cannot tell the seats apart: the best may lead the worst by anything up "
            f"to {number(100 * edge.high, places)} points. "
            f"More {played(result)}s would narrow that."
        )
    if not fairness.clear:
        return f"Every seat has the same chance of winning: {percent(best.win.value, places)}."
    wins = "evenings won" if is_series(result.ruleset) else "wins"
    margin = f" ({number(100 * edge.low, places)} to {number(100 * edge.high, places)})"
    return (
        f"Seat {_called(best)} is best and seat {_called(worst)} is worst, by "
        f"{number(100 * edge.value, places)} points{margin if result.games else ''}: "
        f"{percent(best.win.value, places)} of {wins} against {percent(worst.win.value, places)}."
        f"{_rivals(result, best, 'best')}{_rivals(result, worst, 'worst')}"
    )


def _called(seat: Seat) -> str:
    return str(seat.seat) if seat.name == f"Player {seat.seat}" else f"{seat.seat} ({seat.name})"


def _close_to(result: Result, extreme: Seat) -> list[Seat]:
    low, high = extreme.win.low, extreme.win.high
    return [s for s in result.seats if s is not extreme and s.win.low <= high and low <= s.win.high]


def _rivals(result: Result, extreme: Seat, title: str) -> str:
    """That the seats differ does not settle which is best: name those whose intervals overlap."""
    close = [str(seat.seat) for seat in _close_to(result, extreme)]
    if not close:
        return ""
    who = f"Seat {close[0]}" if len(close) == 1 else f"Seats {listing(close)}"
    who = f"{len(close):,} other seats" if len(close) > MOST_RIVALS else who
    if result.games:
        return f" {who} could also be the {title}."
    return f" {who} {'is' if len(close) == 1 else 'are'} level with the {title}."
