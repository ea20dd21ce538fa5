"""A ruleset, fully resolved."""

import copy
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.table import Table
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.keys import FORMAT
from lrc_core.ruleset.layers import Layers
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.rules.digests import digest_of_module

BUILT_IN = ("usual", "random", "best", "best_net")


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat}" for seat in range(1, players + 1))


@attrs.frozen
class RuleKind:
    """A rule or strategy that a ruleset may name, and where it came from."""

    name: str
    cls: type
    package: str | None = None  # The installed distribution, if there is one.
    version: str | None = None
    file: Path | None = None  # The --plugin file, if it came from one.
    digest: str | None = attrs.field(default=None, eq=False)  # Of code that is not installed.

    @property
    def origin(self) -> str:
        return self.package or (self.file.name if self.file else "not installed")


@attrs.frozen
class HouseRule:
    """A rule or strategy with the value of every one of its options."""

    kind: RuleKind
    options: Mapping[str, Any] = attrs.field(hash=False)

    def build(self) -> object:
        """A fresh rule, so that one run leaves nothing on it for the next."""
        return self.kind.cls(**copy.deepcopy(dict(self.options)))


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
    # What it was made from, so that it can be varied as if its file had been.
    _layers: Layers = attrs.field(factory=Layers, eq=False)
    _plugins: tuple[RuleKind, ...] = attrs.field(default=(), eq=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data that is itself a valid ruleset."""
        table = self._table
        named = table.names != default_names(table.players)
        faces = dict(zip(self._pips, table.faces, strict=True)) if self._pips else table.faces
        strategies = {"strategies": plain(PerSeat(*self._strategies))}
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
        }

    def __repr__(self) -> str:
        rules = "".join(f", {rule.kind.name}" for rule in self._rules)
        return f"<Ruleset {self.name!r}: {self._table.players} players{rules}>"

    def _as_saved(self) -> dict[str, Any]:
        """The keys with which a saved result can be played again, by the same rules."""
        origins = {
            key: {one.kind.name: one.kind.origin for one in in_play}
            for key, in_play in (("rules", self._rules), ("strategies", self._strategy_classes))
        }
        return {"origins": origins, "ruleset": self.to_dict()}

    def _kinds(self) -> tuple[RuleKind, ...]:
        """The rules and strategies whose code runs in play."""
        return tuple(one.kind for one in (*self._rules, *self._strategy_classes))

    def _first(self) -> object:
        if self._table.first is None:
            return "random"
        seat = self._table.first + 1
        is_a_name = any(name.strip() == str(seat) for name in self._table.names)
        return {"seat": seat} if is_a_name else seat

    def _rulebook(self) -> Rulebook:
        return Rulebook(self._table, {rule.kind.name: rule.build() for rule in self._rules})

    def _files(self) -> list[Path]:
        return [*self._layers.sources, *(kind.file for kind in self._plugins if kind.file)]

    def _versions(self) -> dict[str, str]:
        """The toolkit and each plugin in use, as they are on the machine that asks."""
        versions = {TOOLKIT: metadata.version(TOOLKIT)}
        for kind in self._kinds():
            if kind.digest:
                versions[kind.file.name if kind.file else kind.name] = f"sha256:{kind.digest}"
            elif kind.package:
                versions[kind.package] = metadata.version(kind.package)
        return versions

    def _code_digests(self) -> dict[str, str]:
        """A digest of the code of each rule and strategy, as it is on the machine that asks."""
        return {kind.name: kind.digest or digest_of_module(kind.cls) for kind in self._kinds()}
