"""Text to a tree of phrases, which have no meaning yet."""

import functools
from typing import TYPE_CHECKING, Literal

import attrs

from lrc_core.language.definition import MOST_CHARACTERS, MOST_DEPTH

if TYPE_CHECKING:
    import lark

Start = Literal["action", "expression"]


@attrs.frozen
class Phrase:
    """A rule of the grammar. `word` is its name, number, operator or quoted text."""

    rule: str
    start: int
    end: int
    word: str = ""
    parts: tuple["Phrase", ...] = ()

    @property
    def name(self) -> str:
        """In lower case, if the phrase is a bare name."""
        return self.word.casefold() if self.rule == "name" else ""


class ParseError(Exception):
    """Its arguments are where the fault starts and ends, and its cause if that is a limit."""


@functools.lru_cache(maxsize=1024)
def parse(text: str, start: Start) -> Phrase:
    import lark  # Only a ruleset with definitions waits for it.

    if len(text) > MOST_CHARACTERS:
        cause = f"this is past the limit of {MOST_CHARACTERS} characters. Split it into parts."
        raise ParseError(MOST_CHARACTERS, len(text), cause)
    try:
        return _phrase(_parser().parse(text, start), depth=0)
    except lark.UnexpectedInput as error:
        ended = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        at = len(text) if ended else error.pos_in_stream or 0
        raise ParseError(at, at, "") from None


def parses(text: str, start: Start) -> bool:
    try:
        return bool(parse(text, start))
    except ParseError:
        return False


def keywords() -> set[str]:
    """The words that the grammar itself spells out."""
    spellings = (terminal.pattern.value for terminal in _parser().terminals)
    return set(filter(str.isalpha, spellings))


@functools.cache
def _parser() -> "lark.Lark":
    import lark

    return lark.Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        start=["action", "expression"],
        propagate_positions=True,
    )


def _phrase(tree: "lark.Tree[lark.Token]", depth: int) -> Phrase:
    start, end = tree.meta.start_pos, tree.meta.end_pos
    if depth > MOST_DEPTH:
        cause = f"this is nested past the limit of {MOST_DEPTH}. Keep a step of it in a memory."
        raise ParseError(start, end, cause)
    word, parts = "", []
    for child in tree.children:
        if isinstance(child, str):
            word = child[1:-1] if child.type == "TEXT" else str(child)
        else:
            parts.append(_phrase(child, depth + 1) if child else Phrase("absent", end, end))
    return Phrase(str(tree.data), start, end, word, tuple(parts))
