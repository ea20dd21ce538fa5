"""The report of `run` and `solve`: its verdict, its figures and its size."""

import json
import re
from decimal import Decimal

import attrs
import pytest

import lrc_core
from lrc_core.analysis.exact import solve as solving
from lrc_core.analysis.results.result import Estimate
from lrc_core.report.text import numbers, words


def verdict_of(result):
    return " ".join(re.split(r"\n\w+: \d+ players", result.stdout)[0].split())


def row(report, label):
    return next(line for line in report.splitlines() if line.strip().startswith(label)).split()


def test_the_report_shows_the_figures_of_the_json_on_one_screen(lrc):
    command = "run last_dollar --games 2e4 --seed 7 --seconds-per-roll 5"
    report, found = lrc(command).stdout, json.loads(lrc(f"{command} --json").stdout)
    assert len(report.splitlines()) <= 30
    assert max(map(len, report.splitlines())) <= 80
    assert "6 players, 20,000 games, seed 7" in report
    for seat in found["seats"]:
        _, _, _, win, low, _, high, *_, net = row(report, f"{seat['seat']}  Player")
        shown = [float(text.rstrip("%")) / 100 for text in (win, low, high)]
        assert shown == pytest.approx(list(seat["win"].values()), abs=0.0005)
        assert float(net.replace("$", "")) == pytest.approx(seat["net"]["value"], abs=0.005)
    for label in ("Turns", "Rolls", "Minutes"):
        expected = [found[label.lower()][key] for key in ("value", "sd", "p5", "p50", "p95")]
        assert list(map(float, row(report, label)[1:6])) == [round(x, 1) for x in expected]
    feel, (rule,) = found["feel"], found["rules"]
    reantes = rule["counters"]["re-antes"]["value"]
    for pattern in (
        rf"Best-to-worst ratio.* {found['fairness']['ratio']:.3f}",
        rf"Pot won +\${feel['pot_won']['value']:.2f}",
        rf"Most spent, p95 +\${feel['spend_p95']:.2f}",
        rf"Time unable to roll\* +{feel['idle_share']['value']:.1%}",
        rf"Longest wait.*\* +{feel['longest_wait']['value']:.1f}",
        rf"Winner had run out\* +{feel['comeback']['value']:.1%}",
        rf"Lead changes\* +{feel['lead_changes']['value']:.1f}",
        rf"\* in the first {feel['sample']:,} games",
        rf"dot_out +{rule['fired']['value']:.2f} +re-antes {reantes:.2f}",
        "at 5 s a roll",
    ):
        assert re.search(pattern, report), pattern


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("run classic --players 3 --games 1e5", r"Seat 3 is best and seat 1 is worst, by .*\d%\.$"),
        ("run classic --games 2e5", r"Seat 5 is best .* Seats 1 and 3 could also be the worst\.$"),
        ("run classic --games 200", "This sample cannot tell the seats apart"),
        ("solve classic --players '[Al, Bo, Cy]'", r"Seat 3 \(Cy\) is best and seat 1 \(Al\) is"),
        ("solve classic --players 3 --set first=random", r"Every seat .* same chance .* 33\.3333%"),
        ("solve classic --players 3 --set 'tokens=[1,0,0]'", r".* is level with the (best|worst)"),
        (
            "solve classic --set dot_out.if_empty=no_winner --set tokens=1 --set 'faces=[C]'",
            "Nobody can win",
        ),
        (
            "run classic --set 'faces=[dot]' --games 20",
            "These games do not end: 100.0% .*max_turns",
        ),
        (
            "run classic --set max_turns=90 --games 300",
            r"Some games do not end in time: .*turns \(90\)\.$",
        ),
    ],
)
def test_the_verdict_comes_first(lrc, command, verdict):
    seed = " --seed 1" if command.startswith("run") else ""
    assert re.match(verdict, verdict_of(lrc(command + seed)))


def test_warnings_go_to_stderr_and_leave_the_json_whole(lrc):
    result = lrc("run classic --set max_turns=5 --games 100 --json")
    (warning,) = json.loads(result.stdout)["warnings"]
    assert "max_turns" in warning
    assert f"Warning: {warning}" in result.stderr


def test_a_big_table_is_summarised_with_its_best_and_worst_seats(lrc):
    command = "run classic --players 100 --games 500 --seed 1"
    report, found = lrc(command).stdout, json.loads(lrc(f"{command} --json").stdout)
    seats = {int(seat) for seat in re.findall(r"^ *(\d+)  Player", report, re.MULTILINE)}
    assert {1, 100, found["fairness"]["best"], found["fairness"]["worst"]} <= seats
    assert len(report.splitlines()) <= 30
    assert len(found["seats"]) == 100


def test_a_ratio_that_may_be_luck_is_marked(lrc):
    assert "ratio (luck?)" in lrc("run classic --games 200 --seed 1").stdout
    assert "luck" not in lrc("run classic --players 3 --games 1e4 --seed 1").stdout


def test_an_exact_report_has_percentiles_only_with_the_distribution(lrc):
    brief = lrc("solve classic --players 3").stdout
    full = lrc("solve classic --players 3 --distribution").stdout
    assert re.search(r"exact, [\d,]+ states, error bound \d", brief)
    assert "--distribution adds" in brief
    turns = lrc_core.solve({"players": 3}, distribution=True).turns
    assert row(full, "Turns")[3:6] == [str(turns.p5), str(turns.p50), str(turns.p95)]


def test_an_exact_report_shows_an_error_that_matters(lrc, monkeypatch):
    exact = lrc_core.solve({"players": 3})
    seats = [attrs.evolve(seat, win=Estimate(0.3, 0.299, 0.301)) for seat in exact.seats]
    rough = attrs.evolve(exact, seats=seats, error_bound=1e-3, unexplored=1e-3)
    monkeypatch.setattr(solving, "run_solver", lambda *_, **__: rough)
    report = lrc("solve classic").stdout
    assert "30.00%  29.90 to 30.10" in report
    assert "Unexplored: 0.001" in report


def test_the_histogram_has_the_shape_of_the_lengths(lrc):
    # Each turn ends the game half the time, so each bar is half the one before.
    game = "--set 'tokens=[1,1]' --players 2 --set min_players=2 --set 'faces=[C,dot]'"
    assert row(lrc(f"solve classic {game} --distribution").stdout, "Turns")[6:] == [
        "1",
        "█▄▂▁▁▁▁▁▁▁▁",
        "11",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (numbers.amount(-1.5, "$"), "-$1.50"),
        (numbers.amount(-0.001, "$", signed=True), "$0.00"),
        (numbers.amount(1234, "kr", signed=True), "+1,234.00 kr"),
        (numbers.amount(Decimal(10**20) + Decimal("0.01"), "€"), "€100,000,000,000,000,000,000.01"),
        (numbers.amount(-1, "tokens", places=0), "-1 token"),
        (numbers.percent(1e-6), "<0.1%"),
        (numbers.percent(1 - 1e-6), ">99.9%"),
        (numbers.percent(0), "0.0%"),
        (numbers.number(0.00123, 2), "0.0012"),
        (words.listing("ABC"), "A, B and C"),
    ],
)
def test_figures_in_words(text, expected):
    assert text == expected
