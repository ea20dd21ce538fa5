"""A rule that only listens, counts or says changes no game."""

import pytest

from lrc_core import hookimpl, load_ruleset, simulate, solve
from lrc_core.engine.plugins import HOOKS

EVENTS = [hook for hook in HOOKS if hook.startswith("on_")]


class Fickle:
    """Draws wherever the engine asks, so that one asking more or less shifts every later roll."""

    @hookimpl
    def on_hands_settled(self, game):
        game.count("heads", game.chance(0.5))

    @hookimpl
    def on_token_zero(self, game, player):
        if game.chance(0.2):
            game.move_up_to(game.pot, player, 1)

    @hookimpl
    def last_holder_wins(self, game):
        return game.chance(0.5)

    @hookimpl
    def empty_table_ends(self, game):
        return game.chance(0.5)


def listener(hook):
    def hear(self, game):
        game.count("heard", 1 + game.round + game.turn + game.throws + game.pot.tokens)
        game.say("{p} has the dice.", p=game.roller)

    heard = (lambda self, setup: None) if hook == "on_setup" else hear
    return type("Listener", (), {hook: hookimpl(heard)})


def games_of(rules, engine):
    keys = {"players": 3, "tokens": 2, "rules": [{"series": {"games": 2}}]}
    result = simulate(load_ruleset(keys, rules=rules), games=60, seed=5, jobs=1, engine=engine)
    return result.seats, result.turns


@pytest.mark.parametrize("hook", EVENTS)
def test_listening_changes_no_game(hook):
    plain = games_of([Fickle], "hooks")
    assert games_of([listener(hook), Fickle], "hooks") == plain
    assert games_of([Fickle, listener(hook)], "native") == plain


COIN = {"when": "last_holder", "if": "chance(50%)", "do": "play on"}


def first_seat(**laps):
    define = {"coin": COIN, **({"laps": {"when": "round_end", **laps}} if laps else {})}
    return solve({"players": 3, "tokens": 1, "define": define}).seats[0].win.value


@pytest.mark.parametrize(
    "laps",
    [
        {},
        {"do": "count laps"},
        {"if": "chance(1/3)", "do": 'say "A lap."'},
        {"each": "holders", "do": "count laps for each"},
        {"each": "holders where tokens > 9", "do": "set each.rich to yes"},
    ],
)
def test_a_rounds_end_that_does_nothing_asks_nothing_again(laps):
    assert first_seat(**laps) == pytest.approx(0.281806, abs=5e-7)


@pytest.mark.parametrize("laps", [{}, {"each": "everyone"}])
def test_a_rounds_end_that_writes_a_memory_does(laps):
    assert first_seat(do="set lapped to yes", **laps) == pytest.approx(0.312010, abs=5e-7)
