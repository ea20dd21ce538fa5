"""Defined rules against the right answers."""

import pytest
from native.test_engines_agree import assert_agree
from references import findings, pairs, reference

from lrc_core import simulate, solve

ROWS = [row for row in reference("variants") + reference("language") if "define" in row["ruleset"]]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_the_solver_matches(row):
    result = solve(row["ruleset"])
    found = [(estimate.value, expected) for _, estimate, expected in pairs(result, row)]
    found += [(result.seats[b["seat"] - 1].win.value, b["win"]) for b in row.get("best", ())]
    rules = {rule["name"]: rule for rule in result.to_dict()["rules"]}
    for name, expected in row.get("counters", {}).items():
        rule, counter = name.split("/")
        found.append((rules[rule]["counters"][counter]["value"], expected))
        if "seat_counters" in row:
            by_seat = [estimate["value"] for estimate in rules[rule]["seat_counters"][counter]]
            found += zip(by_seat, row["seat_counters"][name], strict=True)
    values, expected = zip(*found, strict=True)
    assert values == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("row", reference("language"), ids=lambda row: row["name"])
def test_both_engines_play_the_same_games(row):
    if "best" not in row:
        assert_agree(row["ruleset"], games=8)
        return
    native, hooks = (
        simulate(row["ruleset"], games=8, seed=1, engine=e) for e in ("native", "hooks")
    )
    assert findings(native) == findings(hooks)
