"""Teams, second prizes, roll-offs and evenings of games."""

import itertools

import pytest
from references import pairs, reference

from lrc_core import InputError, hookimpl, load_ruleset, play, solve
from lrc_core.ruleset.model import table_of
from lrc_core.testing import Scenario

ROWS = [row for row in reference("variants") if row["group"] in ("bundled", "series")]


def played(rules, rolls, **keys):
    return play({"players": 3, "tokens": 1, "rules": rules, **keys}, rolls=rolls)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_the_solver_matches_the_reference_in_every_order(row):
    for rules in itertools.permutations(row["ruleset"]["rules"]):
        result = solve({**row["ruleset"], "rules": list(rules)})
        for name, found, expected in pairs(result, row):
            assert found.value == pytest.approx(expected, abs=1e-8), name
        counted = {f"{r.name}/{k}": v.value for r in result.rules for k, v in r.counters.items()}
        for name, expected in row.get("counters", {}).items():
            assert counted[name] == pytest.approx(expected, abs=1e-8), name


def test_a_team_wins_together_even_with_a_mate_who_has_left():
    game = Scenario("teams", "elimination", tokens=[1, 1, 1, 1]).play("C C .")
    assert (game.seated, game.winners) == ([3, 4], None)
    assert game.play("C").winners == [1, 3]


@pytest.mark.parametrize("hook", ["next_player", "on_hands_settled"])
def test_teams_see_a_hand_that_was_emptied_unannounced(hook):
    def toll(self, game):
        if game.turn == 2:
            game.move_all(game.roller, game.pot)

    rule = type("Toll", (), {hook: hookimpl(toll)})
    game = played(["teams", rule], ". ." if hook == "on_hands_settled" else ". . .")
    assert game.winners == (1, 3)


def test_uneven_teams_are_dealt_in_turn():
    game = played([{"teams": {"count": 3}}], "C . C C", players=5)
    assert game.winners == (2, 5)


def test_a_team_that_starts_with_every_token_wins_after_one_turn():
    assert Scenario("teams", tokens=[1, 0, 1, 0]).play(".").winners == [1, 3]


@pytest.mark.parametrize("rules", list(itertools.permutations(["teams", "first_out_wins"])))
def test_team_mates_share_a_win_that_another_rule_declares(rules):
    assert Scenario(*rules, tokens=[1, 1, 0, 1]).play("C").winners == [1, 3]


def test_the_runner_up_takes_a_share_rounded_down_and_sits_down_for_it():
    game = Scenario("elimination", "second_prize", tokens=[1, 1, 1], pot=9).play("C C")
    assert (game.hands, game.pot, game.seated, game.winners) == ([0, 2, 1], 9, [2, 3], [3])


@pytest.mark.parametrize("rules", list(itertools.permutations(["second_prize", "teams"])))
def test_a_winners_team_mate_takes_no_second_prize(rules):
    game = Scenario(*rules, "round_limit", tokens=[1, 1, 2, 0], pot=8).play("C" + " . .. - -" * 4)
    assert (game.play(". .. -").winners, game.hands) == ([1, 3], [0, 1, 2, 0])


def test_the_odd_token_of_a_shared_pot_stays_for_the_next_game():
    game = played(["teams", {"series": {"games": 2}}], "C C . C", players=4)
    assert (game.turns[-1].hands, game.turns[-1].pot, game.next_seat) == ((1, 1, 1, 1), 1, 2)


@pytest.mark.parametrize(("starter", "seat"), [("next", 2), ("same", 1), ("winner", 3)])
def test_who_starts_the_second_game(starter, seat):
    assert played([{"series": {"starter": starter}}], "C C").next_seat == seat


@pytest.mark.parametrize("starter", ["next", "same"])
def test_the_start_moves_clockwise_whichever_way_play_passes(starter):
    series = {"series": {"starter": starter, "bankroll": 2}}
    game = played([series], "CC C C", tokens=[2, 1, 1, 1], players=4, direction="counterclockwise")
    assert (game.turns[-1].hands, game.next_seat) == ((0, 1, 1, 1), 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_bankroll_is_in_money_and_the_prize_is_for_the_evening(order):
    rules = [{"series": {"bankroll": "4.99"}}, {"cash": {"stake": "2.50"}}, "prize"][::order]
    game = played(rules, "C C")
    assert (game.finished, game.winners, game.net) == (True, (3,), (-2.5, -2.5, 15))


@pytest.mark.parametrize(("minutes", "finished"), [(2, True), ("2.01", False)])
def test_the_clock_is_read_when_a_game_ends(minutes, finished):
    series = {"series": {"minutes": minutes, "seconds_per_roll": 30}}
    assert played([series], "C C C C").finished is finished


@pytest.mark.parametrize("order", [1, -1])
def test_whoever_is_first_out_twice_sits_out(order):
    rules = ["two_losses", {"series": {"starter": "same"}}][::order]
    assert played(rules, "C C").turns[-1].hands == (1, 1, 1)
    assert played(rules, "C C . C C").turns[-1].hands == (1, 1, 1)
    assert played(rules, "C C C C").turns[-1].hands == (0, 1, 1)


def test_the_most_dots_starts_and_ties_roll_again():
    game = Scenario("roll_off", players=3, chances=["CC.", "C..", "C..", "CCC", "CC."])
    assert game.roller == 3


def test_a_roll_off_is_as_good_as_a_random_start():
    table = {"players": 3, "tokens": [1, 2, 1]}
    fair = solve({**table, "first": "random"})
    for seat, same in zip(solve({**table, "rules": ["roll_off"]}).seats, fair.seats, strict=True):
        assert seat.win.value == pytest.approx(same.win.value, abs=1e-9)


def test_max_turns_allows_for_every_game():
    one, ten = (table_of(load_ruleset({"rules": [{"series": {"games": n}}]})) for n in (1, 10))
    assert ten.max_turns == 10 * one.max_turns


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"teams": {"count": 7}}, "6 players cannot make 7 teams"),
        ({"second_prize": {"share": 2}}, "share"),
        ({"series": {"games": 0}}, "games"),
        ({"series": {"minutes": 0}}, "minutes"),
        ({"series": {"bankroll": 2}}, "costs 3 tokens"),
    ],
)
def test_a_senseless_option_is_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        load_ruleset({"rules": [rule]})


def test_team_mates_share_a_win_that_a_later_rule_awards():
    define = {"upset": {"when": "game_end", "do": "seat(2) wins"}}
    game = Scenario("teams", define=define, tokens=[1, 1, 1, 0]).play(". C")
    assert game.winners == [2, 4]
