"""The exact number of throws, and so of minutes, against every path played on the hooks."""

import math
from collections import Counter

import pytest
from plain import Plain

from lrc_core import hookimpl, solve
from lrc_core.analysis.exact import lengths
from lrc_core.engine import cells as at

TINY = {"players": 3, "tokens": [2, 1, 1], "dice": 1, "faces": ["L", "C"]}


class SideBets:
    """Throws at the opening, on a skip, and up to three more times after a roll."""

    @hookimpl
    def on_game_start(self, game):
        if "C" in game.roll(1):
            game.roll(1)

    @hookimpl
    def on_skip(self, game):
        game.draw({"ace": 1}, 1)

    @hookimpl
    def on_roll(self, game, roll):
        for _ in range(3 * roll.count("C")):
            if "L" in game.roll(1):
                break


def plain_throws(ruleset):
    plain, found = Plain(ruleset), Counter()
    for cells, chance in plain.endings().items():
        cells = at.padded(list(cells), plain.layout.size)
        found[cells[at.ROLLS] + cells[plain.layout.blocks[at.EXTRA_THROWS]]] += chance
    return found


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": [SideBets], "max_turns": 4},
        {"rules": [SideBets], "faces": ["C", "C", "L"], "tokens": 1, "max_turns": 1},
        {"rules": [SideBets], "faces": ["C"]},
        {"rules": [SideBets, {"round_limit": {"rounds": 2}}]},
        {"rules": ["reroll", {"series": {"games": 2}}], "tokens": 1, "max_turns": 5},
        {"rules": ["roll_off"], "faces": ["C", "dot"], "tokens": 1, "max_turns": 2},
    ],
)
def test_mean_spread_and_distribution(keys):
    plain, result = plain_throws(TINY | keys), solve(TINY | keys, distribution=True)
    mean = sum(n * p for n, p in plain.items())
    sd = math.sqrt(sum((n - mean) ** 2 * p for n, p in plain.items()))
    assert mean > result.rolls.value
    assert (result.throws.value, result.throws.sd) == pytest.approx((mean, sd), abs=1e-8)
    assert dict(result.throws.distribution) == pytest.approx(plain, abs=1e-11)
    minutes = result.minutes
    assert (minutes.value, minutes.sd) == pytest.approx((mean * 8 / 60, sd * 8 / 60), abs=1e-8)
    assert minutes.p95 == pytest.approx(result.throws.p95 * 8 / 60)


@pytest.mark.parametrize("strategies", ["usual", "best"])
def test_the_spread_is_that_of_the_distribution_where_states_come_back(strategies):
    ruleset = TINY | {"faces": ["L", "R", "C", "dot"], "rules": ["reroll", SideBets]}
    throws = solve(ruleset | {"strategies": strategies}, distribution=True).throws
    mean = sum(n * p for n, p in throws.distribution)
    sd = math.sqrt(sum((n - mean) ** 2 * p for n, p in throws.distribution))
    assert (throws.value, throws.sd) == pytest.approx((mean, sd), abs=1e-7)


def test_three_throws_a_turn_take_three_times_as_long():
    thrice = {"define": {"thrice": {"when": "roll", "do": ["reroll", "reroll"]}}}
    once, found = (solve(TINY | keys, distribution=True) for keys in ({}, thrice))
    assert once.throws == once.rolls
    assert found.rolls.value == pytest.approx(once.rolls.value)
    for figure in ("value", "sd", "p50"):
        assert getattr(found.minutes, figure) == pytest.approx(3 * getattr(once.minutes, figure))


def test_a_distribution_that_would_not_fit_is_left_out_with_a_warning(monkeypatch):
    monkeypatch.setattr(lengths, "JOINT_MEMORY", 10)
    result = solve(TINY | {"rules": [SideBets]}, distribution=True)
    assert result.rolls.distribution and result.throws.distribution is None
    assert "throws" in result.warnings[0]
