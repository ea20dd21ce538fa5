"""The one way in: a file, a bundled name, a mapping or a ruleset, with any changes to it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.layers import Layers, Untrusted
from lrc_core.ruleset.model import Ruleset, layers_of, plugins_of
from lrc_core.ruleset.parsing import files
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place
from lrc_core.ruleset.parsing.nodes import node_of
from lrc_core.ruleset.resolve import check_by_players, resolve
from lrc_core.ruleset.rules.options import settings_of
from lrc_core.ruleset.rules.registry import RULE, STRATEGY, Plugin, Registry, role_of

RulesetSource = str | os.PathLike[str] | Mapping[str, Any] | Ruleset | Untrusted


def load_ruleset(
    source: RulesetSource,
    *,
    players: int | str | Sequence[str] | None = None,
    settings: Mapping[str, object] | None = None,
    rules: Sequence[object] = (),
    plugins: Sequence[Plugin] = (),
) -> Ruleset:
    """Read and check a ruleset, or raise `InputError` with all of its mistakes, one a line.

    `source` is a path, a bundled name, a mapping of ruleset keys, or a `Ruleset` to vary.
    `settings` changes keys ("tokens"), options ("cash.stake") and rules ("three_dots": "off").
    `rules` adds rules: names, classes or instances. `plugins` are files or classes whose rules
    and strategies may then be named. The key `strategies` takes classes too.
    """
    if not isinstance(settings or {}, Mapping):
        raise InputError(f"settings is a mapping, such as {{'tokens': 4}}, not {settings!r:.40}")
    plugins, rules = _several(plugins), _several(rules)
    if isinstance(source, Ruleset) and players is None and not (settings or rules or plugins):
        return source
    registry = Registry(plugins, plugins_of(source) if isinstance(source, Ruleset) else ())
    mistakes = Mistakes()
    with mistakes.gathering():
        own = _read_layers(source, registry, mistakes)
        layers = own.copy()
        layers.add().add_rules(node_of(_by_name(rules, registry), Place()), mistakes)
        for changes in ({} if players is None else {"players": players}, settings or {}):
            layers.add().add_settings(
                _with_classes_named(changes, registry), registry.has, mistakes
            )
        for layer in layers.layers[len(own.layers) if isinstance(source, Ruleset) else 0 :]:
            layer.pin(registry.chosen[RULE], registry.chosen[STRATEGY])
        with mistakes.gathering():
            ruleset = resolve(layers, registry, mistakes)
        if not isinstance(source, Ruleset):
            check_by_players(own, registry, mistakes)
        mistakes.raise_any()
        return ruleset
    raise mistakes.error()


def with_definitions(ruleset: Ruleset, definitions: Mapping[str, Any]) -> Ruleset:
    """The ruleset with more under `define`, as if a file that extends it had them."""
    layers, mistakes = layers_of(ruleset).copy(), Mistakes()
    layers.add_ruleset(node_of({"define": definitions}, Place()), mistakes)
    return resolve(layers, Registry(inherited=plugins_of(ruleset)), mistakes)


def _read_layers(source: RulesetSource, registry: Registry, mistakes: Mistakes) -> Layers:
    if isinstance(source, Ruleset):
        return layers_of(source)
    layers = Layers()
    if isinstance(source, Mapping):
        layers.add_ruleset(node_of(_with_classes_named(source, registry), Place()), mistakes)
    elif isinstance(source, Untrusted):
        layers.add_untrusted(source, mistakes)
    elif isinstance(source, str | os.PathLike):
        layers.add_file(files.find(os.fspath(source), Path(), Place()), mistakes)
    else:
        raise InputError(f"a ruleset is a path, a name or a mapping, not {type(source).__name__}.")
    return layers


def _several(things: Any) -> list[Any]:
    """One thing on its own is a list of one, and never a list of its letters."""
    return list(things) if isinstance(things, list | tuple) else [things]


def _with_classes_named(
    keys: Mapping[str, Any], registry: Registry, in_entry: bool = False
) -> dict[str, Any]:
    named = dict(keys)
    for typed, value in keys.items():
        key = key_named(str(typed))
        if key == "rules":
            named[typed] = _by_name(value, registry)
        elif key_named(str(typed).partition(".")[0]) == "strategies":
            named[typed] = _strategies_by_name(value, registry)
        elif key == "by_players" and isinstance(value, Mapping) and not in_entry:
            named[typed] = {
                counts: _with_classes_named(entry, registry, in_entry=True)
                if isinstance(entry, Mapping)
                else entry
                for counts, entry in value.items()
            }
    return named


def _strategies_by_name(strategies: Any, registry: Registry) -> Any:
    def named(one: Any) -> Any:
        if role_of(type(one)) is STRATEGY:
            raise InputError(f"a strategy is given as its class, {type(one).__name__}, uncalled.")
        return registry.choose(one) if isinstance(one, type) else one

    if isinstance(strategies, list | tuple):
        return list(map(named, strategies))
    return named(strategies)


def _by_name(rules: Any, registry: Registry) -> Any:
    """Rules as a file would name them, with any classes among them added to the registry."""
    if isinstance(rules, list | tuple):
        return [_entry(rule, registry) for rule in rules]
    return _entry(rules, registry)


def _entry(rule: Any, registry: Registry) -> Any:
    if isinstance(rule, Mapping):
        return {registry.choose(k) if isinstance(k, type) else k: v for k, v in rule.items()}
    if isinstance(rule, type):
        return registry.choose(rule)
    if isinstance(rule, str) or type(rule).__module__ == "builtins":
        return rule
    name = registry.choose(type(rule))
    # A broken class is refused by its name.
    registry.load(name, bundled=registry.chosen[RULE][name])
    return {name: settings_of(rule)}
