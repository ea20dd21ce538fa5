"""Writes what a control says into a ruleset's text, keeping its comments and its spelling."""

import difflib
import io
import re
from collections.abc import Mapping
from typing import Any

import attrs
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.parsing.values import fold


@attrs.frozen
class Spot:
    """What a control changes: a `key`, a `rule`'s option of that name, or with no key the rule."""

    key: str = ""
    rule: str = ""
    # The entry of `by_players` that would hide a change at the top level.
    entry: int | None = attrs.field(default=None, eq=False)


Changes = Mapping[Spot, str | bool]


def edited(text: str, changes: Changes) -> str:
    """`text`, with each spot set to what was typed for it, or its rule turned on or off."""
    yaml = _yaml(text)
    try:
        root = yaml.load(text) or CommentedMap()
        ruleset = root.get("ruleset", root)  # As a result saves it.
        for spot, value in changes.items():
            _change(ruleset, spot, _as_data(value) if isinstance(value, str) else value)
        yaml.dump(root, written := io.StringIO())
    except (YAMLError, AttributeError, TypeError, LookupError, ValueError, RecursionError):
        raise InputError("The controls cannot change this ruleset until it is mended.") from None
    return _with_comments_of(text, written.getvalue() if root else "")


class _AsTyped(VersionedResolver):
    """Guesses no types, so that `True`, `010` and `1e6` are written back as they were."""

    @property
    def versioned_resolver(self) -> Any:
        return {"": [("tag:yaml.org,2002:null", re.compile("^$"))]}


def _yaml(text: str = "") -> YAML:
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _AsTyped, True, 1_000_000
    flush = bool(re.search("^- ", text, re.MULTILINE))
    yaml.indent(mapping=2, sequence=2 if flush else 4, offset=0 if flush else 2)
    return yaml


def _as_data(typed: str) -> Any:
    """A list or mapping that is only half typed stays text, for the ruleset's reader to refuse."""
    try:
        return _yaml().load(typed) if typed.startswith(("[", "{")) or "\n" in typed else typed
    except YAMLError:
        return typed


def _change(ruleset: Any, spot: Spot, value: Any) -> None:
    keys = ruleset
    if spot.entry is not None:
        keys = list(_get(ruleset, "by_players").values())[spot.entry]
    definition = _get(_get(ruleset, "define"), spot.rule)
    if spot.key == "define":
        _mapping_at(ruleset, "define").update(value)
    elif not spot.rule:
        _put(keys, spot.key, value)
    elif not spot.key:
        inherits = keys is not ruleset or bool(_get(ruleset, "extends"))
        _switch(keys, spot.rule, value, None if inherits else definition is not None)
    elif definition is not None and _get(_mention(keys, spot.rule), spot.key) is None:
        _put(_get(definition, "options"), spot.key, value)  # Listing it would change its place.
    else:
        _put(_mapping_at(_holder(keys, spot.rule), spot.rule), spot.key, value)


def _switch(keys: Any, rule: str, on: bool, unlisted: bool | None) -> None:
    """`unlisted` is whether the rule is on when it is not named, if that is known."""
    rules, holder = _rules(keys), _holder(keys, rule)
    said = holder[name := _spelt(holder, rule)]
    place = name if holder is rules else _index(rules, rule)
    if on == unlisted and not (on and isinstance(said, dict)):
        del rules[place]
        if not rules:
            del keys[_spelt(keys, "rules")]
    elif not on or isinstance(said, str):
        holder[name] = "on" if on else "off"
    elif said is None and holder is not rules:
        rules[place] = name


def _rules(keys: Any) -> Any:
    """The list or mapping of rules, which is made if need be."""
    rules = _get(keys, "rules")
    if not isinstance(rules, list | dict):
        named = rules and fold(rules) not in ("none", "null", "~")
        _put(keys, "rules", rules := CommentedSeq([rules] if named else []))
    return rules


def _mention(keys: Any, rule: str) -> Any:
    """What follows the rule's name, if anything does."""
    rules = _get(keys, "rules")
    holders = rules if isinstance(rules, list) else [rules]
    return next(filter(None, (_get(holder, rule) for holder in holders)), None)


def _holder(keys: Any, rule: str) -> Any:
    """The mapping in which the rule's name is a key, which is made if need be."""
    rules = _rules(keys)
    if isinstance(rules, dict):
        rules.setdefault(_spelt(rules, rule), None)
        return rules
    if (index := _index(rules, rule)) == len(rules):
        rules.append(rule)
    if isinstance(rules[index], str):
        rules.ca.items.pop(index, None)  # Its comment would come between the dash and the name.
        rules[index] = CommentedMap({rules[index]: None})
    return rules[index]


def _index(rules: list[Any], rule: str) -> int:
    names = [fold(next(iter(item), "") if isinstance(item, dict) else item or "") for item in rules]
    return names.index(fold(rule)) if fold(rule) in names else len(rules)


def _mapping_at(parent: Any, key: str) -> Any:
    if not isinstance(_get(parent, key), dict):
        _put(parent, key, CommentedMap())
    return _get(parent, key)


def _get(mapping: Any, key: str) -> Any:
    return mapping.get(_spelt(mapping, key)) if isinstance(mapping, dict) else None


def _put(mapping: Any, key: str, value: Any) -> None:
    for name in list(mapping):  # A control shows every seat, so `tokens.1` would contradict it.
        if "." in name and _same(name.partition(".")[0], key):
            del mapping[name]
    mapping[_spelt(mapping, key)] = value


def _spelt(mapping: Any, key: str) -> str:
    return next((name for name in mapping if _same(name, key)), key)


def _same(typed: str, key: str) -> bool:
    return fold(typed) == fold(key) or key_named(typed) == key


def _with_comments_of(before: str, after: str) -> str:
    """ruamel.yaml ties a comment to the value above it, so may drop it, or add a value below it."""
    old, new = before.splitlines(), after.splitlines()
    lines: list[str] = []
    for kind, start, end, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes():
        waiting = new[first:last]
        while kind == "insert" and lines and _is_further_out(lines[-1], waiting[0]):
            waiting.insert(last - first, lines.pop())
        for line in old[start:end]:
            comment = re.search(r"(?<!\S)#.*", line)
            if comment and comment[0].rstrip() not in after:
                lines.append(_indent(line) + comment[0])
            if not line.lstrip().startswith("#"):
                lines += waiting
                waiting = []
        lines += waiting
    return "".join(f"{line}\n" for line in lines)


def _is_further_out(line: str, than: str) -> bool:
    """Whether this is a gap or a comment that belongs to what comes next."""
    return line.lstrip()[:1] in ("", "#") and _indent(line) < _indent(than)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())
