"""Hands that are emptied at a turn's or a round's end, and endings before the first turn."""

import itertools

import pytest
from references import pairs, reference

from lrc_core import hookimpl, load_ruleset, narrate, play, solve
from lrc_core.testing import Scenario, assert_contracts


class PollTax:
    @hookimpl
    def on_round_end(self, game):
        for player in game.holders:
            game.move(player, game.pot)


class Toll:
    @hookimpl
    def on_turn_end(self, game, player):
        game.move_up_to(player, game.pot, 1)


class Crier:
    @hookimpl
    def on_token_zero(self, game, player):
        game.say("{p}", p=player)


class Domino:
    @hookimpl
    def on_token_zero(self, game, player):
        game.move_up_to(player.left, game.pot, 1)


class LapTax:
    @hookimpl
    def on_round_end(self, game):
        seated = game.seated
        average = sum(player.tokens for player in seated) / len(seated)
        for player in [player for player in seated if player.tokens > average]:
            game.move(player, game.pot)


class TimedCull:
    @hookimpl
    def on_round_end(self, game):
        game.memory["rounds"] = min(game.memory["rounds"] + 1, 3)
        if game.memory["rounds"] == 2:
            for player in [player for player in game.seated if player.tokens < 2]:
                game.move_all(player, game.pot)
                game.unseat(player)


def cried(game):
    return [int(event.text[-1]) for event in game.events if event.rule == "crier"]


def test_a_round_that_leaves_one_holder_ends_the_game():
    game = Scenario(PollTax, Crier, tokens=[2, 1, 1]).play(".. . .")
    assert (game.hands, game.winners, cried(game)) == ([1, 0, 0], [1], [3, 2])


def test_a_hand_emptied_at_a_turns_end_is_heard_of():
    assert cried(Scenario(Toll, Crier, tokens=[1, 3, 3]).play(".")) == [1]


def test_a_hand_that_was_empty_already_is_not_heard_of_again():
    assert cried(Scenario(Toll, Crier, tokens=[1, 3, 3]).play("C ...")) == [1]


def test_hands_emptied_on_hearing_of_another_are_heard_of_once_each():
    assert cried(Scenario(Domino, Crier, tokens=[1, 1, 1, 3, 3]).play("C")) == [1, 2, 3]


@pytest.mark.parametrize(
    "rules", list(itertools.permutations([PollTax, "buy_back", "first_out_wins"]))
)
def test_buying_back_comes_before_winning_by_running_out(rules):
    game = Scenario(*rules, tokens=[3, 1, 1]).play("... . .")
    assert (game.hands, game.winners) == ([2, 1, 1], None)
    assert game.play(".. . .").winners == [2, 3]


@pytest.mark.parametrize("rules", list(itertools.permutations([Toll, "buy_back", "dot_out"])))
def test_buying_back_comes_before_a_re_ante(rules):
    game = Scenario(*rules, tokens=[2, 0, 0]).play("C.")
    assert game.hands == [1, 0, 0]
    assert (game.play("- - C").hands, game.pot) == ([2, 0, 0], 3)


def test_a_table_emptied_at_a_rounds_end_antes_again():
    game = Scenario(PollTax, "dot_out", tokens=[1, 1, 1]).play(". . .")
    assert (game.hands, game.pot, game.roller) == ([1, 1, 1], 3, 1)


def test_elimination_waits_for_the_next_turns_end():
    game = Scenario(PollTax, "elimination", tokens=[3, 3, 1]).play("... ... .")
    assert (game.seated, game.play("..").seated) == ([1, 2, 3], [1, 2])


@pytest.mark.parametrize("seat", range(3))
def test_an_only_holder_wins_at_the_opening(seat):
    result = solve({"players": 3, "tokens": [2 * (s == seat) for s in range(3)]})
    assert (result.seats[seat].win.value, result.turns.value) == (1, 0)
    assert Scenario("dot_out", tokens=[2 * (s == seat) for s in range(3)]).winners is None


@pytest.mark.parametrize(("name", "rule"), [("lap_tax", LapTax), ("timed_cull", TimedCull)])
def test_rules_that_empty_hands_at_a_rounds_end_match_the_reference(name, rule):
    row = next(row for row in reference("variants") if row["name"] == name)
    for figure, found, expected in pairs(solve({"players": 3, "rules": [rule]}), row):
        assert found.value == pytest.approx(expected, abs=1e-8), figure


def test_both_engines_agree_on_late_hands():
    assert_contracts(PollTax, Toll, Domino, "buy_back", "elimination", games=30, players=4)


def test_a_player_who_has_left_does_not_buy_back():
    class Banish:
        @hookimpl
        def on_roll_resolved(self, game, player):
            game.move_all(player, game.pot)
            game.unseat(player)

    assert Scenario(Banish, "buy_back", players=3).play("...").hands == [0, 3, 3]


def test_a_roll_is_said_as_its_faces():
    class Echo:
        @hookimpl
        def on_roll(self, game, roll):
            game.say("That was {roll}.", roll=roll)

    assert "That was R R C." in narrate(play(load_ruleset({}, rules=[Echo]), rolls="RRC"))
