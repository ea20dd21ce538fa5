"""The variants kept for each size of table, as a ruleset's `by_players`."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from lrc_core.ruleset.keys import KEYS, key_named
from lrc_core.ruleset.model import Ruleset, rules_of, table_of
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.rules.options import options_of

T = TypeVar("T")

_TABLE_WIDE = ("name", "description", "players", "min_players")


def by_players(
    base: Ruleset, variants: Iterable[Ruleset], varied: Collection[str]
) -> dict[int | str, dict[str, Any]]:
    """What each variant changes in `base`. Neighbouring sizes that agree share an entry."""
    keys = {key_named(name.partition(".")[0]) for name in varied}
    entries = {table_of(variant).players: _entry(base, variant, keys) for variant in variants}
    return {
        f"{fewest}..{most}" if most > fewest else fewest: entry
        for fewest, most, entry in runs(entries)
    }


def top_level(base: Ruleset, variants: Iterable[Ruleset]) -> dict[str, Any]:
    """The keys of `base`, to go over the `by_players` of these variants.

    A rule that only they play is there too, turned off, so that it has its definition and place.
    """
    keys = base.to_dict()
    own = {name: options for rule in keys["rules"] for name, options in rule.items()}
    order, defined = list(own), keys.get("define", {})
    for variant in variants:
        defined = variant.to_dict().get("define", {}) | defined
        place = len(order)
        for name in reversed([rule.kind.name for rule in rules_of(variant)]):
            if name not in order:
                order.insert(place, name)
            place = order.index(name)
    keys["rules"] = [{name: own.get(name, False)} for name in order]
    return keys | ({"define": defined} if defined else {})


def runs(by_size: Mapping[int, T]) -> Iterator[tuple[int, int, T]]:
    """The first and last of each run of neighbouring sizes that have one value, and that value."""
    numbered = enumerate(sorted(by_size))
    for (_, value), run in itertools.groupby(numbered, lambda n: (n[1] - n[0], by_size[n[1]])):
        sizes = [size for _, size in run]
        yield sizes[0], sizes[-1], value


def _entry(base: Ruleset, variant: Ruleset, varied: Collection[str | None]) -> dict[str, Any]:
    defaults = {name: key.default for name, key in KEYS.items()}  # `to_dict` leaves some out.
    before, after = defaults | base.to_dict(), defaults | variant.to_dict()
    if "max_turns" not in varied:  # The solver may have chosen its own.
        before["max_turns"] = after["max_turns"]
    entry = {
        key: after[key]
        for key in KEYS
        if key not in _TABLE_WIDE and (key in varied or after[key] != before[key])
    }
    rules = list(_rule_changes(base, variant))
    return {**entry, "rules": rules} if rules else entry


def _rule_changes(base: Ruleset, variant: Ruleset) -> Iterator[object]:
    inherited = {rule.kind.name: rule.options for rule in rules_of(base)}
    for rule in rules_of(variant):
        name, defaults = rule.kind.name, {o.name: o.default for o in options_of(rule.kind.cls)}
        before = inherited.get(name, defaults)
        if changed := {
            key: value for key, value in rule.options.items() if value != before.get(key)
        }:
            yield {name: plain(changed)}
        elif name not in inherited:
            yield name
        inherited.pop(name, None)
    yield from ({name: False} for name in inherited)
