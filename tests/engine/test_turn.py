"""The order of a turn, and what the engine refuses."""

import contextlib

import pytest

from lrc_core import InputError, RuleError, hookimpl, load_ruleset, play, simulate, solve
from lrc_core.engine.plugins import HOOKS


def rule(**hooks):
    return type("Tried", (), {name: hookimpl(hook) for name, hook in hooks.items()})


def said(playthrough):
    return [e.text for turn in playthrough.turns for e in turn.events if e.kind == "say"]


def test_hooks_fire_in_the_documented_order():
    names = "on_game_start on_turn_start dice_count on_skip on_roll resolve_face on_roll_resolved"
    names += " on_token_zero on_turn_end last_holder_wins next_player on_round_end on_game_end"

    def announcing(name):
        return lambda self, game: game.say(name)

    herald = rule(**{name: announcing(name) for name in names.split()})
    game = play({"players": 3, "tokens": [1, 0, 1], "rules": [herald]}, rolls=". . C")
    start, roll = "on_turn_start dice_count", "on_roll resolve_face on_roll_resolved"
    assert " ".join(said(game)) == (
        f"on_game_start {start} {roll} on_turn_end next_player "
        f"{start} on_skip on_turn_end next_player "
        f"{start} {roll} on_turn_end next_player on_round_end "
        f"{start} {roll} on_token_zero on_turn_end last_holder_wins on_game_end"
    )
    assert game.winners == (3,)


def test_the_first_ending_stands_and_the_turn_plays_out():
    ender = rule(
        on_roll=lambda self, game, player: game.end(player.left),
        on_turn_end=lambda self, game, player: game.end(player),
    )
    game = play({"players": 3, "rules": [ender]}, rolls="CCR")
    assert (game.winners, game.turns[-1].hands, game.net) == ((2,), (0, 3, 4), (-3, 2, 1))


def test_odd_cents_go_to_the_lowest_seats():
    sharing = rule(on_turn_end=lambda self, game: game.end(game.seated))
    game = play({"players": 3, "rules": ["cash", sharing]}, rolls="CC.")
    assert [str(net) for net in game.net] == ["-1.33", "0.67", "0.66"]


def test_rolling_again_does_not_end_a_round():
    again = rule(
        next_player=lambda self, player: player, on_round_end=lambda self, game: game.say("round")
    )
    game = play({"players": 3, "rules": [again]}, rolls="... ...")
    assert ([turn.seat for turn in game.turns[1:]], said(game)) == ([1, 1], [])


def test_dice_sent_to_an_empty_seat_end_a_round_if_they_go_on_past_the_first():
    next_seat = rule(next_player=lambda self, game, player: game.players[player.seat % 3])
    table = {"players": 3, "tokens": 2, "rules": ["elimination", {"round_limit": {"rounds": 2}}]}
    usual, respelt = load_ruleset(table), load_ruleset(table, rules=[next_seat])
    assert solve(respelt).turns.value == pytest.approx(solve(usual).turns.value)
    on_hooks = simulate(respelt, games=200, seed=1, engine="hooks")
    assert on_hooks.turns == simulate(usual, games=200, seed=1).turns


def test_memory_is_private_to_each_rule():
    class Writer:
        @hookimpl
        def on_roll(self, game):
            game.memory.add("n", 5)
            game.say("{n}", n=game.memory["n"])

    reader = rule(on_roll=lambda self, game: game.say("{n}", n=game.memory["n"]))
    assert said(play({"rules": [Writer, reader]}, rolls="... ...")) == ["5", "0", "10", "0"]


def take_two_if_they_are_there(self, game, player):
    with contextlib.suppress(Exception):
        game.move(game.pot, player, 2)


FOULS = [
    ("on_roll", take_two_if_they_are_there, "Catching that does not undo it"),
    ("on_roll", lambda self, game, player: game.move(game.pot, player, 2), "overdrawn move"),
    ("on_roll", lambda self, game, player: game.move(player, game.pot, 2), "overdrawn move"),
    ("on_roll", lambda self, game, player: game.move(player, game.pot, -1), "cannot be negative"),
    ("on_roll", lambda self, game, player: game.move(player, game.pot, 0.5), "whole number"),
    ("on_roll", lambda self, game, player: game.move(player, None), "not None"),
    ("on_roll", lambda self, game, player: game.unseat(player), "cannot leave with tokens"),
    ("on_roll", lambda self, game, player: game.move_all(game.bank, player), "never runs out"),
    ("on_roll", lambda self, game: game.chance(1.5), "from 0 to 1"),
    ("on_roll", lambda self, game: game.choice([]), "at least one option"),
    ("on_roll", lambda self, roll: roll.count("Dot"), "Did you mean 'dot'"),
    ("on_roll", lambda self, roll: roll == ["C", "C", "C"], "use roll.count"),
    ("on_roll", lambda self, game: game.pot or None, "ask for its has_tokens"),
    ("on_roll", lambda self, game: game.pot == 0, "compare its tokens"),
    ("on_roll", lambda self: 1 / 0, "ZeroDivisionError"),
    ("on_roll", lambda self, game: game.choice({1}), r"TypeError.*test_turn.py, line"),
    ("on_roll", lambda self: True, "takes no answer"),
    ("on_roll", lambda self, game: game.count("big", 10**14), "may not pass"),
    ("on_roll", lambda self, game: game.move(game.bank, game.pot, 10**14), "may not pass"),
    ("dice_count", lambda self: "three", "whole number"),
    ("dice_count", lambda self: False, "number of dice or None"),
    ("throw", lambda self: ["X"], "no rule knows the face 'X'"),
    ("resolve_face", lambda self: False, "True or None"),
    ("next_player", lambda self: 2, "expected a player"),
    ("last_holder_wins", lambda self: "yes", "True, False or None"),
    ("on_game_end", lambda self, game, winners: game.move(game.pot, winners[0]), "only read"),
]


@pytest.mark.parametrize(("hook", "deed", "cause"), FOULS, ids=[foul[2] for foul in FOULS])
def test_a_foul_names_the_rule_the_hook_and_a_game_that_repeats_it(hook, deed, cause):
    ruleset = load_ruleset({"rules": [rule(**{hook: deed})]})
    messages = set()
    for engine in ("native", "hooks"):
        with pytest.raises(RuleError, match=cause) as failure:
            simulate(ruleset, games=50, seed=4, engine=engine)
        messages.add(str(failure.value))
    error = failure.value
    with pytest.raises(RuleError) as replay:
        play(ruleset, seed=error.seed, game=error.game)
    assert (error.rule, error.hook) == ("tried", hook)
    assert messages == {str(replay.value)}


def test_a_player_kept_from_an_earlier_hook_cannot_be_used():
    kept = []
    keeper = rule(on_roll=lambda self, player: kept.append(player) or (kept[0].left and None))
    with pytest.raises(RuleError, match="kept after its hook returned"):
        play({"rules": [keeper]}, seed=1)


@pytest.mark.parametrize("hook", sorted(set(HOOKS) - {"on_setup", "describe", "answer"}))
def test_no_hook_is_handed_the_players_that_serve_from_phase_to_phase(hook):
    fresh = []
    looker = rule(**{hook: lambda self, game: fresh.append(game._handles is not game._unseen)})
    for others in ([], ["dot_out"], [{"series": {"games": 2}}]):
        play({"rules": [looker, *others]}, seed=1)
    play({"tokens": 1, "faces": ["C"], "max_turns": 9, "rules": [looker, "dot_out"]}, seed=1)
    assert set(fresh) == {True}


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [("LL", "has 2 dice"), ("LLX", "no face 'x'"), ("CCC CCC CCC", "left over: CCC")],
)
def test_typed_rolls_that_do_not_fit_the_game(rolls, cause):
    with pytest.raises(InputError, match=cause):
        play({"players": 3}, rolls=rolls)


def test_typed_rolls_get_no_odds_if_they_bypass_a_deck():
    with pytest.raises(InputError, match="rule 'cards'"):
        play({"players": 3, "rules": ["cards"]}, rolls="...", odds=True)
