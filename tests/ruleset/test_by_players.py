"""`by_players`: one design for many sizes of table."""

import pytest

from lrc_core import InputError, load_ruleset, sweep
from lrc_house_rules.cash import Cash

BOXED = """\
tokens: 3
rules: [cash]
by_players:
  3: {tokens: 14}
  4..5: &middling {tokens: 9, rules: [elimination, cash: {stake: 2}]}
  8..: {<<: *middling, tokens: 2}
"""
ELIMINATION = "rules: [cash: {stake: 2}, elimination]"


@pytest.mark.parametrize(
    ("players", "plain"),
    [
        (3, "tokens: 14\nrules: [cash]"),
        ("[Ann, Bob, Cy]", "tokens: 14\nrules: [cash]"),
        (4, f"tokens: 9\n{ELIMINATION}"),
        (5, f"tokens: 9\n{ELIMINATION}"),
        (6, "tokens: 3\nrules: [cash]"),
        (40, f"tokens: 2\n{ELIMINATION}"),
    ],
)
def test_a_table_gets_its_entry_however_its_size_is_given(write, read, players, plain):
    expected = read(f"players: {players}\n{plain}")
    assert read(f"players: {players}\n{BOXED}") == expected
    assert read(BOXED, players=players) == expected
    assert read(BOXED, settings={"players": players}) == expected
    assert (
        load_ruleset(load_ruleset(write(BOXED), players=4), players=players).to_dict() == expected
    )


def test_an_entry_is_over_its_own_file_and_under_everything_later(write, read):
    assert read(BOXED, players=3, settings={"tokens": 1})["tokens"] == 1
    assert read(BOXED, players=4, settings={"rules": "none"})["rules"] == []
    write(BOXED, "boxed.yaml")
    child = "extends: boxed.yaml\nby_players: {4: {pot: 7}}\npot: 1"
    four, five = read(child, players=4), read(child, players=5)
    assert (four["tokens"], four["pot"], five["tokens"], five["pot"]) == (9, 7, 9, 1)
    assert read("extends: boxed.yaml\ntokens: 5", players=3)["tokens"] == 5


def test_a_sweep_of_players_follows_the_entries(write):
    cells = sweep(write(BOXED), {"players": "3..6"}, games=1, engine="hooks", jobs=1).cells
    assert [cell.result.ruleset.to_dict()["tokens"] for cell in cells] == [14, 9, 9, 3]


def test_an_entry_from_python_may_hold_rules():
    design = {"by_players": {2: {"min_players": 2, "rules": [Cash(stake=5)]}}}
    assert load_ruleset(design, players=2).to_dict()["rules"][0]["cash"]["stake"] == "5"
    with pytest.raises(InputError, match=r"^with 3 players: tokens: 'x'"):
        load_ruleset({"by_players": {3: {"tokens": "x"}}})


def test_a_setting_need_not_suit_the_other_tables(read):
    design = "faces: [W, C]\nrules: [wild]\nby_players: {4: {rules: [wild: {policy: next}]}}"
    assert read(design, players=3, settings={"tokens": "[1, 2, 3]", "faces": "[C]", "wild": "off"})


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("6: {tokens: x}", "tokens: 'x' is not a number"),
        ("7..9: {tokens: x}", "with 7 players: tokens: 'x' is not a number"),
        ("7: {tokns: 1}", "with 7 players: there is no key 'tokns'. Did you mean 'tokens'?"),
        ("7: {rules: [elimnation]}", "with 7 players: there is no rule 'elimnation'"),
        ("7: {rules: [cash: {stake: 0}]}", "with 7 players: cash.stake: '0' is not allowed"),
        ("7: {rules: [wild]}", "with 7 players: wild: needs a W face"),
        (
            "7..8: {tokens: [1,1,1,1,1,1,1]}",
            "with 8 players: tokens: '[1, 1, 1, 1, 1, 1, 1]' lists",
        ),
        ("5..7: {pot: 1}", "by_players: '5..7' overlaps '3..5' on line 2. Give 5 players one"),
        ("4: {pot: 1}", "by_players: '4' overlaps '3..5' on line 2"),
        ("7-8: {pot: 1}", "by_players: '7-8' is not a count of players"),
        ("8..7: {pot: 1}", "by_players: '8..7' runs backwards. Write 7..8."),
        ("1: {pot: 1}", "by_players: '1' is no table's size"),
        ("7: 4", "by_players: expected keys"),
        ("7: {players: 8}", "by_players: 'players' cannot vary by table"),
        ("7: {extends: cash}", "by_players: 'extends' cannot vary by table"),
    ],
)
def test_a_mistake_in_any_entry_gets_its_line(refuse, entry, cause):
    (message,) = refuse(f"by_players:\n  3..5: {{pot: 2}}\n  {entry}")
    assert message.startswith(f"my.yaml, line 3: {cause}")


def test_it_is_a_mapping_in_a_file(refuse):
    assert "line 1: by_players: expected lines such as" in refuse("by_players: [3, 4]")[0]
    assert "only be set in a ruleset's file" in refuse("pot: 1", settings={"by_players": "{}"})[0]
