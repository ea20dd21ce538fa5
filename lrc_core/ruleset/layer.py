"""One layer of a ruleset, still raw: the keys and rules of a file, or of some settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import attrs

from lrc_core.ruleset.keys import KEYS, STRUCTURE, key_named
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, refusal, shown
from lrc_core.ruleset.parsing.nodes import Items, Node, Pairs, Scalar, is_blank, node_of
from lrc_core.ruleset.parsing.syntax import expand
from lrc_core.ruleset.parsing.values import SWITCHES, fold
from lrc_core.ruleset.rules.kinds import Mention

Entry = tuple[Scalar, Node]


@attrs.define
class Layer:
    keys: dict[str, Node] = attrs.Factory(dict)  # In the order in which they were last given.
    rules: dict[str, Mention] = attrs.Factory(dict)
    definitions: dict[str, Entry] = attrs.Factory(dict)
    unknown_keys: list[Scalar] = attrs.Factory(list)  # The rules may help to explain them.
    bundled_strategies: dict[str, bool] = attrs.Factory(dict)  # As a Mention's `bundled`.
    replaces_rules: bool = False
    tables: range | None = None  # For an entry of `by_players`, the counts of players that it fits.

    def update(self, later: "Layer") -> None:
        """Lay another layer over this one."""
        self.keys = {k: v for k, v in self.keys.items() if k not in later.keys} | later.keys
        self.definitions |= later.definitions
        self.unknown_keys += later.unknown_keys
        self.bundled_strategies |= later.bundled_strategies
        if later.replaces_rules:
            # A definition is in play unless it is turned off, so that much must be kept.
            self.rules = {n: m for n, m in self.rules.items() if n in self.definitions and not m.on}
        for mention in later.rules.values():
            self._mention(mention)

    def add_keys(self, entries: Iterable[Entry], mistakes: Mistakes) -> None:
        for typed, value in entries:
            if (key := _key(typed.text)) == "rules":
                self.add_rules(value, mistakes)
            elif key == "define":
                self._add_definitions(value, mistakes)
            elif key == "description" and is_blank(value):
                self.keys[key] = Scalar(value.place, "")
            elif key:
                if not (key == "name" and is_blank(value)):
                    self.keys[key] = value
            else:
                self.unknown_keys.append(typed)

    def add_rules(self, rules: Node, mistakes: Mistakes) -> None:
        for name, value in by_name(_rules_in(rules, mistakes), mistakes, fold).values():
            self._mention(attrs.evolve(_read_mention(name, value, mistakes), listed=True))

    def add_settings(
        self, settings: Mapping[str, object], is_rule: Callable[[str], bool], mistakes: Mistakes
    ) -> None:
        typed = [(Scalar(Place(), str(key)), _setting(value)) for key, value in settings.items()]
        # Options go first, so that `cash=off` has the last word over `cash.stake=5`.
        entries = sorted(
            by_name(typed, mistakes).values(),
            key=lambda entry: (key_named(entry[0].text) != "rules", "." not in entry[0].text),
        )
        for name, value in entries:
            with mistakes.gathering(name.text):
                self._add_setting(name, value, is_rule, mistakes)

    def pin(self, rules: Mapping[str, bool], strategies: Mapping[str, bool]) -> None:
        """Say of each name whether the bundled one is meant."""
        self.bundled_strategies |= {fold(name): ours for name, ours in strategies.items()}
        for name, is_bundled in rules.items():
            if mention := self.rules.get(fold(name)):
                self.rules[fold(name)] = attrs.evolve(mention, bundled=is_bundled)

    def _add_definitions(self, definitions: Node, mistakes: Mistakes) -> None:
        if isinstance(definitions, Pairs):
            self.definitions = by_name(definitions.pairs, mistakes, fold)
        elif not is_blank(definitions):
            cause = "define: give each rule a name with no dash, and indent its keys under that."
            mistakes.add(definitions.place, cause)

    def _add_setting(
        self, name: Scalar, value: Node, is_rule: Callable[[str], bool], mistakes: Mistakes
    ) -> None:
        rule, dot, option = name.text.partition(".")
        key = _key(name.text)
        if key and is_rule(rule):  # The rule is older than the key, and keeps what suits a rule.
            suits_rule = not option.strip().isdigit() if dot else _is_options_or_switch(value)
            key = None if suits_rule else key
        if key == "rules":
            self.replaces_rules = True
            self.add_rules(expand(value), mistakes)
        elif key in STRUCTURE:
            raise refusal(name.place, "this can only be set in a ruleset's file.")
        elif key:
            self.keys[key] = value
        elif dot:
            options = Pairs(name.place, ((Scalar(name.place, option), value),))
            self._mention(_read_mention(Scalar(name.place, rule), options, mistakes))
        elif _is_options_or_switch(value):
            self._mention(_read_mention(name, expand(value), mistakes))
        else:
            self.unknown_keys.append(name)

    def _mention(self, mention: Mention) -> None:
        """A rule that is named again keeps its place, and the options that are not given again."""
        name = fold(mention.name.text)
        self.rules[name] = mention.over(self.rules.get(name, mention))


def _key(typed: str) -> str | None:
    """The usual spelling of a key, or of one seat of it, such as `tokens.1`."""
    name, dot, seat = typed.partition(".")
    key = key_named(name)
    return f"{key}.{seat.strip()}" if dot and key in KEYS else key_named(typed)


def _as_key(typed: str) -> str:
    return _key(typed) or fold(typed)


def by_name(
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


def _read_mention(name: Scalar, value: Node, mistakes: Mistakes) -> Mention:
    on = True if isinstance(value, Pairs) or is_blank(value) else _switch(value)
    options = by_name(value.pairs if isinstance(value, Pairs) else (), mistakes, fold)
    return Mention(name, options, on=on is not False, malformed=value if on is None else None)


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


def _setting(value: object) -> Node:
    if isinstance(value, str):
        return Scalar(Place(), value.strip(), setting=True)
    return node_of(value, Place())


def _is_options_or_switch(value: Node) -> bool:
    return isinstance(expand(value), Pairs) or _switch(value) is not None


def _switch(node: Node) -> bool | None:
    return SWITCHES.get(fold(node.text)) if isinstance(node, Scalar) else None
