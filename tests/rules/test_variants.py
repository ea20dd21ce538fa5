"""What is special about each bundled ruleset that defines its own rule."""

import pytest

from lrc_core import hookimpl, load_ruleset, solve
from lrc_core.testing import Scenario


def at(ruleset, *tokens, **keys):
    return Scenario(extends=ruleset, tokens=tokens, **keys)


def counted(scenario, name):
    return [(e.seat, e.count) for e in scenario.events if e.kind == "count" and e.text == name]


def test_a_sole_holder_needs_three_dots_and_rolls_again_after_a_c():
    game = at("three_dots_to_win", 2, 0, 0).play("C..")
    assert (game.winners, game.roller, game.hands) == (None, 1, [1, 0, 0])
    assert game.play("...").winners == [1]
    assert at("three_dots_to_win", 3, 1, 0).play("...").winners is None


def test_each_new_deal_costs_twice_the_last():
    game = at("double_pot", 1, 0, 0).play("C..")
    assert (game.hands, game.pot, game.winners) == ([1, 0, 0], 1 + 1, None)
    assert game.play("- - C..").pot == 2 + 1 + 3


def test_the_cull_comes_once_after_the_second_round():
    game = at("timed_cull", 2, 3, 4, 4).play(".. ... ... ...")
    assert game.seated == [1, 2, 3, 4]
    assert (game.play(".. ... ... ...").seated, game.pot) == ([2, 3, 4], 2)
    assert game.play("C.. ... ...").seated == [2, 3, 4]


def test_whoever_puts_the_marked_token_in_the_pot_takes_a_quarter():
    game = at("jackpot_chip", 1, 1, 1, pot=6, chances=[1])
    game.play("L").play("CL", chances=[True])
    assert (game.winners, game.hands, game.pot) == ([3], [0, 1, 2], 6)


def test_the_marked_token_is_as_likely_as_any_other_to_end_in_the_pot():
    marked = {"when": "game_end", "do": "count pot tokens"}
    ruleset = load_ruleset("jackpot_chip", players=3, settings={"tokens": 2}).to_dict()
    found = {"when": "game_end", "if": "finder != nobody", "do": "count found"}
    ruleset["define"]["jackpot_chip"]["parts"][-1:] = [found, marked]
    counters = solve(ruleset).to_dict()["rules"][0]["counters"]
    assert counters["found"]["value"] == pytest.approx(counters["tokens"]["value"] / 6)


class OneWildDie:
    """The same by really throwing one die of the other kind."""

    @hookimpl
    def on_setup(self, setup):
        setup.replace_die(*setup.faces, "W")

    @hookimpl
    def throw(self, game, dice):
        return game.roll(1, faces=["L", "R", "C", "W", "dot", "dot"]) + game.roll(dice - 1)


def test_one_wild_die_has_the_odds_of_real_dice():
    real = solve({"players": 3, "rules": ["wild", OneWildDie]})
    defined = solve(load_ruleset("one_wild_die", players=3))
    assert defined.turns.value == pytest.approx(real.turns.value)
    assert defined.seats[0].win.value == pytest.approx(real.seats[0].win.value)


def test_three_wilds_win():
    assert at("three_wilds_win", 3, 4, 4).play("WW. WWW").winners == [2]


@pytest.mark.parametrize(
    ("roll", "hands"),
    [("WCL", [2, 4, 3]), ("WLR", [2, 3, 4]), ("WR.", [3, 3, 3]), ("WWC", [4, 2, 3])],
)
def test_a_wild_cancels_a_c_then_an_l_then_an_r(roll, hands):
    assert at("wild_cancels", 3, 3, 3).play(roll).hands == hands


@pytest.mark.parametrize(("pot", "hands"), [(2, [5, 3, 3]), (1, [5, 2, 2])])
def test_wilds_take_from_a_pot_that_can_pay(pot, hands):
    assert at("wild_takes_pot", 3, 3, 3, pot=pot).play("WW.").hands == hands


def test_six_dice_pay_the_pot_first():
    game = at("six_dice", 3, 3, 3).play("LLRCC.")
    assert (game.hands, game.pot) == ([0, 4, 3], 2)


def test_three_dice_are_rolled_in_the_first_round_only():
    game = at("three_dice_first_round", 2, 1, 1).play("... ... ... .. .")
    assert [len(event.faces) for event in game.events] == [3, 3, 3, 2, 1]


def test_keep_has_one_dot():
    assert load_ruleset("keep").to_dict()["faces"] == ["L", "L", "R", "R", "C", "dot"]


def test_whoever_runs_out_drinks_the_cup():
    game = at("centre_cup", 3, 1, 1, 3).play("CC. L CL")
    assert counted(game, "drinks") == [(2, 2), (3, 1)]


def test_the_most_drinks_wins_when_the_tokens_are_gone():
    game = at("pass_a_shot", 2, 1, 1).play("CC C")
    assert game.winners is None
    assert game.play("C").winners == [1]


def test_the_last_token_into_the_pot_wins():
    assert at("last_to_center", 1, 1, 0).play("C L C").winners == [3]


def test_robin_hood_acts_only_across_a_gap():
    assert at("robin_hood", 3, 2, 2).play("... .. ..").hands == [3, 2, 2]
    assert at("robin_hood", 4, 2, 3).play("... .. ...").hands == [3, 3, 3]


def test_the_lap_tax_falls_on_those_above_the_exact_average():
    assert at("lap_tax", 3, 2, 3).play("... .. ...").hands == [2, 2, 2]
    assert at("lap_tax", 3, 2, 1).play("... .. .").hands == [2, 2, 1]
