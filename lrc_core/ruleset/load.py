"""The one way in: a file, a bundled name, a mapping or a ruleset, with any changes to it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lrc_core.engine.errors import InputError
from lrc_core.ruleset import files
from lrc_core.ruleset.draft import Draft
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.mistakes import Mistakes, Place
from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.nodes import node_of
from lrc_core.ruleset.options import settings_of
from lrc_core.ruleset.registry import Plugin, Registry
from lrc_core.ruleset.resolve import resolve

RulesetSource = str | os.PathLike[str] | Mapping[str, Any] | Ruleset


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
    may then be named.
    """
    if not isinstance(settings or {}, Mapping):
        raise InputError(f"settings is a mapping, such as {{'tokens': 4}}, not {settings!r:.40}")
    plugins, rules = _several(plugins), _several(rules)
    if isinstance(source, Ruleset) and players is None and not (settings or rules or plugins):
        return source
    registry = Registry(plugins, source._plugins if isinstance(source, Ruleset) else ())
    mistakes = Mistakes()
    with mistakes.gathering():
        draft = _draft(source, registry, mistakes)
        draft.add_rules(node_of(_by_name(rules, registry), Place()), mistakes)
        for changes in ({} if players is None else {"players": players}, settings or {}):
            draft.add_settings(_with_rules_named(changes, registry), mistakes)
        return resolve(draft, registry, mistakes)
    raise mistakes.error()


def _draft(source: RulesetSource, registry: Registry, mistakes: Mistakes) -> Draft:
    if isinstance(source, Ruleset):
        return source._draft.copy()
    draft = Draft()
    if isinstance(source, Mapping):
        draft.add_layer(node_of(_with_rules_named(source, registry), Place()), mistakes)
    elif isinstance(source, str | os.PathLike):
        draft.add_file(files.find(os.fspath(source), Path(), Place()), mistakes)
    else:
        raise InputError(f"a ruleset is a path, a name or a mapping, not {type(source).__name__}.")
    return draft


def _several(things: Any) -> list[Any]:
    """One thing on its own is a list of one, and never a list of its letters."""
    return list(things) if isinstance(things, list | tuple) else [things]


def _with_rules_named(keys: Mapping[str, Any], registry: Registry) -> dict[str, Any]:
    return {
        key: _by_name(value, registry) if key_named(str(key)) == "rules" else value
        for key, value in keys.items()
    }


def _by_name(rules: Any, registry: Registry) -> Any:
    """Rules as a file would name them, with any classes among them added to the registry."""
    if isinstance(rules, list | tuple):
        return [_entry(rule, registry) for rule in rules]
    return _entry(rules, registry)


def _entry(rule: Any, registry: Registry) -> Any:
    if isinstance(rule, Mapping):
        return {registry.add_class(k) if isinstance(k, type) else k: v for k, v in rule.items()}
    if isinstance(rule, type):
        return registry.add_class(rule)
    if isinstance(rule, str) or type(rule).__module__ == "builtins":
        return rule
    name = registry.add_class(type(rule))
    return {registry.load(name).name: settings_of(rule)}
