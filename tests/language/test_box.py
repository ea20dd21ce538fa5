"""Decks, other dice, numbered faces, pieces, and what lasts through an evening."""

import pytest
from language.test_meaning import part, said

from lrc_core import InputError, load_ruleset, narrate, play
from lrc_core.testing import Scenario

PIPS = [1, 2, 3, 4, 5, 6]


def table(rule, tokens=(3, 3, 3), **keys):
    return Scenario(define={"mine": rule}, tokens=tokens, **keys)


def test_cards_stay_out_until_the_pile_is_empty():
    rule = part("roll", 'say "{draw(a)}"', decks={"a": {"Tax": 1, "gift": 1}})
    scenario = table(rule).play("... ... ...", chances=["Tax", "gift", "gift"])
    assert said(scenario)[:2] == ['The card drawn from a is "Tax".', "Tax"]
    with pytest.raises(InputError, match="cannot happen here"):
        scenario.play("...", chances=["gift"])


def test_two_decks_with_the_same_cards_are_two_and_numbers_are_numbers():
    rule = part("roll", "move draw(a) + draw(b) from bank to pot", decks={"a": [1, 2], "b": [1, 2]})
    assert table(rule).play("...", chances=[2, 2]).pot == 4


def test_a_memory_equals_no_word_until_it_is_set():
    tell = ['say "{way}"', {"if": 'way != "UP" and player.way != "up"', "do": 'say "neither"'}]
    rule = part("roll", [*tell, 'set way to "Up"', "set player.way to way", *tell])
    assert said(table(rule).play("...")) == ["nothing", "neither", "Up"]


def test_other_dice_and_the_tables_make_one_roll():
    rule = part("dice_count", "roll 1 odd die and 2 dice", dice={"odd": ["W", "dot"]})
    scenario = table(rule, rules=["wild"]).play("-", chances=["W", "CL"])
    assert (scenario.hands, scenario.pot) == ([2, 3, 3], 1)
    with pytest.raises(InputError, match="cannot show 'L'"):
        scenario.play("-", chances=["L", ".."])


def test_the_last_answer_names_the_dice_and_a_reroll_asks_again():
    first = part("dice_count", "roll 2 odd dice")
    last = part("dice_count", "roll 1 die", "agrees('plain')")
    rule = {"parts": [first, last, part("roll", "reroll")], "dice": {"odd": ["C"]}}
    ruleset = {"define": {"mine": rule}, "faces": ["dot"], "strategies": "random", "max_turns": 1}
    for seed in range(6):
        events = play(ruleset, seed=seed).turns[1].events
        answers = [event.answer for event in events if event.kind == "choice"]
        rolls = [event.faces for event in events if event.kind in ("roll", "edit")]
        assert rolls == [{"yes": ("dot",), "no": ("C", "C")}[answer] for answer in answers]


def test_each_rules_faces_can_come_up():
    def own(face):
        rolls = part("dice_count", "roll 1 own die")
        return {"dice": {"own": [face]}, "parts": [rolls, part(f"face {face}", "reverse")]}

    assert load_ruleset({"define": {"a": own("sun"), "b": own("moon")}})


def test_some_dice_are_thrown_again_and_the_others_stay():
    scenario = table(part("roll", "reroll 2 C"))
    assert scenario.play("CCC", chances=["L."]).hands == [1, 4, 3]
    assert scenario.play("LR.").play("CL.", chances=["R"]).pot == 1


@pytest.mark.parametrize("when", ["roll", "face 6"])
def test_numbered_faces(when):
    rule = part(when, 'say "{roll.total} {roll.highest} {roll.lowest} {roll.2} {roll.6+.5}"')
    scenario = table(rule, faces=[*PIPS, "dot"]).play("262 6..")
    assert said(scenario) == ["10 6 2 2 1.5", "6 6 6 0 1.5"]
    assert scenario.hands == [3, 3, 3]


def test_a_roll_with_no_number_totals_0():
    rule = part("roll", ["reroll all 1", 'say "{roll.total} {roll.highest} {roll.lowest}"'])
    assert said(table(rule, faces=[1, "dot"]).play("1..", chances=["."])) == ["0 0 0"]


def test_numbered_faces_need_a_rule_that_reads_them():
    with pytest.raises(InputError, match="no active rule knows the face '1'"):
        table(part("roll", "reverse"), faces=PIPS)
    with pytest.raises(InputError, match="no face of these dice is a number"):
        table(part("roll", "count roll.total n"), extends="plain_dice")


def test_a_designers_own_names_win():
    do = [
        "set draw to roll.total",
        "set player.choose to draw",
        "move.5 * player.choose from pot to player",
    ]
    rule = {"parts": [part("face total", "nothing"), part("roll", do)]}
    assert table(rule, faces=["total", "dot"], pot=2).play("total,total,.").pot == 1


@pytest.mark.parametrize(
    ("do", "hands", "pot"),
    [
        ("move 5 gold from player to player.left", [0, 4, 2], 0),
        (
            ["move all gold from player to pot", "move pot.gold - 1 gold from pot to seat(3)"],
            [0, 2, 3],
            1,
        ),
        ("move 3 gold from bank to player", [5, 2, 2], 0),
        (["move 1 gold from player to discard", "move 2 gold from discard to pot"], [1, 2, 2], 1),
        (
            ["swap player and seat(2)", "seat(2) leaves", "move 1 gold from bank to seat(2)"],
            [2, 2, 2],
            0,
        ),
        (
            [
                "move 1 gold from player to pot",
                {
                    "each": "seated where gold == most(seated, gold)",
                    "do": "move 1 gold from each to pot",
                },
            ],
            [1, 1, 1],
            3,
        ),
    ],
)
def test_pieces_move(do, hands, pot):
    assert table(part("roll", do, pieces={"gold": 2})).play("...").pieces == {"gold": [*hands, pot]}


def test_pieces_give_no_dice_and_count_in_no_net():
    rule = part("turn_start", "move player.gold gold from bank to pot", pieces={"gold": 9})
    plain, golden = (play({"players": 3, **keys}, seed=1) for keys in ({}, {"define": {"a": rule}}))
    assert (golden.net, len(golden.turns)) == (plain.net, len(plain.turns))


def test_pieces_are_narrated_and_shown_beside_the_hands():
    rule = part("roll_resolved", "move 1 gold from player to pot", pieces={"gold": 2})
    told = narrate(play({"players": 3, "define": {"mine": rule}}, rolls="L.. ..."))
    assert "Player 1 passes 1 gold to the pot." in told
    assert ["gold", "1", "2", "2", "1"] in [line.split()[-5:] for line in told.splitlines()]


@pytest.mark.parametrize(("keep", "gold", "winners"), [([], 2, [3]), (["gold"], 3, [1, 3])])
def test_what_is_kept_lasts_through_the_evening(keep, gold, winners):
    scores = part("game_end", "move 1 gold from bank to each", each="winners")
    crowns = part("evening_end", ['say "{player}"', "(everyone where gold > 1 or seat == 9) win"])
    rule = {"parts": [scores, crowns], "pieces": {"gold": 1}, **({"keep": keep} if keep else {})}
    scenario = table(rule, tokens=[1, 1, 1], rules=[{"series": {"games": 3, "starter": "same"}}])
    scenario.play("C C . C C C C")
    assert (scenario.pieces["gold"][2], scenario.winners) == (gold, winners)
    assert said(scenario) == ["Player 2"]


def test_at_the_evenings_end_the_winners_are_those_furthest_ahead_until_it_says():
    rule = part("evening_end", "richest(winners).left wins")
    scenario = table(rule, tokens=[1, 1, 1], rules=[{"series": {"games": 1}}])
    assert scenario.play("C C").winners == [1]
