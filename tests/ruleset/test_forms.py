"""Each way of typing a ruleset gives the same game as the clean file."""

import codecs
import json

import pytest
import yaml

from lrc_core import load_ruleset, play
from lrc_core.ruleset.model import pips_of, table_of

CLEAN = """\
players: [Zoë, Bob, Cy]
tokens: 4
rules:
  - three_dots
  - cash:
      stake: 1.5
      currency: €
"""
DATA = yaml.safe_load(CLEAN)


def test_the_clean_file_says_what_it_seems_to(read):
    assert read(CLEAN) == {
        "format": 1,
        "name": "my",
        "description": "",
        "players": ["Zoë", "Bob", "Cy"],
        "min_players": 3,
        "tokens": 4,
        "pot": 0,
        "dice": 3,
        "faces": ["L", "R", "C", "dot", "dot", "dot"],
        "direction": "clockwise",
        "first": 1,
        "max_turns": "auto",
        "rules": [
            {"three_dots": {"ends_game": False}},
            {"cash": {"stake": "1.5", "currency": "€"}},
        ],
    }


SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-8 with BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "trailing tabs": CLEAN.replace("\n", "\t\n"),
    "a line of tabs": CLEAN.replace("\n", "\n\t\t\n"),
    "no-break indentation": CLEAN.replace("  ", "\xa0\xa0"),
    "no-break everywhere": CLEAN.replace(" ", "\xa0"),
    "zero-width spaces": CLEAN.replace("tokens", "\u200btokens"),
    "comments": "# Ours\n" + CLEAN.replace("\n", "  # a note: [*\n"),
    "a comment after a tab": "\t# Ours\n" + CLEAN,
    "document markers": f"---\n{CLEAN}...\n",
    "a closing ---": f"---\n{CLEAN}---\n",
    "a Markdown fence": f"```yaml\n{CLEAN}```\n",
    "no final newline": CLEAN.strip(),
    "JSON": json.dumps(DATA),
    "JSON with no spaces": json.dumps(DATA, separators=(",", ":")),
    "JSON with tabs": json.dumps(DATA, indent="\t"),
    "format 1": "format: 1\n" + CLEAN,
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_ways_of_saving(read, content):
    assert read(content) == read(CLEAN)


@pytest.mark.parametrize("name", ["my.yml", "my.json", "my.YAML", "my"])
def test_any_file_extension(write, read, name):
    assert load_ruleset(write(json.dumps(DATA), name)).to_dict() == read(CLEAN)


def option(rule, name, value):
    return f"rules:\n  - {rule}:\n      {name}: {value}"


SAME = {
    "players: 4": ["Players: 4", "PLAYERS: 4", 'players: "4"', "players: 4.0", "players: “4”"],
    "tokens: 10": ["chips: 10", "Chips: 010", "tokens: 1e1", "tokens: [10, 10, 10, 10, 10, 10]"],
    "max_turns: 1000000": ["Max Turns: 1e6", "max-turns: 1_000_000", "maxTurns: 1,000,000"],
    "dice: unlimited": ["dice: Unlimited", "dice: \uff55nlimited"],
    "first: random": ["first: Random"],
    "first: 2": ["first: Player 2", "first: player 2", 'first: "2"', "first: {seat: 2}"],
    "direction: counterclockwise": [
        "direction: anticlockwise",
        "direction: Anti-Clockwise",
        "direction: counter-clockwise",
        "direction: Counter Clockwise",
    ],
    "rules: [three_dots]": [
        "rules: [three-dots]",
        "Rules: [Three Dots]",
        "rules: [THREE_DOTS]",
        "rules: three_dots",
        "rules:\n  - three_dots:",
        "rules:\n- three_dots: {}",
        "rules:\n  three_dots:",
        "rules:\n  three_dots: on\n  cash: off",
        option("three_dots", "ends_game", "No"),
    ],
    option("three_dots", "ends_game", "true"): [
        "rules:\n  three_dots:\n    ends_game: yes",
        option("Three Dots", "Ends Game", "ON"),
        option("three-dots", "ends-game", '"true"'),
    ],
    "pot: 0": ["rules:", "rules: []", "rules: {}", "rules: none", "rules: null", "description:"],
    option("cash", "stake", "1.50"): [
        option("cash", "stake", typed) for typed in ["$1.50", "1,50", "1,50 $", "$ 1.50", '"1.50"']
    ],
    "rules: [cash: {stake: 2, currency: €}]": [
        option("cash", "stake", "€2"),
        option("cash", "stake", "2 €"),
        "extends: cash\ndescription:\nrules: [cash: {stake: €2}]",
        "rules: [cash: {stake: £2, currency: €}]",
    ],
    option("cash", "stake", "1500.00"): [
        option("cash", "stake", typed) for typed in ["$1,500.00", "1.500,00"]
    ],
    option("candy", "chance", "0.05"): [
        option("candy", "chance", typed) for typed in ["1/20", "1 / 20", "5%", "5 %", ".05", "0,05"]
    ],
    "faces: [L, R, C, C, C, dot, dot, dot]": [
        "faces: [left, Right, center, centre, '*', '.', •, keep]",
        "faces: [l, r, c, C, CENTER, Dot, DOT, .]",
    ],
    "faces: {1: L, 2: C, 3: dot}": ["faces: {3: keep, '1': left, 2: c}"],
    "faces: [L, W]\nrules: [wild]": ["faces: [L, w]\nrules: [wild]"],
    "rules: [cards: {deck: {L: 2, C: 1, W: 4}}, wild]": [
        "rules: [cards: {deck: {left: 2, '*': 1, w: 4}}, wild: {policy: Richest}]"
    ],
    "players: 3\ntokens: [4, 3, 2]": ["players: 3\ntokens: [4,3,2]"],
    "tokens: 5\npot: 5": ["tokens: &five 5\npot: *five", "tokens: &unused 5\npot: 5"],
    "name: Co night": ["name: &co Co night\ndescription: ''\nby_players: {3: {name: *co}}"],
    "rules: [cash: {stake: 2, currency: £}]": [
        "rules: [cash: {<<: {stake: 1, currency: £}, Stake: 2}]",
        "rules: [cash: {<<: [{stake: 2}, {stake: 3, currency: £}]}]",
    ],
    "tokens: [3, 5, 3, 3, 3, 3]": ["tokens.2: 5", "chips.2: 5\ntokens: 3"],
}


@pytest.mark.parametrize(("clean", "typed"), [(c, t) for c, forms in SAME.items() for t in forms])
def test_ways_of_typing(read, clean, typed):
    assert read(typed) == read(clean)


def test_names_stay_as_typed(read):
    names = ["No", "On", "007", "Zoë", "李", "null", "1:30", "2026-13-45", "1e6", "0.10"]
    assert read(f"players: [{', '.join(names)}]")["players"] == names


def test_a_word_processors_quotes_are_quotes(read):
    assert read("players: [“Ann”, “007”, '“Cy”']")["players"] == ["Ann", "007", "“Cy”"]
    names = ["\u2018Tis", "O\u2019Neil", "Al “Ace” Ng"]
    assert read(f"players: [{', '.join(names)}]")["players"] == names


def test_json_keeps_emoji_and_backslashes(read):
    names = ["🎲", "\\ud83c\\udfb2", "a\tb"]
    assert read(json.dumps({"players": names}))["players"] == names


def test_a_description_may_hold_what_is_a_slip_elsewhere(read):
    assert (
        read("description: |\n  note:this\n  \tindented")["description"] == "note:this\n\tindented"
    )


@pytest.mark.parametrize(
    ("first", "seat"), [("007", 2), ("No", 3), ("no", 3), ("1", 1), ("Random", 4)]
)
def test_first_may_be_any_name(read, first, seat):
    assert read(f"players: [Ann, 007, No, Random]\nfirst: {first}")["first"] == seat


def test_a_seed_deals_the_same_cards_however_the_deck_is_listed():
    decks = {"L": 5, "C": 5, "dot": 9}, {"keep": 9, "centre": 5, "left": 5}
    one, other = (play({"rules": {"cards": {"deck": deck}}}, seed=1).turns for deck in decks)
    assert one == other


def test_the_table_that_the_engine_gets():
    ruleset = load_ruleset(
        {
            "players": 3,
            "tokens": [4, 0, 2],
            "pot": 5,
            "dice": "unlimited",
            "faces": {2: "C", 1: "L", 3: "dot"},
            "direction": "counterclockwise",
            "first": 3,
        }
    )
    table = table_of(ruleset)
    assert table.names == ("Player 1", "Player 2", "Player 3")
    assert (table.tokens, table.pot, table.dice) == ((4, 0, 2), 5, None)
    assert (table.faces, pips_of(ruleset)) == (("L", "C", "dot"), ("1", "2", "3"))
    assert (table.clockwise, table.first) == (False, 2)
    assert table.max_turns == 10_000 + 1_000 * (3 * 4 + 5 + 3)
