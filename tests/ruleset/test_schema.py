import re

import jsonschema
import pytest
import yaml

from lrc_core import load_ruleset
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.schema import json_schema


@pytest.fixture(scope="module")
def validator():
    schema = json_schema(Registry())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@pytest.mark.parametrize("name", bundled_rulesets())
def test_bundled_rulesets_fit_as_typed_and_as_resolved(validator, name):
    validator.validate(yaml.safe_load(bundled_rulesets()[name].read_bytes()))
    validator.validate(load_ruleset(name).to_dict())


@pytest.mark.parametrize(
    "text",
    [
        "rules: [cash: off, three_dots: {ends_game: yes}, candy: false]",
        "tokens.1: 4\nrules: {wild: {policy.2: next}}",
        "by_players: {'3': {tokens: 14}, 4..5: {tokens.1: 9, rules: [elimination]}, 9..: {}}",
    ],
)
def test_what_the_manual_shows_fits_as_an_editor_reads_it(validator, text):
    validator.validate(yaml.safe_load(re.sub(r"\b(off|yes)\b", r"'\1'", text)))


@pytest.mark.parametrize(
    "text",
    [
        "playrs: 4",
        "players: 10001",
        "tokens: 2.5",
        "dice: lots",
        "format: 2",
        "rules: [cash: maybe]",
        "pot.1: 2",
        "by_players: {few: {tokens: 4}}",
        "by_players: {'3': {players: 4}}",
        "by_players: {'3': {tokens: many}}",
        "rules: [three_dot]",
        "rules: [cash: {steak: 1}]",
        "rules: [{cash: null, candy: null}]",
        "rules: {wild: {policy: [nicest]}}",
    ],
)
def test_mistakes_do_not_fit(validator, text):
    assert not validator.is_valid(yaml.safe_load(text))


def test_installed_rules_are_included_unless_broken(install):
    source = "from lrc_house_rules.candy import Candy"
    install("sweets", source, sweets="Candy", broken="Missing")
    rules = json_schema(Registry())["$defs"]["rules"]["properties"]
    assert rules["sweets"]["properties"]["chance"]["default"] == "1/20"
    assert "broken" not in rules
