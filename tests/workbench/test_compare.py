import json
import math
from collections import Counter
from pathlib import Path
from statistics import NormalDist

import attrs
import numpy as np
import pytest

from lrc_core import InputError, compare, hookimpl, simulate
from lrc_core.analysis.compare.differences import differences
from lrc_core.analysis.results import estimates
from lrc_core.analysis.results.result import Feel, Seat

THREE = {"name": "three", "players": 3}
REFERENCE = json.loads(
    Path(__file__).parent.with_name("reference").joinpath("exact.json").read_text()
)


def reference(ruleset):
    return next(row for row in REFERENCE if row["ruleset"] == ruleset)


def by_measure(comparison, variant=1):
    return {d.measure: d for d in comparison.differences if d.variant == variant}


def test_each_variant_is_the_run_with_the_next_seed():
    comparison = compare(THREE, THREE, {"players": 4}, games=300, seed=7)
    assert comparison.names[:2] == ("three", "three (2)")
    for seed, result in enumerate(comparison.results, 7):
        assert result.to_dict() == simulate(result.ruleset, games=300, seed=seed).to_dict()


def test_the_largest_seed_wraps_round():
    assert compare(THREE, THREE, games=5, seed=2**63 - 1).results[1].seed == 0


@pytest.mark.parametrize("how", [{"exact": True}, {"games": 30_000, "seed": 1}])
def test_differences_hold_the_true_ones(how):
    plain, uneven = {"players": 3}, {"players": 3, "tokens": [4, 3, 2]}
    before, after = reference(plain), reference(uneven)
    truth = {
        "turns": after["turns"] - before["turns"],
        "win.1": after["win"][0] - before["win"][0],
        "net.3": after["net"][2] - before["net"][2],
        "edge": np.ptp(after["win"]) - np.ptp(before["win"]),
    }
    found = by_measure(compare(plain, uneven, **how))
    for name, value in truth.items():
        assert found[name].low - 1e-9 <= value <= found[name].high + 1e-9
    assert found["win.1"].real and found["net.3"].real
    assert found["turns"].real == ("exact" in how)  # 0.03 of a turn is too small to sample.


def test_solving_one_game_written_two_ways_shows_no_difference():
    rules = ["three_dots", "elimination"]
    comparison = compare({**THREE, "rules": rules}, {**THREE, "rules": rules[::-1]}, exact=True)
    assert comparison.differences
    assert not any(difference.real for difference in comparison.differences)


def test_an_interval_is_bonferronis():
    comparison = compare(THREE, {"players": 4}, {"players": 5}, games=2000, seed=1)
    first, other = (result.turns for result in comparison.results[:2])
    tests = sum(d.real is not None for d in comparison.differences)
    margin = NormalDist().inv_cdf(1 - 0.025 / tests) * math.sqrt((first.sd**2 + other.sd**2) / 2000)
    assert by_measure(comparison)["turns"].high == pytest.approx(other.value - first.value + margin)


def test_luck_alone_seldom_makes_any_difference_real():
    """Fair tables, with samples of unlike size, so that one's edge is the more inflated."""
    template = attrs.evolve(simulate(THREE, games=100, seed=1), feel=Feel())
    random, net = np.random.default_rng(1), template.no_winner

    def fair_sample(games):
        wins = random.multinomial(games, [1 / 20] * 20).tolist()
        shares = [estimates.share_of(n, n, games) for n in wins]
        seats = tuple(Seat(n, "", win, net, net) for n, win in enumerate(shares, 1))
        fairness = estimates.sampled_fairness(seats, wins, games)
        return attrs.evolve(template, games=games, seats=seats, fairness=fairness)

    trials = [differences([fair_sample(100_000), fair_sample(2000)]) for _ in range(200)]
    alarms = Counter(d.measure for trial in trials for d in trial if d.real)
    assert sum(alarms.values()) <= 0.05 * len(trials)
    assert alarms["edge"] == alarms["ratio"] == 0


def test_a_handful_of_games_proves_nothing(lrc):
    assert {d.real for d in compare(THREE, "classic", games=1, seed=1).differences} == {None}
    assert "takes 100 games" in lrc("compare classic wild --games 2").stdout


def test_a_pot_that_is_seldom_won_proves_nothing():
    seldom = {**THREE, "max_turns": 2}
    found = by_measure(compare(seldom, seldom, games=1000, seed=14))
    assert (found["pot_won"].real, found["turns"].real) == (None, False)


def test_a_counter_that_one_variant_never_uses_counts_as_zero():
    rules = [{"dot_out": {"if_empty": if_empty}} for if_empty in ("no_winner", "reante")]
    comparison = compare(*({**THREE, "tokens": 1, "rules": [rule]} for rule in rules), exact=True)
    change = by_measure(comparison)["count.dot_out.re-antes"]
    assert change.real
    assert change.value == comparison.results[1].rules[0].counters["re-antes"].value


def test_seats_and_sums_are_compared_only_where_they_mean_the_same():
    comparison = compare(THREE, {"players": 4}, {**THREE, "rules": ["cash"]}, games=200, seed=1)
    asked = {"win.1", "net.1", "pot_won", "turns"}
    assert asked & set(by_measure(comparison, 1)) == {"pot_won", "turns"}
    assert asked & set(by_measure(comparison, 2)) == {"win.1", "turns"}


def test_a_rule_class_can_be_compared():
    class Sudden:
        @hookimpl
        def on_turn_end(self, game, player):
            game.end([player])

    comparison = compare(THREE, {**THREE, "rules": [Sudden]}, games=200, seed=1)
    assert comparison.results[1].turns.value == 1
    assert by_measure(comparison)["turns"].real


def test_ctrl_c_keeps_what_was_played(interrupt_at):
    comparison = compare(THREE, "wild", "cash", games=500, progress=interrupt_at("wild"))
    assert comparison.partial
    assert [result.partial for result in comparison.results] == [False, True]


def test_the_report_says_which_differences_are_real(lrc):
    report = lrc("compare classic first_out_wins cash --players 4 --games 3000 --seed 1").stdout
    words = " ".join(report.split())
    assert "seeds 1, 2 and 3" in words
    assert "% shorter than in classic" in words
    assert "no real difference between cash and classic" in words
    assert max(map(len, report.splitlines())) <= 80


def test_many_variants_fit_eighty_columns_with_every_figure_whole(lrc):
    command = "compare" + " counterclockwise" * 7 + " --players 3 --games 200 --seed 1"
    side_by_side = lrc(command).stdout.partition("Side by side")[2].partition(" against ")[0]
    lines = side_by_side.splitlines()
    shown = [word for line in lines if line.startswith("Turns") for word in line.split()[2:]]
    results = json.loads(lrc(f"{command} --json").stdout)["results"]
    assert shown == [f"{result['turns']['value']:.1f}" for result in results]
    assert max(map(len, lines)) <= 80


def test_a_failed_rule_gives_the_command_for_its_own_variant(lrc, fragile):
    Path("four.yaml").write_text("players: 4")
    line = "compare classic four.yaml --plugin fragile.py --rule fragile --games 20 --seed 5"
    replay = lrc(line, status=1).stderr.splitlines()[-1].strip()
    assert replay.startswith("lrc play four.yaml") and "--seed 6" in replay
    assert "four is unlucky" in lrc(replay.removeprefix("lrc"), status=1).stderr


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="two rulesets or more"):
        compare("classic")
    with pytest.raises(InputError, match="takes no --games"):
        compare("classic", "cash", exact=True, games=10)
