"""`extends`, settings and added rules, each laid over what came before."""

import pytest

from lrc_core import InputError, load_ruleset, sweep
from lrc_core.ruleset.model import table_of
from lrc_core.ruleset.parsing.values import parse_count, split_values
from lrc_house_rules.cash import Cash
from lrc_house_rules.three_dots import ThreeDots

BASE = "name: Base\nplayers: 4\ntokens: 5\nrules: [cash: {stake: 2, currency: £}, elimination]"


def rules_of(data):
    return [name for rule in data["rules"] for name in rule]


def test_extends_overrides_keys_and_merges_rules(write, read):
    write(BASE, "base.yaml")
    child = read("rules: [three_dots, Cash: {stake: 3}]\nchips: 2\nextends: base.yaml")
    assert (child["name"], child["players"], child["tokens"]) == ("my", 4, 2)
    assert rules_of(child) == ["cash", "elimination", "three_dots"]
    assert child["rules"][0] == {"cash": {"stake": "3", "currency": "£"}}


def test_a_child_may_turn_a_rule_off(read):
    assert rules_of(read("extends: Last Dollar\nrules: {cash: off}")) == ["dot_out"]


@pytest.mark.parametrize("path", ["ours/middle.yaml", "ours\\middle.yaml"])
def test_a_path_is_relative_to_the_file_that_gives_it(write, read, path):
    write("pot: 1", "base.yaml")
    write("pot: 2", "ours/base.yaml")
    write("extends: base.yaml", "ours/middle.yaml")
    assert read(f"extends: {path}")["pot"] == 2


def test_a_mistake_is_blamed_on_the_file_that_has_it(write, refuse):
    write("pot: 1\ndice: 0", "base.yaml")
    lines = refuse("extends: base.yaml\n\ntokens: x")
    assert [line.partition(":")[0] for line in lines] == ["base.yaml, line 2", "my.yaml, line 3"]


def test_a_cycle_is_named_however_its_paths_are_written(write, refuse):
    write("pot: 1\nextends: ../my.yaml", "ours/base.yaml")
    (message,) = refuse("extends: ours/base.yaml")
    assert "line 2: extends makes a cycle: my.yaml -> base.yaml -> my.yaml" in message


def test_a_file_comes_before_a_bundled_name_and_a_folder_does_not(write):
    write("pot: 9", "cash")
    write("", "candy/notes.txt")
    assert load_ruleset("cash").to_dict()["pot"] == 9
    assert rules_of(load_ruleset("candy").to_dict()) == ["candy"]


@pytest.mark.parametrize(
    ("changes", "typed"),
    [
        ({"players": 5}, "players: 5"),
        ({"players": 5, "settings": {"players": "7"}}, "players: 7"),
        ({"settings": {"Chips": "010"}}, "tokens: 10"),
        ({"settings": {"max-turns": "1,000,000"}}, "max_turns: 1000000"),
        ({"settings": {"tokens": "[4,3,2,1]"}}, "tokens: [4, 3, 2, 1]"),
        ({"settings": {"tokens": (4, 3, 2, 1)}}, "tokens: [4, 3, 2, 1]"),
        ({"settings": {"players": "[No, 007, Zoë]"}}, "players: ['No', '007', Zoë]"),
        ({"settings": {"description": "[/bold] #1: *"}}, "description: '[/bold] #1: *'"),
        ({"settings": {"cash.stake": "1,50"}}, "rules: [cash: {stake: 1.50}]"),
        ({"settings": {"cash": "{stake: 4}"}}, "rules: [cash: {stake: 4}]"),
        ({"settings": {"Candy.Chance": 0.25}}, "rules: [candy: {chance: 25%}]"),
        ({"settings": {"three dots": "on"}}, "rules: [three_dots]"),
        ({"settings": {"cash": False, "cash.stake": "5"}}, "rules: [cash: off]"),
        ({"settings": {"candy": "off"}}, ""),
        ({"settings": {"rules": "[candy]"}}, "rules: [cash: off, elimination: off, candy]"),
        ({"rules": ["three-dots", "cash"]}, "rules: [three_dots]"),
        ({"settings": {"tokens.1": "7", "Chips.4": 0}}, "tokens: [7, 5, 5, 0]"),
        (
            {"settings": {"tokens.2": "7", "tokens": "1", "players": 3}},
            "players: 3\ntokens: [1, 7, 1]",
        ),
        (
            {"settings": {"wild.policy.2": "next", "faces": "[W, C]"}},
            "faces: [W, C]\nrules: [wild: {policy: [richest, next, richest, richest]}]",
        ),
        ({"rules": "three_dots"}, "rules: [three_dots]"),
        ({"rules": [ThreeDots]}, "rules: [three_dots]"),
        ({"rules": [Cash(stake=7)]}, "rules: [cash: {stake: 7, currency: $}]"),
    ],
)
def test_a_change_is_the_same_as_typing_it(write, read, changes, typed):
    base = write(BASE, "base.yaml")
    expected = read(f"extends: base.yaml\nname: Base\n{typed}")
    assert load_ruleset(base, **changes).to_dict() == expected
    assert load_ruleset(load_ruleset(base), **changes).to_dict() == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tokns": "4"}, "there is no key 'tokns'. Did you mean 'tokens'?"),
        ({"three_dot": "off"}, "there is no rule 'three_dot'. Did you mean 'three_dots'?"),
        ({"cash.stak": "4"}, "cash: there is no option 'stak'. Did you mean 'stake'?"),
        ({"cash.stake": "1,500"}, "cash.stake: '1,500' could mean 1500 or 1.5."),
        ({"cash": "5"}, "there is no key 'cash'. It is a rule: turn it on or off"),
        ({"tokens": "[1, 2"}, "tokens: '[1, 2' is not valid YAML"),
        ({"tokens": "1", "chips": "2"}, "'chips' is a duplicate of 'tokens'"),
        ({"tokens.0": "1"}, "tokens.0: there is no seat '0'. Write a number from 1 to 4."),
        ({"tokens.1": "x"}, "tokens.1: 'x' is not a number."),
        ({"cash.stake.1": "2"}, "cash.stake.1: this is not given per seat."),
        ({"extends": "cash"}, "extends: this can only be set in a ruleset's file"),
    ],
)
def test_bad_settings(refuse, settings, message):
    (line,) = refuse("players: 4", settings=settings)
    assert line.startswith(message)


@pytest.mark.parametrize(
    ("key", "value"), [("pot", "1e7"), ("min_players", "7"), ("tokens.2", "1e7"), ("tokens", "0")]
)
def test_keys_that_clash_are_blamed_on_the_one_given_last(key, value):
    with pytest.raises(InputError, match=f"^{key}: "):
        load_ruleset("classic", settings={key: value})


def test_one_seat_can_be_varied_and_keeps_its_value_while_the_rest_are():
    def hands(ruleset, vary):
        cells = sweep(ruleset, vary, games=1, engine="hooks", jobs=1).cells
        return [cell.result.ruleset.to_dict()["tokens"] for cell in cells]

    trio = load_ruleset("classic", players=3, settings={"tokens.3": 1})
    assert hands(trio, {"tokens.1": "4..5"}) == [[4, 3, 1], [5, 3, 1]]
    assert hands(trio, {"tokens": "4..5"}) == [[4, 4, 1], [5, 5, 1]]


def test_a_ruleset_is_varied_as_its_file_would_be(write):
    ruleset = load_ruleset(write("players: [Ann, Bob, Cy]\nfirst: Cy\ntokens: [3, 3, 3]"))
    before = ruleset.to_dict()
    assert load_ruleset(ruleset) is ruleset
    assert load_ruleset(ruleset, players=["Cy", "Di", "Ed"]).to_dict()["first"] == 1
    assert table_of(load_ruleset(ruleset, settings={"pot": 100})).max_turns == 122_000
    with pytest.raises(InputError, match=r"my.yaml, line 3: tokens: '\[3, 3, 3\]' lists 3"):
        load_ruleset(ruleset, players=4, rules=["cash"])
    assert load_ruleset(ruleset, settings={"dice": 3}).to_dict() == before


@pytest.mark.parametrize("text", ["1000000", "1e6", "1E6", "1_000_000", "1,000,000", "0.1e7"])
def test_counts_on_the_command_line(text):
    assert parse_count(text, "--games") == 1_000_000


def test_a_count_keeps_every_digit():
    assert parse_count("9223372036854775807", "--seed") == 2**63 - 1


@pytest.mark.parametrize("text", ["", "2.5", "1,00", "1.000", "1e-1", "many", "nan", "1e99999"])
def test_bad_counts(text):
    with pytest.raises(InputError, match=r"^--games: .*Write"):
        parse_count(text, "--games")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3..6", ["3", "4", "5", "6"]),
        ("1, 3..4,unlimited", ["1", "3", "4", "unlimited"]),
        ("off,on", ["off", "on"]),
        ("$1.50,0.5,1/20,5%", ["$1.50", "0.5", "1/20", "5%"]),
        ("100,200", ["100", "200"]),
        ("1,000,000", ["1,000,000"]),
        ("[4,3,2],[3,3,3]", ["[4,3,2]", "[3,3,3]"]),
        ("{L: 1, C: 2},{L: 3}", ["{L: 1, C: 2}", "{L: 3}"]),
        ("'1,50',2", ["1,50", "2"]),
        ("Ann's,Bob's", ["Ann's", "Bob's"]),
    ],
)
def test_values_to_vary(text, values):
    assert split_values(text) == values


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty value"),
        ("3,,4", "empty value"),
        ("12..3", "Write 3..12"),
        ("0.5..2", "not a whole number"),
        ("1..1e15", "limit of 10,000"),
        ("[1,2", "bracket"),
        ("1,000,2,000", "two ways"),
    ],
)
def test_bad_values_to_vary(text, cause):
    with pytest.raises(InputError, match=cause):
        split_values(text)
