"""Text to a tree of phrases, which have no meaning yet."""

import functools
import re
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal

import attrs

from lrc_core.language.definition import MOST_CHARACTERS, MOST_DEPTH, nearest
from lrc_core.language.words import WORDS

if TYPE_CHECKING:
    import lark

Start = Literal["action", "expression"]

_VERBS = {
    verb: word
    for word in WORDS["Actions"]
    for verb in re.findall(r"(?:^|, |[PG] )([a-z]{2,})", word.form)
    if verb not in ("and", "nobody")
}
_INSTEAD = {
    **dict.fromkeys("\u2013\u2014\u2212", "For minus, write a plain dash, -."),
    "%": "For a remainder, write mod.",
    "&": "Write the word: and.",
    "|": "Write the word: or.",
    "is": "To compare, write == or !=.",
}


@attrs.frozen
class Phrase:
    """A rule of the grammar. `word` is its name, number, operator or quoted text."""

    rule: str
    start: int
    end: int
    word: str = ""
    parts: tuple["Phrase", ...] = ()


class ParseError(Exception):
    """Its arguments are where the fault starts and ends, and its cause."""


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
        raise _explain(text, len(text) if ended else error.pos_in_stream or 0, start) from None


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


def _explain(text: str, at: int, start: Start) -> ParseError:
    found = re.compile(r"\w+|\S?").match(text, at)
    assert found
    typed = found[0]
    fault = f"'{typed}' cannot stand here." if typed else "this stops short."
    if typed and typed in "\"'“":
        return ParseError(at, len(text), "this quote is never closed.")
    if advice := _INSTEAD.get(typed.casefold()):
        return ParseError(at, found.end(), f"{fault} {advice}")
    if text.count("(") != text.count(")"):
        return ParseError(at, found.end(), f"{fault} Check that each bracket has its partner.")
    if start == "expression":
        advice = "Write a number, a player, a group or a condition, such as: player.tokens >= 3"
        return ParseError(at, found.end(), f"{fault} {advice}")
    if typed.casefold() in (",", ";", "and", "then"):
        return ParseError(at, found.end(), f"{fault} List each action on its own line, after a -")
    words = list(re.finditer(r"\w+", text))
    for word in words[:1] + [word for word in words if word.start() <= at][::-1]:
        if action := _VERBS.get(word[0].casefold()):
            return ParseError(at, found.end(), f"{fault} Write it as: {action.form}")
    for word in words[:1] + [word for word in words if word.start() == at]:
        verbs = [verb for verb in _VERBS if _VERBS[verb].form.startswith("P") != (word is words[0])]
        close = get_close_matches(word[0].casefold(), verbs, n=1, cutoff=0.7)
        if close and word[0].casefold() != "player":
            cause = f"there is no action '{word[0]}'. Did you mean '{close[0]}'?"
            return ParseError(*word.span(), cause)
    return ParseError(0, len(text), f"this is not an action. {nearest('', _VERBS)}")
