"""The controls and the text stay in step."""

import re

import pytest

import lrc_core
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.web.jobs.editing import Spot, edited
from lrc_core.web.jobs.reading import read
from lrc_core.web.jobs.variant import Variant

CASH, STAKE, TOKENS = Spot(rule="cash"), Spot("stake", "cash"), Spot("tokens")


def reading(text, changes=None):
    return next(read(Variant("mine", text), changes or {}))


def controls(text):
    found = reading(text)
    options = [field for switch in found.switches if switch.value for field in switch.options]
    return {part.spot: part for part in (*found.fields, *found.switches, *options)}


@pytest.mark.parametrize(
    ("before", "spot", "value", "after"),
    [
        ("", TOKENS, "4", "tokens: 4"),
        ("# Only this", TOKENS, "4", "# Only this\ntokens: 4"),
        (
            "name: True\nChips: 3  # Few\npot: 010",
            TOKENS,
            "4",
            "name: True\nChips: 4  # Few\npot: 010",
        ),
        ("tokens: 3\ntokens.1: 5", TOKENS, "[1, 2, 3]", "tokens: [1, 2, 3]"),
        ("pot: 1", TOKENS, "[1, ", "pot: 1\ntokens: '[1, '"),
        ("pot: 1", Spot("first"), "a: #b", "pot: 1\nfirst: 'a: #b'"),
        ("rules: [candy]", CASH, True, "rules: [candy, cash]"),
        ("rules: candy", CASH, True, "rules:\n  - candy\n  - cash"),
        ("rules:\n- Cash: off", CASH, True, "rules:\n- Cash: on"),
        ("rules: {cash: , candy: on}", CASH, False, "rules: {candy: on}"),
        ("rules:\n  - cash  # Why", STAKE, "2", "rules:\n  # Why\n  - cash:\n      stake: 2"),
        ("rules:\n  - a\n\n# Pot\npot: 1", CASH, True, "rules:\n  - a\n  - cash\n\n# Pot\npot: 1"),
        ("rules:\n  - cash\n# The pot\npot: 1", CASH, False, "# The pot\npot: 1"),
        ("extends: cash", CASH, False, "extends: cash\nrules:\n  - cash: off"),
        (
            "format: 1\nruleset:\n  pot: 1",
            TOKENS,
            "4",
            "format: 1\nruleset:\n  pot: 1\n  tokens: 4",
        ),
    ],
)
def test_a_change_leaves_the_rest_as_it_was_typed(before, spot, value, after):
    assert edited(before + "\n", {spot: value}) == after + "\n"


@pytest.mark.parametrize("name", bundled_rulesets())
def test_writing_back_what_the_controls_show_changes_nothing(name):
    text = bundled_rulesets()[name].read_text("utf-8")
    assert edited(text, {}) == text
    shown = {spot: part.value for spot, part in controls(text).items() if spot.key}
    written = edited(text, shown)
    assert Variant(name, written).load().to_dict() == lrc_core.load_ruleset(name).to_dict()
    assert all(comment in written for comment in re.findall("# .*", text))


def test_a_control_changes_the_entry_of_by_players_that_decides():
    text = "players: 4\nby_players:\n  3: {tokens: 9}\n  4..: {tokens: 5, rules: [cash]}\n"
    spots = {spot: spot for spot in controls(text)}
    changed = reading(text, {spots[TOKENS]: "6", spots[STAKE]: "2", spots[Spot("pot")]: "1"}).text
    assert changed.startswith("players: 4\nby_players:\n  3: {tokens: 9}\n  4..: {tokens: 6,")
    assert [controls(changed)[spot].value for spot in (TOKENS, STAKE)] == ["6", "2"]
    assert changed.endswith("\npot: 1\n")


def test_a_defined_rule_has_controls_and_keeps_its_place():
    text = "define:\n  a: {when: skip, do: nothing}\n  b:\n    options: {n: 2}\n    when: skip\n"
    text += "    do: move n from pot to player\n"
    a, b = Spot(rule="a"), Spot(rule="b")
    assert reading(text, {Spot("n", "b"): "3"}).text == text.replace("n: 2", "n: 3")
    off = reading(text, {b: False}).text
    assert (controls(off)[a].value, controls(off)[b].value) == (True, False)
    assert reading(off, {b: True}).text == text


def test_broken_yaml_is_kept_and_its_line_is_named():
    found = reading("pot: 1\nfaces: [L, R\n", {TOKENS: "4"})
    assert found.text == "pot: 1\nfaces: [L, R\n"
    assert [mistake.line for mistake in found.mistakes] == [2, 0]
    assert "until it is mended" in found.mistakes[1].cause
