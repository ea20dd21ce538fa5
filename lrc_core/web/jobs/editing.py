"""Writes what a control says into a ruleset's text, keeping its comments and its spelling."""

import contextlib
import difflib
import io
import itertools
import re
from collections.abc import Iterable
from typing import Any

import attrs
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.parsing.syntax import as_plain_yaml
from lrc_core.ruleset.parsing.values import fold

DEFINE = "define"
_SHELF = "# off: "  # Starts each line of the options of a rule that is switched off.


@attrs.frozen
class KeyPath:
    """What a control changes: a `key`, a `rule`'s option of that name, or with no key the rule."""

    key: str = ""
    rule: str = ""
    entry: int | None = None  # That of `by_players` which would hide a change at the top level.


def edited(text: str, changes: Iterable[tuple[KeyPath, str | bool]]) -> str:
    """`text`, with each path set to what was typed for it, or its rule turned on or off.

    What is typed for `define` is added to it.
    """
    text, shelf = _without_shelf(as_plain_yaml(text))
    yaml = _yaml(text)
    try:
        root = yaml.load(text) or CommentedMap()
        ruleset = root.get("ruleset", root)  # As a result saves it.
        for path, value in changes:
            _change(ruleset, path, _as_data(value) if isinstance(value, str) else value, shelf)
        shelved = (line for line in _dumped(yaml, shelf).splitlines() if not _is_aside(line))
        written = _dumped(yaml, root) + "".join(f"{_SHELF}{line}\n" for line in shelved)
        _yaml().load(written := _with_comments_of(text, written))
    except (YAMLError, AttributeError, TypeError, LookupError, ValueError, RecursionError):
        raise InputError("The controls cannot change this ruleset until it is mended.") from None
    return written


def _without_shelf(text: str) -> tuple[str, Any]:
    """The rest of the text, and the options that its comments keep, by their rules' names."""
    lines = text.splitlines(keepends=True)
    shelved = "".join(line.removeprefix(_SHELF) for line in lines if line.startswith(_SHELF))
    with contextlib.suppress(YAMLError, RecursionError):
        if isinstance(shelf := _yaml().load(shelved), dict):
            return "".join(line for line in lines if not line.startswith(_SHELF)), shelf
    return text, CommentedMap()


def _dumped(yaml: YAML, data: Any) -> str:
    yaml.dump(data, written := io.StringIO())
    return written.getvalue() if data else ""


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


def _change(ruleset: Any, path: KeyPath, value: Any, shelf: Any) -> None:
    keys = ruleset
    if path.entry is not None:
        keys = list(_get(ruleset, "by_players").values())[path.entry]
    definition = _get(_get(ruleset, DEFINE), path.rule)
    if path == KeyPath(DEFINE):
        _define(_mapping_at(ruleset, DEFINE), value)
    elif not path.rule:
        _put(keys, path.key, value)
    elif not path.key:
        inherits = keys is not ruleset or bool(_get(ruleset, "extends"))
        if not _shelve(keys, path, value, shelf):
            _switch(keys, path.rule, value, None if inherits else definition is not None)
    elif definition is not None and _get(_mention(keys, path.rule), path.key) is None:
        _put(_get(definition, "options"), path.key, value)  # Listing it would change its place.
    else:
        _put(_mapping_at(_holder(keys, path.rule), path.rule), path.key, value)


def _define(defined: Any, definitions: Any) -> None:
    for name, definition in definitions.items():
        names = (f"{name}_{n}" if n > 1 else name for n in itertools.count(1))
        defined[next(one for one in names if _spelt(defined, one) not in defined)] = definition


def _shelve(keys: Any, path: KeyPath, on: bool, shelf: Any) -> bool:
    """Switch a rule that has options, which keeps them and its place. False if it has none."""
    holder = _holder(keys, path.rule)
    said = holder[name := _spelt(holder, path.rule)]
    label = path.rule if path.entry is None else f"{path.rule} in entry {path.entry + 1}"
    if isinstance(said, dict):
        if not on:
            shelf[label], holder[name] = said, "off"
        return True
    if not on or not isinstance(shelf.get(label), dict):
        return False
    holder[name] = shelf.pop(label)
    return True


def _switch(keys: Any, rule: str, on: bool, unlisted: bool | None) -> None:
    """`unlisted` is whether the rule is on when it is not named, if that is known."""
    rules, holder = _rules(keys), _holder(keys, rule)
    said = holder[name := _spelt(holder, rule)]
    place = name if holder is rules else _index(rules, rule)
    if on == unlisted:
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
            elif lines and not line and line not in new[first:last]:
                lines += [*waiting, line]
                waiting = []
            if not line.lstrip().startswith("#"):
                lines += waiting
                waiting = []
        lines += waiting
    return "".join(f"{line}\n" for line in lines)


def _is_further_out(line: str, than: str) -> bool:
    """Whether this is a gap or a comment that belongs to what comes next."""
    return _is_aside(line) and _indent(line) < _indent(than)


def _is_aside(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())
