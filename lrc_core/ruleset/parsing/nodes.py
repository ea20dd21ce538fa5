"""A ruleset before it has a meaning: raw text, in lists and mappings, each with its place."""

import enum
import itertools
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.ruleset.parsing.limits import MOST_CHARACTERS, MOST_ITEMS, MOST_NESTING, MOST_VALUES
from lrc_core.ruleset.parsing.mistakes import Place, refusal, shown

T = TypeVar("T")


@attrs.frozen
class Scalar:
    place: Place
    text: str
    quoted: bool = False
    after: str = ""  # What follows on the line, which can show that YAML cut the value short.
    anchor: str = ""  # A leading `&word` that YAML took off, and that no alias refers to.
    setting: bool = False  # A setting's text may itself be a list or a mapping.

    def __attrs_post_init__(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            cause = f"{shown(self.text)} is past the limit of {MOST_CHARACTERS:,} characters."
            raise refusal(self.place, cause)


@attrs.frozen
class Items:
    place: Place
    items: tuple["Node", ...]


@attrs.frozen
class Pairs:
    place: Place
    pairs: tuple[tuple[Scalar, "Node"], ...]  # With any duplicates.


Node = Scalar | Items | Pairs


def is_blank(node: Node) -> bool:
    """Whether this is one of YAML's ways of saying nothing."""
    return isinstance(node, Scalar) and not node.quoted and node.text.lower() in ("", "~", "null")


def described(node: Node) -> str:
    if isinstance(node, Scalar):
        return shown(node.text) if node.text else "nothing"
    return "a list" if isinstance(node, Items) else "a mapping"


def check_size(place: Place, values: int, depth: int) -> None:
    if values > MOST_VALUES:
        cause = f"the ruleset is past the limit of {MOST_VALUES:,} values, with aliases expanded."
        raise refusal(place, cause)
    if depth > MOST_NESTING:
        raise refusal(place, f"lists and mappings are nested past the limit of {MOST_NESTING}.")


def items_of(place: Place, nodes: Iterable[Node]) -> Items:
    return Items(place, _bounded(place, nodes))


def pairs_of(place: Place, nodes: Iterator[Node]) -> Pairs:
    """A mapping from keys and values in turn."""
    pairs = []
    for key, value in _bounded(place, zip(nodes, nodes, strict=True)):
        if not isinstance(key, Scalar):
            raise refusal(key.place, f"a key must be a name, not {described(key)}.")
        pairs.append((key, value))
    return Pairs(place, tuple(pairs))


def _bounded(place: Place, items: Iterable[T]) -> tuple[T, ...]:
    taken = tuple(itertools.islice(items, MOST_ITEMS + 1))
    if len(taken) > MOST_ITEMS:
        raise refusal(place, f"a list or mapping is past the limit of {MOST_ITEMS:,} items.")
    return taken


def node_of(data: object, place: Place) -> Node:
    """Python data as if it had been typed, so that it is read and checked in the same way."""
    count = itertools.count(1)

    def build(value: object, depth: int) -> Node:
        check_size(place, next(count), depth)
        if isinstance(value, PerSeat | enum.Enum | Decimal):
            value = plain(value)
        if isinstance(value, str | os.PathLike):
            return Scalar(place, str(value), quoted=True)
        if isinstance(value, Mapping):
            return pairs_of(place, (build(v, depth + 1) for pair in value.items() for v in pair))
        if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
            return items_of(place, (build(item, depth + 1) for item in value))
        if value is None:
            return Scalar(place, "")
        if isinstance(value, int) and value.bit_length() > MOST_CHARACTERS:  # str() would raise.
            raise refusal(place, "a number has thousands of digits, which is past every limit.")
        if isinstance(value, numbers.Real):
            return Scalar(place, str(value).lower())
        raise refusal(place, f"a ruleset cannot hold a value of type {type(value).__name__}.")

    return build(data, 0)


def plain(value: Any) -> Any:
    """An option's value as JSON data that reads back as exactly that value."""
    match value:
        case enum.Enum():
            return value.value if isinstance(value.value, str) else value.name
        case PerSeat(values=(only,)):
            return plain(only)
        case PerSeat():
            return plain(value.values)
        case Decimal() | Fraction():
            return str(value)
        case Mapping():
            return {str(plain(key)): plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
    return value
