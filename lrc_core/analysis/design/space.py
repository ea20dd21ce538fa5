"""What may change: the rules, which every table shares, and the numbers, which each has its own."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import attrs

from lrc_core.analysis.design import phrasebook
from lrc_core.analysis.design.brief import Brief
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.variants.changes import differences, settings_in
from lrc_core.analysis.variants.criteria import number_in
from lrc_core.analysis.variants.grid import as_text, read_values
from lrc_core.engine.errors import InputError, LrcError
from lrc_core.engine.player import PerSeat
from lrc_core.engine.plugins import hooks_of
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.load import load_ruleset, with_definitions
from lrc_core.ruleset.model import Ruleset, definitions_of, plugins_of, rules_of, table_of
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.parsing.values import fold, parse_count
from lrc_core.ruleset.rules.kinds import HouseRule
from lrc_core.ruleset.rules.options import options_of
from lrc_core.ruleset.rules.registry import Registry

Settings = Mapping[str, str]  # As `--set` takes them. An invented rule is its name, and "on".

MOST_TABLES = 30
MOST_ADDED = 2
MOST_CHECKED = 100
MORE_TOKENS = 40
DICE = (1, 2, 3, 4, 5, 6)
COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
FACTORS = (Fraction(1, 4), Fraction(1, 2), 1, 2, 4)
INVENTIONS = {phrasebook.name_of(*p): phrasebook.definition(*p) for p in phrasebook.pairs()}


@attrs.frozen
class Knob:
    """A number that may change: its values in order, and which is nearest to the designer's own."""

    key: str
    values: tuple[str, ...]
    home: int


def deals(key: str) -> bool:
    """Whether the setting changes only the starting hands."""
    return key_named(key.partition(".")[0]) == "tokens"


class Space:
    """`tables` is the designer's game at each count of players, the largest first."""

    def __init__(self, base: Ruleset, brief: Brief) -> None:
        if not isinstance(brief.vary or {}, Mapping):
            raise InputError("vary maps each key to its values, such as {'tokens': '2..7'}")
        vary = dict(brief.vary or {})
        counts = [vary.pop(key) for key in list(vary) if key_named(key) == "players"]
        counts += [] if brief.players is None else [brief.players]
        if len(counts) > 1:
            raise InputError("--players and --vary both give the players. Keep one.")
        self.base = base
        self.tables = _tables(base, counts[0]) if counts else {table_of(base).players: base}
        self._axes = {
            key: {as_text(value): value for value in read_values(key, given)}
            for key, given in vary.items()
        }
        self._numeric = [
            key
            for key, values in self._axes.items()
            if key_named(key) != "first" and None not in map(number_in, values)
        ]
        self._largest = max(self.tables)
        own = {fold(one.kind.name) for one in rules_of(base)}
        own |= {fold(definition.name) for definition in definitions_of(base)}
        self._catalogue = [] if vary else [n for n in self._addable() if fold(n) not in own]
        self.inventions = [name for name in INVENTIONS if brief.invent and fold(name) not in own]
        self.samples = self._samples()
        self.start = {key: self._own(key) for key in self._axes if key not in self._numeric}

    def ruleset(self, players: int, settings: Settings) -> Ruleset:
        invented = {name: INVENTIONS[name] for name in self.invented(settings)}
        values = {
            key: self._axes[key][text] if key in self._axes else text
            for key, text in settings.items()
            if key not in invented
        }
        table = self.tables[players]
        return load_ruleset(
            with_definitions(table, invented) if invented else table, settings=values
        )

    def invented(self, settings: Settings) -> list[str]:
        return [key for key in settings if key in self.inventions]

    def varied(self) -> dict[str, tuple[str, ...]]:
        """The settings that a condition may name, with their values."""
        numbers = {knob.key: knob.values for knob in self.numbers(self._largest, self.start)}
        return {"players": tuple(map(str, self.tables)), **self._choices(self.start), **numbers}

    def next_to(self, rules: Settings) -> Iterator[Settings]:
        """The rules that are one change away."""
        for key, values in self._choices(rules).items():
            yield from ({**rules, key: value} for value in values if value != rules.get(key))
        if sum(name in rules for name in self._catalogue) < MOST_ADDED:
            yield from ({**rules, name: "on"} for name in self._catalogue if name not in rules)
        if not self.invented(rules):
            yield from ({**rules, name: "on"} for name in self.inventions)

    def numbers(self, players: int, rules: Settings) -> list[Knob]:
        ruleset = self._or_table(players, rules)
        if self._axes:
            return [_knob(key, list(self._axes[key]), _held(ruleset, key)) for key in self._numeric]
        table = table_of(ruleset)
        shifts = range(min(1 - min(table.tokens), 0), MORE_TOKENS)
        hands = [as_text(plain(PerSeat(*(n + shift for n in table.tokens)))) for shift in shifts]
        dice = [*map(str, sorted({*DICE, table.dice or 1})), *([] if table.dice else ["unlimited"])]
        knobs = [
            Knob("tokens", tuple(hands), shifts.index(0)),
            Knob("dice", tuple(dice), dice.index(str(table.dice or "unlimited"))),
        ]
        for key, value, _ in _options(ruleset):
            if type(value) is int and value >= 0:
                knobs.append(_knob(key, list(map(str, {*COUNTS, value})), value))
            elif not isinstance(value, bool) and (number := _fraction(value)):
                # A float or a decimal stays one, as an option of those types needs.
                scaled = (number * factor for factor in FACTORS)
                texts = [str(n) if "/" in str(value) else f"{float(n):.12g}" for n in scaled]
                knobs.append(_knob(key, texts, value))
        return knobs

    def _choices(self, rules: Settings) -> dict[str, tuple[str, ...]]:
        """The settings that are not numbers, with the values that they could be changed to."""
        if self._axes:
            return {key: tuple(self._axes[key]) for key in self._axes if key not in self._numeric}
        ruleset = self._or_table(self._largest, rules)
        choices: dict[str, tuple[str, ...]] = {
            "first": () if table_of(self.base).first is None else ("random",)
        }
        for key, value, schema in _options(ruleset):
            others = [not value] if isinstance(value, bool) else schema.get("enum", ())
            if key not in rules:
                choices[key] = tuple(as_text(other) for other in others if other != value)
        return {key: values for key, values in choices.items() if values}

    def _or_table(self, players: int, rules: Settings) -> Ruleset:
        try:
            return self.ruleset(players, rules)
        except LrcError:  # Some numbers may yet make them valid.
            return self.tables[players]

    def _addable(self) -> Iterator[str]:
        """The rules that would change how a game is played, and leave it one game."""
        table = self.tables[self._largest]
        for name in Registry(inherited=plugins_of(table)).names():
            with contextlib.suppress(LrcError):
                added = load_ruleset(table, rules=[name])
                if _plays(rules_of(added), name) and is_series(added) == is_series(table):
                    yield name

    def _own(self, key: str) -> str:
        """The value that leaves the designer's game as it is, or else the first."""
        table = self.tables[self._largest]
        for text in self._axes[key]:
            with contextlib.suppress(LrcError):
                if not differences(table, self.ruleset(self._largest, {key: text})):
                    return text
        return next(iter(self._axes[key]))

    def _samples(self) -> list[Ruleset]:
        """Valid variants, with each rule that is varied in one. Each table must have some."""
        found = []
        for players in self.tables:
            errors: list[LrcError] = []
            for axes in (self._axes.values(), map(reversed, self._axes.values())):
                for values in itertools.islice(itertools.product(*axes), MOST_CHECKED):
                    try:
                        found.append(
                            self.ruleset(players, dict(zip(self._axes, values, strict=True)))
                        )
                        break
                    except InputError as error:
                        errors.append(error)
            if not found or table_of(found[-1]).players != players:
                raise InputError(f"--vary makes no valid game for {players} players:\n{errors[0]}")
        return found


def _tables(base: Ruleset, given: object) -> dict[int, Ruleset]:
    counts = {parse_count(str(count), "--players") for count in read_values("players", given)}
    if len(counts) > MOST_TABLES:
        raise InputError(f"--players gives {len(counts):,} tables. Give {MOST_TABLES} at most.")
    tables = {}
    for players in sorted(counts, reverse=True):
        try:
            own = players == table_of(base).players  # It may have names.
            tables[players] = base if own else load_ruleset(base, players=players)
        except InputError as error:
            raise InputError(f"with {players:,} players: {error}") from None
    return tables


def _plays(rules: tuple[HouseRule, ...], name: str) -> bool:
    hooks = (
        h for rule in rules if rule.kind.name == name for h in hooks_of(rule.kind.cls).values()
    )
    return not set(hooks) <= {"on_setup", "describe"}


def _options(ruleset: Ruleset) -> Iterator[tuple[str, Any, Mapping[str, Any]]]:
    """The key, value and schema of each option of a rule that takes part in play."""
    for rule in rules_of(ruleset):
        schemas = {option.name: option.converter.schema for option in options_of(rule.kind.cls)}
        for option, value in rule.options.items():
            # The pace, and how each seat answers, are the players' and not the game's.
            theirs = option == "seconds_per_roll" or isinstance(value, PerSeat)
            if _plays((rule,), rule.kind.name) and not theirs:
                yield f"{rule.kind.name}.{option}", plain(value), schemas.get(option, {})


def _fraction(value: object) -> Fraction | None:
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        return None


def _held(ruleset: Ruleset, key: str) -> object:
    """The ruleset's value for a setting, which may be one seat's."""
    name, _, seat = key.rpartition(".")
    name, seat = (name, seat) if seat.strip().isdigit() else (key, "")
    value = {fold(k): v for k, v in settings_in(ruleset).items()}.get(fold(key_named(name) or name))
    return value[(int(seat) - 1) % len(value)] if seat and isinstance(value, list) else value


def _knob(key: str, texts: list[str], own: object) -> Knob:
    numbers = {text: number_in(text) or 0 for text in texts}
    values = sorted(numbers, key=numbers.__getitem__)
    wanted = number_in(as_text(own))
    if wanted is None:
        return Knob(key, tuple(values), len(values) // 2)
    return Knob(
        key, tuple(values), values.index(min(values, key=lambda v: abs(numbers[v] - wanted)))
    )
