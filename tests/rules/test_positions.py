"""What each house rule does, in positions small enough to follow by eye."""

from decimal import Decimal

import pytest

from lrc_core import Event, load_ruleset, play
from lrc_core.testing import Scenario
from lrc_house_rules.buy_back import BuyBack
from lrc_house_rules.dot_out import DotOut
from lrc_house_rules.elimination import Elimination
from lrc_house_rules.round_limit import RoundLimit
from lrc_house_rules.three_dots import ThreeDots


def net(rules, rolls, **keys):
    ruleset = load_ruleset({"players": 3, "tokens": 1, "rules": rules, **keys})
    return list(play(ruleset, rolls=rolls).net)


class TestCashAndPrize:
    def test_tokens_cost_and_pay_the_stake(self):
        stake = Decimal("0.10")
        assert net([{"cash": {"stake": "0.10"}}], "C C") == [-stake, -stake, 2 * stake]

    def test_the_currency_is_the_unit(self):
        assert play({"rules": [{"cash": {"currency": "€"}}]}, seed=1).unit == "€"

    def test_the_prize_is_in_the_unit_of_net(self):
        assert net(["prize"], "C C") == [-1, -1, 12]
        assert net([{"cash": {"stake": 5}}, "prize"], "C C") == [-5, -5, 20]

    def test_winners_share_the_prize(self):
        assert net(["prize", {"round_limit": {"rounds": 1}}], ". . C") == [5.5, 5.5, -1]

    def test_with_no_winner_nobody_gets_the_prize(self):
        assert net(["prize", DotOut("no_winner")], "C", tokens=[1, 0, 0]) == [-1, 0, 0]


class TestCandy:
    def test_a_token_can_be_eaten_as_soon_as_it_lands(self):
        game = Scenario("candy", players=3).play("CC.", chances=[True])
        assert (game.hands, game.pot) == ([1, 3, 3], 1)
        assert game.events[-1] == Event("move", "candy", source="pot", target="discard", count=1)

    def test_the_pot_is_otherwise_left_alone(self):
        assert Scenario("candy", players=3).play("CC.", chances=[False]).pot == 2

    def test_an_empty_pot_has_nothing_to_eat(self):
        game = Scenario("candy", players=3).play("...", chances=[True])
        assert [event.kind for event in game.events] == ["roll"]

    def test_a_skip_is_not_a_roll(self):
        assert Scenario("candy", tokens=[0, 3, 3], pot=2).play("-").pot == 2


class TestElimination:
    def test_the_ring_closes(self):
        game = Scenario("elimination", tokens=[1, 3, 3, 3]).play("C R..")
        assert (game.seated, game.hands) == ([2, 3, 4], [0, 2, 3, 4])

    def test_everyone_who_is_empty_leaves_whoever_rolled(self):
        game = Scenario("elimination", tokens=[3, 0, 0, 3]).play("...")
        assert (game.seated, game.roller) == ([1, 4], 4)

    def test_with_two_seated_left_and_right_are_the_same_player(self):
        assert Scenario("elimination", tokens=[1, 3, 3]).play("C LR.").hands == [0, 1, 5]

    def test_alone_you_are_your_own_neighbour(self):
        game = Scenario("elimination", "dot_out", tokens=[1, 2, 0]).play("C LR")
        assert (game.seated, game.hands, game.winners) == ([2], [0, 2, 0], None)

    def test_a_player_leaves_at_the_end_of_their_last_skip(self):
        game = Scenario(Elimination(after_skips=2), tokens=[0, 1, 1]).play("- . .")
        assert game.seated == [1, 2, 3]
        assert game.play("-").seated == [2, 3]

    def test_holding_a_token_starts_the_count_again(self):
        game = Scenario(Elimination(after_skips=2), tokens=[0, 2, 1]).play("- R. . C . . -")
        assert game.seated == [1, 2, 3]
        assert game.play(". . -").seated == [2, 3]

    def test_a_token_lost_within_the_turn_it_came_does_not(self):
        game = Scenario(
            Elimination(after_skips=2), extends="wild", tokens=[0, 2, 1], direction="anticlockwise"
        )
        game.play("- . RW")
        assert game.hands == [0, 2, 1]
        assert game.play("-").seated == [2, 3]


class TestThreeDots:
    def test_the_pot_is_taken_and_play_goes_on(self):
        game = Scenario("three_dots", players=3, pot=4).play("...")
        assert (game.hands, game.pot, game.winners) == ([7, 3, 3], 0, None)

    def test_two_dots_are_not_enough_even_with_two_dice(self):
        assert Scenario("three_dots", tokens=[2, 3, 3], pot=4).play("..").pot == 4

    def test_the_pot_is_taken_before_a_c_of_the_same_roll_lands(self):
        game = Scenario("three_dots", tokens=[5, 3, 3], pot=4, dice="unlimited").play("C....")
        assert (game.hands, game.pot) == ([8, 3, 3], 1)

    def test_it_can_end_the_game(self):
        game = Scenario(ThreeDots(ends_game=True), players=3, pot=4).play("L.. ...")
        assert (game.winners, game.pot) == ([2], 4)


class TestDotOut:
    def test_the_last_holder_must_roll_dots(self):
        game = Scenario("dot_out", tokens=[1, 2, 0]).play("C")
        assert game.winners is None
        assert game.play("..").winners == [2]

    def test_dots_do_not_win_while_another_player_has_tokens(self):
        assert Scenario("dot_out", tokens=[1, 1, 0]).play(".").winners is None

    def test_any_other_roll_resolves_as_usual(self):
        game = Scenario("dot_out", tokens=[2, 0, 0]).play("C.")
        assert (game.hands, game.winners) == ([1, 0, 0], None)

    def test_having_been_alone_on_an_earlier_turn_does_not_count(self):
        assert Scenario("dot_out", tokens=[2, 0, 0]).play("L. .").winners is None

    def test_a_reante_seats_everyone_and_keeps_the_pot(self):
        game = Scenario("dot_out", "elimination", tokens=[1, 2, 1]).play("C CC C")
        assert (game.hands, game.pot) == ([1, 2, 1], 4)
        assert (game.seated, game.roller, game.winners) == ([1, 2, 3], 1, None)

    def test_a_reante_is_paid_for(self):
        assert net(["dot_out"], "C C C C C .") == [-2, -2, 4]

    def test_or_else_nobody_wins(self):
        assert Scenario(DotOut("no_winner"), tokens=[1, 0, 0]).play("C").winners == []

    def test_there_is_no_reante_once_the_game_is_over(self):
        game = Scenario("dot_out", "first_out_wins", tokens=[1, 0, 0]).play("C")
        assert (game.winners, game.hands) == ([1], [0, 0, 0])


class TestBuyBack:
    def test_each_player_has_so_many_buy_backs(self):
        game = Scenario(BuyBack(times=2, tokens=2), tokens=[1, 1, 1])
        assert game.play("C . . CC").hands == [2, 1, 1]
        assert game.play("C . CC").hands == [0, 2, 1]

    @pytest.mark.parametrize("other", ["elimination", "first_out_wins"])
    def test_a_buyer_has_not_run_out(self, other):
        game = Scenario(other, "buy_back", tokens=[1, 1, 0]).play("C")
        assert (game.hands, game.winners) == ([1, 1, 0], None)
        assert 1 in game.seated

    def test_starting_with_nothing_is_not_running_out(self):
        assert Scenario("buy_back", tokens=[0, 1, 1]).play("-").hands == [0, 1, 1]

    def test_the_cost_counts_in_net(self):
        assert net(["buy_back"], "C C . C C") == [-2, -2, 4]


class TestWild:
    def game(self, policy, tokens, **keys):
        return Scenario(extends="wild", rules=[{"wild": {"policy": policy}}], tokens=tokens, **keys)

    @pytest.mark.parametrize(
        ("policy", "hands"),
        [
            ("richest", [10, 0, 2, 1, 2]),
            ("poorest", [10, 0, 2, 0, 3]),
            ("next", [10, 0, 1, 1, 3]),
        ],
    )
    def test_the_policy_picks_another_holder(self, policy, hands):
        assert self.game(policy, [9, 0, 2, 1, 3]).play("W..").hands == hands

    def test_the_holder_is_picked_afresh_for_each_token(self):
        assert self.game("richest", [3, 2, 2]).play("WW.").hands == [5, 1, 1]
        assert self.game("random", [3, 2, 2]).play("WW.", chances=[3, 2]).hands == [5, 1, 1]

    def test_ties_follow_the_order_of_play(self):
        game = self.game("richest", [3, 2, 2], direction="counterclockwise")
        assert game.play("W..").hands == [4, 2, 1]

    def test_each_seat_may_have_its_own_policy(self):
        game = self.game(["richest", "poorest", "next"], [1, 1, 5])
        assert game.play("W W").hands == [1, 2, 4]

    def test_tokens_are_passed_before_any_is_taken(self):
        assert self.game("richest", [3, 2, 3]).play("WL.").hands == [3, 2, 3]

    def test_there_may_be_nobody_left_to_take_from(self):
        game = self.game("richest", [2, 1, 0]).play("WW")
        assert (game.hands, game.winners) == ([3, 0, 0], [1])

    def test_three_take_the_pot_instead(self):
        game = self.game("richest", [3, 3, 3], pot=4).play("WWW")
        assert (game.hands, game.pot, game.winners) == ([7, 3, 3], 0, None)


class TestFirstOutWins:
    def test_running_out_beats_being_the_last_holder(self):
        assert Scenario("first_out_wins", tokens=[1, 1, 0]).play("L").winners == [1]

    def test_starting_with_nothing_is_not_running_out(self):
        assert Scenario("first_out_wins", tokens=[0, 1, 1]).play("- .").winners is None

    def test_players_who_run_out_together_share(self):
        game = Scenario("first_out_wins", extends="wild", tokens=[2, 1, 1]).play("WW")
        assert game.winners == [2, 3]


class TestRoundLimit:
    def test_the_leaders_share_when_the_last_round_ends(self):
        game = Scenario(RoundLimit(rounds=2), tokens=[2, 2, 2]).play(".. .. .. C. ..")
        assert game.winners is None
        assert game.play("..").winners == [2, 3]

    def test_rounds_are_counted_from_the_first_seat_even_when_it_is_empty(self):
        game = Scenario(RoundLimit(rounds=1), "elimination", tokens=[2, 1, 1], first=2)
        assert game.play("C .").winners is None
        assert game.play("..").winners == [1]

    def test_an_earlier_ending_stands(self):
        game = Scenario(RoundLimit(rounds=1), "first_out_wins", tokens=[2, 2, 1])
        assert game.play(".. .. C").winners == [3]
