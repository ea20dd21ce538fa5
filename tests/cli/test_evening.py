"""What a host is told of an evening, and the percentiles of net."""

import json
import math

import pytest

from lrc_core import load_ruleset, narrate, play, simulate
from lrc_core.analysis.simulation import job, nets
from lrc_core.report.html.page import contents
from lrc_core.report.text.rules import house_rules

SHORT = "party_night --players 3 --set tokens=2 --set series.bankroll=4 --set series.games=4"


def flat(text):
    return " ".join(text.split())


def test_a_report_leads_with_the_hosts_figures(lrc):
    report = flat(lrc(f"run {SHORT} --games 20000 --seed 1").stdout)
    lead = report.partition(" Seat ")[0]
    # The reference has 3.335 games, and 1.3325 of the three guests going broke.
    assert lead.startswith("On average an evening has 3.3 games, and takes 4 minutes.")
    assert "a given guest goes broke is 44." in lead
    assert lead.endswith("a guest loses $4.")
    assert "20,000 evenings" in report


def test_a_page_leads_with_them_too_and_has_each_seats_chance():
    series = {"series": {"games": 2, "bankroll": 1}}
    shown = contents(simulate({"players": 3, "tokens": 1, "rules": [series]}, games=100, seed=1))
    assert "The chance that anyone does is 100.0%" in shown.findings[0]
    assert " ".join(shown.findings).lower().count("on average") == 1
    assert shown.findings[-1].startswith("Nine evenings in ten take from")
    assert shown.tables[1].header[-2:] == ["Net (tokens), p95", "series: went broke"]


@pytest.mark.parametrize("command", ["run --games 100", "solve"])
def test_an_evening_keeps_its_own_pace_and_has_no_figures_of_one_game(lrc, command):
    paced = "--set series.seconds_per_roll=30 --seconds-per-roll 5 --set series.minutes=null"
    result = json.loads(lrc(f"{command} {SHORT} {paced} --json").stdout)
    assert result["minutes"]["value"] == pytest.approx(result["rolls"]["value"] / 2)
    assert "keeps its own time" in result["warnings"][0]
    assert {name for name, value in result["feel"].items() if value} <= {"sample", "idle_share"}


def test_an_evening_is_told_game_by_game():
    series = {"series": {"bankroll": 2, "starter": "same"}}
    ruleset = {"players": ["Ann", "Bob", "Cy"], "tokens": 1, "rules": [series, "prize"]}
    story = flat(narrate(play(ruleset, rolls="C C C . C C")))
    assert "Cy wins after 2 turns and 2 rolls, and takes the pot of 2 tokens. Game 2" in story
    assert story.count("Ann leaves the table") == 1
    assert "Then out 1 Ann 2 2 Cy 2 Ann 3 2 Bob Ann 3 Bob 1 1 Cy" in story
    assert story.endswith("3 Bob 1 1 Cy")
    assert "Bob, in seat 2, rolls next" in story


def test_odd_tokens_left_at_the_end_are_told():
    ruleset = {"players": 4, "tokens": 1, "rules": [{"series": {"games": 1}}, "teams"]}
    assert "Nobody gets the 1 token left" in flat(narrate(play(ruleset, rolls="C C C")))
    assert "Nobody gets" not in flat(narrate(play(ruleset, rolls="C . C")))


@pytest.mark.parametrize(
    ("stake", "currency", "costs", "brings"),
    [("0.5", "$", "$0.50", "$7.50"), ("2", "kr", "2 kr", "7.50 kr")],
)
def test_rules_write_money_alike(stake, currency, costs, brings):
    settings = {"cash.stake": stake, "cash.currency": currency, "series.bankroll": "7.5"}
    said = house_rules(load_ruleset("classic", settings=settings))
    assert f"costs {costs}," in said["cash"] and f"You bring {brings}," in said["series"]


def test_games_that_are_over_as_they_open_are_told_too():
    story = flat(narrate(play({"players": 3, "tokens": [0, 2, 0], "rules": ["series"]})))
    assert story.count("Player 2 wins after 0 turns") == 10
    assert "share the evening, after 10 games and 0 rolls" in story


@pytest.mark.parametrize("engine", ["native", "hooks"])
def test_percentiles_of_net_are_those_of_the_games(monkeypatch, engine):
    monkeypatch.setattr(job, "BATCH_CELLS", 500)
    rules = [{"round_limit": {"rounds": 1}}, {"cash": {"stake": 6}}, {"prize": {"value": 12}}]
    ruleset = load_ruleset({"players": 4, "tokens": [1, 2, 3, 2], "rules": rules})
    games = [play(ruleset, seed=1, game=game).net for game in range(1, 61)]
    result = simulate(ruleset, games=60, seed=1, engine=engine, jobs=2)
    for seat, found in zip(result.seats, zip(*games, strict=True), strict=True):
        expected = [sorted(found)[math.ceil(60 * share) - 1] for share in (0.05, 0.5, 0.95)]
        assert [seat.net.p5, seat.net.p50, seat.net.p95] == expected


def test_too_many_nets_to_keep_give_no_percentiles(monkeypatch):
    monkeypatch.setattr(nets, "MOST_OUTCOMES", 10)
    assert simulate("classic", games=100, seed=1).seats[0].net.p5 is None
