"""A ruleset's layers, merged but still raw: the files that it extends, itself, then settings."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import attrs

from lrc_core.ruleset import files
from lrc_core.ruleset.forms import Context, form_of
from lrc_core.ruleset.keys import FORMAT, key_named
from lrc_core.ruleset.limits import MOST_EXTENDS
from lrc_core.ruleset.mistakes import Mistakes, Place, RulesetError, refusal, shown
from lrc_core.ruleset.nodes import Items, Node, Pairs, Scalar, described, is_blank, node_of
from lrc_core.ruleset.syntax import expand, parse
from lrc_core.ruleset.values import SWITCHES, fold

Entry = tuple[Scalar, Node]


@attrs.frozen
class Mention:
    """A rule as a ruleset names it. Its options are keyed by their folded names."""

    name: Scalar
    options: Mapping[str, Entry] = attrs.Factory(dict)
    on: bool = True
    misfit: Node | None = None  # What followed the name, if that was not options, on or off.


@attrs.define
class Draft:
    keys: dict[str, Node] = attrs.Factory(dict)
    rules: dict[str, Mention] = attrs.Factory(dict)
    strays: list[Scalar] = attrs.Factory(list)  # Unknown keys, which the rules may help explain.
    sources: list[Path] = attrs.Factory(list)

    def copy(self) -> "Draft":
        return Draft(dict(self.keys), dict(self.rules), sources=list(self.sources))

    def add_file(self, path: Path, mistakes: Mistakes, children: tuple[Path, ...] = ()) -> None:
        self.sources.append(path)
        root = parse(files.read_text(path), str(path), mistakes)
        self.add_layer(root, mistakes, (*children, path), name=path.stem)

    def add_layer(
        self, root: Node, mistakes: Mistakes, chain: tuple[Path, ...] = (), name: str = ""
    ) -> None:
        """Lay a ruleset over this one. `chain` is the files that led to it, its own last."""
        entries = _by_name(_keys_of(root), mistakes)
        if "format" in entries:
            _check_format(entries.pop("format")[1])
            if "ruleset" in entries:  # A saved result.
                return self.add_layer(entries["ruleset"][1], mistakes, chain, name)
        if "extends" in entries:
            with mistakes.gathering():
                self._extend(entries.pop("extends")[1], mistakes, chain)
        if name:
            self.keys["name"] = Scalar(root.place, os.fsencode(name).decode(errors="replace"))
        for typed, value in entries.values():
            if (key := key_named(typed.text)) == "rules":
                self.add_rules(value, mistakes)
            elif key:
                self.keys[key] = value
            else:
                self.strays.append(typed)
        return None

    def add_rules(self, rules: Node, mistakes: Mistakes) -> None:
        for name, value in _by_name(_rules_in(rules, mistakes), mistakes, fold).values():
            self._mention(name, value, mistakes)

    def add_settings(self, settings: Mapping[str, object], mistakes: Mistakes) -> None:
        typed = [(Scalar(Place(), str(key)), _setting(value)) for key, value in settings.items()]
        # Options go first, so that `cash=off` has the last word over `cash.stake=5`.
        entries = sorted(
            _by_name(typed, mistakes).values(),
            key=lambda entry: (key_named(entry[0].text) != "rules", "." not in entry[0].text),
        )
        for name, value in entries:
            key = key_named(name.text)
            rule, dot, option = (Scalar(name.place, part) for part in name.text.partition("."))
            with mistakes.gathering(name.text):
                if key in ("format", "extends"):
                    raise refusal(name.place, "this can only be set in a ruleset's file.")
                if key == "rules":
                    self.rules.clear()
                    self.add_rules(expand(value), mistakes)
                elif key:
                    self.keys[key] = value
                elif dot.text:
                    self._mention(rule, Pairs(name.place, ((option, value),)), mistakes)
                elif isinstance(value := expand(value), Pairs) or _switch(value) is not None:
                    self._mention(rule, value, mistakes)
                else:
                    self.strays.append(name)

    def _extend(self, parent: Node, mistakes: Mistakes, chain: tuple[Path, ...]) -> None:
        if not isinstance(parent, Scalar) or is_blank(parent):
            cause = f"extends: expected one ruleset's name or path, not {described(parent)}."
            raise refusal(parent.place, cause)
        folder = chain[-1].parent if chain else Path()
        path = files.find(parent.text.replace("\\", "/"), folder, parent.place)
        if not path.is_file():  # Reading a pipe or a device could wait for ever.
            raise refusal(parent.place, f"extends: {shown(parent.text)} is not an ordinary file.")
        if path.resolve() in [child.resolve() for child in chain]:
            cycle = " -> ".join(file.name for file in (*chain, path))
            raise refusal(parent.place, f"extends makes a cycle: {cycle}. Remove one of its links.")
        if len(chain) > MOST_EXTENDS:
            raise refusal(
                parent.place, f"extends goes past the limit of {MOST_EXTENDS} files deep."
            )
        self.add_file(path, mistakes, chain)

    def _mention(self, name: Scalar, value: Node, mistakes: Mistakes) -> None:
        """A rule that is named again keeps its place, and the options that are not given again."""
        earlier = self.rules.get(fold(name.text), Mention(name))
        on = True if isinstance(value, Pairs) or is_blank(value) else _switch(value)
        given = _by_name(value.pairs if isinstance(value, Pairs) else (), mistakes, fold)
        self.rules[fold(name.text)] = Mention(
            name,
            options={**earlier.options, **given},
            on=on is not False,
            misfit=value if on is None else earlier.misfit,
        )


def _keys_of(root: Node) -> Iterable[Entry]:
    if isinstance(root, Pairs):
        return root.pairs
    found = "the file is empty" if is_blank(root) else f"expected keys, not {described(root)}"
    raise refusal(root.place, f"{found}. A ruleset has lines such as 'players: 4'.")


def _as_key(typed: str) -> str:
    return key_named(typed) or fold(typed)


def _by_name(
    entries: Iterable[Entry], mistakes: Mistakes, named: Callable[[str], str] = _as_key
) -> dict[str, Entry]:
    """Entries by the one spelling of their names, refusing any that is given twice."""
    found: dict[str, Entry] = {}
    for name, value in entries:
        if earlier := found.get(named(name.text)):
            first = earlier[0]
            line = f" on line {first.place.line}" if first.place.file else ""
            cause = f"{shown(name.text)} is a duplicate of {shown(first.text)}{line}. Keep one."
            mistakes.add(name.place, cause)
        else:
            found[named(name.text)] = name, value
    return found


def _rules_in(rules: Node, mistakes: Mistakes) -> Iterator[Entry]:
    if isinstance(rules, Pairs):
        yield from rules.pairs
        return
    for item in rules.items if isinstance(rules, Items) else [rules]:
        if isinstance(item, Items):
            mistakes.add(item.place, "rules: expected a rule's name, not a list.")
        elif isinstance(item, Pairs) and item.pairs:
            yield item.pairs[0]
            for sibling, _ in item.pairs[1:]:
                mistakes.add(
                    sibling.place,
                    f"{shown(sibling.text)} is level with the rule {shown(item.pairs[0][0].text)}. "
                    "Indent an option further than its rule, and give each rule its own dash.",
                )
        elif isinstance(item, Scalar) and not is_blank(item) and fold(item.text) != "none":
            yield item, Scalar(item.place, "")


def _check_format(node: Node) -> None:
    try:
        number = form_of(int).read(node, Context())
    except RulesetError:
        number = 0
    if number > FORMAT:
        cause = f"format {number} is newer than this version reads ({FORMAT}). Upgrade lrc-toolkit."
        raise refusal(node.place, cause)
    if number != FORMAT:
        raise refusal(node.place, f"{described(node)} is not a format. Write 'format: {FORMAT}'.")


def _setting(value: object) -> Node:
    if isinstance(value, str):
        return Scalar(Place(), value.strip(), setting=True)
    return node_of(value, Place())


def _switch(node: Node) -> bool | None:
    return SWITCHES.get(fold(node.text)) if isinstance(node, Scalar) else None
