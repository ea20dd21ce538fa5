"""Each mistake gets its file, its line, the offending text and the fix."""

import pytest

from lrc_core import InputError, load_ruleset

CASH = "rules:\n  - cash:\n      "

REFUSED = [
    # The file, the line to blame, and what the message must say.
    ("playrs: 4", 1, "'playrs'", "Did you mean 'players'?"),
    ("rules:\n  - cash\n  - three_dot", 3, "'three_dot'", "Did you mean 'three_dots'?"),
    ("rules:\n  \u2013 cash\n  \u2013 candy", 2, "cash", "a plain dash"),
    ("define: {a: {when: roll, do: nothing, then: reverse}}", 1, "'then'", "Did you mean 'do'?"),
    ("rules: cash, candy", 1, "'cash, candy'", "'[cash, candy]'"),
    (CASH + "steak: 2", 3, "'steak'", "Did you mean 'stake'?"),
    ("rules: [first_out_wins: {x: 1}]", 1, "'x'", "has no options"),
    ("rules: [dot_out: {if_empty: reant}]", 1, "'reant'", "Did you mean 'reante'?"),
    ("rules: [three_dots: {ends_game: maybe}]", 1, "'maybe'", "true or false"),
    ("pot: 1\ntokens: 3\ntokens: 4", 3, "'tokens' is a duplicate", "line 2. Keep one"),
    ("tokens: 3\nChips: 4", 2, "'Chips' is a duplicate of 'tokens'", "Keep one"),
    ("&key pot: 3\n*key : 4", 1, "'pot' is a duplicate", "Keep one"),
    ("rules:\n  - three_dots\n  - Three Dots", 3, "'Three Dots' is a duplicate", "Keep one"),
    (CASH + "stake: 1\n      Stake: 2", 4, "'Stake' is a duplicate", "Keep one"),
    ("rules: [cards: {deck: {left: 1, L: 2}}]", 1, "'L' is given twice", "Keep one"),
    ("players:\n  - Ann\n  - Bob\n  - ann", 4, "'ann' is a duplicate", "their own name"),
    ("players: [Ann, ' ', Cy]", 1, "seat 2 has a blank name", "Give it one"),
    ("players: [Ann Bob Cy]", 1, "two names or more", "commas"),
    ("players: Ann, Bob, Cy", 1, "'Ann, Bob, Cy'", "[Ann, Bob, Cy]"),
    ("players:\n  - Ann\n    - Bob\n  - Cy\n  - Di", 2, "'Ann - Bob'", "Line up the dashes"),
    ("players: [“Smith, J”, Bob, Cy]", 1, "'“Smith, J”'", "straight quotes"),
    ("players: [Al \u2018Big, Bad\u2019 Ng, Bob, Cy]", 1, "Big, Bad", "straight quotes"),
    ("name: “Table #one”", 1, "'“Table #one”'", "straight quotes"),
    ("name: &Co night", 1, "'&Co night'", "in quotes"),
    ("players: [Ann, &Co Ltd, Cy]", 1, "'&Co Ltd'", "in quotes"),
    ("pot: 1\n<<: cash", 2, "merges a mapping", "'<<: *name'"),
    ("tokens.7: 1", 1, "no seat '7'", "from 1 to 6"),
    ("pot.1: 1", 1, "not given per seat", "Leave out the '.1'"),
    ("players: 2", 1, "2 players", "'min_players: 2'"),
    ("players: 1\nmin_players: 2", 1, "'1'", "2 or more"),
    ("tokens: 2.5", 1, "'2.5'", "Write 2 or 3"),
    ("tokens: 1.000", 1, "'1.000'", "1000 or 1"),
    ("tokens: -1", 1, "'-1'", "0 or more"),
    ("tokens: yes", 1, "'yes'", "a whole number"),
    ("tokens: 1:30", 1, "'1:30'", "a whole number"),
    ("tokens:", 1, "no value", "a whole number"),
    ("tokens: 0", 1, "every seat starts with 0", "at least one"),
    ("players: 3\ntokens: 4, 3, 2", 2, "brackets", "'[4, 3, 2]'"),
    ("players: 3\ntokens: [3, 3]", 2, "'[3, 3]' lists 2", "3 players"),
    ("players: 3\ntokens: [3]", 2, "'[3]' lists 1", "one per seat"),
    ("players: 3\ntokens: [1,500, 3]", 2, "'1,500'", "space after the comma"),
    ("faces: [W]\nrules: [wild: {policy: [next, next]}]", 2, "lists 2", "6 players"),
    (CASH + "stake: 1,500", 3, "'1,500'", "1500 or 1.5"),
    (CASH + "stake: €1.500", 3, "'€1.500'", "1500 or 1.5"),
    (CASH + "stake: 50¢", 3, "'50¢'", "such as 1.50"),
    (CASH + "stake: 0", 3, "'0'", "more than 0"),
    ("rules: [cash: {stake: 1,50}]", 1, "'1,50'", "no comma"),
    ("rules:\n  - cash:\n    stake: 2", 3, "'stake'", "Indent an option further"),
    ("rules:\n  cash:\n  stake: 2", 3, "'stake'", "indent it under its rule"),
    ("rules:\n  - cash\n  - stake: 2", 3, "'stake'", "indent it under its rule"),
    ("rules: [cash]\nstake: 2", 2, "'stake'", "indent it under its rule"),
    ("rules:\n  - cash\n      stake: 2", 3, "'stake: 2'", "colon"),
    ("rules:\n  - cash: 5", 2, "'5'", "'name: value'"),
    ("rules:\n  - players: 4", 2, "'players'", "out of 'rules'"),
    ("three_dots: on", 1, "'three_dots'", "under 'rules:'"),
    ("players:4", 1, "'players:4'", "'players: 4'"),
    ("pot: 1\nplayers:4\ndice: 2", 2, "'players:4'", "'players: 4'"),
    (CASH + "stake:2", 3, "'stake:2'", "space after the colon"),
    ("rules: [cash: {stake:2}]", 1, "'stake:2'", "'stake: 2'"),
    ("rules:\n\t- cash", 2, "'- cash' is indented with a tab", "spaces"),
    ("rules:\n  - cash:\n\tstake: 2\n      currency: £", 3, "with a tab", "spaces"),
    ('// Ours\n{"players": 4}', 1, "'// Ours'", "with #"),
    ("tokens: .nan", 1, "'.nan' is not a number", "such as 3"),
    (CASH + "stake: NaN", 3, "'NaN' is not a number", "such as 1.50"),
    ("rules: [candy: {chance: nan}]", 1, "'nan' is not a number", "1/20"),
    ("rules: [candy: {chance: .inf}]", 1, "'.inf' is not a number", "1/20"),
    ("rules: [candy: {chance: 1/0}]", 1, "'1/0' divides by zero", "1/20"),
    ("rules:\n  - candy:\n      chance: 1.5", 3, "'1.5'", "at most 1"),
    ("rules: [candy: {chance: 150%}]", 1, "'150%'", "at most 1"),
    ("faces:\n  - L\n  - X", 3, "'X'", "L, R, C, dot"),
    ("faces: [L, W]", 1, "'W'", "Add the rule"),
    ("rules: [cards: {deck: {L: 1, Q: 1}}]", 1, "'Q'", "L, R, C, dot"),
    ("faces: []", 1, "0 sides", "from 1"),
    ("faces: {4: L, 5: C, 6: R}", 1, "'1, 2, 3'", "every side"),
    ("players: 3\nrules:\n  - wild", 3, "wild: needs a W", "Add W"),
    ("faces: [L, R, *, dot]", 1, "[L, R, *, dot]", "'*'"),
    ("name: *Best", 1, "'*Best'", "quotes"),
    ("faces: [L, #, C]\npot: 1", 1, "[L, #, C]", "quotes"),
    ("name: Table #1", 1, "'Table #1'", "quotes"),
    (CASH + "currency: #", 3, "no value", "quotes"),
    ("name: Rules: ours", 1, "'name: Rules: ours'", "Quote"),
    ("players: [Ann, Bob\npot: 1\n", 1, "'players: [Ann, Bob'", "closed"),
    ("first: 7", 1, "no seat 7", "from 1 to 6"),
    ("players: [Ann, Bob, Cy]\nfirst: Anne", 2, "'Anne'", "Did you mean 'Ann'?"),
    ("players: [3, 1, 2]\nfirst: 1", 2, "'1' is both", "{seat: 2}"),
    ("dice: lots", 1, "'lots'", "unlimited"),
    ("extends: cahs", 1, "'cahs'", "Did you mean 'cash'?"),
    ("extends: [cash, candy]", 1, "a list", "one ruleset"),
    ("extends: my.yaml", 1, "my.yaml -> my.yaml", "Remove"),
    ("players: !!int 4", 1, "'!!int'", "Remove it"),
    ("pot: 1\nrules: !!python/tuple [cash]", 2, "'!!python/tuple'", "Remove it"),
    ("pot: 1\n---\npot: 2", 3, "second ruleset", "'---'"),
    ("format: 2\nnew_key: 1", 1, "format 2 is newer", "Upgrade"),
    ("format: yaml", 1, "'yaml'", "'format: 1'"),
    ("- cash", 1, "a list", "'players: 4'"),
    ("", 1, "empty", "'players: 4'"),
    ("# Nothing yet\n---\n", 1, "empty", "'players: 4'"),
    (b"PK\x03\x04\x14\x00\x81", 1, "binary", "plain text"),
]


@pytest.mark.parametrize(("content", "line", "offence", "fix"), REFUSED)
def test_one_mistake_gets_one_line(refuse, content, line, offence, fix):
    (message,) = refuse(content)
    assert message.startswith(f"my.yaml, line {line}: ")
    assert offence in message
    assert fix in message


def test_all_mistakes_come_at_once_and_in_order(refuse):
    lines = refuse(
        "rules:\n"
        "\t- wild\n"
        "        - three_dot\n"
        "        - cash:\n"
        "            stake: 0\n"
        "            currency: ''\n"
        "            colour: red\n"
        "players:2\n"
        "tokens: 2.5\n"
        "tokens: !!int 3\n"
        "playrs: 4\n"
    )
    blamed = [int(line.removeprefix("my.yaml, line ").partition(":")[0]) for line in lines]
    assert blamed == [2, 2, 3, 5, 6, 7, 8, 8, 9, 10, 10, 11]


def test_a_mistake_does_not_cause_others(refuse):
    assert len(refuse("players: many\ntokens: [1, 2, 3]\nfirst: Ann")) == 1
    assert len(refuse("faces: [W, X]\nrules: [wild]")) == 1
    assert len(refuse("rules: [wild, cards: {deck: {W: -1}}]")) == 2  # The stand-in deck has no W.


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("our.yaml", "no file or bundled ruleset 'our.yaml'. Did you mean 'ours.yaml'?"),
        ("clasic", "Did you mean 'classic'?"),
        (".", "is a folder"),
        ("x" * 5000, "no file or bundled ruleset"),
        ("a\0b/c", "no file or bundled ruleset"),
        (4, "a path, a name or a mapping, not int"),
        ({"tokens": object()}, "cannot hold a value of type object"),
        ({"tokens": float("nan")}, "tokens: 'nan' is not a number"),
        ({"tokens": True}, "tokens: 'true' is not a number"),
        ({"name": "\ud800"}, "not valid Unicode"),
    ],
    ids=range(10),
)
def test_sources_that_cannot_be_used(write, source, message):
    write("", "ours.yaml")
    with pytest.raises(InputError) as caught:
        load_ruleset(source)
    assert message in str(caught.value)


def test_a_tag_that_the_parser_cannot_decode(refuse):
    assert "garbled tag" in refuse("players: !%c0%80 4")[0]


def test_a_message_holds_nothing_that_a_terminal_would_obey(refuse):
    (message,) = refuse('"\\e[2J\\nx": 1')
    assert r"'\x1b[2J\nx'" in message
