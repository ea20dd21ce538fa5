"""A mistake gets its file, line, a pointer and the cause, and all come at once."""

import pytest

from lrc_core import InputError, load_ruleset


@pytest.fixture
def refuse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def refuse(lines, above=""):
        body = "".join(f"    {line}\n" for line in lines.split("; "))
        (tmp_path / "my.yaml").write_text(f"define:\n  mine:\n{body}{above}", "utf-8")
        with pytest.raises(InputError) as caught:
            load_ruleset("my.yaml")
        return str(caught.value).split("\n")

    return refuse


@pytest.mark.parametrize(
    ("lines", "pointed_at", "cause"),
    [
        ("when: round_ned; do: reverse", "round_ned", "Did you mean 'round_end'?"),
        ("when: roll; do: mvoe 1 from pot to player", "mvoe", "Did you mean 'move'?"),
        ("when: roll; do: move 1 to player", "to", "move N from A to B"),
        ("when: roll; do: reverse and go again", "and", "its own line"),
        ("when: roll; do: everyone passes left", "everyone passes left", "not an action"),
        ("when: roll; do: richest(seatd) wins", "seatd", "Did you mean 'seated'?"),
        ("when: roll; do: riches(seated) wins", "riches", "Did you mean 'richest'?"),
        ("when: roll; do: move player.tokns from pot to bank", "tokns", "Did you mean 'tokens'?"),
        ("when: roll; do: move cup from pot to player", "cup", "never sets it"),
        ("when: roll; do: add player.cup to cup", "cup", "never a player's"),
        ("when: roll; do: move tokens from pot to player", "tokens", "player.tokens"),
        ("when: roll; do: move player from pot to roller", "player", "a number is wanted"),
        ("when: roll; if: player.left == 3; do: reverse", "player.left", "add .tokens"),
        ("when: roll; if: roll.L; do: reverse", "roll.L", "Compare it"),
        ("when: roll; do: holders leaves", "holders", "the key 'each'"),
        ("when: roll; if: pot % 2 == 0; do: reverse", "%", "write mod"),
        ("when: roll; if: pot is 7; do: reverse", "is", "write =="),
        ("when: roll; do: each leaves", "each", "the key 'each'"),
        ("when: roll; do: winners win", "winners", "only at game_end"),
        ("when: roll; if: roll.W > 0; do: reverse", "W", "no active rule knows the face 'W'"),
        ("when: turn_end; if: roll.L > 0; do: reverse", "roll.L", "no roll at turn_end"),
        ("when: roll_resolved; do: reroll", "reroll", "only at roll"),
        ("when: turn_start; do: roll 2 dice", "roll 2 dice", "only at dice_count"),
        ("when: roll; do: play on", "play on", "only at last_holder"),
        ("when: round_end; do: go again", "go again", "only in a turn"),
        ("when: roll; do: set pot to 0", "pot", "not a memory"),
        ("when: roll; options: {gap: 1}; do: add 1 to gap", "gap", "is an option"),
        ("when: roll; options: {pot: 1}; do: reverse", "pot", "Rename the option"),
        ("says: Over {gpa}; options: {gap: 1}; when: roll; do: reverse", "gpa", "'gap'?"),
        ("when: roll; do: [set king to player, add 1 to king]", "king", "holds a player"),
        ("when: roll; do: [add 1 to n, set n to roller]", "roller", "a number is wanted"),
        ("when: roll; do: move all from bank to pot", "all", "never runs out"),
        ("when: roll; do: move -1 from pot to player", "-1", "negative"),
        ("when: roll; if: chance(50); do: reverse", "50", "from 0 to 1"),
        ("when: roll; if: pot / (2 - 2) > 1; do: reverse", "2 - 2", "divides by zero"),
        ("when: roll; do: seat(7) wins", "7", "from 1 to 6"),
        ("when: roll; if: min(1) > 0; do: reverse", "min(1)", "a number, then a number"),
        ("when: roll; if: pot > 9999999999; do: reverse", "9999999999", "past the limit"),
        ('when: roll; do: say "{plyer} won"', "plyer", "Did you mean 'player'?"),
        ('when: roll; do: say "hello', '"hello', "never closed"),
        ("when: roll; do: count 2 + pot", "2 + pot", "give the figure a name"),
        ('when: roll; if: __import__("os"); do: reverse', "__import__", "no function"),
        ("when: roll; do: move 1 from pot to player.", ".", "leave out the full stop"),
        ("when: roll; do: move 1,5 from pot to player", ",", "with a point"),
        ("when: roll; if: chance(0,5); do: reverse", "chance(0,5)", "with a point"),
        ("when: roll; if: chance(50 %); do: reverse", "%", "no space: 50%"),
        ("when: roll; do: move 50 % from pot to player", "%", "no space: 50%"),
        ("when: roll; if: 5 % pot == 0; do: reverse", "%", "write mod"),
        ("when: roll; do: move 1 from pot to player and reverse", "and", "its own line"),
        ("when: roll; do: set a to 1 and go again", "and", "its own line"),
        ("when: roll; do: add 1 to player's strikes", "'s", "player.strikes"),
        ("when: roll; if: player's n > roller's n; do: reverse", "'s", "player.strikes"),
        ("when: roll; if: pot ≥ 2; do: reverse", "≥", "Write >="),
        ("when: roll; if: pot => 2; do: reverse", ">", "Write >="),
        ("when: roll; if: pot ≠ 2; do: reverse", "≠", "Write !="),
        ("when: roll; do: move 2 \u00d7 pot from bank to pot", "\u00d7", "write *"),
        ("when: roll; do: move pot ÷ 2 from pot to player", "÷", "write /"),
        ("when: end of round; do: reverse", "end of round", "Did you mean 'round_end'?"),
        ("when: beginning of a turn; do: reverse", "beginning of a turn", "'turn_start'?"),
        ("when: roll; do: move half from pot to player", "half", "pot / 2"),
        ("when: roll; do: move half the pot to player", "half", "pot / 2"),
        ("when: roll; do: swap seats with player.left", "swap seats", "cannot change seats"),
        ("when: roll; do: swap seats and player", "swap seats", "cannot change seats"),
        ("when: roll; do: everyone moves one seat left", "moves one seat", "cannot change seats"),
        ("when: roll; do: player.next misses a turn", "misses a turn", "roll 0 dice"),
        ("when: roll; do: move roll 1 die from pot to player", "roll 1 die", "random(1..6)"),
        ("dice: {odd: [L]}; when: roll; do: set a to draw(odd)", "draw(odd)", "is a die"),
        ('when: roll; do: set a to choose("q", [split, "steal"])', "split", "put it in quotes"),
        ("when: roll; if: roll.total > 6; do: reverse", "roll.total", "no face of these dice is"),
        ("when: roll; if: roll.6 > 0; do: reverse", "roll.6", "no face of these dice is"),
        ("when: roll; do: set a to random(0..100)", "0..100", "more than the limit of 100"),
        ('when: roll; do: set a to random([1, "b"])', '"b"', "a number is wanted"),
        ("when: roll; do: set a to random([1, 0.5])", "0.5", "whole numbers"),
        ('when: roll; if: random(["in", "out"]) == "ot"; do: reverse', '"ot"', "mean 'out'?"),
        ('when: roll; if: random(["a"]) in ["a", "b"]; do: reverse', '"b"', "can never be 'b'"),
        (
            'when: roll; do: set a to choose("q", ["in", "out"], "up")',
            '"up"',
            "the list has no 'up'",
        ),
        ('when: roll; do: set a to choose("q", others)', "others", "write pick"),
        ('when: roll; do: set a to choose("q", 3)', "3", "such as 1..3"),
        ("when: roll; do: set a to player.min(1, 2)", "min", "only a question"),
        ("when: roll; do: set a to draw(events)", "events", "Add it under 'decks'"),
        ("when: dice_count; do: roll 2 kind dice", "kind", "Add it under 'dice'"),
        ("when: roll; do: move 1 gold from pot to player", "gold", "Add it under 'pieces'"),
        ("pieces: {gold: 1}; when: roll; do: move gold from pot to player", "gold", "move 1 gold"),
        ("pieces: {gold: 1}; when: roll; do: add 1 to player.gold", "player.gold", "by 'move'"),
        ("pieces: {gold: 1}; when: roll; if: pot.glod > 0; do: reverse", "glod", "'gold'?"),
        ("pieces: {from: 1}; when: roll; do: reverse", "from", "Rename the piece"),
        ("pieces: {left: 1}; when: roll; do: reverse", "left", "Rename the piece"),
        ("dice: {mod: [L]}; when: roll; do: reverse", "mod", "Rename the die"),
        ("dice: {kind: [L, W]}; when: roll; do: reverse", "W", "no active rule knows"),
        ("keep: [pionts]; when: roll; do: add 1 to points", "pionts", "'points'?"),
        ("when: turn_end; do: reroll 1 C", "reroll 1 C", "only at roll"),
        ("when: evening_end; do: swap player and roller", "swap player and roller", "is paid"),
        ("when: roll; each: others; do:;   - each: holders;     do: reverse", "holders", "within"),
        ("when: roll; each: others; secretly: yes; do: reverse", "reverse", "takes one action"),
        ("when: roll; do: draw a card", "draw", "set card to draw(DECK)"),
        ("when: roll; do: if pot > 2 then reverse", "if", "a key of its own"),
        ('when: roll; do: set a to secretly agrees("q")', "secretly", "secretly: yes"),
        (
            'when: roll; each: others; secretly: yes; do: set each.a to agrees("q")',
            'set each.a to agrees("q")',
            "each.choose",
        ),
        ("answers: roll again; with: yes", "roll again", "No rule in play asks anything"),
    ],
)
def test_a_mistake_is_pointed_at(refuse, lines, pointed_at, cause):
    message, text, pointer = refuse(lines)
    assert message.startswith("my.yaml, line ")
    assert cause in message
    assert text[pointer.index("^") : len(pointer)] == pointed_at
    assert text.strip() in lines.split("; ")[int(message.split()[2].rstrip(":")) - 3]


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        ("when: roll", 3, "needs the key 'do'"),
        ("do: reverse", 3, "needs the key 'when'"),
        ("when: roll; do:", 4, "nothing after it"),
        ("when: roll; iff: yes; do: reverse", 4, "Did you mean 'if'?"),
        ("when: roll; do: reverse; else: reverse", 5, "there is no 'if'"),
        ("when: [roll, skip]; do: reverse", 3, "use 'parts'"),
        ("when: roll; parts: [{when: roll, do: reverse}]", 3, "Move it into a part"),
        ("when: roll; do: reverse; options: {gap: wide}", 5, "'wide' is not a number"),
        ("when: face star; do: reverse", 2, "needs a star face"),
        ("when: roll; do: [move min(1, 2) from pot to player]", 4, "at its comma"),
        ("{when: roll, do: reverse, if: max(pot, 1) > 2}", 3, "at its comma"),
        ('when: roll; do:;   - say "Out: {player}"', 5, "at its colon"),
        ('when: roll; do:;   - say "Next: the pot"', 5, "at its colon"),
        ('when: roll; do: say "Out: {player}"', 4, "at its colon"),
        ('when: roll; do: say "Rule #1"', 4, "a # starts a comment"),
        ("when: roll; if: yes; while: yes; do: reverse", 5, "in place of 'if'"),
        ("when: roll; while: yes; do: reverse; else: reverse", 6, "'while' has no 'else'"),
        ("when: roll; secretly: yes; do: reverse", 4, "needs 'each'"),
        ("when: roll; do:;   - when: skip;     do: reverse", 5, "a step has no 'when'"),
        ("when: roll; do:;   - if: pot > 0", 5, "needs the key 'do'"),
        ("when: roll; if: yes; do: reverse; elif: no", 6, "Under 'else', add a step"),
        ("when: roll; do: |;   reverse;   go again", 4, "its own line"),
        ("when: roll; do: reverse; decks: {a: {b: 0}}", 5, "kinds of card"),
        ("when: roll; do: reverse; decks: {a: {b: 1, B: 2}}", 5, "a card twice"),
        ("when: roll; do: reverse; dice: [L, R]", 5, "expected names"),
        ("when: roll; do: reverse; pieces: {gold: -1}", 5, "a count is from 0"),
        ("when: roll; do: [" + "reverse, " * 101 + "]", 4, "at most 100 actions"),
        ("when: roll; do: reverse; if: " + "not " * 40 + "yes", 5, "nested past the limit"),
        ("when: roll; do: reverse; if: " + "(" * 501, 5, "limit of 500 characters"),
        ("when: roll; do: reverse; if: " + "player in (seated where " * 3 + "yes)))", 5, "'where'"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_misshapen_definition_is_one_mistake(refuse, lines, line, cause):
    (message,) = [found for found in refuse(lines) if not found.startswith(" ")]
    assert message.startswith(f"my.yaml, line {line}: ")
    assert cause in message


def test_all_mistakes_come_at_once_and_none_breeds_another(refuse):
    lines = "when: roll; iff: yes; do:;   - add 1 too cup;   - move cup from pto to plyer"
    messages = [found for found in refuse(lines, "tokens: lots") if not found.startswith(" ")]
    assert [message.split(":")[0][-1] for message in messages] == list("46778")


def test_a_strategy_is_checked_against_the_questions_in_play(refuse):
    assert (
        "Did you mean 'roll again'?"
        in refuse("answers: roll agian; with: no", "rules: [reroll]")[0]
    )
    asks = "  gift:\n    when: roll\n    do: pick('whom', others) wins"
    assert "is answered with a player" in refuse("answers: Whom; with: yes", asks)[0]


def test_a_strategy_may_name_only_what_every_asking_rule_has(refuse):
    asks = "  {}:\n    when: roll\n    if: agrees('go')\n    do: add 1 to {}\n"
    message, *_ = refuse("answers: go; with: n > 1", asks.format("a", "n") + asks.format("b", "m"))
    assert "when b asks, 'n' is not a word of the language" in message


@pytest.mark.parametrize("answer", ["rihgt", """'"rihgt"'"""])
def test_a_strategys_word_must_be_on_offer(refuse, answer):
    asks = '  way:\n    when: roll\n    do: set way to choose("way", ["left", "right"])'
    assert "Did you mean 'right'?" in refuse(f"answers: way; with: {answer}", asks)[0]


def test_two_rules_may_not_both_replace_a_face(refuse):
    (message,) = refuse("when: face C; do: nothing", "  yours: {when: face centre, do: reverse}")
    assert "'mine' already says what C does" in message


def test_an_option_is_checked_where_it_is_used():
    rule = {"options": {"odds": "1/2"}, "when": "roll", "if": "chance(odds)", "do": "reverse"}
    with pytest.raises(InputError, match="from 0 to 1"):
        load_ruleset({"define": {"mine": rule}}, settings={"mine.odds": 2})


def test_an_unknown_rule_says_how_to_define_one():
    with pytest.raises(InputError, match=r"there is no rule 'tax'.*under 'define:'"):
        load_ruleset({"rules": ["tax"]})
