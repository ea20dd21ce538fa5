"""A JSON Schema of ruleset files, for editors. It offers the usual spelling of each name."""

import contextlib
import inspect
from typing import Any

import attrs

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.by_players import NOT_BY_TABLE
from lrc_core.ruleset.definitions import definition_schema
from lrc_core.ruleset.keys import FORMAT, KEYS
from lrc_core.ruleset.parsing.converters import SWITCH_SCHEMA, Converter, converter_for
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.rules.options import Option, options_of
from lrc_core.ruleset.rules.registry import STRATEGY, Registry


def json_schema(registry: Registry) -> dict[str, Any]:
    """The schema of a ruleset that may name any working rule in `registry`."""
    rules = {}
    for name in registry.names():
        with contextlib.suppress(InputError):
            rules[name] = _rule(registry.load(name).cls)
    keys = {
        name: {**converter_for(key.type).schema, "description": key.help, "default": key.default}
        for name, key in KEYS.items()
    }
    keys["strategies"]["examples"] = [*STRATEGY.built_in, *registry.names(STRATEGY)]
    # Only a file that defines rules, or inherits them, may name one that is not installed.
    known = {"rules": _rule_list({"enum": list(rules)}, {"$ref": "#/$defs/rules"})}
    any_rule = {
        "type": "object",
        "properties": {name: {"$ref": f"#/$defs/rules/properties/{name}"} for name in rules},
    }
    definition, step = definition_schema("#/$defs/step")
    structure: dict[str, Any] = {
        "format": {"const": FORMAT, "description": "The version of the file format."},
        "extends": {
            "type": "string",
            "description": "A bundled ruleset's name, or a path relative to this file.",
            "examples": list(bundled_rulesets()),
        },
        "rules": {
            **_rule_list({"type": "string", "examples": list(rules)}, any_rule),
            "description": "House rules, in order.",
        },
        "define": {
            "type": ["object", "null"],
            "additionalProperties": definition,
            "description": "Rules and strategies of your own, by name.",
        },
        "by_players": {
            "type": ["object", "null"],
            "propertyNames": {"pattern": r"^\d+(\.\.\d*)?$"},
            "additionalProperties": {"$ref": "#/$defs/table"},
            "description": "Changes for each count of players, such as 3, 4..5 or 9..",
        },
    }
    seats = _single_seats({name: converter_for(key.type) for name, key in KEYS.items()})
    by_table = {
        name: {"$ref": f"#/properties/{name}"}
        for name in keys | structure
        if name not in NOT_BY_TABLE
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Left Center Right ruleset",
        **_only(keys | structure),
        "patternProperties": seats,
        "if": {"anyOf": [{"required": ["define"]}, {"required": ["extends"]}]},
        "else": {
            "properties": {**known, "by_players": {"additionalProperties": {"properties": known}}}
        },
        "$defs": {
            "rules": _only(rules),
            "table": {**_only(by_table), "patternProperties": seats},
            "step": step,
        },
    }


def _rule_list(name: dict[str, Any], by_name: dict[str, Any]) -> dict[str, Any]:
    entry = {"anyOf": [name, {**by_name, "maxProperties": 1}]}
    return {"anyOf": [{"type": "array", "items": entry}, by_name, {"type": "null"}]}


def _rule(cls: type) -> dict[str, Any]:
    # No option is marked as required, because an extended ruleset may supply it.
    options = options_of(cls)
    return {
        **_only({option.name: _option(option) for option in options}),
        "patternProperties": _single_seats({option.name: option.converter for option in options}),
        "type": ["object", "boolean", "string", "null"],
        "anyOf": [{"type": ["object", "null"]}, SWITCH_SCHEMA],
        "description": inspect.cleandoc(cls.__doc__ or ""),
    }


def _option(option: Option) -> dict[str, Any]:
    default = {} if option.default is attrs.NOTHING else {"default": plain(option.default)}
    return {**option.converter.schema, "description": option.type_text, **default}


def _single_seats(converters: dict[str, Converter]) -> dict[str, Any]:
    return {
        rf"^{name}\.\d+$": one.schema
        for name, converter in converters.items()
        if (one := converter.one_seat)
    }


def _only(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}
