"""A definition's keys `decks`, `dice`, `pieces` and `keep`: from YAML, and back to plain data."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from lrc_core.language.definition import LARGEST_NUMBER, MOST_OPTIONS, Definition, Text
from lrc_core.ruleset.layer import by_name
from lrc_core.ruleset.parsing.converters import Context, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, refusal
from lrc_core.ruleset.parsing.nodes import Items, Node, Pairs, Scalar, described, is_blank
from lrc_core.ruleset.parsing.values import bare, composed

_COUNT = {"type": "integer", "minimum": 0}
_LIST = {"type": "array", "items": {"type": ["string", "integer"]}, "minItems": 1}
_DECK = {"anyOf": [{"type": "object", "additionalProperties": _COUNT, "minProperties": 1}, _LIST]}


def _by_name(each: dict[str, Any], description: str) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": each, "description": description}


BOX_SCHEMA: dict[str, Any] = {
    "decks": _by_name(_DECK, "Decks by name, each with the count of each card."),
    "dice": _by_name(_LIST, "Other dice by name, each with its sides."),
    "pieces": _by_name(_COUNT, "Pieces by name, each with how many a player starts with."),
    "keep": {
        "type": ["array", "string"],
        "items": {"type": "string"},
        "description": "The memories and pieces that last through a series.",
    },
}


def read_box(nodes: Mapping[str, Node], mistakes: Mistakes) -> dict[str, Any]:
    """Those fields of a `Definition`."""
    readers: dict[str, Callable[[Node], Any]] = {
        "decks": lambda node: _named(node, "{events: {tax: 2, gift: 1}}", _cards, mistakes),
        "dice": lambda node: _named(node, "{kind: [L, R, dot]}", _sides, mistakes),
        "pieces": lambda node: _named(node, "{gold: 1}", _count, mistakes),
        "keep": lambda node: tuple(map(_text, node.items if isinstance(node, Items) else [node])),
    }
    box = {}
    for key, node in nodes.items():
        with mistakes.gathering(key):
            box[key] = readers[key](node)
    return box


def box_as_data(definition: Definition) -> dict[str, Any]:
    return {
        "decks": {name.text: {c.text: n for c, n in cards} for name, cards in definition.decks},
        "dice": {name.text: [side.text for side in sides] for name, sides in definition.dice},
        "pieces": {name.text: count for name, count in definition.pieces},
        "keep": [name.text for name in definition.keep],
    }


def _named(
    node: Node, example: str, read: Callable[[Node], Any], mistakes: Mistakes
) -> tuple[tuple[Text, Any], ...]:
    if not isinstance(node, Pairs):
        raise refusal(node.place, f"expected names, as in {example}, not {described(node)}.")
    named = by_name(node.pairs, mistakes, str.casefold).values()
    return tuple((_text(name), read(value)) for name, value in named)


def _text(node: Node) -> Text:
    if not isinstance(node, Scalar) or is_blank(node) or not node.text.strip():
        raise refusal(node.place, f"expected a name, not {described(node)}.")
    return Text(" ".join(composed(bare(node.text)).split()), node.place)


def _count(node: Node) -> int:
    count: int = converter_for(int).read(node, Context())
    if not 0 <= count <= LARGEST_NUMBER:
        raise refusal(node.place, f"a count is from 0 to {LARGEST_NUMBER:,}, and not {count:,}.")
    return count


def _sides(node: Node) -> tuple[Text, ...]:
    if not isinstance(node, Items) or not 1 <= len(node.items) <= MOST_OPTIONS:
        raise refusal(node.place, f"list from 1 to {MOST_OPTIONS} sides, as in [L, R, dot].")
    return tuple(map(_text, node.items))


def _cards(node: Node) -> tuple[tuple[Text, int], ...]:
    """As counts, or as a list with an item for each card."""
    if isinstance(node, Pairs):
        cards = [(_text(card), _count(count)) for card, count in node.pairs]
    else:
        cards = [*Counter(map(_text, getattr(node, "items", ()))).items()]
    if not any(count for _, count in cards) or len(cards) > MOST_OPTIONS:
        example = "{events: {tax: 2, gift: 1}}"
        cause = f"a deck has a name and from 1 to {MOST_OPTIONS} kinds of card, as in {example}."
        raise refusal(node.place, cause)
    if len({card.text.casefold() for card, _ in cards}) < len(cards):
        raise refusal(node.place, "this deck names a card twice. Give each kind one count.")
    return tuple(cards)
