"""A result's findings and rules in plain words, for every kind of report."""

import inspect
from collections import Counter
from collections.abc import Iterable

from lrc_core.analysis.results.result import Result, Seat
from lrc_core.engine.table import DOT, Table
from lrc_core.report.text.numbers import number, percent, places_for
from lrc_core.ruleset.model import Ruleset

MOST_LISTED = 12
PARTIAL = " (partial: interrupted)"
NOTABLY_UNFINISHED = 0.001


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count with its noun: 1 token, 1,000 tokens."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Iterable[str]) -> str:
    """The items as in a sentence (A, B and C), cut short if there are many."""
    shown = list(items)
    if len(shown) > MOST_LISTED:
        shown[MOST_LISTED - 1 :] = [f"{len(shown) - MOST_LISTED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def method(result: Result) -> str:
    """How the figures were found: the games and the seed, or the states and the error."""
    if result.games is not None:
        games = plural(result.games, "game") + (PARTIAL if result.partial else "")
        return f"{games}, seed {result.seed}, {result.engine} engine"
    return f"exact, {plural(result.states or 0, 'state')}, error bound {result.error_bound:.2g}"


def verdict(result: Result) -> str:
    """Which seat is best and worst and by how much, or why that cannot be said."""
    unfinished = result.unfinished.value
    if unfinished < NOTABLY_UNFINISHED:
        return _seat_verdict(result)
    limit = f"max_turns ({result.ruleset._table.max_turns:,})"
    stopped = f"were stopped at {limit}" if result.games else f"go on for ever or past {limit}"
    end = "end in time" if result.games and not result.ruleset._auto_turns else "end"
    if unfinished >= 0.5:
        return (
            f"These games do not {end}: {percent(unfinished)} {stopped}, so the figures say "
            "little about the seats. Change the rules, or raise max_turns."
        )
    warning = f"Some games do not {end}: {percent(unfinished)} {stopped}."
    return f"{warning} {_seat_verdict(result)}" if result.fairness.clear else warning


def _seat_verdict(result: Result) -> str:
    fairness, edge = result.fairness, result.fairness.edge
    best, worst = result.seats[fairness.best - 1], result.seats[fairness.worst - 1]
    places = places_for(best.win)
    if not best.win.value:
        return "Nobody won any of these games." if result.games else "Nobody can win this game."
    if not fairness.clear and result.games:
        return (
            "This sample cannot tell the seats apart: the best may lead the worst by anything up "
            f"to {number(100 * edge.high, places)} points. More games would narrow that."
        )
    if not fairness.clear:
        return f"Every seat has the same chance of winning: {percent(best.win.value, places)}."
    margin = f" ({number(100 * edge.low, places)} to {number(100 * edge.high, places)})"
    return (
        f"Seat {_called(best)} is best and seat {_called(worst)} is worst, by "
        f"{number(100 * edge.value, places)} points{margin if result.games else ''}: "
        f"{percent(best.win.value, places)} of wins against {percent(worst.win.value, places)}."
        f"{_rivals(result, best, 'best')}{_rivals(result, worst, 'worst')}"
    )


def _called(seat: Seat) -> str:
    return str(seat.seat) if seat.name == f"Player {seat.seat}" else f"{seat.seat} ({seat.name})"


def _rivals(result: Result, extreme: Seat, title: str) -> str:
    """That the seats differ does not settle which is best: name those whose intervals overlap."""
    close = [
        str(seat.seat)
        for seat in result.seats
        if seat is not extreme
        and seat.win.low <= extreme.win.high
        and extreme.win.low <= seat.win.high
    ]
    if not close:
        return ""
    who = f"Seat {close[0]}" if len(close) == 1 else f"Seats {listing(close)}"
    who = f"{len(close):,} other seats" if len(close) > 3 else who
    if result.games:
        return f" {who} could also be the {title}."
    return f" {who} {'is' if len(close) == 1 else 'are'} level with the {title}."


def table_rules(ruleset: Ruleset) -> list[str]:
    """The variant as it would be explained at the table, a sentence or two for each point."""
    table, rulebook = ruleset._table, ruleset._rulebook()
    most = "" if table.dice is None else f", {table.dice:,} at most"
    house = [
        f"House rule {rule.kind.name}: "
        + (rulebook.describe(rule.kind.name) or summary(rule.kind.cls) or "no description.")
        for rule in ruleset._rules
    ]
    return [
        f"{table.players:,} players sit in a ring. {opening(table, table.first)}",
        f"On your turn, roll one die for each token you hold{most}. {_die(ruleset)}",
        "L passes a token to your left, R passes one to your right, C puts one in the pot, and a "
        "dot keeps one.",
        "With no tokens you skip your turn, but you can still be passed some.",
        "The last player with tokens wins and takes the pot"
        + (", unless a house rule says otherwise." if house else "."),
        *house,
        f"A game is stopped, unfinished, after {plural(table.max_turns, 'turn')} (max_turns).",
    ]


def opening(table: Table, first: int | None) -> str:
    """Who starts with what, and who goes `first` (counted from 0; None is random)."""
    if len(set(table.tokens)) == 1:
        hands = f"Everyone starts with {plural(table.tokens[0], 'token')}"
    else:
        hands = f"In seat order they start with {listing(f'{n:,}' for n in table.tokens)} tokens"
    pot = f", and the pot with {table.pot:,}" if table.pot else ""
    starter = "A player picked at random" if first is None else table.names[first]
    direction = "clockwise" if table.clockwise else "counterclockwise"
    return f"{hands}{pot}. {starter} goes first, and play passes {direction}."


def summary(rule: type) -> str:
    """The first paragraph of a rule's own docstring, on one line."""
    return " ".join(inspect.cleandoc(rule.__doc__ or "").partition("\n\n")[0].split())


def _die(ruleset: Ruleset) -> str:
    faces = ruleset._table.faces
    if ruleset._pips:
        meanings = (f"{pip} is {face}" for pip, face in zip(ruleset._pips, faces, strict=True))
        return f"On these dice {listing(meanings)}."
    sides = (
        plural(count, DOT) if face == DOT else face if count == 1 else f"{count:,} {face}s"
        for face, count in Counter(faces).items()
    )
    return f"A die has {plural(len(faces), 'side')}: {listing(sides)}."
