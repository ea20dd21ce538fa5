"""What each word does, in positions played with fixed dice."""

import pytest

from lrc_core import RuleError, load_ruleset, play
from lrc_core.engine.plugins import hooks_of
from lrc_core.ruleset.model import rules_of
from lrc_core.testing import Scenario

HANDS = [3, 5, 0, 5, 1]


def part(when, do, condition=None, **keys):
    return {"when": when, "do": do, **({"if": condition} if condition else {}), **keys}


def table(*parts, tokens=HANDS, rules=(), **keys):
    return Scenario(*rules, define={"mine": {"parts": list(parts)}}, tokens=tokens, **keys)


def said(scenario):
    return [event.text for event in scenario.events if event.kind == "say"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("player.left", "Player 2"),
        ("PLAYER.Right.right", "Player 4"),
        ("player.next.seat", "2"),
        ("count(seated where seat mod 2 == 1 and member not in holders)", "1"),
        ("nobody.left", "nobody"),
        ("nobody.tokens + nobody.starting_tokens", "0"),
        ("seat(player.tokens + 1)", "Player 4"),
        ("seat(pot)", "nobody"),
        ("richest(seated)", "Player 2"),
        ("poorest(seated)", "Player 3"),
        ("poorest(holders)", "Player 5"),
        ("richest(seated where tokens == 3 or tokens == 9)", "Player 1"),
        ("richest(unseated)", "nobody"),
        ("count(others) * 10 + count(empty_handed)", "41"),
        ("total(neighbours)", "6"),
        ("count(leaders)", "2"),
        ("average(everyone)", "2.8"),
        ("average(unseated)", "0"),
        ("most(others, tokens)", "5"),
        ("count(seated where tokens > average(holders where tokens < average(seated)))", "3"),
        ("count(seated where left.tokens == 5 and member != player)", "1"),
        ("count(seated where pot < 7 and total(seated where tokens / (pot - 7) > 0) > 0)", "0"),
        ("count(seated where member == pick('who', others, seat(count(choices))))", "1"),
        ("roll.dot * 10 + roll.dice + roll.l", "23"),
        ("turn + round", "2"),
        ("2 + 3 * 4 - 1 - 1", "12"),
        ("-pot mod 4", "1"),
        ("pot * 50%", "3.5"),
        ("pot / 3", "2.33333"),
        ("pot * 1000000 / 3", "2333333.33"),
        ("1 / (pot * 100000)", "0.00000142857"),
        ("(pot - 7) / 2", "0"),
        ("choose('q', 2..pot / 2, 9)", "3"),
        ("choose('q', 2..pot, -1) + choose('q', pot..3)", "9"),
        ("choose('q', [5, 3], 4) + choose('q', [5, 3], pot / 2)", "8"),
        ("choose('q', ['Up', 'Down'], 'DOWN')", "Down"),
        ("count(seated where tokens in 1..3 or tokens / 2 in [0, 2])", "3"),
        ("count(seated where tokens not in [3, pot - 2])", "2"),
    ],
)
def test_a_value(expression, value):
    scenario = table(part("roll", f'say "{{{expression}}}"'), pot=7).play("C..")
    assert said(scenario) == [value]


def test_ties_go_to_the_first_after_the_roller_in_the_direction_of_play():
    rule = part("roll", 'say "{richest(seated)}"')
    scenario = table(rule, tokens=[3, 3, 1, 3], direction="counterclockwise").play("...")
    assert said(scenario) == ["Player 4"]


@pytest.mark.parametrize(
    ("do", "hands", "pot"),
    [
        ("move 1 token from the pot to player", [4, 5, 0, 5, 1], 6),
        ("move pot / 2 from pot to player", [6, 5, 0, 5, 1], 4),
        ("move 9 from player to player.left", [0, 8, 0, 5, 1], 7),
        ("move all from pot to discard", HANDS, 0),
        ("move 2 from bank to seat(3)", [3, 5, 2, 5, 1], 7),
        ("move 1 - pot from pot to player", HANDS, 7),
        ("move 1 from pot to richest(unseated)", HANDS, 7),
        ("swap player and player.right", [1, 5, 0, 5, 3], 7),
        ("swap player and nobody", HANDS, 7),
        (["seat(2) leaves", "move 1 from pot to seat(2)"], [3, 0, 0, 5, 1], 12),
        (["seat(2) leaves", "seat(2) returns", "move 1 from pot to seat(2)"], [3, 1, 0, 5, 1], 11),
        (["set total to 2", "add 3 to total", "move total from pot to player"], [8, *HANDS[1:]], 2),
        (
            ["subtract 2 from player.wins", "move -player.wins from player to pot"],
            [1, *HANDS[1:]],
            9,
        ),
        (
            ["set a to player.left", "set b to a", "set a to nobody", "b leaves"],
            [3, 0, 0, 5, 1],
            12,
        ),
        (["set player.foe to seat(4)", "player.foe leaves"], [3, 5, 0, 0, 1], 12),
        (
            ["set player.foe to player", "seat(2).foe leaves", "player.foe leaves"],
            [0, *HANDS[1:]],
            10,
        ),
    ],
)
def test_an_action(do, hands, pot):
    scenario = table(part("roll_resolved", do), pot=7).play("...")
    assert (scenario.hands, scenario.pot) == (hands, pot)


def test_a_remembered_player_is_equal_to_that_player_alone():
    tell = 'say "{count(seated where king != member)} {poorest(seated where member == king)}"'
    rule = part("roll", [tell, "set king to seat(4)", tell])
    assert said(table(rule).play("...")) == ["5 nobody", "4 Player 4"]


@pytest.mark.parametrize("sign", ["==", "!=", "<", "<=", ">", ">="])
def test_the_quick_count_of_holders_is_the_plain_one(sign):
    def holds(count):
        parts = (part("roll", f'say "{n}"', f"{count} {sign} {n}") for n in (0, 3, 4, 4.5, 5))
        return said(table(*parts).play("..."))

    assert holds("count(holders)") == holds("count(seated where tokens > 0)") != []


@pytest.mark.parametrize("tokens", [[9, 2, 0, 2], [1, 0, 0, 0], [1, 0, 3, 3]])
def test_the_quick_richest_of_the_others_is_the_plain_one(tokens):
    tell = 'say "{richest(others)},{richest(others where yes)}"'
    scenario = table(part("game_start", tell), tokens=tokens, direction="counterclockwise")
    quick, plain = said(scenario)[0].split(",")
    assert quick == plain


def test_a_memory_may_hold_yes_or_no():
    once = part("roll", ["set player.used to yes", "move 1 from bank to pot"], "not player.used")
    assert table(once, tokens=[3, 3, 3]).play("... ... ... ...").pot == 3


def test_each_is_fixed_first_and_goes_round_from_the_roller():
    wave = part("roll", ['say "{each}"', "move all from each to each.left"], each="holders")
    scenario = table(wave, tokens=[1, 0, 1, 1], first=3).play(".")
    assert said(scenario) == ["Player 3", "Player 4", "Player 1"]
    assert scenario.hands == [0, 3, 0, 0]


def test_else_runs_once():
    rule = part("roll", "each leaves", "pot > 0", each="others", **{"else": 'say "no"'})
    assert said(table(rule).play("...")) == ["no"]


@pytest.mark.parametrize(
    ("rule", "winners"),
    [
        (part("roll", "each wins", each="leaders"), [2, 4]),
        (part("roll", "holders where tokens < 4 win"), [1, 5]),
        (part("roll", ["player wins", "leaders win"]), [1]),
        (part("roll", "nobody wins"), []),
        (part("roll", "richest(unseated) wins"), None),
        (part("roll", "unseated win"), None),
    ],
)
def test_an_ending(rule, winners):
    assert table(rule).play("...").winners == winners


def test_at_the_end_tokens_still_move_and_the_winners_may_change():
    rule = part("game_end", ["move 1 from pot to poorest(winners).left", "empty_handed win"])
    scenario = table(rule, tokens=[1, 1, 0]).play("C")
    assert (scenario.hands, scenario.winners) == ([0, 1, 1], [1])


def test_play_on_is_about_the_last_holder():
    rule = part("last_holder", "play on", "player != roller")
    scenario = table(rule, tokens=[1, 1, 0])
    assert scenario.play("C").winners is None
    assert scenario.play(".").winners == [2]


@pytest.mark.parametrize("do", ["move 1 from pot to player.left", "move all from player to pot"])
def test_the_last_holder_wins_wherever_the_tokens_then_move(do):
    assert table(part("last_holder", do), tokens=[1, 1, 0]).play("C").winners == [2]


def test_a_face_runs_for_each_die_in_place_of_any_other_rule_and_sees_the_roll():
    rule = part("face w", "move roll.W from bank to pot")
    scenario = table(rule, rules=["wild"], faces=["W", "dot"], tokens=[3, 3, 3]).play("WW. W..")
    assert (scenario.hands, scenario.pot) == ([3, 3, 3], 2 + 2 + 1)


def test_dice_change_before_an_earlier_part_looks_at_them():
    looks = part("roll", 'say "{roll.L} {roll.R}"')
    scenario = table(looks, part("roll", ["change 2 L to R", "change all C to L"])).play("LC.")
    assert said(scenario) == ["1 1"]
    assert scenario.hands == [1, 6, 0, 5, 2]


def test_a_reroll_has_as_many_dice_as_the_hand_now_allows_and_happens_once():
    rule = part("roll", ["move 1 from player to pot", "reroll", 'say "{roll.dice}"'])
    game = play({"players": 3, "max_turns": 1, "define": {"mine": rule}}, seed=1)
    assert [e.text for turn in game.turns for e in turn.events if e.kind == "say"] == ["2"]


def test_an_empty_hand_may_roll_and_a_full_one_skip():
    rule = part("dice_count", "roll 1 die", "player.tokens == 0", **{"else": "roll 0 dice"})
    kinds = [event.kind for event in table(rule).play("- - .").events]
    assert kinds == ["skip", "skip", "roll"]


def test_who_goes_next():
    scenario = table(
        part("roll", "go again", "roll.dot == 3"),
        part("roll", "seat(4) goes next", "roll.C == 1"),
        part("roll", "reverse", "roll.R == 1"),
        tokens=[9] * 5,
    )
    assert [scenario.play(roll).roller for roll in ("...", "L..", "C..", "R..")] == [1, 2, 4, 3]


def test_who_goes_first():
    assert table(part("game_start", "poorest(holders) goes next")).roller == 5
    assert table(part("game_start", "poorest(unseated) goes next")).roller == 1


def test_the_parts_of_the_opening_run_in_order_though_one_names_the_starter():
    gift = part("game_start", "move 1 from bank to player")
    crown = part("game_start", "set king to seat(3)")
    scenario = table(crown, part("game_start", "king goes next"), gift, tokens=[1, 1, 1])
    assert (scenario.roller, scenario.hands) == (3, [1, 1, 2])


def test_a_part_still_acts_when_an_earlier_rule_has_named_the_starter():
    rules = {
        f"for_{seat}": part("game_start", [f"seat({seat}) goes next", "move 1 from bank to pot"])
        for seat in (2, 3)
    }
    scenario = Scenario(define=rules, tokens=[1, 1, 1])
    assert (scenario.roller, scenario.pot) == (2, 2)


def test_a_wish_to_go_next_that_an_earlier_rule_overrides_does_not_linger():
    rules = {name: part("roll", "go again", "roll.dot == 3") for name in ("one", "two")}
    assert Scenario(define=rules, tokens=[9, 9, 9]).play("... L..").roller == 2


def test_a_chance_is_drawn_only_if_it_matters():
    rule = part("roll", "move 1 from bank to pot", "roll.L > 0 and chance(1/3) or no")
    assert table(rule).play("... L..", chances=[True]).pot == 1


@pytest.mark.parametrize(
    ("usual", "hands"),
    [("", [2, 6, 0, 5, 1]), (", poorest(choices)", [2, 5, 0, 5, 2]), (", player", [2, 6, 0, 5, 1])],
)
def test_the_usual_pick(usual, hands):
    gift = f'move 1 from player to pick("give", others where tokens > 0{usual})'
    assert table(part("roll", gift)).play("...").hands == hands


@pytest.mark.parametrize(
    ("answers", "hands"),
    [
        (["poorest(choices)"], [2, 5, 0, 5, 2]),
        (["poorest(choices)", "seat(4)"], [2, 5, 0, 6, 1]),
        (["poorest(choices)", "richest(choices where tokens > 9)"], [2, 5, 0, 5, 2]),
    ],
)
def test_a_strategy_gives_its_last_answer_that_is_somebody(answers, hands):
    gift = part("roll", 'move 1 from player to pick("give", others where tokens > 0)')
    kind = {"parts": [{"answers": "give", "with": answer} for answer in answers]}
    scenario = Scenario(define={"gift": gift, "kind": kind}, strategies="kind", tokens=HANDS)
    assert scenario.play("...").hands == hands


def test_nobody_usually_agrees_and_an_empty_group_is_not_asked_about():
    rule = part("roll", "nobody wins", 'agrees("stop") or pick("who", unseated) != nobody')
    assert table(rule).play("...").winners is None


def test_a_division_by_zero_names_the_rule_and_the_game():
    rule = part("roll", "move 6 / pot from bank to player")
    with pytest.raises(RuleError, match=r"'share'.*game 3 of seed 5\): it divides by zero"):
        play({"define": {"share": rule}}, seed=5, game=3)


def test_a_rule_has_only_the_hooks_that_it_uses():
    parts = [part("roll", "add 1 to n"), part("skip", "nothing")]
    (rule,) = rules_of(load_ruleset({"define": {"mine": {"parts": parts}}}))
    assert set(hooks_of(rule.kind.cls)) == {"on_roll", "on_skip"}
