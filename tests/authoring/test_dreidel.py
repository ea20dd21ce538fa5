"""The API is enough for a game that is not Left Center Right."""

from pathlib import Path

import pytest
from references import assert_close

from lrc_core import load_ruleset, narrate, play, simulate, solve

# For two players with five coins each, by the solver in possibly-wrong/token-passing-games.
FIRST_WINS = 0.511676


def dreidel(tokens=5):
    table = {"players": 2, "min_players": 2, "tokens": tokens, "rules": ["dreidel"]}
    plugin = Path(__file__).with_name("dreidel.py")
    return load_ruleset({**table, "faces": ["nun", "gimel", "hey", "shin"]}, plugins=[plugin])


def test_it_is_solved_to_the_published_value():
    assert solve(dreidel()).seats[0].win.value == pytest.approx(FIRST_WINS, abs=1e-6)


def test_it_runs_natively(small_sample):
    result = simulate(dreidel(), games=100_000, seed=1, jobs=1)
    assert (result.engine, result.warnings) == ("native", ())
    assert_close(result.seats[0].win, FIRST_WINS)


def test_an_empty_hand_plays_on_until_it_must_pay():
    game = play(dreidel(tokens=1), rolls="nun hey shin")
    assert [turn.hands for turn in game.turns] == [(0, 0), (0, 0), (0, 1), (0, 1)]
    assert "Player 2 wins after 3 turns" in narrate(game)
