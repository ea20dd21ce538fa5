"""A rule's options: the attrs fields of its class."""

import copy
import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import parameters_of
from lrc_core.ruleset.parsing.converters import Context, Converter, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, RulesetError, shown
from lrc_core.ruleset.parsing.nodes import Node, Scalar, described, node_of, plain
from lrc_core.ruleset.parsing.values import currency_signs, fold, nearest
from lrc_core.ruleset.rules.annotations import resolve_types
from lrc_core.ruleset.rules.kinds import HouseRule, Mention, RuleKind

_BOUNDS = {"<=": "at most", ">=": "at least", "<": "less than", ">": "more than", "in": "one of"}
_ATTRS_MESSAGE = re.compile(
    r"(?P<length>Length of )?'\w+' must be (?P<test>[<>]=?|in) (?P<bound>.+?)(: | \(got )"
)


@attrs.frozen
class Option:
    name: str
    type_text: str
    default_text: str
    required: bool
    converter: Converter = attrs.field(eq=False, repr=False)
    default: Any = attrs.field(eq=False, repr=False)  # attrs.NOTHING if there is no fixed one.


def options_of(cls: type) -> list[Option]:
    """The options of a rule. Raises InputError if a ruleset could not configure it."""
    try:
        if attrs.has(cls):
            resolve_types(cls)
        elif parameters_of(cls):
            raise InputError("its options must be attrs fields. Put @attrs.frozen on the class.")
        return [option for field in _fields(cls) if (option := _option(field))]
    except InputError:
        raise
    except Exception as error:  # Annotations and default factories are the author's code.
        raise InputError(f"its options cannot be read: {_message(error)}") from error


def settings_of(rule: object) -> dict[str, Any]:
    """The options that would make this rule again."""
    names = {option.name for option in options_of(type(rule))}
    if not attrs.has(type(rule)) and getattr(rule, "__dict__", None):
        raise InputError(
            f"the attributes of this {type(rule).__name__} would be lost, as every run makes its "
            "own. Pass the class, or make them options with @attrs.frozen."
        )
    settings = {}
    for field in _fields(type(rule)):
        value = getattr(rule, field.name)
        if field.alias in names:
            settings[field.alias] = value
        elif value != _default(field):
            raise InputError(_unsettable(field))
    return settings


def configure(kind: RuleKind, mention: Mention, context: Context, mistakes: Mistakes) -> HouseRule:
    """The rule with its options read and checked. An option with a mistake takes its default."""
    options = {fold(option.name): option for option in options_of(kind.cls)}
    if malformed := mention.malformed:
        mistakes.add(
            malformed.place,
            f"{kind.name}: expected options, on or off, not {described(malformed)}. Write each "
            "option as 'name: value', with a space after the colon and no dash.",
        )
    given: dict[str, Any] = {}
    nodes: dict[str, Node] = {}
    seats: list[tuple[Option, str, Node]] = []
    for name, node in mention.options.values():
        typed, dot, seat = name.text.partition(".")
        if not (option := options.get(fold(typed))):
            mistakes.add(name.place, f"{kind.name}: {_unknown(name.text, kind.cls)}")
        elif dot:
            seats.append((option, seat.strip(), node))
        else:
            nodes[option.name] = node
            with mistakes.gathering(f"{kind.name}.{option.name}"):
                given[option.name] = option.converter.read(node, context)
    currency = options.get("currency")
    if (
        currency
        and currency.converter is converter_for(str)
        and (sign := _sign_typed(given, nodes))
    ):
        given.setdefault(currency.name, sign)
    _add_defaults(kind, given, nodes, mention.name.place, context)
    for option, seat, node in seats:
        with mistakes.gathering(f"{kind.name}.{option.name}.{seat}"):
            given[option.name] = option.converter.with_seat(
                given.get(option.name), seat, node, context
            )
    try:
        rule = kind.cls(**copy.deepcopy(given))
    except Exception as error:
        raise _refused(kind, given, nodes, mention.name.place, error) from error
    # A default that is worked out from the other options is known only now.
    made = {field.alias: getattr(rule, field.name) for field in _fields(kind.cls)} | given
    return HouseRule(kind, {option.name: made[option.name] for option in options.values()})


def _sign_typed(given: Mapping[str, Any], nodes: Mapping[str, Node]) -> str | None:
    """The first currency sign in any of a rule's amounts."""
    amounts = (nodes[name] for name, value in given.items() if isinstance(value, Decimal))
    typed = "".join(node.text for node in amounts if isinstance(node, Scalar))
    return next(iter(currency_signs(typed)), None)


def _add_defaults(
    kind: RuleKind, given: dict[str, Any], nodes: Mapping[str, Node], place: Place, context: Context
) -> None:
    """A default is read like a typed value, so that `stake: Decimal = 1` gives a Decimal."""
    mistakes = Mistakes()
    missing = [option for option in options_of(kind.cls) if option.name not in given]
    for option in missing:
        subject = f"{kind.name}.{option.name}"
        if option.default is not attrs.NOTHING:
            with mistakes.gathering(f"{subject}, by default"):
                given[option.name] = option.converter.read(node_of(option.default, place), context)
        elif option.required and option.name not in nodes:
            mistakes.add(place, f"{subject}: this option is needed. Give {option.type_text}.")
    if mistakes.found or any(option.required for option in missing):
        raise mistakes.error()


def _fields(cls: type) -> list[Any]:
    return [field for field in attrs.fields(cls) if field.init] if attrs.has(cls) else []


def _default(field: Any) -> Any:
    if not hasattr(field.default, "factory"):
        return field.default
    return attrs.NOTHING if field.default.takes_self else field.default.factory()


def _option(field: Any) -> Option | None:
    """None for a field that no ruleset could set, and that needs no setting."""
    default, required = _default(field), field.default is attrs.NOTHING
    try:
        converter = converter_for(field.type or type(default))
    except TypeError:
        if required:
            raise InputError(_unsettable(field)) from None
        return None
    unfixed = "" if required else "from the other options"
    text = unfixed if default is attrs.NOTHING else _as_typed(default)
    return Option(field.alias, converter.text, text, required, converter, default)


def _as_typed(value: object) -> str:
    data = plain(value)
    if isinstance(data, str):
        return data or "''"
    return json.dumps(data, ensure_ascii=False, default=str).replace('"', "")


def _unsettable(field: Any) -> str:
    return (
        f"a ruleset cannot set '{field.alias}', whose type is {field.type or 'not given'}. Use "
        "bool, int, float, Decimal, Fraction, str, Face, a Literal or an enum, or an optional, "
        "list, mapping or PerSeat of those."
    )


def _unknown(typed: str, cls: type) -> str:
    for field in _fields(cls):
        if fold(field.alias) == fold(typed):
            return _unsettable(field)
    names = [option.name for option in options_of(cls)]
    advice = nearest(typed, names) if names else "This rule has no options."
    return f"there is no option {shown(typed)}. {advice}"


def _refused(
    kind: RuleKind, given: dict[str, Any], nodes: Mapping[str, Node], place: Place, error: Exception
) -> RulesetError:
    """Why the class refused its options. It stops at the first, so ask each validator again."""
    rule: Any = object.__new__(kind.cls)
    fields = [field for field in _fields(kind.cls) if field.alias in given]
    for field in fields:
        object.__setattr__(rule, field.name, given[field.alias])
    mistakes = Mistakes()
    for field in fields:
        node = nodes.get(field.alias)
        try:
            if field.validator and not field.converter:
                field.validator(rule, field, given[field.alias])
        except Exception as objection:
            typed = node.text if isinstance(node, Scalar) else _as_typed(given[field.alias])
            cause = f"{kind.name}.{field.alias}: {_in_plain_words(objection, typed)}"
            mistakes.add(node.place if node else place, cause)
    if not mistakes.found:
        mistakes.add(place, f"{kind.name}: {_message(error)}")
    return mistakes.error()


def _in_plain_words(error: Exception, typed: str) -> str:
    return f"{shown(typed)} is not allowed. {_requirement(error) or _message(error)}"


def _requirement(error: Exception) -> str | None:
    """What a validator of attrs' own wants, if this is its message."""
    if found := _ATTRS_MESSAGE.match(_message(error)):
        subject = "Its length" if found["length"] else "It"
        return f"{subject} must be {_BOUNDS[found['test']]} {found['bound']}."
    return None


def _message(error: Exception) -> str:
    # Some of attrs' validators put the field and the value in the arguments too.
    message = str(error.args[0]) if error.args else ""
    return message if isinstance(error, ValueError) else f"{type(error).__name__}: {message}"
