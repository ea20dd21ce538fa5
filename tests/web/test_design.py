"""The Design view, and the brief that its fields make."""

import re

import pytest
import yaml
from playwright.sync_api import expect
from web.using import SMALL, choose, current, download, field, press, shown

import lrc_core
from lrc_core.analysis.variants.criteria import read_criteria
from lrc_core.web.jobs.brief import FIELDS, brief_of


def test_a_search_is_stopped_with_its_best_and_another_is_opened(visit):
    page = visit(SMALL, view="Design", brief={"Budget": "4", "New rules": "invent"})
    brief, stop = page.locator(".brief"), page.get_by_role("button", name="Stop")
    field(brief, "Minutes").fill("soon")
    press(page, "Search")
    expect(shown(page, ".failure")).to_contain_text("Give the minutes as a range")

    field(brief, "Minutes").fill("0.01 to 0.0101")  # No game is, so it searches on and on.
    press(page, "Search")
    expect(current(page, ".verdict")).to_contain_text(re.compile("misses “At .* minutes”"))
    expect(shown(page, ".busy")).to_contain_text(re.compile(r"Nearest: .*\(\d+%\)"))
    press(page, "Rules", "tab")
    field(page.locator(".controls"), "Tokens").fill("2")
    expect(current(page, ".rules")).to_contain_text("starts with 2 tokens")
    press(page, "Design", "tab")
    stop.click()
    expect(stop).to_be_hidden()
    expect(shown(page, ".stale .proposal")).to_contain_text("The nearest so far")

    field(brief, "Players").fill("3 to 4")
    field(brief, "Minutes").fill("3 to 5")
    choose(page, "New rules", "Known ones")
    choose(page, "Budget", "Small")
    press(page, "Search")
    expect(current(page, ".verdict")).to_contain_text("the brief, with 3 to 4 players.")
    expect(stop).to_be_hidden()
    expect(page.get_by_role("columnheader", name="Minutes, mean").first).to_be_visible()
    page.get_by_role("button", name="Open in the editor").first.click()
    expect(page).to_have_title(re.compile("^mine design"))
    opened = yaml.safe_load(download(page, "Download")[1])
    for players in (3, 4):
        assert 3 < lrc_core.solve(lrc_core.load_ruleset(opened, players=players)).minutes.value < 5

    page.go_back()
    expect(current(page, ".proposal").first).to_be_visible()
    expect(field(brief, "Players")).to_have_value("3 to 4")


def test_every_choice_of_the_menus_is_a_condition():
    ruleset = lrc_core.load_ruleset("classic")
    for name in ("Fairness", "Waiting", "Skill"):
        for condition, words in list(FIELDS[name].choices.items())[1:]:
            brief, said = brief_of({"Minutes": "", name: condition})
            (read,) = read_criteria(brief.where, (), None, {}, [ruleset], exact=False).conditions
            assert said[str(read)] == words


@pytest.mark.parametrize(
    ("players", "minutes", "meant"),
    [
        ("3 to 8", "10-15", ("3..8", ["minutes>=10", "minutes<=15"])),
        ("4, 6", " 7.5 ", ("4, 6", ["minutes<=7.5"])),
        ("", "2..3", (None, ["minutes>=2", "minutes<=3"])),
    ],
)
def test_ranges_are_typed_as_they_are_said(players, minutes, meant):
    brief, _ = brief_of({"Players": players, "Minutes": minutes, "Budget": "9999", "Skill": "x"})
    assert (brief.players, brief.where, brief.budget) == (*meant, 1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"Minutes": ""}, "Ask for something"),
        ({"Minutes": "15 to 10"}, "Give the minutes"),
        ({"Minutes": "0"}, "Give the minutes"),
        ({"Minutes": "9 and ratio<2"}, "Give the minutes"),
        ({"Players": "a few"}, "Give the players"),
    ],
)
def test_a_brief_that_makes_no_sense_is_refused(typed, cause):
    with pytest.raises(lrc_core.InputError, match=cause):
        brief_of(typed)
