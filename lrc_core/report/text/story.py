"""The sentences that tell one game."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import attrs

from lrc_core.analysis.playing.playthrough import Playthrough, Turn
from lrc_core.engine.events import Event, Spot
from lrc_core.engine.table import CLASSIC
from lrc_core.report.text.numbers import amount
from lrc_core.report.text.words import MOST_LISTED, listing, plural
from lrc_core.ruleset.model import pips_of, rulebook_of, table_of


class Doing(NamedTuple):
    """A clause: ("Ann",), "pass", "1 to Bob". With no doers, `rest` is a sentence of its own."""

    doers: tuple[str, ...]
    verb: str
    rest: str = ""


class Storyteller:
    """Tells a game's turns, which it must be given in order."""

    def __init__(self, game: Playthrough, dealt: Sequence[int] | None = None) -> None:
        """`dealt` is given for one game of a series: the hands that it began with."""
        table = table_of(game.ruleset)
        self._game = game
        self._names = table.names
        self._hands = dict(enumerate(dealt or table.tokens, start=1))
        self._stands_alone = dealt is None
        self._faces = dict(zip(pips_of(game.ruleset) or (), table.faces, strict=False))
        # The game draws faces, not pips. Picking the pips apart from it leaves the game unchanged.
        self._pip_picker = random.Random(f"pips {game.seed} {game.game}")

    def tell(self, turn: Turn) -> Iterator[tuple[str, str]]:
        """The turn's passages, each with the house rule whose doing it is, or with ""."""
        told = _worth_telling([event for event in turn.events if event.kind != "count"])
        for rule, group in itertools.groupby(told, key=_house_rule):
            events = list(group)
            idle = (Doing((), "", _moved_nothing(e)) for e in events if e.kind == "face")
            if doings := [*self._doings(events, turn.seat), *self._running_out(events), *idle]:
                yield rule, " ".join(_sentences(doings))

    def ending(self) -> str:
        """Who won and what, or why nobody did."""
        game, last = self._game, self._game.turns[-1]
        rolls = sum(event.kind == "roll" for turn in game.turns for event in turn.events)
        length = f"after {plural(last.number, 'turn')} and {plural(rolls, 'roll')}"
        pot = f"the pot of {plural(last.pot, 'token')}"
        if game.winners:
            prize = rulebook_of(game.ruleset).stakes.prize
            gains = [pot] if last.pot else []
            if prize and self._stands_alone:
                gains.append(f"a prize of {_sums([prize], game.unit)[0]}")
            win, take = ("wins", "takes") if len(game.winners) == 1 else ("share the win", "split")
            taking = f", and {take} {listing(gains)}" if gains else ""
            return f"{self._who(game.winners)} {win} {length}{taking}."
        if game.finished:
            return f"Nobody wins: the game ends {length}, and nobody gets {pot}."
        if game.next_seat is None:
            return f"The game has not ended {length}, and is stopped there by max_turns."
        waiting = f"{self._name(game.next_seat)}, in seat {game.next_seat}, rolls next."
        return f"The rolls run out {length}, and the game is not over. {waiting}"

    def spare_dice(self) -> str:
        """A note of the dice that were given and not used."""
        spare = self._game.spare_dice
        faces = " ".join(spare[:MOST_LISTED]) + (" and so on" if len(spare) > MOST_LISTED else "")
        dice = "1 die was" if len(spare) == 1 else f"{len(spare):,} dice were"
        return f"{dice} not used: {faces}."

    def payouts(self) -> Iterator[tuple[str, str]]:
        """Each net result, from the best down, and who leaves with it."""
        seats: dict[Decimal, list[int]] = defaultdict(list)
        for seat, net in enumerate(self._game.net, start=1):
            seats[net].append(seat)
        nets = sorted(seats, reverse=True)
        for net, text in zip(nets, _sums(nets, self._game.unit, signed=True), strict=True):
            yield text, self._who(seats[net])

    def _doings(self, events: list[Event], roller: int) -> Iterator[Doing]:
        for kind, alike in itertools.groupby(events, key=lambda event: event.kind):
            if kind != "move":
                yield from filter(None, map(self._doing, alike))
                continue
            moved: Counter[tuple[Spot | None, Spot | None]] = Counter()
            for move in alike:
                moved[move.source, move.target] += move.count
            yield from (self._move(*places, f"{n:,}", roller) for places, n in moved.items())

    def _doing(self, event: Event) -> Doing | None:
        player = (self._name(event.seat),)
        match event.kind:
            case "roll":
                return Doing(player, "roll", self._dice(event))
            case "edit":
                return Doing(("The roll",), "become", self._dice(event))
            case "throw" if event.seat:
                return Doing(player, "roll", f"again: {self._dice(event)}")
            case "throw" if event.faces:
                return Doing(("The throw",), "show", self._dice(event))
            case "throw":
                return Doing(("The draw",), "show", event.text)
            case "choice" if event.answer in ("yes", "no"):
                return Doing(player, "say", f'{event.answer} to "{event.text}"')
            case "choice":
                return Doing(player, "answer", f'"{event.text}" with {event.answer}')
            case "secret":
                return Doing(player, "reveal", f'{event.answer} for "{event.text}"')
            case "piece":
                return self._move_piece(event)
            case "winners":
                return Doing(("The win",), "go", f"to {self._who(event.winners) or 'nobody'}")
            case "skip":
                return Doing(player, "skip")
            case "seat" | "unseat":
                return Doing(player, "rejoin" if event.kind == "seat" else "leave", "the table")
            case "reverse":
                return Doing(("Play",), "change", "direction")
            case "end" if _house_rule(event):
                return Doing(("That",), "end", "the game")
            case "say":
                return Doing((), "", f"{event.text}." if event.text[-1:].isalnum() else event.text)
        return None

    def _move(self, source: Spot | None, target: Spot | None, count: str, roller: int) -> Doing:
        giver, taker = self._name(source), self._name(target)
        match source, target:
            case "bank", int():
                return Doing((taker,), "buy", count)
            case int(), "bank":
                return Doing((giver,), "sell", count)
            case int(), "discard":
                return Doing((giver,), "discard", count)
            case int(), _ if target != roller or source == roller:
                return Doing((giver,), "pass", f"{count} to {taker}")
            case _, int():
                return Doing((taker,), "take", f"{count} from {giver}")
            case _, "discard":
                return Doing((giver.capitalize(),), "lose", count)
        return Doing((giver.capitalize(),), "give", f"{count} to {taker}")

    def _move_piece(self, move: Event) -> Doing:
        pieces = f"{move.count:,} {move.text}"
        if "bank" not in (move.source, move.target):
            roller = move.source if isinstance(move.source, int) else 0
            return self._move(move.source, move.target, pieces, roller)
        place, verb = (move.target, "get") if move.source == "bank" else (move.source, "return")
        return Doing(
            (self._name(place) if isinstance(place, int) else f"The {place}",), verb, pieces
        )

    def _dice(self, roll: Event) -> str:
        if len(roll.faces) > MOST_LISTED:
            return listing(f"{count:,} {face}" for face, count in Counter(roll.faces).items())
        if roll.text:
            meanings = {pip.casefold(): face for pip, face in self._faces.items()}
            return f"{roll.text} ({' '.join(meanings[pip] for pip in roll.text.split())})"
        sides = [[pip for pip, f in self._faces.items() if f == face] for face in roll.faces]
        faces = " ".join(roll.faces) or "nothing"
        if sides and all(sides):
            return f"{' '.join(map(self._pip_picker.choice, sides))} ({faces})"
        return faces

    def _running_out(self, events: list[Event]) -> Iterator[Doing]:
        had: dict[int, int] = {}
        for move in (event for event in events if event.kind == "move"):
            for place, change in ((move.source, -move.count), (move.target, move.count)):
                if isinstance(place, int):
                    had.setdefault(place, self._hands[place])
                    self._hands[place] += change
        for seat, tokens in had.items():
            if tokens and not self._hands[seat]:
                yield Doing((self._name(seat),), "run", "out")

    def _who(self, seats: Sequence[int]) -> str:
        return listing(map(self._name, seats))

    def _name(self, place: Spot | None) -> str:
        return self._names[place - 1] if isinstance(place, int) else f"the {place}"


def _worth_telling(events: list[Event]) -> Iterator[Event]:
    """Without a throw that its rule goes on to describe, or a change to the roll just thrown."""
    for place, event in enumerate(events):
        before, after = events[max(place - 1, 0)], events[min(place + 1, len(events) - 1)]
        if event.kind == "throw" and not event.seat:
            told = after.kind in ("say", "edit") and after.rule == event.rule
        else:
            told = event.kind == "edit" and before == attrs.evolve(event, kind="throw")
        if not told:
            yield event


def _moved_nothing(face: Event) -> str:
    dice = f"{face.count:,} {face.text}s move" if face.count > 1 else f"One {face.text} moves"
    return f"{dice} nothing."


def _sentences(doings: Iterable[Doing]) -> Iterator[str]:
    """Runs together what several players do alike, and then all that the same players do."""
    shared = (
        Doing(tuple(doer for doing in alike for doer in doing.doers), verb, rest)
        for (verb, rest), alike in itertools.groupby(doings, key=lambda doing: doing[1:])
    )
    for doers, theirs in itertools.groupby(shared, key=lambda doing: doing.doers):
        if not doers:
            yield from (doing.rest for doing in theirs)
            continue
        clauses = []
        for verb, alike in itertools.groupby(theirs, key=lambda doing: doing.verb):
            ending = "" if len(doers) > 1 else "es" if verb.endswith(("s", "o")) else "s"
            clauses.append(f"{verb}{ending} {listing(doing.rest for doing in alike)}".strip())
        if len(clauses) > 1:
            clauses[-1] = f"and {clauses[-1]}"
        yield f"{listing(doers)}{' each' if len(doers) > 1 else ''} {', '.join(clauses)}."


def _sums(values: list[Decimal], unit: str, *, signed: bool = False) -> list[str]:
    """The sums in full: whole tokens as whole numbers, and anything else to at least the cent."""
    places = max(len(f"{value:f}".partition(".")[2].rstrip("0")) for value in values)
    if places or unit != "tokens":
        places = max(places, 2)
    return [amount(value, unit, signed=signed, places=places) for value in values]


def _house_rule(event: Event) -> str:
    return "" if event.rule == CLASSIC else event.rule
