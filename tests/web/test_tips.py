"""The tips: in Skill, at the table and in the ruleset."""

from playwright.sync_api import expect
from web.using import TIMID, choose, current, download, field, press, record, shown, was_said

import lrc_core
from lrc_core.web.jobs.sketch import Sketch


def test_the_tips_are_learnt_once_for_a_game_and_go_into_the_ruleset(visit, server):
    def times_learnt():
        return server.log.read_text().count("Learning tips for timid.")

    page = visit(TIMID, name="timid", view="Play", seat=1, turn=1)
    record(page, ".buttons:has(.q-select) .busy")
    press(page, "What would the tips do?")
    advice = current(page, ".question .effects")
    expect(advice).to_contain_text('The tips would answer yes.When asked "rob"')
    was_said(page, "Learning tips")

    choose(page, "The others play", "Good, by the tips")
    expect(shown(page, ".who")).to_have_text(["you", "good", "good"])
    expect(advice).to_have_count(0)
    record(page, ".told")
    press(page, "no the usual answer")
    was_said(page, 'Player 2 says yes to "rob"')
    assert times_learnt() == 1

    press(page, "Rules", "tab")
    field(page, "Tokens").fill("1")
    expect(current(page, ".rules")).to_contain_text("starts with 1 token")
    press(page, "Skill", "tab")
    expect(current(page, ".effects")).to_contain_text('1. When asked "rob"')
    press(page, "Play", "tab")
    expect(current(page, ".told")).to_contain_text("starts with 1 token")
    assert times_learnt() == 2

    press(page, "Skill", "tab")
    press(page, "Add the tips to the ruleset")
    press(page, "Rules", "tab")
    press(page, "More of the table")
    choose(page, "Strategies", "good")
    expect(current(page, ".rules")).to_contain_text("Strategy good:")
    seated = Sketch("timid", download(page, "Download")[1]).load()
    assert seated.to_dict()["define"]["good"] and lrc_core.solve(seated).choices[0].unusual.value
