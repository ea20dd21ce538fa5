"""Every command, with each of its outputs, against each feature that changes what a table is."""

import csv
import json
from pathlib import Path

import pytest
import yaml
from references import assert_close

from lrc_core import Estimate
from lrc_core.analysis.checks import contracts, interplay
from lrc_core.analysis.exact.coach import Coach

pytestmark = pytest.mark.usefixtures("few_probes")

ASKS = {
    "when": "roll_resolved",
    "if": 'player.tokens > 1 and agrees("give", no)',
    "do": "move 1 from player to player.left",
}
FEATURES = {
    "a best seat": {"rules": ["reroll"], "strategies.1": "best"},
    "a series": {"tokens": 1, "rules": [{"series": {"games": 2, "bankroll": 1}}]},
    "teams": {"players": 4, "tokens": 1, "rules": ["teams"]},
    "a defined rule that asks": {"define": {"gift": ASKS}, "strategies": "random"},
    "good seats": {"define": {"gift": ASKS | {"if": 'agrees("give", yes)'}}, "strategies": "good"},
    "by_players": {"by_players": {3: {"pot": 2}, "4..": {"pot": 1}}},
}
FILES = "--json --csv out.csv --html out.html"
GAMES = "--games 300 --seed 1 --jobs 1"


@pytest.fixture(params=FEATURES)
def solves(request, lrc, monkeypatch):
    """Writes my.yaml. Gives a count of the times that best play was solved, and of those due."""
    keys = {"players": 3, "tokens": 2, "dice": 1, **FEATURES[request.param]}
    Path("my.yaml").write_text(yaml.safe_dump(keys))
    limits, make = [], Coach.__init__

    def counted(self, ruleset, max_memory, *others, **named):
        limits.append(max_memory)
        make(self, ruleset, max_memory, *others, **named)

    monkeypatch.setattr(Coach, "__init__", counted)
    return lambda times: limits == [200_000_000] * times * ("strategies.1" in keys)


def written():
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file)), Path("out.html").read_text("utf-8")


def test_run_and_solve_agree_in_every_output(lrc, solves):
    found = {}
    for command in (f"run {GAMES}", "solve"):
        result = json.loads(lrc(f"{command} my.yaml --max-memory 200MB {FILES}").stdout)
        rows, page = written()
        wins = [seat["win"]["value"] for seat in result["seats"]]
        assert [float(row["win"]) for row in rows] == pytest.approx(wins)
        assert f"{result['minutes']['value']:.1f}" in page
        assert f"{wins[0]:.1%}"[:2] in lrc(f"{command} my.yaml --max-memory 200MB").stdout
        found[result["method"]] = result
    for figure in ("turns", "throws", "minutes"):
        sampled, exact = (found[method][figure] for method in ("simulation", "exact"))
        assert abs(sampled["value"] - exact["value"]) <= sampled["high"] - sampled["low"]
    assert solves(4)


def test_compare_and_sweep_give_what_solve_does(lrc, solves):
    turns = json.loads(lrc("solve my.yaml --max-memory 200MB --json").stdout)["turns"]["value"]
    exact = f"--exact --max-memory 200MB {FILES}"
    compared = json.loads(lrc(f"compare my.yaml my.yaml {exact}").stdout)
    assert compared["results"][1]["turns"]["value"] == pytest.approx(turns)
    assert not any(difference["real"] for difference in compared["differences"])
    assert "is the same as" in written()[1]
    swept = json.loads(lrc(f"sweep my.yaml --vary first=1 --sort turns {exact}").stdout)
    assert swept["cells"][0]["result"]["turns"]["value"] == pytest.approx(turns)
    assert float(written()[0][0]["turns"]) == pytest.approx(turns)
    assert solves(4)


def test_check_passes_and_play_tells_the_game(lrc, solves, monkeypatch):
    monkeypatch.setattr(contracts, "MOST_HANDS", 0)  # The fewest turns that it will compare.
    monkeypatch.setattr(contracts, "NATIVE_TURNS", 3_000)
    monkeypatch.setattr(interplay, "ORDER_TURNS", 200)
    assert "FAILED" not in lrc("check my.yaml --max-memory 200MB").stdout
    assert json.loads(lrc("check my.yaml --max-memory 200MB --json").stdout)["native"]
    play = "play my.yaml --seed 1 --max-memory 200MB"
    game = json.loads(lrc(f"{play} --odds --json").stdout)
    winners = [seat for seat, odds in enumerate(game["turns"][-1]["odds"], 1) if odds]
    assert winners == game["winners"]
    assert f"Player {winners[0]}" in lrc(play).stdout
    assert "Player 2" in lrc(f"{play} --as 2").stdout
    assert solves(5)


def test_design_gives_a_file_that_plays_the_same(lrc, solves, few_games):
    brief = "--vary pot=0,2 --where 'turns<=100' --seed 1 --jobs 1 --save new.yaml"
    (best,) = json.loads(lrc(f"design my.yaml {brief} {FILES}").stdout)["designs"]
    turns = json.loads(lrc("solve new.yaml --json").stdout)["turns"]["value"]
    rows, page = written()
    assert best["met"] and not best["changes"] and "meets the brief" in page
    seated = str(best["ruleset"].get("strategies", "usual"))
    column = {"usual": "turns", "good": "good.turns"}.get(seated, "own.turns")
    assert_close(Estimate(*(float(rows[0][column + end]) for end in ("", ".low", ".high"))), turns)


def test_skill_ranks_usual_play_in_every_output(lrc, solves):
    found = json.loads(lrc(f"skill my.yaml --seed 1 --jobs 1 {FILES}").stdout)
    rows, page = written()
    assert [row["strategy"] for row in rows] == [one["name"] for one in found["strategies"]]
    assert ("best" in [row["strategy"] for row in rows]) == bool(found["choices"])
    assert "Skill in my" in page
