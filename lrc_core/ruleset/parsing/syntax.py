"""YAML and JSON text to nodes.

This reads the parser's events, because PyYAML's loaders guess at types (`No`, `010`), let a
duplicate key win in silence, and put no bound on nesting or aliases.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import attrs
import yaml

from lrc_core.ruleset.parsing.limits import MOST_LINES, MOST_NESTING, MOST_VALUES
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, refusal, shown
from lrc_core.ruleset.parsing.nodes import (
    Items,
    Node,
    Pairs,
    Scalar,
    check_size,
    described,
    is_blank,
    items_of,
    node_of,
    pairs_of,
)
from lrc_core.ruleset.parsing.values import fold

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SYNTAX_ERRORS = (yaml.YAMLError, UnicodeDecodeError)  # The second is from a tag such as !%c0%80.
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_WEB_SPACES = str.maketrans(
    dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ")
    | dict.fromkeys([0x200B, 0xFEFF], "")
)
_MARKDOWN_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_SURROGATE_PAIR = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)
_TAB_INDENT = re.compile(r" *\t[ \t]*")
_NO_SPACE = re.compile(r" *(?:- )?[A-Za-z][\w -]{0,40}:(?=[^\s/])")
_ALIAS = re.compile(r"\*([\w-]+)")
_CURLY_QUOTES = [
    (re.compile(rf"(?<!\S)[{opening}]"), re.compile(rf"[{closing}](?!\w)"))
    for opening, closing in [("“„", "”“"), ("«", "»"), ("\u2018", "\u2019")]
]
_ADVICE = {  # By what the offending line looks like.
    r'(?i)\bsay "[^"]*: ': "YAML splits it at its colon. Put single quotes around the action.",
    r"(^|[\s\[,])\*": "Put a star in quotes: '*'.",
    r"[\[{][^\]}]*#": "A # starts a comment, so put text that has one in quotes.",
    r"\[{20}": f"The limit on nesting is {MOST_NESTING}.",
    r"^[^\[{]*: [^\[{]*: |: [@`%]": "Quote text that has a colon or starts with a symbol.",
    r"^-\w": "Put a space after the dash.",
    r"^[\w ]+=": "Write a colon and a space in place of the equals sign.",
    r"""[\[{"']""": "Check that its brackets and quotes are closed, and its commas.",
    r"": "Check its indentation, and that it and the line above each have their colon.",
}


def parse(text: str, file: str, mistakes: Mistakes) -> Node:
    """The one document in `text`. Mistakes that can be read past go to `mistakes`."""
    text = _MARKDOWN_FENCE.sub("", text)
    data = _json_object(text)
    if data and {"format", "ruleset"} <= data.keys():  # A saved result may be too big for YAML.
        wanted = data.keys() & {"format", "origins", "ruleset"}
        return node_of({key: data[key] for key in wanted}, Place(file))
    lines = _lines(text, is_json=bool(data))
    if len(lines) > MOST_LINES + 1:
        raise refusal(Place(file), f"the file is past the limit of {MOST_LINES:,} lines.")
    # Repairs wait for a failure, because a tab or `a:b` is fine inside a description.
    try:
        root = _Builder(file, lines, is_json=bool(data)).build(mistakes)
        if not isinstance(root, Scalar):
            return root
    except _SYNTAX_ERRORS:
        pass
    mended = _mend(lines, file, mistakes)
    try:
        return _Builder(file, mended, is_json=bool(data)).build(mistakes)
    except _SYNTAX_ERRORS as error:
        if any(map(_TAB_INDENT.match, lines)):  # The fault may be only in how wide a tab is taken.
            mistakes.raise_any()
        number, cause = _explain(error, lines)
        raise refusal(Place(file, number), cause) from None


def as_plain_yaml(text: str) -> str:
    """The text as `parse` sees it, for another reader of YAML."""
    text = _MARKDOWN_FENCE.sub("", text)
    return "\n".join(_lines(text, is_json=bool(_json_object(text))))


def expand(node: Node) -> Node:
    """A setting such as `[4, 3, 2]` as the list or mapping that it spells."""
    if not (isinstance(node, Scalar) and node.setting and node.text.startswith(("[", "{"))):
        return node
    mistakes = Mistakes()
    node = parse(node.text, node.place.file, mistakes)
    mistakes.raise_any()
    return node


def _lines(text: str, is_json: bool) -> list[str]:
    if is_json:  # JSON is YAML, but for tabs and the way that it escapes emoji.
        text = _SURROGATE_PAIR.sub(_unescape, text).replace("\t", " ")
    else:
        text = text.translate(_WEB_SPACES)
    return [line.rstrip(" \t") for line in _LINE_BREAK.split(text, maxsplit=MOST_LINES + 1)]


def _json_object(text: str) -> dict[str, object] | None:
    if not text.lstrip().startswith("{") or text.count("{") + text.count("[") > MOST_VALUES:
        return None
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError):
        return None


def _unescape(escape: re.Match[str]) -> str:
    return escape[0] if escape[0] == "\\\\" else str(json.loads(f'"{escape[0]}"'))


def _mend(lines: list[str], file: str, mistakes: Mistakes) -> list[str]:
    """Report and repair the commonest slips, so that the rest of the file is checked too."""
    mended = []
    for number, line in enumerate(lines, 1):
        if indent := _TAB_INDENT.match(line):
            typed = line[indent.end() :]
            line = indent[0].expandtabs() + typed
            if not typed.startswith("#"):
                cause = f"{shown(typed)} is indented with a tab. Indent with spaces."
                mistakes.add(Place(file, number), cause)
        if line.lstrip().startswith("//"):
            cause = f"{shown(line.strip())} is not a comment. Start a comment with #."
            mistakes.add(Place(file, number), cause)
            line = ""
        if key := _NO_SPACE.match(line):
            typed, line = line.strip(), f"{key[0]} {line[key.end() :]}"
            cause = f"{shown(typed)} needs a space after the colon. Write {shown(line.strip())}."
            mistakes.add(Place(file, number), cause)
        mended.append(line)
    return mended


def _explain(error: Exception, lines: list[str]) -> tuple[int, str]:
    """The line to blame for a syntax error, and what to say about it."""
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        return 0, "the text has a control character or a garbled tag. Remove it."
    # An unclosed bracket or quote is noticed well after the line that opened it.
    unclosed = re.search("flow (seq|map)|quoted|simple key", error.context or "")
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    index = min(mark.line, len(lines) - 1)
    line = lines[index].strip()
    advice = next(advice for sign, advice in _ADVICE.items() if re.search(sign, line[:200]))
    return index + 1, f"{shown(line)} is not valid YAML ({error.problem}). {advice}"


@attrs.define
class _Builder:
    file: str
    lines: list[str]
    is_json: bool
    _values: int = 0
    _anchors: dict[str, tuple[Node, int]] = attrs.Factory(dict)  # Each with its count of values.
    _aliased: set[str] = attrs.Factory(set)
    _mistakes: Mistakes = attrs.Factory(Mistakes)

    def build(self, mistakes: Mistakes) -> Node:
        text = "\n".join(self.lines)
        self._aliased = set(_ALIAS.findall(text))
        events = yaml.parse(text.encode(errors="surrogatepass"), _LOADER)
        nodes = (self._node(e, events, 0) for e in events if isinstance(e, yaml.NodeEvent))
        documents = [node for node in nodes if not is_blank(node)]
        if len(documents) > 1:
            cause = "a second ruleset starts here. Remove the '---' above, or split the file."
            self._mistakes.add(documents[1].place, cause)
        with mistakes.gathering():
            self._mistakes.raise_any()
        return documents[0] if documents else Scalar(Place(self.file, 1), "")

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        place, before = Place(self.file, event.start_mark.line + 1), self._values
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), place)
        self._values += 1
        check_size(place, self._values, depth)
        if event.tag:
            tag = shown(event.tag.replace("tag:yaml.org,2002:", "!!"))
            self._mistakes.add(place, f"{tag} is a YAML tag. Remove it, or put the text in quotes.")
        node: Node
        if isinstance(event, yaml.SequenceStartEvent):
            node = items_of(place, self._children(events, depth + 1, in_list=True))
        elif isinstance(event, yaml.MappingStartEvent):
            mapping = pairs_of(place, self._children(events, depth + 1, in_list=False))
            node = self._merged(self._unsplit(mapping))
        else:
            node = self._scalar(event, place)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - before
        return node

    def _children(self, events: Iterator[Any], depth: int, in_list: bool) -> Iterator[Node]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            node = self._node(event, events, depth)
            wrapped = event.end_mark.line > event.start_mark.line
            if in_list and wrapped and isinstance(node, Scalar) and not node.quoted:
                self._mistakes.add(
                    node.place,
                    f"{shown(node.text)} is one item that runs over several lines. Line up the "
                    "dashes, add the missing comma, or put it in quotes.",
                )
            yield node

    def _scalar(self, event: Any, place: Place) -> Scalar:
        line, column = event.end_mark.line, event.end_mark.column
        if event.style or self.is_json or line >= len(self.lines):
            return Scalar(place, event.value, quoted=bool(event.style))
        after = self.lines[line][column : column + 200]
        for opening, closing in _CURLY_QUOTES:
            if opening.search(closing.split(event.value)[-1]) and (end := closing.search(after)):
                self._mistakes.add(
                    place,
                    f"YAML does not know curly quotes, so {shown(event.value + after[: end.end()])}"
                    ' is cut in two. Put it in straight quotes: "...".',
                )
        anchor = f"&{event.anchor}" if event.anchor and event.anchor not in self._aliased else ""
        return Scalar(place, event.value, after=after[:20], anchor=anchor)

    def _merged(self, mapping: Pairs) -> Pairs:
        """With the keys that `<<` brings in. The mapping's own win, and then the earliest."""
        own, sources = [], list[Node]()
        for key, value in mapping.pairs:
            if key.text == "<<" and not key.quoted:
                sources += value.items if isinstance(value, Items) else [value]
            else:
                own.append((key, value))
        brought: list[tuple[Scalar, Node]] = []
        taken = {fold(key.text) for key, _ in own} if sources else set()
        for source in sources:
            if isinstance(source, Pairs):
                brought += [pair for pair in source.pairs if fold(pair[0].text) not in taken]
                taken.update(fold(key.text) for key, _ in source.pairs)
            else:
                cause = f"'<<' merges a mapping, not {described(source)}. Write '<<: *name'."
                self._mistakes.add(source.place, cause)
        return Pairs(mapping.place, (*brought, *own))

    def _unsplit(self, mapping: Pairs) -> Pairs:
        """Refuse the stray key that YAML makes of the 50 in `{stake: 1,50}`."""
        pairs: list[tuple[Scalar, Node]] = []
        for key, value in mapping.pairs:
            last = pairs[-1][1] if pairs else None
            if isinstance(last, Scalar) and re.match(r",\d", last.after) and is_blank(value):
                typed = shown(f"{last.text},{key.text}")
                cause = f"between braces, the comma splits {typed} in two. Write it with no comma."
                self._mistakes.add(key.place, cause)
            else:
                pairs.append((key, value))
        return Pairs(mapping.place, tuple(pairs))

    def _alias(self, anchor: str, place: Place) -> Node:
        if anchor not in self._anchors:
            typed = shown(f"*{anchor}")
            raise refusal(
                place, f"{typed} is an alias of nothing. If it is text, put it in quotes."
            )
        node, values = self._anchors[anchor]
        self._values += values
        check_size(place, self._values, 0)
        return node
