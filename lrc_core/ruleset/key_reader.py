"""From a ruleset's keys to a table, checking the keys against each other."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from lrc_core.engine.table import Table
from lrc_core.ruleset.keys import KEYS
from lrc_core.ruleset.model import Ruleset, default_names
from lrc_core.ruleset.parsing import limits
from lrc_core.ruleset.parsing.converters import Context, Converter, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, refusal, shown
from lrc_core.ruleset.parsing.nodes import Items, Node, node_of
from lrc_core.ruleset.parsing.values import fold, nearest, read_whole


@attrs.define
class KeyReader:
    """Reads the keys. One with a mistake takes its default, so that the rest are checked too."""

    nodes: Mapping[str, Node]
    context: Context
    mistakes: Mistakes
    failed: set[str] = attrs.Factory(set)

    def read(self) -> Ruleset:
        """The ruleset, as yet without house rules."""
        fewest = self._read("min_players")
        names = self._read("players", self._names)
        if "players" not in self.failed:
            self.context = attrs.evolve(self.context, players=len(names))
        if len(names) < fewest and not self.failed:
            self._clash(
                ["players", "min_players"],
                f"{len(names)} players are fewer than min_players, which is {fewest}. "
                f"Add players, or set 'min_players: {len(names)}'.",
            )
        hands, pot = self._read("tokens").values, self._read("pot")
        tokens = hands if len(hands) == len(names) else (max(hands),) * len(names)
        self._check_tokens(tokens, pot)
        faces, pips = self._read("faces", _die)
        dice, max_turns = self._read("dice"), self._read("max_turns")
        table = Table(
            names=names,
            tokens=tokens,
            pot=pot,
            dice=None if dice == "unlimited" else dice,
            faces=faces,
            clockwise=self._read("direction") == "clockwise",
            first=self._read("first", lambda first: self._first(first, names)),
            max_turns=_auto_turns(tokens, pot) if max_turns == "auto" else max_turns,
        )
        return Ruleset(
            name=self._read("name"),
            description=(self._read("description") or "").strip(),
            table=table,
            pips=pips,
            min_players=fewest,
            auto_turns=max_turns == "auto",
            strategies=self._strategies(),
        )

    def _read(self, key: str, refine: Callable[[Any], Any] = lambda value: value) -> Any:
        """The key's value. `refine` may raise ValueError to refuse it."""
        converter = converter_for(KEYS[key].type)
        value = self._read_whole(key, converter, refine)
        for name in self._seats_of(key):
            with self.mistakes.gathering(name):
                seat = name.partition(".")[2]
                value = converter.with_seat(value, seat, self.nodes[name], self.context)
        return value

    def _read_whole(self, key: str, converter: Converter, refine: Callable[[Any], Any]) -> Any:
        if key in self.nodes:
            with self.mistakes.gathering(key):
                try:
                    return refine(converter.read(self.nodes[key], self.context))
                except ValueError as error:
                    raise refusal(self.nodes[key].place, str(error)) from None
            self.failed.add(key)
        return refine(converter.read(node_of(KEYS[key].default, Place()), Context()))

    def _seats_of(self, key: str) -> list[str]:
        return [name for name in self.nodes if name.startswith(f"{key}.")]

    def _clash(self, keys: list[str], cause: str) -> None:
        """Blame the layer that gave any of these keys last, and in it the first of them."""
        places = {key: node.place for key, node in self.nodes.items() if key in keys}
        file = [*places.values()][-1].file
        key = next(key for key in keys if key in places and places[key].file == file)
        self.mistakes.add(places[key], f"{key}: {cause}")

    def _strategies(self) -> tuple[str, ...]:
        names: tuple[str, ...] = self._read("strategies").values
        return names if len(set(names)) > 1 else names[:1]

    def _names(self, players: int | list[str]) -> tuple[str, ...]:
        if isinstance(players, int):
            return default_names(players)
        if len(players) < 2:
            raise ValueError("a game needs two names or more. List them, with commas between.")
        node, seen, mistakes = self.nodes["players"], set(), Mistakes()
        for seat, name in enumerate(players):
            place = node.items[seat].place if isinstance(node, Items) else node.place
            if not name.strip():
                mistakes.add(place, f"seat {seat + 1} has a blank name. Give it one.")
            elif _folded(name) in seen:
                mistakes.add(place, f"{shown(name)} is a duplicate. Give each their own name.")
            seen.add(_folded(name))
        mistakes.raise_any()
        return tuple(players)

    def _check_tokens(self, tokens: tuple[int, ...], pot: int) -> None:
        hands = [*self._seats_of("tokens"), "tokens"]
        if not any(tokens):
            self._clash(hands, "every seat starts with 0. Give at least one of them a token.")
        if (total := sum(tokens) + pot) > limits.MOST_TOKENS:
            cause = f"{total:,} on the table is past the limit of {limits.MOST_TOKENS:,} in all."
            largest_first = ["pot", *hands] if pot > sum(tokens) else [*hands, "pot"]
            self._clash([*largest_first, "players"], cause)

    def _first(self, first: str | dict[str, int], names: tuple[str, ...]) -> int | None:
        if "first" not in self.nodes or self.failed & {"players", "first"}:
            return 0
        if isinstance(first, dict):
            return _seat(first.get("seat", 0), names)
        seats = {_folded(name): seat for seat, name in enumerate(names)}
        named = seats.get(_folded(first))
        if first == "random" or (named is None and fold(first) == "random"):
            return None
        try:
            number = read_whole(first)
        except ValueError:
            if named is None:
                advice = nearest(first, [*names[:20], "random"])
                raise ValueError(f"{shown(first)} is not a seat or a player. {advice}") from None
            return named
        if named is None:
            return _seat(number, names)
        if first == str(number) and number in range(1, len(names) + 1) and number != named + 1:
            raise ValueError(
                f"{shown(first)} is both a seat and a player's name. "
                f"Write {{seat: {number}}} for the seat, or {{seat: {named + 1}}} for the player."
            )
        return named


def _seat(number: int, names: tuple[str, ...]) -> int:
    if not 1 <= number <= len(names):
        raise ValueError(f"there is no seat {number}. Write a number from 1 to {len(names)}.")
    return number - 1


def _die(faces: list[str] | dict[int, str]) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """Each side's face, and for ordinary dice its pips."""
    if not 1 <= len(faces) <= limits.MOST_SIDES:
        raise ValueError(
            f"the die has {len(faces):,} sides. List from 1 to the limit of {limits.MOST_SIDES:,}."
        )
    if isinstance(faces, list):
        return tuple(faces), None
    if missing := [str(pips) for pips in range(1, max(faces)) if pips not in faces]:
        raise ValueError(
            f"no face is given for {shown(', '.join(missing))}. List every side, dots included."
        )
    return tuple(faces[pips] for pips in sorted(faces)), tuple(map(str, sorted(faces)))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()


def _auto_turns(tokens: tuple[int, ...], pot: int) -> int:
    """A classic game takes under 20 turns for each token and seat, were every hand the largest.

    A small table gets more room, since its endless games are cheap to play out.
    """
    size = len(tokens) * (max(tokens) + 1) + pot
    return 10_000 + 100 * size + 900 * min(size, 1_000)
