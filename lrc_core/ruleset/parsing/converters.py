"""Converters: how raw text is read as each type, and how that type is described."""

import enum
import itertools
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NewType

import attrs

from lrc_core.engine.cells import LARGEST
from lrc_core.engine.classic import FACES
from lrc_core.engine.player import PerSeat
from lrc_core.engine.table import Face
from lrc_core.ruleset.parsing import values
from lrc_core.ruleset.parsing.mistakes import Mistakes, RulesetError, refusal, shown
from lrc_core.ruleset.parsing.nodes import Items, Node, Pairs, Scalar, described, is_blank, plain
from lrc_core.ruleset.parsing.syntax import expand

StrategyName = NewType("StrategyName", str)


@attrs.frozen
class Context:
    """What is known of the table. A check that needs something unknown is left out."""

    players: int | None = None
    faces: tuple[str, ...] | None = None
    load_strategy: Callable[[Scalar, "Context"], str] | None = None


@attrs.frozen
class Label:
    """In `Annotated`, better words for a type than its converter's own."""

    text: str


@attrs.frozen
class Converter:
    """A type of value: its name in plain words, its JSON Schema, and how to read it."""

    text: str
    schema: dict[str, Any]
    convert: Callable[[Any, Context], Any]
    shapes: tuple[type[Node], ...] = (Scalar,)
    with_comma: str | None = None  # Matches one such value that has a comma in it.
    one_seat: "Converter | None" = None  # For a value that may be given per seat.

    def read(self, node: Node, context: Context) -> Any:
        node = node if self.shapes == (Scalar,) else expand(node)
        if not isinstance(node, self.shapes):
            raise refusal(node.place, f"expected {self.text}, not {described(node)}.")
        try:
            return self.convert(node, context)
        except ValueError as error:
            raise refusal(node.place, str(error)) from None

    def with_seat(self, value: Any, seat: str, node: Node, context: Context) -> Any:
        """`value`, with the part of one seat read from `node`, as in `tokens.1`."""
        if self.one_seat is None:
            raise refusal(node.place, f"this is not given per seat. Leave out the '.{seat}'.")
        if not isinstance(value, PerSeat):
            raise refusal(node.place, "the other seats have no value. Give every seat one first.")
        own = self.one_seat.read(node, context)
        if context.players is None:
            return value
        seats = [str(number) for number in range(1, context.players + 1)]
        if seat not in seats:
            cause = f"there is no seat {shown(seat)}. Write a number from 1 to {len(seats)}."
            raise refusal(node.place, cause)
        each = list(value.values if len(value.values) > 1 else value.values * len(seats))
        each[int(seat) - 1] = own
        return PerSeat(*each)


def converter_for(kind: Any) -> Converter:
    """The converter of a type annotation. Raises TypeError if a ruleset cannot hold that type."""
    if kind in _SCALARS:
        return _SCALARS[kind]
    if meaning := getattr(kind, "__supertype__", getattr(kind, "__value__", None)):
        return converter_for(meaning)  # A NewType, or a `type` statement.
    parts = typing.get_args(kind)
    origin = typing.get_origin(kind) if parts else None
    if origin is Annotated:
        converter = _whole(parts[1]) if isinstance(parts[1], range) else converter_for(parts[0])
        return (
            attrs.evolve(converter, text=parts[1].text)
            if isinstance(parts[1], Label)
            else converter
        )
    if origin is Literal:
        return _choice(parts)
    if origin in (typing.Union, types.UnionType):
        return _union(parts)
    if origin is PerSeat:
        return _per_seat(converter_for(parts[0]))
    if origin in (list, Sequence) or (origin is tuple and parts[1:] == (...,)):
        return _list(converter_for(parts[0]), list if origin is list else tuple)
    if origin in (dict, Mapping):
        return _mapping(converter_for(parts[0]), converter_for(parts[1]))
    if isinstance(kind, enum.EnumType):
        return _choice(tuple(kind))
    raise TypeError(f"a ruleset cannot hold a value of type {getattr(kind, '__name__', kind)}")


def _whole(allowed: range) -> Converter:
    low, high = allowed[0], allowed[-1]

    def convert(node: Scalar, _: Context) -> int:
        number = values.read_whole(node.text)
        if number < low:
            raise ValueError(f"{shown(node.text)} is too few. Write {low:,} or more.")
        if number > high:
            raise ValueError(f"{shown(node.text)} is past the limit. Write {high:,} or less.")
        return number

    schema = {"type": "integer", "minimum": low, "maximum": high}
    return Converter("a whole number", schema, convert, with_comma=r"[1-9]\d{0,2},\d{3}")


def _number(text: str, read: Callable[[str], object]) -> Converter:
    schema = {"type": ["number", "string"], "pattern": r"\d"}
    return Converter(text, schema, lambda node, _: read(node.text), with_comma=r"\D*\d+,\d+\D*")


def _read_text(node: Scalar, _: Context) -> str:
    if not node.text and not node.quoted:
        raise ValueError("there is no value here. Put text that starts with # or & in quotes.")
    if node.anchor:
        raise ValueError(
            f"an & starts a YAML anchor, which cuts {shown(f'{node.anchor} {node.text}')} short. "
            "Put the text in quotes."
        )
    if re.match(r" #\d", node.after):
        raise ValueError(
            f"a # starts a comment, which cuts {shown(node.text + node.after)} short. "
            "Put the text in quotes, or a space after the #."
        )
    if re.search("[\ud800-\udfff]", node.text):
        raise ValueError(f"{shown(node.text)} is not valid Unicode. Type it again.")
    curly = None if node.quoted else re.fullmatch("“([^“”]+)”", node.text)
    return curly[1] if curly else node.text


def _read_face(node: Scalar, context: Context) -> str:
    typed = values.bare(_read_text(attrs.evolve(node, after="", anchor=""), context))
    declared = context.faces or ()
    spellings = values.FACE_SPELLINGS | {face.casefold(): face for face in declared}
    face = typed if typed in declared else spellings.get(typed.casefold())
    face = face or spellings.get(values.composed(typed).casefold())
    if face is None and context.faces is not None:
        raise ValueError(
            f"no active rule knows the face {shown(typed)}. "
            f"Add the rule that uses it, or choose from: {', '.join(declared)}."
        )
    return face or typed


def _read_strategy(node: Scalar, context: Context) -> str:
    if not node.text:
        raise ValueError("there is no value here. Name a strategy, such as usual.")
    return context.load_strategy(node, context) if context.load_strategy else node.text


def _face_order(face: str) -> tuple[int, str]:
    return FACES.index(face) if face in FACES else len(FACES), face


def _choice(choices: Sequence[Any]) -> Converter:
    names = {str(plain(choice)): choice for choice in choices}
    members = [choice for choice in choices if isinstance(choice, enum.Enum)]
    spellings = {text: m for m in members for text in (m.name, str(m.value))} | names
    folded = {values.fold(text): choice for text, choice in spellings.items()}

    def convert(node: Scalar, _: Context) -> Any:
        if node.text in names:
            return names[node.text]
        if values.fold(node.text) in folded:
            return folded[values.fold(node.text)]
        raise ValueError(f"{shown(node.text)} is not a choice. {values.nearest(node.text, names)}")

    return Converter(" or ".join(names), {"enum": plain(choices)}, convert)


def _union(kinds: Sequence[Any]) -> Converter:
    optional = type(None) in kinds
    converters = [converter_for(kind) for kind in kinds if kind is not type(None)]

    def convert(node: Node, context: Context) -> Any:
        if optional and is_blank(node):
            return None
        fitting = [
            converter for converter in converters if isinstance(node, converter.shapes)
        ] or converters
        errors = []
        for converter in fitting:
            try:
                return converter.read(node, context)
            except RulesetError as error:
                errors.append(error)
        if optional and isinstance(node, Scalar) and values.fold(node.text) == "none":
            return None
        if len(converters) > 1 and isinstance(node, Scalar) and not re.match(r"-?\d", node.text):
            raise ValueError(f"expected {text}, not {described(node)}.")
        raise errors[0]

    text = ", or ".join(converter.text for converter in converters)
    schema = {"anyOf": [converter.schema for converter in converters]}
    shapes = {shape for converter in converters for shape in converter.shapes}
    if optional:
        text += ", or none"
        schema["anyOf"].append({"type": "null"})
        shapes.add(Scalar)
    one_seat = next((converter.one_seat for converter in converters if converter.one_seat), None)
    return Converter(text, schema, convert, tuple(shapes), converters[0].with_comma, one_seat)


def _per_seat(one: Converter) -> Converter:
    many = _list(one, tuple)

    def convert(node: Node, context: Context) -> PerSeat[Any]:
        if isinstance(node, Scalar) and not node.quoted and _BARE_LIST.fullmatch(node.text):
            raise ValueError(f"one value per seat needs brackets. Write {shown(f'[{node.text}]')}.")
        # Where one value is itself a list, only a list of lists is one per seat.
        if not isinstance(node, Items) or (
            one.shapes == (Items,) and not any(isinstance(item, Items) for item in node.items)
        ):
            return PerSeat(one.read(node, context))
        each = many.read(node, context)
        if not each or context.players not in (None, len(each)):
            typed = shown(f"[{', '.join(map(str, plain(each)))}]")
            raise ValueError(
                f"{typed} lists {len(each)}, but there are "
                f"{context.players or 'more'} players. Give one value, or one per seat."
            )
        return PerSeat(*each)

    schema = {"anyOf": [one.schema, many.schema]}
    return Converter(
        f"{one.text}, or one per seat", schema, convert, (*one.shapes, Items), one_seat=one
    )


def _list(item: Converter, collect: Callable[[Iterable[Any]], Any]) -> Converter:
    def convert(node: Items, context: Context) -> Any:
        _refuse_split_numbers(node.items, item)
        mistakes, items = Mistakes(), []
        for child in node.items:
            with mistakes.gathering():
                items.append(item.read(child, context))
        mistakes.raise_any()
        return collect(items)

    schema = {"type": "array", "items": item.schema}
    return Converter(f"a list: [{item.text}, ...]", schema, convert, (Items,))


def _mapping(key: Converter, item: Converter) -> Converter:
    def convert(node: Pairs, context: Context) -> dict[Any, Any]:
        mistakes, items = Mistakes(), {}
        for name, child in node.pairs:
            with mistakes.gathering():
                if (read := key.read(name, context)) in items:
                    raise refusal(name.place, f"{shown(name.text)} is given twice. Keep one.")
                items[read] = item.read(child, context)
        mistakes.raise_any()
        # However a deck is listed, a seed must deal the same cards from it.
        order = sorted(items, key=_face_order) if key is _SCALARS[Face] else items
        return {name: items[name] for name in order}

    schema = {"type": "object", "additionalProperties": item.schema}
    return Converter(f"a mapping: {{{key.text}: {item.text}, ...}}", schema, convert, (Pairs,))


def _refuse_split_numbers(items: Sequence[Node], converter: Converter) -> None:
    """YAML reads `[1,50]` as two numbers. Only a plain run such as `[1,2,3]` surely is."""
    scalars = [item for item in items if isinstance(item, Scalar)]
    doubtful = len(items) == 2 or any(scalar.after.startswith(", ") for scalar in scalars)
    for scalar, following in itertools.pairwise(scalars):
        joined = f"{scalar.text},{following.text}"
        if (
            converter.with_comma
            and re.match(r",\d", scalar.after)
            and re.fullmatch(converter.with_comma, joined)
            and (doubtful or re.match(r"0\d|\d\d(?!\d)", following.text))
        ):
            raise refusal(
                scalar.place,
                f"{shown(joined)} could be one number or two. Put a space after the comma, "
                "or write one number with no comma.",
            )


_BARE_LIST = re.compile(r"\w+(,\d\d?){2,}|\w+(, \w+)+")
_TEXT = {"type": ["string", "number", "boolean"]}  # An editor takes `007` and `No` for these.
# An editor reads YAML 1.2, in which `on` and `off` are text.
SWITCH_SCHEMA = {"enum": [True, False, "on", "off", "yes", "no"]}
_SCALARS: dict[Any, Converter] = {
    bool: Converter("true or false", SWITCH_SCHEMA, lambda node, _: values.read_switch(node.text)),
    int: _whole(range(-LARGEST, LARGEST + 1)),
    float: _number("a number", lambda text: float(values.read_ratio(text))),
    Fraction: _number("a number, fraction or percentage", values.read_ratio),
    Decimal: _number("an amount", values.read_money),
    str: Converter("text", _TEXT, _read_text),
    Face: Converter("a face", _TEXT, _read_face),
    StrategyName: Converter("a strategy's name", {"type": "string"}, _read_strategy),
}
