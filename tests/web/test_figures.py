"""Every figure, download and link is for the variant in sight, or is marked and cannot be taken."""

import json
import re

from playwright.sync_api import expect
from web.using import (
    SMALL,
    current,
    download,
    field,
    held_back,
    open_file,
    press,
    retype,
    shown,
    type_at_the_end,
)

import lrc_core
from lrc_core.report.text.findings import comparison_findings
from lrc_core.web.link import Link


def test_downloads_and_links_straight_after_an_edit(visit, tmp_path):
    page = visit(SMALL, 150)
    expect(current(page, ".method")).to_contain_text("3 players")
    report = page.get_by_role("button", name="Download the report")

    def edit():
        field(page, "Players").fill("4")
        expect(report).to_be_disabled()
        expect(shown(page, ".mark span")).to_have_text("Out of date")
        press(page, "Copy link")

    held_back(page, edit)
    expect(page.get_by_role("dialog")).to_contain_text("It works only on this machine")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "players: 4" in Link.unpacked(copied.partition("#")[2]).text
    name, html = download(page, "Download the report")
    assert name == "mine.html" and "4 players;" in html

    (tmp_path / "broken.yaml").write_text("dcie: 2")
    open_file(page, tmp_path / "broken.yaml")
    expect(page.locator(".mistake")).to_contain_text("Line 1: there is no key 'dcie'.")
    expect(shown(page, ":is(.verdict, .fields)")).to_have_count(0)

    (tmp_path / name).write_text(html, "utf-8")
    open_file(page, tmp_path / name)
    expect(field(page, "Players")).to_have_value("4")
    expect(page).to_have_title(re.compile("^mine"))


def test_compare_says_what_differs_and_can_seat_both_alike(visit):
    page = visit(SMALL, view="Compare")
    press(page, "Pin this variant")
    expect(page.get_by_text("This variant is pinned.")).to_be_visible()
    retype(page, "players: 4\ntokens: 2\n")
    expect(current(page, ".effects")).to_contain_text(
        "mine, to this one: Seat 4 players, not 3. Deal 2 tokens each, not 1."
    )
    press(page, "Compare both at 3 players")
    pinned = {"name": "pinned", "players": 3, "tokens": 1}
    exact = lrc_core.compare(pinned, pinned | {"name": "current", "tokens": 2}, exact=True)
    last_good = "".join(comparison_findings(exact))
    expect(current(page, ".verdict")).to_contain_text(last_good)
    expect(current(page, ".verdict")).to_contain_text(
        re.compile("clearly differs in .*longest wait")
    )

    type_at_the_end(page, "dcie: 2")
    for is_reloaded in (False, True):
        if is_reloaded:
            page.reload()
        expect(page.locator(".cm-line.wrong")).to_have_text("dcie: 2")
        expect(shown(page, ".stale .verdict")).to_contain_text(last_good)
        expect(shown(page, ".mark span")).to_have_text("Out of date: the ruleset has a mistake")
        expect(page.get_by_role("button", name="Download the report")).to_be_disabled()
    press(page, "Go back to the pinned one")
    expect(page.locator(".cm-content")).to_contain_text("# Mine.")


def test_a_saved_comparison_opens_as_one(visit, tmp_path):
    keys = {"name": "few", "players": 3, "tokens": 1}
    saved = lrc_core.compare(keys, keys | {"name": "more", "pot": 2}, games=1, engine="hooks")
    (tmp_path / "both.json").write_text(json.dumps(saved.to_dict()))
    page = visit()
    open_file(page, tmp_path / "both.json")
    expect(current(page, ".effects")).to_contain_text("few, to this one: Start the pot with 2")
    expect(page).to_have_title(re.compile("^more"))
