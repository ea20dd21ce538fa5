"""The controls and the text stay in step."""

import re

import pytest

import lrc_core
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.web.jobs.editing import KeyPath, edited
from lrc_core.web.jobs.reading import read
from lrc_core.web.jobs.sketch import Sketch

CASH, STAKE, TOKENS = KeyPath(rule="cash"), KeyPath("stake", "cash"), KeyPath("tokens")


def reading(text, changes=(), good_text=""):
    return next(read(Sketch("mine", text), list(dict(changes).items()), good_text))


def values(text):
    return reading(text).controls["values"]


def keys(text):
    return Sketch("mine", text).load().to_dict()


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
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
        ("pot: 1", KeyPath("first"), "a: #b", "pot: 1\nfirst: 'a: #b'"),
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
def test_a_change_leaves_the_rest_as_it_was_typed(before, path, value, after):
    assert edited(before + "\n", [(path, value)]) == after + "\n"


@pytest.mark.parametrize("name", bundled_rulesets())
def test_writing_back_what_the_controls_show_changes_nothing(name):
    text = bundled_rulesets()[name].read_text("utf-8")
    assert edited(text, []) == text
    shown = values(text)
    in_play = ["/", *(control for control, value in shown.items() if value is True)]
    typed = {c: v for c, v in shown.items() if c.startswith(tuple(in_play)) and c not in in_play}
    written = reading(text, typed).text
    assert Sketch(name, written).load().to_dict() == lrc_core.load_ruleset(name).to_dict()
    assert all(comment in written for comment in re.findall("# .*", text))


@pytest.mark.parametrize(
    "text",
    [
        bundled_rulesets()["party_night"].read_text("utf-8"),
        "rules: [series: {games: 3}, cash: {stake: €2}]\n",
        "extends: party_night\nrules:\n  series:\n    games: 3\n\n# Few\nplayers: 4\n",
        "by_players:\n  6:\n    rules: [series: {games: 3}]\nrules: [series: {games: 4}]\n",
    ],
)
def test_a_rule_that_is_switched_off_keeps_its_options_and_its_place(text):
    off = reading(text, {"series/": False}).text
    assert values(off)["series/"] is False
    assert reading(off, {"series/": True}).text == text


@pytest.mark.parametrize(
    "text",
    [
        "rules:\n\u00a0\u00a0- cash:\n\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0stake:\u00a02\n",
        "rules: [cash: {stake: 2}]\t\npot: 0\t\n",
        "```yaml\nrules: [cash: {stake: 2}]\n```\n",
        '{\n\t"rules": [{"cash": {"stake": 2}}]\n}',
    ],
)
def test_whatever_loads_the_controls_can_change(text):
    written = reading(text, {"/tokens": "4", "cash/stake": "3"}).text
    assert keys(written) == keys("tokens: 4\nrules: [cash: {stake: 3}]")


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("players", "Ann Lee, Bo, O'Neil: Jr,", ["Ann Lee", "Bo", "O'Neil: Jr"]),
        ("players", "Ann Bo No", ["Ann", "Bo", "No"]),
        ("players", "[Ann, Bo, Cy]", ["Ann", "Bo", "Cy"]),
        ("faces", "L R * .", ["L", "R", "C", "dot"]),
        ("faces", "C", ["C"]),
        ("faces", "1: L, 2: C", {"1": "L", "2": "C"}),
        ("tokens", "1,000", 1000),
        ("tokens", "1, 2, 3, 4, 5, 6", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_lists_need_no_brackets(key, typed, meant):
    assert keys(reading("pot: 0", {f"/{key}": typed}).text)[key] == meant


@pytest.mark.parametrize("die", ["[L, R, C, dot]", "[L, R, C]", "{1: L, 2: C, 3: dot}"])
def test_a_rule_that_needs_a_face_offers_to_put_it_on_the_die(die):
    text = good = f"faces: {die}\n"
    for on, offered in ((True, "Put W on the die"), (False, "Take W off the die")):
        refused = reading(text, {"wild/": on}, good)
        label, control, value = refused.notes[0].offer
        text = good = reading(refused.text, {control: value}, good).text
        assert label == offered and ("W" in values(text)["/faces"]) == on


def test_every_option_is_explained_in_its_rules_words():
    text = "define:\n  a:\n    says: Skip. Take {n}.\n    options: {n: 1, m: 2}\n    when: skip\n"
    switches = reading(f"{text}    do: move n + m from pot to player").controls["switches"]
    hints = {one["id"]: one["help"] for switch in switches for one in switch["options"]}
    assert (hints.pop("a/n"), hints.pop("a/m")) == (
        "Take “n”.",
        "do: move n + m from pot to player",
    )
    for control, hint in hints.items():
        assert f"“{control.partition('/')[2].replace('_', ' ')}”" in hint
    for switch in switches:
        said = [switch["help"], *(one["hint"] for one in switch["options"] if one["hint"])]
        plain = [re.sub("[“”]", "", sentence) for sentence in said]
        assert len(set(plain)) == len(plain)
        assert all(re.sub("[“”]", "", one["help"]) in plain for one in switch["options"])


def test_a_control_changes_the_entry_of_by_players_that_decides():
    text = "players: 4\nby_players:\n  3: {tokens: 9}\n  4..: {tokens: 5, rules: [cash]}\n"
    changed = reading(text, {"/tokens": "6", "cash/stake": "2", "/pot": "1"}).text
    assert changed.startswith("players: 4\nby_players:\n  3: {tokens: 9}\n  4..: {tokens: 6,")
    assert [values(changed)[control] for control in ("/tokens", "cash/stake")] == ["6", "2"]
    assert changed.endswith("\npot: 1\n")


def test_a_defined_rule_has_controls_and_keeps_its_place():
    text = "define:\n  a: {when: skip, do: nothing}\n  b:\n    options: {n: 2}\n    when: skip\n"
    text += "    do: move n from pot to player\n"
    assert reading(text, {"b/n": "3"}).text == text.replace("n: 2", "n: 3")
    off = reading(text, {"b/": False}).text
    assert (values(off)["a/"], values(off)["b/"]) == (True, False)
    assert reading(off, {"b/": True}).text == text


def test_a_new_definition_never_replaces_one_of_its_name():
    added = reading(
        "define: {A: {when: skip, do: reverse}}", {"/define": "a:\n  when: skip\n  do: nothing"}
    )
    assert [one["do"] for one in keys(added.text)["define"].values()] == ["reverse", "nothing"]


def test_broken_yaml_is_kept_and_its_line_is_named():
    found = reading("pot: 1\nfaces: [L, R\n", {"/tokens": "4"})
    assert found.text is None and [note.line for note in found.notes] == [2, 0]
    assert "until it is mended" in found.notes[1].words
