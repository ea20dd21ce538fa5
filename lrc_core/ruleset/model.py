"""A ruleset, fully resolved."""

from importlib import metadata
from pathlib import Path
from typing import Any

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.table import Table
from lrc_core.language.definition import Definition
from lrc_core.ruleset.answerers import BEST, BEST_NET, answerer_for
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.definitions import as_data
from lrc_core.ruleset.keys import FORMAT
from lrc_core.ruleset.layers import Layers
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.rules.digests import digest_of_module
from lrc_core.ruleset.rules.kinds import DefinedKind, HouseRule, RuleKind
from lrc_core.ruleset.trial import TRIAL, OnTrial


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat}" for seat in range(1, players + 1))


@attrs.frozen(repr=False)
class Ruleset:
    """A validated variant of the game, with every default filled in."""

    name: str
    description: str
    _table: Table
    _rules: tuple[HouseRule, ...] = ()
    _pips: tuple[str, ...] | None = None  # What is printed on each side, for ordinary dice.
    _min_players: int = 3
    _auto_turns: bool = False
    _strategies: tuple[str, ...] = ("usual",)  # One for all seats, or else one for each.
    _strategy_classes: tuple[HouseRule, ...] = ()  # For those names that are not built in.
    # With any strategy that no seat has. The order of play is in `_rules`.
    _definitions: tuple[Definition, ...] = attrs.field(default=(), eq=frozenset)
    # What it was made from, so that it can be varied as if its file had been.
    _layers: Layers = attrs.field(factory=Layers, eq=False)
    _plugins: tuple[RuleKind, ...] = attrs.field(default=(), eq=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data that is itself a valid ruleset."""
        table = self._table
        named = table.names != default_names(table.players)
        faces = dict(zip(self._pips, table.faces, strict=True)) if self._pips else table.faces
        strategies = {"strategies": plain(PerSeat(*self._strategies))}
        defined = {definition.name: as_data(definition) for definition in self._definitions}
        return {
            "format": FORMAT,
            "name": self.name,
            "description": self.description,
            "players": list(table.names) if named else table.players,
            "min_players": self._min_players,
            "tokens": plain(PerSeat(*table.tokens)),
            "pot": table.pot,
            "dice": table.dice or "unlimited",
            "faces": plain(faces),
            "direction": "clockwise" if table.clockwise else "counterclockwise",
            "first": self._first(),
            "max_turns": "auto" if self._auto_turns else table.max_turns,
            "rules": [{rule.kind.name: plain(rule.options)} for rule in self._rules],
            # A newer key appears only if it is used, so that older rulesets compare as they did.
            **({} if self._strategies == ("usual",) else strategies),
            **({"define": defined} if defined else {}),
        }

    def __repr__(self) -> str:
        rules = "".join(f", {rule.kind.name}" for rule in self._rules)
        return f"<Ruleset {self.name!r}: {self._table.players} players{rules}>"

    def _first(self) -> object:
        if self._table.first is None:
            return "random"
        seat = self._table.first + 1
        is_a_name = any(name.strip() == str(seat) for name in self._table.names)
        return {"seat": seat} if is_a_name else seat


# What the rest of the toolkit needs of a ruleset. As members, these would be public.


def table_of(ruleset: Ruleset) -> Table:
    return ruleset._table


def rules_of(ruleset: Ruleset) -> tuple[HouseRule, ...]:
    return ruleset._rules


def strategies_of(ruleset: Ruleset) -> tuple[str, ...]:
    return ruleset._strategies


def strategy_classes_of(ruleset: Ruleset) -> tuple[HouseRule, ...]:
    return ruleset._strategy_classes


def has_auto_turns(ruleset: Ruleset) -> bool:
    return ruleset._auto_turns


def pips_of(ruleset: Ruleset) -> tuple[str, ...] | None:
    return ruleset._pips


def plugins_of(ruleset: Ruleset) -> tuple[RuleKind, ...]:
    return ruleset._plugins


def layers_of(ruleset: Ruleset) -> Layers:
    return ruleset._layers


def definitions_of(ruleset: Ruleset) -> tuple[Definition, ...]:
    return ruleset._definitions


def rulebook_of(ruleset: Ruleset) -> Rulebook:
    rules = {rule.kind.name: rule.build() for rule in ruleset._rules}
    own = {one.kind.name: one.build() for one in ruleset._strategy_classes}
    answerers = [answerer_for(name, name in own) for name in ruleset._strategies]
    if TRIAL in rules:
        answerers = list(map(OnTrial, answerers))
    return Rulebook(ruleset._table, rules, PerSeat(*answerers), own)


def seats_playing(ruleset: Ruleset, *built_in: str) -> list[int]:
    """From 0. A strategy of the user's own may have one of these names, and does not count."""
    names = set(built_in) - {one.kind.name for one in ruleset._strategy_classes}
    by_seat = ruleset._strategies * (ruleset._table.players // len(ruleset._strategies))
    return [seat for seat, name in enumerate(by_seat) if name in names]


def plays_best(ruleset: Ruleset) -> bool:
    return bool(seats_playing(ruleset, BEST, BEST_NET))


def kinds_of(ruleset: Ruleset) -> tuple[RuleKind, ...]:
    """The rules and strategies in play whose code is not in the ruleset itself."""
    kinds = (one.kind for one in (*ruleset._rules, *ruleset._strategy_classes))
    return tuple(kind for kind in kinds if not isinstance(kind, DefinedKind))


def files_of(ruleset: Ruleset) -> list[Path]:
    return [*ruleset._layers.sources, *(kind.file for kind in ruleset._plugins if kind.file)]


def as_saved(ruleset: Ruleset) -> dict[str, Any]:
    """The keys with which a saved result can be played again, by the same rules."""
    origins = {
        key: {one.kind.name: one.kind.origin for one in in_play}
        for key, in_play in (("rules", ruleset._rules), ("strategies", ruleset._strategy_classes))
    }
    return {"origins": origins, "ruleset": ruleset.to_dict()}


def versions_of(ruleset: Ruleset) -> dict[str, str]:
    """The toolkit and each plugin in use, as they are on the machine that asks."""
    versions = {TOOLKIT: metadata.version(TOOLKIT)}
    for kind in kinds_of(ruleset):
        if kind.digest:
            versions[kind.file.name if kind.file else kind.name] = f"sha256:{kind.digest}"
        elif kind.package:
            versions[kind.package] = metadata.version(kind.package)
    return versions


def code_digests_of(ruleset: Ruleset) -> dict[str, str]:
    """A digest of the code of each rule and strategy, as it is on the machine that asks."""
    return {kind.name: kind.digest or digest_of_module(kind.cls) for kind in kinds_of(ruleset)}
