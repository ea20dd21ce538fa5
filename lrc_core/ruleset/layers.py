"""A ruleset's layers, lowest first: the files that it extends, itself, then settings."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import attrs

from lrc_core.ruleset.bundled import FIRST_RULES, TOOLKIT, is_bundled
from lrc_core.ruleset.by_players import layers_by_players
from lrc_core.ruleset.keys import FORMAT, KEYS
from lrc_core.ruleset.layer import Entry, Layer, by_name
from lrc_core.ruleset.parsing import files
from lrc_core.ruleset.parsing.converters import Context, converter_for
from lrc_core.ruleset.parsing.limits import MOST_EXTENDS
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, RulesetError, refusal, shown
from lrc_core.ruleset.parsing.nodes import Node, Pairs, Scalar, described, is_blank, node_of
from lrc_core.ruleset.parsing.syntax import parse


@attrs.frozen
class Untrusted:
    """A ruleset file from a stranger. It is only data, so it may extend only what is bundled."""

    name: str
    data: bytes


@attrs.define
class Layers:
    layers: list[Layer] = attrs.Factory(list)
    sources: list[Path] = attrs.Factory(list)
    _untrusted: Untrusted | None = None

    def copy(self) -> "Layers":
        return Layers(list(self.layers), list(self.sources))

    def add(self) -> Layer:
        """A new layer on top, to fill in."""
        self.layers.append(Layer())
        return self.layers[-1]

    def merged(self) -> Layer:
        """All as one, with the entries of `by_players` that fit the table."""
        merged, players = Layer(), self._players()
        for layer in self.layers:
            if layer.tables is None or players in layer.tables:
                merged.update(layer)
        return merged

    def add_file(self, path: Path, mistakes: Mistakes, children: tuple[Path, ...] = ()) -> None:
        self.sources.append(path)
        root = parse(files.read_text(path), str(path), mistakes)
        self.add_ruleset(root, mistakes, (*children, path))

    def add_untrusted(self, file: Untrusted, mistakes: Mistakes) -> None:
        self._untrusted = file
        root = parse(files.text_of(file.data, file.name), file.name, mistakes)
        self.add_ruleset(root, mistakes)

    def add_ruleset(self, root: Node, mistakes: Mistakes, chain: tuple[Path, ...] = ()) -> None:
        """Lay a ruleset over this one. `chain` is the files that led to it, its own last."""
        entries = by_name(_keys_of(root), mistakes)
        if "format" in entries:
            _check_format(entries.pop("format")[1])
            if "ruleset" in entries:
                self._add_saved_result(entries, mistakes, chain)
                return
        if "extends" in entries:
            with mistakes.gathering():
                self._extend(entries.pop("extends")[1], mistakes, chain)
        own = [Layer()]
        if chain:
            name = os.fsencode(chain[-1].stem).decode(errors="replace")
            own[0].keys["name"] = Scalar(root.place, name)
        elif self._untrusted:
            own[0].keys["name"] = Scalar(root.place, self._untrusted.name)
        if "by_players" in entries:
            with mistakes.gathering("by_players"):
                own += layers_by_players(entries.pop("by_players")[1], mistakes)
        own[0].add_keys(entries.values(), mistakes)
        if chain and is_bundled(chain[-1]):
            for layer in own:
                layer.pin(dict.fromkeys(layer.rules, True), {})
        self.layers += own

    def _add_saved_result(
        self, entries: Mapping[str, Entry], mistakes: Mistakes, chain: tuple[Path, ...]
    ) -> None:
        """Its ruleset, with each rule from where it came then."""
        self.add_ruleset(entries["ruleset"][1], mistakes, chain)
        layer = next(one for one in reversed(self.layers) if one.tables is None)  # Its top level.
        if "origins" in entries:
            origins = converter_for(dict[str, dict[str, str]]).read(
                entries["origins"][1], Context()
            )
            rules, strategies = (
                {name: origin == TOOLKIT for name, origin in origins.get(key, {}).items()}
                for key in ("rules", "strategies")
            )
            layer.pin(rules, strategies)
        else:
            names = (mention.name.text for mention in layer.rules.values())
            layer.pin({name: name in FIRST_RULES for name in names}, {})

    def _extend(self, parent: Node, mistakes: Mistakes, chain: tuple[Path, ...]) -> None:
        if not isinstance(parent, Scalar) or is_blank(parent):
            cause = f"extends: expected one ruleset's name or path, not {described(parent)}."
            raise refusal(parent.place, cause)
        if self._untrusted:
            path = files.find_bundled(parent.text, parent.place)
        else:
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

    def _players(self) -> int:
        """How many play, or 0 if that has a mistake in it."""
        key = KEYS["players"]
        given = [layer.keys["players"] for layer in self.layers if "players" in layer.keys]
        node = given[-1] if given else node_of(key.default, Place())
        try:
            players = converter_for(key.type).read(node, Context())
        except RulesetError:
            return 0
        return players if isinstance(players, int) else len(players)


def _keys_of(root: Node) -> Iterable[Entry]:
    if isinstance(root, Pairs):
        return root.pairs
    found = "the file is empty" if is_blank(root) else f"expected keys, not {described(root)}"
    raise refusal(root.place, f"{found}. A ruleset has lines such as 'players: 4'.")


def _check_format(node: Node) -> None:
    try:
        number = converter_for(int).read(node, Context())
    except RulesetError:
        number = 0
    if number > FORMAT:
        cause = f"format {number} is newer than this version reads ({FORMAT}). Upgrade lrc-toolkit."
        raise refusal(node.place, cause)
    if number != FORMAT:
        raise refusal(node.place, f"{described(node)} is not a format. Write 'format: {FORMAT}'.")
