"""Simulation and the solver against values worked out elsewhere."""

import itertools
import math

import pytest
from references import assert_close, pairs, reference, row_id

from lrc_core import simulate, solve


def in_every_order(ruleset):
    return [{**ruleset, "rules": list(r)} for r in itertools.permutations(ruleset.get("rules", []))]


@pytest.mark.parametrize("row", reference("exact"), ids=row_id)
def test_simulation_matches_the_exact_values(row, small_sample):
    for ruleset in in_every_order(row["ruleset"]):
        for name, found, expected in pairs(simulate(ruleset, games=100_000, seed=1, jobs=1), row):
            assert_close(found, expected, name)


@pytest.mark.parametrize("row", reference("exact"), ids=row_id)
def test_the_solver_matches_the_exact_values(row):
    for ruleset in in_every_order(row["ruleset"]):
        result = solve(ruleset)
        assert result.error_bound < 1e-10
        assert result.warnings == ()
        for name, found, expected in pairs(result, row):
            assert found.value == pytest.approx(expected, abs=1e-8), name


@pytest.mark.parametrize("row", [r for r in reference("classic") if r["players"] <= 6], ids=row_id)
def test_the_solver_matches_the_classic_game(row):
    for name, found, expected in pairs(solve({"players": row["players"], "min_players": 2}), row):
        assert found.value == pytest.approx(expected, abs=1e-8), name


@pytest.mark.parametrize("row", reference("published"), ids=row_id)
def test_simulation_matches_published_simulations(row, small_sample):
    result = simulate({"players": row["players"]}, games=500_000, seed=1)
    for _, found, expected in pairs(result, {"win": row["win"]}):
        error = math.sqrt(expected * (1 - expected) * (1 / row["games"] + 1 / result.games))
        assert abs(found.value - expected) < 4 * error
