"""What each hook and member beyond the plain turn means: in a position, narrated, and solved."""

import pytest
from references import assert_close, figures

from lrc_core import RuleError, hookimpl, narrate, play, simulate, solve
from lrc_core.testing import Scenario

SMALL = {"players": 3, "tokens": 2}


def rule(**hooks):
    """A rule from functions that take `self` first."""
    return type("Trial", (), {name: hookimpl(hook) for name, hook in hooks.items()})


def counted(game):
    return [event.count for event in game.events if event.kind == "count"]


def told(ruleset, rolls):
    """The story, without the columns beside it or its line breaks."""
    turns = narrate(play(ruleset, rolls=rolls)).splitlines()
    return " ".join(" ".join(line[6:66] for line in turns).split())


def assert_same_odds(one, other):
    for ours, theirs in zip(*(figures(solve(r)).values() for r in (one, other)), strict=True):
        assert [e.value for e in ours] == pytest.approx([e.value for e in theirs], abs=1e-9)


THIRD_STARTS = rule(first_player=lambda self, game: game.players[2])


def test_rounds_count_from_the_first_player():
    game = Scenario(THIRD_STARTS, "round_limit", **SMALL)
    assert game.roller == 3
    assert game.play(".. " * 14).winners is None
    assert game.play("..").winners == [1, 2, 3]


def test_naming_the_first_player_is_the_same_as_the_key():
    limit = {"round_limit": {"rounds": 2}}
    named = {**SMALL, "rules": [THIRD_STARTS, limit]}
    assert_same_odds(named, {**SMALL, "first": 3, "rules": [limit]})
    assert "Player 3 goes first" in narrate(play(named, seed=1))


def test_a_random_first_player_gives_thirds_under_a_round_limit():
    anyone = rule(first_player=lambda self, game: game.group("seated").random())
    result = solve({**SMALL, "rules": [anyone, {"round_limit": {"rounds": 1}}]})
    assert [seat.win.value for seat in result.seats] == pytest.approx([1 / 3] * 3)
    assert Scenario(anyone, chances=[2]).roller == 2


L_IS_C = rule(edit_roll=lambda self, roll: ["C" if face == "L" else face for face in roll])


def test_an_edit_sees_typed_rolls_and_cards():
    assert Scenario(L_IS_C, **SMALL).play("LR").hands == [0, 2, 3]
    assert Scenario(L_IS_C, "cards", **SMALL).play("-", chances=[["L", "L"]]).pot == 2
    story = told({**SMALL, "rules": [L_IS_C]}, "L. ..")
    assert "rolls L dot. [trial] The roll becomes C dot. Player 1 passes 1 to the pot." in story


def test_edits_are_chained_and_the_turn_has_one_roll():
    double = type("Double", (), {"edit_roll": hookimpl(lambda self, roll: roll + roll)})
    game = play({"players": 3, "tokens": 4, "dice": 1, "rules": [L_IS_C, double]}, rolls="L .")
    assert (game.turns[1].hands, game.turns[1].pot) == ((2, 4, 4), 2)
    assert "after 2 turns and 2 rolls" in narrate(game)


def test_an_edit_is_solved_as_the_die_that_it_amounts_to():
    edited, die = {**SMALL, "rules": [L_IS_C]}, {**SMALL, "faces": [*"CRC", "dot", "dot", "dot"]}
    assert_same_odds(edited, die)
    odds = play(edited, rolls="L. R.", odds=True), play(die, rolls="C. R.", odds=True)
    assert odds[0].turns[-1].odds == pytest.approx(odds[1].turns[-1].odds)


def test_throwing_again_takes_the_next_typed_roll_and_changes_no_odds():
    again = rule(edit_roll=lambda self, game, player: game.throw(player))
    assert Scenario(again, **SMALL).play("CC L.").hands == [1, 3, 2]
    assert play({**SMALL, "rules": [again]}, rolls="CC L.").turns[1].hands == (1, 3, 2)
    assert_same_odds({**SMALL, "rules": [again]}, SMALL)


def test_a_throw_may_not_throw():
    with pytest.raises(RuleError, match="may not call it"):
        play({"rules": [rule(throw=lambda self, game, player: game.throw(player))]})


def test_other_dice_add_up_to_a_roll():
    die = ["L", "C", "dot"]
    other = rule(throw=lambda self, game, dice: game.roll(1, die) + game.roll(dice - 1, die))
    assert Scenario(other, **SMALL).play("-", chances=["L", "C"]).hands == [0, 3, 2]
    assert_same_odds({**SMALL, "rules": [other]}, {**SMALL, "faces": die})


def test_the_order_of_faces_decides_where_a_last_token_goes():
    hooks = {"throw": lambda self: ["L", "R", "C"], "dice_count": lambda self: 3}
    c_first = rule(**hooks, face_order=lambda self: ["C"])
    assert Scenario(rule(**hooks), **SMALL).play("-").hands == [0, 3, 3]
    assert Scenario(c_first, **SMALL).play("-").hands == [0, 3, 2]
    assert solve({"players": 3, "tokens": [1, 0, 1], "rules": [c_first]}).seats[2].win.value == 1


def test_an_empty_table_can_play_on():
    def refill(self, game):
        game.move(game.pot, game.roller.next)
        return False

    veto = {"last_holder_wins": lambda self: False}
    assert Scenario(rule(**veto), tokens=[1, 0, 0]).play("C").winners == []
    game = Scenario(rule(**veto, empty_table_ends=refill), tokens=[1, 0, 0]).play("C")
    assert (game.winners, game.hands) == (None, [0, 1, 0])


def test_the_win_and_the_pot_go_to_the_edited_winners():
    leftward = rule(edit_winners=lambda self, winners: [winner.left for winner in winners])
    ruleset = {"players": 3, "tokens": 1, "rules": [leftward]}
    assert play(ruleset, rolls="C C").net == (1, -1, 0)
    assert "The win goes to Player 1." in told(ruleset, "C C")
    plain = [seat.win.value for seat in solve({"players": 3, "tokens": 1}).seats]
    wins = [seat.win.value for seat in solve(ruleset).seats]
    assert wins == pytest.approx([plain[2], plain[0], plain[1]])


def test_another_game_restores_the_direction_and_clears_all_but_kept_memory():
    def start(self, game):
        game.count("seen", 10 * game.memory["kept"] + game.memory["lost"] + 100 * game.clockwise)
        game.memory["kept"] = game.memory["lost"] = 1
        game.reverse()

    keep = {"on_setup": lambda self, setup: setup.keep_memory("kept")}
    game = Scenario(rule(**keep, on_game_start=start, play_again=lambda self: True), tokens=[1] * 3)
    assert counted(game.play("C C")) == [100, 110]
    assert (game.hands, game.pot, game.roller, game.winners) == ([1, 1, 1], 0, 1, None)


def test_the_clocks_count_in_this_game():
    def read(self, game):
        game.count("clocks", 100 * game.round + 10 * game.turn + game.rolls)

    clocks = rule(on_game_start=read, on_turn_end=read, on_round_end=read)
    game = Scenario(clocks, "series", tokens=[1, 0, 1]).play(". - . C")
    assert counted(game) == [100, 111, 121, 132, 132, 243, 1, 100]  # The 1 is a game.


def test_a_rule_that_reads_the_round_is_solved_as_one_that_counts_them():
    def limit(self, game):
        if game.round == 2:
            game.end(game.leaders)

    counting = {**SMALL, "rules": [{"round_limit": {"rounds": 2}}]}
    assert_same_odds({**SMALL, "rules": [rule(on_round_end=limit)]}, counting)


def test_the_solver_follows_turns_and_rolls():
    def stop(self, game):
        if game.turn == 4:
            game.count("rolls", game.rolls)
            game.end(game.roller)

    ruleset = {"players": 3, "tokens": 1, "rules": [rule(on_turn_end=stop)]}
    result, cut = solve(ruleset), solve({"players": 3, "tokens": 1, "max_turns": 4})
    assert (result.turns.value, result.rolls.value) == pytest.approx(
        (cut.turns.value, cut.rolls.value)
    )
    sample = simulate(ruleset, games=20_000, seed=1, jobs=1)
    assert_close(sample.rules[0].counters["rolls"], result.rules[0].counters["rolls"].value)


def test_net_counts_what_was_bought_and_counters_go_by_seat():
    def tally(self, game):
        game.group("players").each(lambda p: game.count("net", p.net, p))
        game.count("pot", game.pot.tokens, game.holders[0])

    watcher = rule(on_game_end=tally)
    game = Scenario("buy_back", watcher, tokens=[1, 0, 2]).play("C - .. C")
    assert counted(game) == [-2, 0, 0, 2]
    result = solve({"players": 3, "tokens": 1, "rules": ["buy_back", watcher]})
    by_seat = result.rules[1].seat_counters
    for seat, net, pot in zip(result.seats, by_seat["net"], by_seat["pot"], strict=True):
        assert net.value + pot.value == pytest.approx(seat.net.value)


def test_along_counts_empty_seats_too():
    def look(self, game, player):
        for seats in (1, -1, 6):
            game.count("seat", player.along(seats).seat)

    game = Scenario("elimination", rule(on_turn_end=look), tokens=[1, 0, 1, 1]).play(".")
    assert (game.seated, counted(game)) == ([1, 3, 4], [2, 4, 3])


def test_a_group_is_fixed_when_it_is_made():
    def survey(self, game, player):
        holders = game.group("holders")
        rich = holders.where(lambda p: p.tokens > 1)
        rich.each(lambda p: p.memory.add("tax", -p.tokens) or game.move_all(p, game.pot))
        picks = holders.richest(), holders.poorest(), rich.next()
        for figure in (holders.count, holders.tokens, rich.most("tax"), player in rich):
            game.count("figure", figure)
        for pick in picks:
            game.count("seat", pick.seat)

    game = Scenario(rule(on_turn_end=survey), tokens=[1, 0, 3, 1, 2]).play(".")
    assert counted(game) == [4, 2, -2, 0, 4, 3, 3]
