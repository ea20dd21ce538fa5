"""What a designer needs of a report to settle up, to handicap a seat and to hand results on."""

import base64
import html
import json
import re

import attrs
import pytest
from rich.console import Console

from lrc_core import Estimate, export, load_ruleset, simulate, sweep
from lrc_core.report.html.rule_sheet import rule_sheet
from lrc_core.report.terminal.catalogue import ruleset_report
from lrc_core.report.terminal.layout import unpadded
from lrc_core.report.terminal.summary import Report

pytestmark = pytest.mark.usefixtures("small_sample")

LEAVING = "classic --players 5 --set 'tokens=[4,0,1,2,0]' --set pot=8 --set first=3"
SPLIT = [4.32, 2.68, 2.39, 2.54, 3.08]


def words(result):
    return " ".join(result.stdout.split())


def test_an_uneven_start_leads_with_what_each_seat_takes_home(lrc):
    assert words(lrc(f"solve {LEAVING}")).startswith(
        "From this start, the seats take home 4.32, 2.68, 2.39, 2.54 and 3.08 tokens"
    )
    assert "take home $1.08, $0.67, " in words(lrc(f"solve {LEAVING} --set cash.stake=0.25"))
    assert "home" not in lrc("solve classic --players 3").stdout


def test_a_sample_takes_home_the_same(lrc):
    seats = json.loads(lrc(f"run {LEAVING} --games 2e4 --seed 1 --json").stdout)["seats"]
    homes = [seat["takes_home"] for seat in seats]
    assert sum(home["value"] for home in homes) == pytest.approx(15)
    assert all(home["low"] < true < home["high"] for home, true in zip(homes, SPLIT, strict=True))


def test_a_sweep_sorts_by_what_a_seat_takes_home():
    swept = sweep({"players": 3}, {"tokens.1": "2..4"}, sort="-takes_home.1", games=2000, seed=1)
    assert [cell.values["tokens.1"] for cell in swept.cells] == [4, 3, 2]


def test_a_handicapped_seat_is_shown_at_a_big_table(lrc):
    assert (
        "Player 12" in lrc("run classic --players 24 --set tokens.12=4 --games 9 --seed 1").stdout
    )


def test_a_rival_for_best_is_shown_at_a_big_table():
    result = simulate({"players": 24}, games=10, seed=1)
    wins = {2: Estimate(0.3, 0.28, 0.32), 13: Estimate(0.29, 0.27, 0.31)}
    seats = [attrs.evolve(s, win=wins.get(s.seat, Estimate(0, 0, 0.01))) for s in result.seats]
    fairness = attrs.evolve(result.fairness, best=2, worst=1, clear=True)
    report = unpadded(
        Console(width=200), Report(attrs.evolve(result, seats=seats, fairness=fairness))
    )
    assert "Seat 13 could also be the best" in report and "Player 13" in report


@pytest.mark.parametrize(
    "how", ["classic --seed 25", "classic --seed 25 --engine hooks", "wild --seed 0"]
)
def test_seats_that_nothing_tells_apart_are_equal_whatever_the_luck(lrc, how):
    line = f"run {how} --players 3 --set first=random --games 100"
    assert json.loads(lrc(f"{line} --json").stdout)["fairness"]["clear"]
    assert words(lrc(line)).startswith("The seats are equal, with 33.3% of the wins each")


@pytest.mark.parametrize(
    "line",
    [
        "classic",
        "wild --set first=random --set 'strategies=[random,usual,usual]'",
        "wild --set first=random --set tokens=1 --set 'strategies=[best,usual,usual]'",
        "classic --set first=random --set tokens.1=4",
        "wild --set first=random --set 'wild.policy=[richest,next,next]'",
        "wild --set first=random --set 'wild.policy=[richest,next,next]' --engine hooks",
    ],
)
def test_seats_that_may_differ_are_not_called_equal(lrc, line):
    assert "equal" not in lrc(f"run {line} --players 3 --games 100 --seed 1").stdout


@pytest.mark.parametrize(
    ("source", "changes", "kept"),
    [
        ("classic", {"players": 8}, True),
        ("classic", {"tokens": 4}, False),
        ({"extends": "classic"}, {"candy": "on"}, False),
        ({"description": "The printed rules."}, {"dice": 2}, False),
    ],
)
def test_only_the_printed_rules_are_headed_so(source, changes, kept):
    sheet = unpadded(Console(), ruleset_report(load_ruleset(source, settings=changes)))
    assert ("The printed rules." in sheet) == kept


def test_a_page_has_the_designers_words_a_plain_rule_sheet_and_the_ruleset(tmp_path):
    keys = {"name": "5B: no", "description": "One <b>.\n\nTwo.", "players": 24, "tokens.20": 5}
    ruleset = load_ruleset(
        "classic", settings=keys, rules=["buy_back", {"candy": {"chance": "1/3"}}]
    )
    export(simulate(ruleset, games=10, seed=1), html=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert re.findall('(?:<h1|"notes")>(.*)</', page) == ["5B: no", "One &lt;b&gt;.", "Two."]
    assert "minutes on average" in page and page.count("<h2>How a game unfolds") == 2
    sheet = html.unescape(re.search("<article.*<nav", page, re.DOTALL)[0])
    assert "3 tokens, except Player 20 with 5." in sheet and "When you run out, you buy" in sheet
    assert not re.search("max_turns|buy_back|candy", sheet)
    data, name = re.search('base64,(.*?)" download="(.*?)"', page).groups()
    (tmp_path / name).write_bytes(base64.b64decode(data))
    assert (name, load_ruleset(tmp_path / name)) == ("5B-no.yaml", ruleset)


def test_a_ruleset_that_defines_its_rules_needs_nothing_else(tmp_path):
    ruleset = load_ruleset("robin_hood")
    sheet = rule_sheet("", ruleset)
    (tmp_path / sheet.file_name).write_text(sheet.text, "utf-8")
    assert not sheet.needs and "origins" not in sheet.text
    assert load_ruleset(tmp_path / sheet.file_name) == ruleset
