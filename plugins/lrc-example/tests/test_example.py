from lrc_core.testing import Scenario, assert_contracts
from lrc_example.reverse import Reverse
from lrc_example.swap_hands import SwapHands


def test_three_rs_send_the_dice_back_the_other_way():
    game = Scenario(Reverse, players=4).play("RRR")
    assert (game.hands, game.roller) == ([0, 3, 3, 6], 4)


def test_three_more_restore_the_direction():
    assert Scenario(Reverse, players=4).play("RRR RRR").roller == 1


def test_two_rs_do_not_reverse():
    assert Scenario(Reverse, players=4).play("RR.").roller == 2


def test_three_ls_are_passed_and_then_hands_are_swapped():
    assert Scenario(SwapHands, tokens=[4, 1, 7]).play("LLL").hands == [7, 4, 1]


def test_the_richest_player_has_nobody_to_swap_with():
    assert Scenario(SwapHands, tokens=[9, 1, 2]).play("LLL").hands == [6, 4, 2]


def test_two_ls_do_not_swap():
    assert Scenario(SwapHands, tokens=[4, 1, 7]).play("LL.").hands == [2, 3, 7]


def test_contracts():
    assert_contracts(Reverse, SwapHands)
