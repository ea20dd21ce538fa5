"""How games unfold, against the same games narrated."""

import statistics

import pytest

from lrc_core import play, simulate

GAMES = 20


def positions(game):
    """Tokens in hands, the pot, holders and players seated, after each number of rolls."""
    found, seated = [], len(game.turns[0].hands)
    for turn in game.turns:
        kinds = [event.kind for event in turn.events]
        seated += kinds.count("seat") - kinds.count("unseat")
        if found and "roll" not in kinds:
            found.pop()
        found.append((sum(turn.hands), turn.pot, sum(map(bool, turn.hands)), seated))
    return found


@pytest.mark.parametrize(
    "ruleset",
    [
        {"players": 4, "rules": [{"elimination": {"after_skips": 1}}, "candy", "buy_back"]},
        {"players": 3, "tokens": [0, 40, 30], "pot": 2, "max_turns": 110},
        {"players": 3, "tokens": [2, 0, 0]},
    ],
)
def test_the_course_is_that_of_the_narrated_games(ruleset):
    course = simulate(ruleset, games=GAMES, seed=3, engine="native").course
    assert course == simulate(ruleset, games=GAMES, seed=3, engine="hooks").course
    games = [positions(play(ruleset, seed=3, game=k)) for k in range(1, GAMES + 1)]
    assert course.rolls[0] == 0 and len(course.rolls) <= 101
    assert course.rolls[-1] == max(map(len, games)) - 1
    bands = course.in_hands, course.pot, course.holders, course.seated
    for point, roll in enumerate(course.rolls):
        assert course.playing[point] == sum(roll < len(game) - 1 for game in games) / GAMES
        columns = zip(*(game[min(roll, len(game) - 1)] for game in games), strict=True)
        for band, values in zip(bands, map(sorted, columns), strict=True):
            assert band.mean[point] == pytest.approx(statistics.mean(values))
            found = band.p5[point], band.p50[point], band.p95[point]
            assert found == (values[0], values[9], values[18])
