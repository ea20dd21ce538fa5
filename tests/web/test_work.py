"""Nothing that a person does loses their work, on a slow connection too."""

import re

from playwright.sync_api import expect
from web.using import (
    SMALL,
    current,
    download,
    field,
    held_back,
    lines,
    press,
    retype,
    shown,
    type_at_the_end,
)

from lrc_core.web.link import Link

SLOW = 150


def test_a_rule_typed_slowly_beside_its_mistake_is_as_it_was_typed(visit):
    start = "define:\n  half:\n    when: skip\n    do: move"
    page = visit(start, SLOW, view="Rules")
    expect(page.locator(".cm-line.wrong")).to_have_text("do: move")
    type_at_the_end(page, " pot / 2 from pot to player", delay=250)
    expect(current(page, ".rules")).to_contain_text("House rule half")
    assert download(page, "Download") == ("mine.yaml", f"{start} pot / 2 from pot to player")

    def change_a_control_and_type():
        field(page, "Tokens").fill("5")
        type_at_the_end(page, "\n# Both")

    held_back(page, change_a_control_and_type)
    expect(lines(page).filter(has_text=re.compile("# Both|tokens: 5"))).to_have_count(2)


def test_text_that_is_typed_with_no_server_is_there_when_it_returns(visit):
    page = visit(SMALL, view="Rules")
    expect(field(page, "Players")).to_be_enabled()
    page.evaluate("void socket.disconnect()")
    expect(field(page, "Players")).to_be_disabled()
    type_at_the_end(page, "pot: 7")
    assert download(page, "Download")[1] == f"{SMALL}pot: 7"
    page.reload()  # As the page does by itself, at a server that has started again.
    expect(current(page, ".rules")).to_contain_text("the pot with 7")


def test_back_during_auto_and_from_the_gallery_returns_to_my_variant(visit):
    page = visit(SMALL, SLOW, view="Rules")
    type_at_the_end(page, "pot: 7")
    field(page, "The variant's name").fill("Sunday é")
    expect(page).to_have_title("Sunday é · Left Center Right")
    name, mine = download(page, "Download")
    assert name == "Sunday-é.yaml" and "pot: 7" in mine
    press(page, "Play", "tab")
    expect(page.locator(".felt .count")).to_have_text("7")

    press(page, "Gallery")
    expect(page.locator(".recent .card b")).to_have_text(["Sunday é"])
    page.go_back()
    expect(page).to_have_title("Sunday é · Left Center Right")
    press(page, "Gallery")
    page.get_by_role("button", name="Classic The printed rules.").click()
    expect(page.get_by_text('Your variant "Sunday é" is kept in the gallery.')).to_be_visible()
    expect(page.locator(".seat")).to_have_count(6)
    press(page, "Auto", "switch")
    expect(page.locator(".told")).to_contain_text(re.compile(r"^Turn \d"))
    page.go_back()
    expect(page.locator(".seat")).to_have_count(3)
    assert download(page, "Download") == (name, mine)
    page.wait_for_url(lambda url: Link.unpacked(url.partition("#")[2]).text == mine)
    page.go_forward()
    expect(page).to_have_title("classic · Left Center Right")

    other = visit()
    other.locator(".recent .card").click()
    expect(field(other, "Tokens")).to_have_value("1")
    assert download(other, "Download") == (name, mine)


def test_a_control_shows_what_is_in_force(visit):
    page = visit("rules:\n  - cash:\n      stake: 1.00\n", SLOW, view="Rules")
    stake = field(page, "Stake")
    stake.clear()
    expect(stake).to_have_attribute("placeholder", "1.00")
    stake.blur()
    expect(stake).to_have_value("1.00")
    stake.clear()
    stake.press_sequentially("0.25", delay=250)
    assert "stake: 0.25\n" in download(page, "Download")[1]
    expect(stake).to_have_value("0.25")

    press(page, "Cash", "switch")
    expect(current(page, ".rules")).not_to_contain_text("costs")
    press(page, "Cash", "switch")
    expect(current(page, ".rules")).to_contain_text("Each token costs $0.25")

    def break_it_and_use_a_control():
        retype(page, "faces: [L, R")
        field(page, "Tokens").fill("9")

    held_back(page, break_it_and_use_a_control)
    expect(shown(page, ".notes")).to_contain_text("cannot change this ruleset until it is mended")
    expect(field(page, "Tokens")).to_be_disabled()
    expect(field(page, "Tokens")).to_have_value("3")


def test_a_slow_reload_straight_after_typing_keeps_the_text(visit):
    def slowly(route):
        page.wait_for_timeout(1000)  # Meanwhile the page that is leaving rewrites its address.
        route.continue_()

    page = visit(SMALL)
    expect(field(page, "Players")).to_have_value("3")
    page.route(lambda url: "?delay=" in url, slowly, times=1)
    type_at_the_end(page, "pot: 2")
    page.reload()
    expect(field(page, "Players")).to_have_value("3")
    assert lines(page).last.text_content() == "pot: 2"
