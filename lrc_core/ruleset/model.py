"""A ruleset, fully resolved."""

import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.table import Table


@attrs.frozen
class RuleKind:
    """A rule that a ruleset may name, and where it came from."""

    name: str
    cls: type
    package: str | None = None  # The installed distribution, if there is one.
    version: str | None = None
    file: Path | None = None  # The --plugin file, if it came from one.


@attrs.frozen
class HouseRule:
    """A rule with the value of every one of its options."""

    kind: RuleKind
    options: Mapping[str, Any]


@attrs.frozen
class Ruleset:
    """A validated variant of the game, with every default filled in."""

    name: str
    description: str
    _table: Table
    _rules: tuple[HouseRule, ...] = ()
    _pips: tuple[str, ...] | None = None  # What is printed on each side, for ordinary dice.

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data that is itself a valid ruleset."""
        return {"name": self.name}

    def _rulebook(self) -> Rulebook:
        """Fresh rules, so that one run leaves nothing on them for the next."""
        rules = {r.kind.name: r.kind.cls(**copy.deepcopy(dict(r.options))) for r in self._rules}
        return Rulebook(self._table, rules)
