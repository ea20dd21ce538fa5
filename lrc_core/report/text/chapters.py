"""An evening's playthrough, cut into its games."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from lrc_core.analysis.playing.playthrough import Pieces, Playthrough, Turn
from lrc_core.engine.events import Event, Spot
from lrc_core.engine.table import CLASSIC
from lrc_core.report.text.numbers import amount, minutes
from lrc_core.report.text.words import listing, plural
from lrc_core.ruleset.model import rulebook_of, table_of


@attrs.frozen
class Chapter:
    """One game, with its turns numbered afresh, and what rules did before the next."""

    game: Playthrough
    dealt: tuple[int, ...]
    sitting_out: frozenset[int]
    afterwards: Turn


def chapters_of(evening: Playthrough) -> Iterator[Chapter]:
    """The turn that ends a game also holds its payout, the next deal and that game's opening."""
    table = table_of(evening.ruleset)
    tokens = Counter[Spot | None](dict(enumerate(table.tokens, 1)))
    tokens["pot"] = table.pot
    sitting_out = frozenset[int]()

    def hands_after(events: Sequence[Event]) -> tuple[int, ...]:
        for move in (event for event in events if event.kind == "move"):
            tokens[move.source] -= move.count
            tokens[move.target] += move.count
        return tuple(tokens[seat] for seat in range(1, table.players + 1))

    dealt, turns, pieces = table.tokens, list[Turn](), evening.turns[0].pieces
    for turn in evening.turns:
        events = turn.events
        while True:
            played, events = _split(events, "settle")
            hands = hands_after(played)
            # The turn's own pieces may already be the next game's.
            pieces = tuple(_after(one, played) for one in pieces) if events else turn.pieces
            at_the_end = hands, tokens["pot"], turn.odds, pieces
            turns.append(Turn(len(turns), turn.seat, played, *at_the_end))
            if not events:
                break
            between, events = _split(events, "deal")
            news = tuple(event for event in between if _is_news(event, sitting_out))
            afterwards = attrs.evolve(turns[-1], events=news)
            yield Chapter(_decided(evening, turns), dealt, sitting_out, afterwards)
            if not events:
                return
            sitting_out = frozenset(e.seat for e in between if e.kind == "unseat" and e.seat)
            buying = list(itertools.takewhile(_is_buying_in, events))
            dealt, turns, events = hands_after([*between, *buying]), [], events[len(buying) :]
    game = attrs.evolve(evening, turns=tuple(turns))
    yield Chapter(game, dealt, sitting_out, attrs.evolve(turns[-1], events=()))


def scorecard(chapters: Sequence[Chapter]) -> tuple[list[str], list[list[str]]]:
    """Headings, and a row for each game that was finished."""
    names = table_of(chapters[0].game.ruleset).names
    rows = []
    for count, chapter in enumerate(chapters, 1):
        if (game := chapter.game).finished:
            last, after = game.turns[-1], chapter.afterwards.events
            starter = names[game.turns[1].seat - 1] if last.number else ""
            winners = listing(names[seat - 1] for seat in game.winners) or "nobody"
            seats = sorted(event.seat for event in after if event.kind == "unseat" and event.seat)
            out = listing(names[seat - 1] for seat in seats)
            rows.append([f"{count:,}", starter, f"{last.number:,}", f"{last.pot:,}", winners, out])
    anyone_out = any(row[-1] for row in rows)
    return ["Game", "Started", "Turns", "Pot", "Won by", "Then out" if anyone_out else ""], rows


def last_word(evening: Playthrough, games: int) -> str:
    """How long the evening was, who won it, and what nobody did."""
    rules, names = rulebook_of(evening.ruleset), table_of(evening.ruleset).names
    rolls = sum(event.kind == "roll" for turn in evening.turns for event in turn.events)
    length = f"{plural(games, 'game')} and {plural(rolls, 'roll')}"
    if rules.pace:
        throws = rolls + sum(e.kind == "throw" for turn in evening.turns for e in turn.events)
        length += f", in {minutes(throws * rules.pace / 60, 0)}"
    winners = listing(names[seat - 1] for seat in evening.winners) or "Nobody"
    won = f"{winners} {'share' if len(evening.winners) > 1 else 'wins'} the evening"
    if rules.stakes.prize and evening.winners:
        won += f", and a prize of {amount(rules.stakes.prize, evening.unit)}"
    closing = itertools.takewhile(lambda e: e.kind != "settle", reversed(evening.turns[-1].events))
    left = sum(e.count for e in closing if (e.source, e.target) == ("pot", "discard"))
    unclaimed = f" Nobody gets the {plural(left, 'token')} left in the pot." if left else ""
    return f"{won}, after {length}.{unclaimed}"


def _split(events: tuple[Event, ...], kind: str) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """Those before the first of this kind, and the rest."""
    cut = next((place for place, event in enumerate(events) if event.kind == kind), len(events))
    return events[:cut], events[cut:]


def _after(pieces: Pieces, events: Sequence[Event]) -> Pieces:
    counts = Counter[Spot | None](dict(enumerate(pieces.hands, 1)))
    counts["pot"] = pieces.pot
    own = "piece", pieces.rule, pieces.name.removeprefix(f"{pieces.rule}.")
    for move in (event for event in events if (event.kind, event.rule, event.text) == own):
        counts[move.source] -= move.count
        counts[move.target] += move.count
    hands = tuple(counts[seat] for seat in range(1, len(pieces.hands) + 1))
    return attrs.evolve(pieces, hands=hands, pot=counts["pot"])


def _decided(evening: Playthrough, turns: list[Turn]) -> Playthrough:
    *_, last = (e for turn in turns for e in turn.events if e.kind in ("end", "winners"))
    return attrs.evolve(evening, turns=tuple(turns), finished=True, winners=last.winners)


def _is_news(event: Event, sitting_out: frozenset[int]) -> bool:
    """Payouts, sales and the crown are told in other words, and nobody leaves twice."""
    if event.kind == "unseat":
        return event.seat not in sitting_out
    told = event.kind == "winners" or event.target in ("bank", "discard")
    return event.rule != CLASSIC and not told


def _is_buying_in(event: Event) -> bool:
    return event.rule == CLASSIC and event.kind in ("deal", "move")
