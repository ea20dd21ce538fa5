"""The one-screen report on a simulated or solved ruleset."""

import math
import statistics
from collections.abc import Iterator
from itertools import zip_longest

import attrs
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.results.figures import FEEL, MONEY, SAMPLED, figures, measure
from lrc_core.analysis.results.result import Estimate, Length, Result, Seat, has_equal_seats
from lrc_core.report.terminal.layout import grid, paragraph
from lrc_core.report.text.numbers import amount, measured, number, percent, places_for
from lrc_core.report.text.words import (
    MOST_LISTED,
    choices,
    headlines,
    method,
    named_seats,
    played,
    plural,
    starts_uneven,
    throws_differ,
)
from lrc_core.ruleset.model import table_of

HALF_BAR = 6
MOST_BINS = 24
MOST_HANDICAPS = 4
TAIL = 0.0005
LONGEST_NAME = 16


@attrs.frozen
class Glyphs:
    bar: str
    axis: str
    heights: str


UNICODE, ASCII = Glyphs("■", "│", " ▁▂▃▄▅▆▇█"), Glyphs("#", "|", " ._-=+*#")


@attrs.frozen
class Report:
    """A rich renderable: the verdict, the seats, the length, the feel and the rules."""

    result: Result

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        result, glyphs = self.result, ASCII if options.ascii_only else UNICODE
        yield from (paragraph(text, "bold") for text in headlines(result))
        yield paragraph(
            f"{result.ruleset.name}: {plural(len(result.seats), 'player')}, {method(result)}",
            "yellow" if result.partial else "",
        )
        lengths = _lengths(result, glyphs, options.max_width)
        for section in (_seats(result, glyphs), lengths, _feel(result)):
            yield ""
            yield from section
        if result.rules:
            yield ""
            yield _rules(result)
        if result.choices:
            yield paragraph(choices(result))


def _seats(result: Result, glyphs: Glyphs) -> Iterator[RenderableType]:
    seats, rough = result.seats, _is_rough(result)
    shown, uneven = _sample_of(result), starts_uneven(result)
    places = places_for(seats[result.fairness.best - 1].win)
    net_places = min(places_for(seats[result.fairness.best - 1].net) + 1, 4)
    even = sum(seat.win.value for seat in seats) / len(seats)
    # A full bar is never less than the noise, so that luck does not look like an edge.
    reach = max(max(abs(s.win.value - even), 2 * (s.win.high - s.win.low), 1e-6) for s in shown)

    def row(seat: Seat) -> list[str | Text]:
        win, name = seat.win, paragraph(seat.name)
        name.truncate(LONGEST_NAME, overflow="crop" if glyphs is ASCII else "ellipsis")
        interval = f"{100 * win.low:z.{places}f} to {100 * win.high:z.{places}f}"
        wins = [percent(win.value, places), interval if rough else ""]
        net = amount(seat.net.value, result.unit, signed=True, places=net_places)
        if uneven:  # Nobody expects an even share, so the bar gives way.
            home = amount(seat.takes_home.value, result.unit, places=net_places)
            hand = f"{table_of(result.ruleset).tokens[seat.seat - 1]:,}"
            return [str(seat.seat), name, hand, home, *wins, net]
        return [str(seat.seat), name, *wins, _bar((win.value - even) / reach, glyphs), net]

    bounds = "95% interval" if result.games else "Bounds"
    wins = ["Wins", bounds if rough else ""]
    if uneven:
        headings, align = ["Hand", "Takes home", *wins], "><>>>>>"
    else:
        headings, align = [*wins, "vs even share"], "><>><>"
    yield grid(map(row, shown), align, ["Seat", "Player", *headings, "Net"])
    if len(shown) < len(seats):
        note = f"{len(shown)} of {len(seats):,} seats, with those named above. --json has all."
        yield paragraph(note, "dim")


def _is_rough(result: Result) -> bool:
    """Whether the error would show in the digits that an exact result is given to."""
    return result.error_bound is None or result.error_bound > 1e-8


def _sample_of(result: Result) -> list[Seat]:
    """Every seat or, at a big table, those that stand out and some from all round the ring."""
    seats = result.seats
    if len(seats) <= MOST_LISTED:
        return list(seats)
    spaced = {step * (len(seats) - 1) // 7 for step in range(8)}
    hands = table_of(result.ruleset).tokens
    usual = statistics.mode(hands)
    handicapped = [seat for seat, tokens in enumerate(hands) if tokens != usual][:MOST_HANDICAPS]
    named = (seat.seat - 1 for seat in named_seats(result))
    return [seats[k] for k in sorted({*spaced, *handicapped, *named})]


def _bar(lead: float, glyphs: Glyphs) -> Text:
    """A bar to the left of the axis for a `lead` down to -1, or to the right for one up to 1."""
    length = round(HALF_BAR * lead)
    return Text.assemble(
        (f"{glyphs.bar * -length:>{HALF_BAR}}", "red"),
        (glyphs.axis, "dim"),
        (f"{glyphs.bar * length:<{HALF_BAR}}", "green"),
    )


def _lengths(result: Result, glyphs: Glyphs, width: int) -> Iterator[RenderableType]:
    places = 1 if _is_rough(result) else 3

    def row(label: str, length: Length, decimals: int = 0) -> list[str]:
        known = result.turns.distribution is not None
        percentiles = (length.p5, length.p50, length.p95) if known else ()
        return [
            label,
            number(length.value, places),
            number(length.sd, places),
            *("-" if value is None else number(value, decimals) for value in percentiles),
        ]

    rows = [
        row("Turns", result.turns),
        row("Rolls", result.rolls),
        row("Minutes", result.minutes, 1),
    ]
    if rethrown := throws_differ(result):
        rows.insert(2, row("Throws", result.throws))
    headings = ["Length", "Mean", "SD", "5%", "50%", "95%"][: len(rows[0])]
    room = width - sum(max(map(len, column)) + 2 for column in zip(headings, *rows, strict=True))
    asides = [
        _histogram(result.turns, glyphs, room),
        _histogram(result.rolls, glyphs, room),
        *([_histogram(result.throws, glyphs, room)] if rethrown else []),
        paragraph(f"at {result.seconds_per_roll:g} s a {'throw' if rethrown else 'roll'}", "dim"),
    ]
    if result.turns.distribution is None:
        asides[0] = paragraph("--distribution adds percentiles and shapes", "dim")
    yield grid(
        ([*cells, aside] for cells, aside in zip(rows, asides, strict=True)),
        "<".ljust(len(headings), ">") + "<",
        [*headings, ""],
    )
    yield paragraph(_endings(result))


def _histogram(length: Length, glyphs: Glyphs, room: int) -> Text:
    """The shape of the lengths without their far tails, between its first and last length."""
    kept: list[tuple[int, float]] = []
    below = 0.0
    for value, share in length.distribution or ():
        if below + share > TAIL and below < 1 - TAIL:
            kept.append((int(value), share))
        below += share
    if len(kept) < 2:
        return Text()
    shortest, longest = kept[0][0], kept[-1][0]
    left, right = f"{shortest:,} ", f" {longest:,}"
    # Every bin spans equally many whole lengths, or the shape would have false teeth.
    step = (longest - shortest) // max(min(MOST_BINS, room - len(left + right)), 2) + 1
    bins = [0.0] * ((longest - shortest) // step + 1)
    for value, share in kept:
        bins[(value - shortest) // step] += share
    tallest = len(glyphs.heights) - 1
    shape = "".join(glyphs.heights[math.ceil(share / max(bins) * tallest)] for share in bins)
    return Text.assemble((left, "dim"), (shape, "cyan"), (right, "dim"))


def _endings(result: Result) -> str:
    def share(estimate: Estimate) -> str:
        return percent(estimate.value, places_for(estimate)) if estimate.value else "none"

    limit = (
        f" (max_turns is {table_of(result.ruleset).max_turns:,})" if result.unfinished.value else ""
    )
    unexplored = f" Unexplored: {result.unexplored:.1g}." if result.unexplored else ""
    return (
        f"{played(result).title()}s with no winner: {share(result.no_winner)}. "
        f"Unfinished: {share(result.unfinished)}{limit}.{unexplored}"
    )


def _feel(result: Result) -> Iterator[RenderableType]:
    found, sample = figures(result, seats=False), result.feel.sample
    partly = sample < (result.games or 0)

    def cell(name: str) -> tuple[str, str]:
        kind, value = measure(name), found[name].value
        text = amount(value, result.unit) if kind.unit == MONEY else measured(name, value)
        if name == "ratio" and has_equal_seats(result):
            return f"{kind.label} (luck)", text
        if name == "ratio" and result.games and not result.fairness.clear:
            return f"{kind.label} (luck?)", text
        return f"{kind.label}*" if partly and name in SAMPLED else kind.label, text

    whole = [cell(name) for name in ("ratio", *FEEL) if name in found and name not in SAMPLED]
    sampled = [cell(name) for name in SAMPLED if name in found]
    if sampled and partly:
        whole.append((f"* in the first {plural(sample, played(result))}", ""))
    pairs = zip_longest(whole, sampled, fillvalue=("", ""))
    yield grid(([*left, "", *right] for left, right in pairs), "<><<>")
    if result.games and not sample and not is_series(result.ruleset):
        yield paragraph("These games are too long to measure waits, comebacks and leads.", "dim")


def _rules(result: Result) -> RenderableType:
    rows = (
        [
            rule.name,
            number(rule.fired.value, 2),
            ", ".join(f"{name} {number(mean.value, 2)}" for name, mean in rule.counters.items()),
        ]
        for rule in result.rules
    )
    counting = any(rule.counters for rule in result.rules)
    per = f"per {played(result)}"
    return grid(rows, "<><", ["House rule", f"Fired {per}", f"Counted {per}" if counting else ""])
