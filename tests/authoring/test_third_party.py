"""Rules from outside the toolkit get all that the bundled ones do."""

import json
import shlex
from pathlib import Path

import pytest

from lrc_core import load_ruleset, simulate, solve
from lrc_core.ruleset.model import rules_of
from lrc_core.testing import Scenario

CHARITY = Path(__file__).with_name("charity.py")
EXAMPLE = Path(__file__).parents[2] / "plugins" / "lrc-example"


def charity(**keys):
    return load_ruleset({"players": 3, "rules": ["charity"], **keys}, plugins=[CHARITY])


def scenario(**keys):
    return Scenario(rules_of(charity())[0].kind.cls, **keys)


def test_charity_helps_each_player_once():
    game = scenario(tokens=[1, 1, 1])
    assert game.play("C").hands == [1, 1, 1]
    assert game.play(". . C").hands == [0, 1, 1]


@pytest.mark.parametrize(("lucky", "hands"), [(True, [1, 4, 3]), (False, [1, 3, 3])])
def test_charity_may_favour_the_left_of_three_cs(lucky, hands):
    assert scenario(players=3, pot=1).play("CCC", chances=[lucky]).hands == hands


def test_charity_runs_natively_as_on_the_hooks():
    native = simulate(charity(), games=200, seed=5, jobs=1)
    hooks = simulate(charity(), games=200, seed=5, jobs=1, engine="hooks")
    assert (native.engine, native.warnings) == ("native", ())
    assert (native.seats, native.turns) == (hooks.seats, hooks.turns)


def test_charity_is_solved_exactly():
    exact, sample = solve(charity()), simulate(charity(), games=200_000, seed=5, jobs=1)
    wins = [seat.win.value for seat in exact.seats]
    assert [seat.win.value for seat in sample.seats] == pytest.approx(wins, abs=0.004)


def test_the_example_package_installs_and_runs_natively(shell):
    shell(f"python -m pip install {shlex.quote(str(EXAMPLE))}")
    run = "lrc run classic --rule reverse --rule swap_hands --games 2000 --seed 1 --json"
    result = json.loads(shell(run))
    assert (result["engine"], result["warnings"]) == ("native", [])
    assert result["versions"]["lrc-example"] == "0.1.0"
