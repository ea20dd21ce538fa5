import itertools
import json
import re

import pytest

from lrc_core import InputError, LimitError, hookimpl, load_ruleset, simulate, solve, sweep
from lrc_core.analysis.sweep import sweeping
from lrc_core.engine.errors import ClusterError

GRID = {"players": "3..4", "tokens": [1, 3]}


def labels(cells):
    return [cell.label for cell in cells]


def picked(**brief):
    swept = sweep("classic", GRID, games=300, seed=1, **brief)
    return [(row["players"], row["tokens"]) for row in swept.to_records()]


def test_each_cell_is_the_run_with_those_settings():
    vary = {"players": range(3, 5), "three_dots": [False, True], "cash.stake": "1,5"}
    swept = sweep("classic", vary, games=100, seed=9)
    grid = list(itertools.product([3, 4], ["off", "on"], [1, 5]))
    assert [tuple(cell.values.values()) for cell in swept.cells] == grid
    for cell in swept.cells:
        alone = simulate(load_ruleset("classic", settings=cell.values), games=100, seed=9)
        assert cell.result.to_records() == alone.to_records()


def test_an_exact_sweep_solves_each_cell_with_its_percentiles():
    (cell,) = sweep({"players": 3}, {"tokens": "1,3"}, exact=True, where="turns.p95>20").cells
    assert cell.result.to_records() == solve({"players": 3}, distribution=True).to_records()


def test_equal_exact_figures_tie_whatever_their_rounding():
    fair = {"players": 3, "first": "random"}
    swept = sweep(fair, {"tokens": "1..3"}, exact=True, where="edge=0", sort="edge,-tokens")
    assert labels(swept.cells) == ["tokens=3", "tokens=2", "tokens=1"]


def test_a_rule_class_can_be_switched_and_its_counters_used():
    class Tally:
        @hookimpl
        def on_skip(self, game):
            game.count("idle turns")

    base = load_ruleset({"players": 3}, plugins=[Tally])
    swept = sweep(base, {"tally": "off,on"}, where="count.tally.idle_turns<0.1", games=200, seed=1)
    assert (labels(swept.cells), labels(swept.excluded)) == (["tally=off"], ["tally=on"])
    misspelt = sweep(base, {"tally": "on"}, sort="count.tally.idle", games=200, seed=1)
    assert "Did you mean 'count.tally.idle_turns'?" in misspelt.warnings[0]


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        ({"where": "turns<15"}, [(3, 1), (4, 1)]),
        ({"where": "Turns.Mean >= 15 and players != 3"}, [(4, 3)]),
        ({"where": "turns<1e3, tokens=1"}, [(3, 1), (4, 1)]),
        ({"where": ["win.4>10%", "unfinished<=0"]}, [(4, 1), (4, 3)]),
        ({"where": "win.4>90%"}, []),
        ({"sort": "turns"}, [(3, 1), (4, 1), (3, 3), (4, 3)]),
        ({"sort": "-tokens, players"}, [(3, 3), (4, 3), (3, 1), (4, 1)]),
        ({"sort": ["net.4", "-tokens"], "where": "tokens=3"}, [(4, 3), (3, 3)]),
    ],
)
def test_where_and_sort_pick_the_cells(brief, expected):
    assert picked(**brief) == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"where": "minuts.p95<=15"}, "Did you mean 'minutes.p95'?"),
        ({"sort": "-ratoi"}, "Did you mean 'ratio'?"),
        ({"sort": "win.5"}, "'win.5' is not a measure"),
        ({"where": "minutes"}, "takes a condition"),
        ({"where": "1<turns<5"}, "takes a condition"),
        ({"where": "turns<len('a')"}, "is not a number"),
        ({"where": "turns<nan"}, "is not a number"),
        ({"where": "edge<2"}, "add a % sign"),
        ({"where": "players=9"}, "players is never '9'"),
        ({"where": "idle_share<5%", "exact": True}, "measured by playing"),
        ({"vary": {"cash": "off,on"}, "sort": "cash"}, "cash is not a number"),
        ({"vary": {"tokns": "1,2"}}, "Did you mean 'tokens'?"),
        ({"vary": {"tokens": "1..3,2"}}, "'2' more than once"),
        ({"vary": {"tokens": []}}, "no values for tokens"),
        ({"vary": {}}, "needs a key to vary"),
        ({"vary": {"tokens": itertools.count(1)}}, "10,000 cells at most"),
        ({"vary": {"tokens": "1..1e12"}}, "10,000 cells"),
        ({"vary": {"tokens": "1..9999", "pot": "1..9999", "dice": "1..99"}}, "varying pot"),
    ],
)
def test_mistakes_are_refused_before_any_game(arguments, cause, monkeypatch):
    monkeypatch.delattr(sweeping, "find_result")
    with pytest.raises(InputError, match=re.escape(cause)):
        sweep("classic", **{"vary": GRID, **arguments})


@pytest.mark.parametrize("vary", ["--vary players", "--vary pot=1 --vary pot=2"])
def test_a_bad_vary_flag_is_refused(lrc, vary):
    assert "--vary" in lrc(f"sweep classic {vary}", status=2).stderr


def test_invalid_cells_are_reported_and_the_rest_run(lrc):
    report = lrc("sweep classic --vary players=2..4 --games 200").stdout
    assert "2 variants, 200 games each" in report
    assert re.search(r"players=2 .* fewer than min_players", report)


def test_a_sweep_of_series_counts_evenings(lrc):
    report = lrc("sweep classic --players 3 --vary series.games=1,2 --games 5 --engine hooks")
    assert "2 variants, 5 evenings each" in report.stdout


def test_a_failed_rule_stops_only_its_cell_and_can_be_replayed(lrc, fragile):
    line = "sweep classic --plugin fragile.py --rule fragile --vary players=3..5 --games 100 --json"
    outcome = lrc(line, status=1)
    data = json.loads(outcome.stdout)
    assert [cell["values"] for cell in data["cells"]] == [{"players": 3}, {"players": 5}]
    assert "four is unlucky" in data["failed"][0]["error"]
    replay = outcome.stderr.splitlines()[-1].strip().removeprefix("lrc")
    assert "four is unlucky" in lrc(replay, status=1).stderr


def test_a_cell_too_big_to_solve_does_not_stop_the_rest():
    swept = sweep("classic", {"players": "30,3"}, exact=True, max_memory=30_000_000)
    assert labels(swept.cells) == ["players=3"]
    assert isinstance(swept.failed[0].error, LimitError)


def test_a_lost_cluster_stops_the_sweep(monkeypatch):
    def lost(*_):
        raise ClusterError("no scheduler")

    monkeypatch.setattr("lrc_core.analysis.simulation.simulate.cluster_pool", lost)
    with pytest.raises(ClusterError):
        sweep("classic", GRID, games=10, cluster="tcp://127.0.0.1:1")


def test_the_report_admits_what_the_sample_cannot_settle(lrc):
    line = "sweep classic --set tokens=6 --vary players=3,4 --games 500 --seed 1"
    words = " ".join(lrc(f"{line} --sort ratio --where 'edge<5%'").stdout.split())
    assert "Too close to a bound to be sure of: players=" in words
    assert "Luck widens" in words
    assert "cannot be told apart" in " ".join(lrc(f"{line} --sort ratio").stdout.split())
    assert "cannot be told apart" not in " ".join(lrc(f"{line} --sort turns").stdout.split())


def test_a_brief_that_mixes_money_and_tokens_is_pointed_out():
    swept = sweep({"players": 3}, {"cash": "off,on", "tokens": [1]}, sort="net.1", exact=True)
    assert "mixes sums in $ and in tokens" in swept.warnings[0]
    assert swept.vary == {"cash": ("off", "on"), "tokens": (1,)}


def test_what_never_happened_is_shown_as_it_is_ranked(lrc):
    table = "classic --players 3 --set series.games=2 --vary series.bankroll=3,9"
    report = lrc(f"sweep {table} --sort count.series.went_broke --games 100 --seed 1").stdout
    assert "The lowest count.series.went_broke is 0.00, with series.bankroll=9." in report
    assert ["9", "0.00"] in [line.split()[:2] for line in report.splitlines()]
