"""The controls for a ruleset, made from what its keys and rules say of themselves."""

import contextlib
from collections.abc import Iterator
from typing import Any

import attrs
import yaml

from lrc_core.engine.errors import InputError
from lrc_core.report.text.rules import summary
from lrc_core.ruleset.definitions import settings
from lrc_core.ruleset.keys import KEYS
from lrc_core.ruleset.model import Ruleset, definitions_of, layers_of, rules_of, table_of
from lrc_core.ruleset.parsing.converters import converter_for
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.parsing.values import fold
from lrc_core.ruleset.rules.kinds import DefinedKind
from lrc_core.ruleset.rules.options import options_of
from lrc_core.ruleset.rules.registry import STRATEGY, Registry
from lrc_core.web.jobs.editing import Spot

_OF_THE_TABLE = "players tokens dice pot faces first min_players direction strategies"


@attrs.frozen
class Field:
    spot: Spot
    value: str = attrs.field(eq=False)  # Equal fields can share one control.
    help: str
    choices: tuple[str, ...] = ()
    steps: bool = False  # Whether it may be a whole number.


@attrs.frozen
class Switch:
    spot: Spot
    value: bool = attrs.field(eq=False)
    help: str = attrs.field(eq=False)  # A definition's may quote its options.
    options: tuple[Field, ...]


def table_fields(ruleset: Ruleset, registry: Registry) -> Iterator[Field]:
    values = ruleset.to_dict()
    for name in _OF_THE_TABLE.split():
        key, spot = KEYS[name], _spot(ruleset, name)
        field = _field(
            spot, values.get(name, key.default), key.help, converter_for(key.type).schema
        )
        if name == "strategies":
            own = [one.name for one in definitions_of(ruleset) if one.is_strategy]
            known = (*STRATEGY.built_in, *registry.names(STRATEGY), *own)
            field = attrs.evolve(field, choices=tuple(dict.fromkeys(known)))
        yield field


def rule_switches(ruleset: Ruleset, registry: Registry) -> Iterator[Switch]:
    """The ruleset's own rules, and then every installed one that works."""
    in_play = {fold(rule.kind.name): rule for rule in rules_of(ruleset)}
    defined = layers_of(ruleset).merged().definitions
    strategies = {fold(one.name) for one in definitions_of(ruleset) if one.is_strategy}
    for folded, (typed, _) in defined.items():
        rule, name = in_play.get(folded), typed.text
        if rule and isinstance(rule.kind, DefinedKind):
            options = tuple(
                Field(_spot(ruleset, option, name), str(value), "a number", steps=True)
                for option, value in settings(rule.kind.definition).items()
            )
            yield Switch(_spot(ruleset, "", name), True, summary(rule.kind.cls), options)
        elif folded not in strategies:
            yield Switch(_spot(ruleset, "", name), False, "Defined in this ruleset.", ())
    for name in registry.names():
        if fold(name) not in defined:
            with contextlib.suppress(InputError):
                rule = in_play.get(fold(name))
                cls = (rule.kind if rule else registry.load(name)).cls
                options = tuple(_options(ruleset, name, cls, rule.options if rule else {}))
                yield Switch(_spot(ruleset, "", name), rule is not None, summary(cls), options)


def _options(ruleset: Ruleset, rule: str, cls: type, values: Any) -> Iterator[Field]:
    for option in options_of(cls):
        value = values.get(option.name, "" if option.default is attrs.NOTHING else option.default)
        spot = _spot(ruleset, option.name, rule)
        yield _field(spot, plain(value), option.type_text, option.converter.schema)


def _field(spot: Spot, value: Any, about: str, schema: dict[str, Any]) -> Field:
    kinds = list(_alternatives(schema))
    steps = any(kind.get("type") == "integer" for kind in kinds)
    single = [kind for kind in kinds if kind.get("type") != "array"]
    choices: list[Any] = []
    if all("enum" in kind or kind.get("type") == "null" for kind in single):
        choices = [choice for kind in single for choice in kind.get("enum", [None])]
    if any(choice is True for choice in choices):
        choices = [choice for choice in choices if not isinstance(choice, str)]
    return Field(spot, _typed(value), about, tuple(map(_typed, choices)), steps)


def _alternatives(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "anyOf" not in schema:
        yield schema
    for alternative in schema.get("anyOf", ()):
        yield from _alternatives(alternative)


def _typed(value: Any) -> str:
    """The value as it would be typed in a ruleset."""
    if isinstance(value, list | dict):
        text = yaml.safe_dump(
            value, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9
        )
        return text.strip()
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _spot(ruleset: Ruleset, key: str, rule: str = "") -> Spot:
    layers = layers_of(ruleset).layers
    # Each file's top level has a name, and then come its entries.
    own = max(n for n, layer in enumerate(layers) if "name" in layer.keys and not layer.tables)
    entries = [layer for layer in layers[own:] if layer.tables]
    for index, layer in enumerate(entries):
        decides = fold(rule) in layer.rules if rule else key in layer.keys
        if decides and table_of(ruleset).players in (layer.tables or ()):
            return Spot(key, rule, index)
    return Spot(key, rule)
