"""The page, through what a person does in a browser."""

import json
import re

import psutil
from playwright.sync_api import expect
from web.using import SMALL, choose, current, download, field, open_file, press, retype, shown

import lrc_core
from lrc_core.report.text.words import verdict
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.keys import KEYS, STRUCTURE

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}`${7*7}</script>"


def test_from_the_gallery_to_exact_odds_by_keyboard(visit):
    page = visit()
    expect(page.locator(".card")).to_have_count(len(bundled_rulesets()))
    page.get_by_role("button", name="Classic The printed rules.").press("Enter")
    expect(shown(page, ".method")).to_contain_text("6 players")
    for _ in range(3):
        field(page, "Players").press("ArrowDown")
    expect(current(page, ".method")).to_contain_text("3 players; exact")
    expect(field(page, "Players")).to_be_focused()
    expect(page.locator(".cm-content")).to_contain_text("players: 3 # A count, or names")
    exact = lrc_core.solve(lrc_core.load_ruleset("classic", players=3))
    expect(shown(page, ".verdict")).to_contain_text(verdict(exact))
    shown(page, ".rest summary").press("Enter")
    for chart in ("Seat odds", "Game length", "How a game unfolds: tokens"):
        expect(page.get_by_alt_text(chart)).not_to_have_js_property("naturalWidth", 0)
    name, report = download(page, "Download the report")
    assert name == "classic.html" and verdict(exact) in report

    page.locator(".cm-content").press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Make a rule")).to_be_focused()

    page.set_viewport_size({"width": 360, "height": 700})
    for pane, name in {"Controls": "controls", "Ruleset": "editor", "Results": "results"}.items():
        press(page, pane, "tab")
        expect(page.locator(f".{name}")).to_be_visible()
        assert shown(page, ".pane").count() == 1
        overflow = "[...document.querySelectorAll('html, .pane')].some(e => e.scrollWidth > 360)"
        assert not page.evaluate(overflow)
    expect(page.get_by_role("columnheader", name="Net (tokens)")).to_be_visible()
    assert page.locator(".scroll").first.evaluate("e => e.scrollWidth == e.clientWidth")


def test_a_rule_is_made_from_menus_and_the_first_lines_say_what_it_did(visit):
    page = visit("players: 3\ntokens: 2\nrules: [cash]\n")
    expect(current(page, ".effects")).to_contain_text(
        re.compile(r"Player . wins \$0.\d\d and Player . loses \$0.\d\d a game")
    )
    expect(current(page, ".method")).to_contain_text("exact")
    page.get_by_text("Make a rule").click()
    choose(page, "When", "you roll nothing but dots")
    choose(page, "then", "you put a token in the pot")
    press(page, "Add this rule")
    expect(page.locator(".cm-content")).to_contain_text("if: roll.dot == roll.dice")
    expect(current(page, ".method")).to_contain_text("exact")
    keys = {"players": 3, "tokens": 2}
    rule = {
        "when": "roll_resolved",
        "if": "roll.dot == roll.dice",
        "do": "move 1 from player to pot",
    }
    after = lrc_core.solve(keys | {"define": {"mine": rule}})
    expect(current(page, ".effects")).to_contain_text(
        f"The rule all_dots_pay acts {after.rules[0].fired.value:.1f} times a game. "
        f"Play is shorter: {after.minutes.value:.1f} minutes, from"
    )

    press(page, "Rules", "tab")
    press(page, "More house rules")
    page.get_by_role("switch", name="Wild").press("Space")
    press(page, "Put W on the die")
    expect(current(page, ".rules")).to_contain_text("6 sides: L, R, C, W and 2 dots")
    expect(page.locator(".rule .q-toggle")).to_contain_text(
        ["All dots pay", "Cash", "Wild", "Buy back"]
    )
    field(page, "Players").fill("Ann, Bo, Cy")
    expect(current(page, ".rules")).to_contain_text("Ann goes first")

    for example in ("A choice", "A deck", "A piece"):
        press(page, example)
    expect(current(page, ".rules")).to_contain_text(re.compile("wager.*fortune.*lifeline", re.S))
    expect(page.locator(".notes")).to_be_empty()

    page.get_by_text("Help", exact=True).click()
    for summary in page.locator(".words summary").all():
        summary.click()
    for key in (*KEYS, *STRUCTURE, "says", "options", "parts", "each", "answers"):
        expect(page.locator(".form").get_by_text(f"{key}:", exact=True).first).to_be_visible()
    expect(page.locator(".code")).to_be_in_viewport(ratio=1)


def test_an_opened_file_is_only_data(visit, tmp_path):
    define = {"shout": {"says": MARKUP[:28], "when": "turn_start", "do": f'say "{MARKUP[:28]}"'}}
    keys = {"name": MARKUP, "players": [MARKUP, "Bo", "Cy"], "tokens": 1, "define": define}
    (tmp_path / "odd.yaml").write_text(json.dumps(keys), encoding="utf-16")
    page = visit()
    open_file(page, tmp_path / "odd.yaml")
    expect(page.locator(".tables").first).to_contain_text(MARKUP)
    expect(page).to_have_title(f"{MARKUP} · Left Center Right")
    expect(page.locator(".recent b")).to_have_text(MARKUP)
    press(page, "More house rules")
    expect(page.locator(".controls")).to_contain_text("<i>on purpose</i>")
    press(page, "Play", "tab")
    expect(page.locator(".seat .name").first).to_have_text(MARKUP)
    press(page, "Next turn")
    expect(page.locator(".told")).to_contain_text(f"[shout] {MARKUP[:28]}")
    assert not page.locator("img[onerror]").count()

    press(page, "Ruleset", "tab")
    retype(page, "extends: secret.yaml")
    expect(page.locator(".mistake")).to_contain_text("'secret.yaml' is not a bundled ruleset")
    assert "hush-hush" not in page.content()


def test_a_runaway_variant_is_stopped_and_holds_up_nobody(visit, server):
    endless = "players: 3\nfaces: [dot, dot]\nmax_turns: 1000000000000\n"
    other, page = visit(SMALL, view="Rules"), visit(endless)
    expect(other.locator(".rules")).to_contain_text("3 players sit in a ring")
    expect(field(page, "Players")).to_have_value("3")
    field(other, "Players").fill("4")
    expect(other.locator(".rules")).to_contain_text("4 players sit in a ring")
    expect(shown(page, ".spinner")).to_be_visible()
    with server.limited(seconds=2):
        expect(shown(page, ".failure")).to_contain_text("stopped at the limit of 2 seconds")

    retype(page, "rules: [hoard: {megabytes: 600}]")
    expect(field(page, "Megabytes")).to_have_value("600")
    with server.limited(memory=500_000_000):
        expect(shown(page, ".failure")).to_contain_text("500 MB of memory")

    field(page, "Megabytes").fill("1")  # It now sleeps, within the limits.
    expect(page.locator(".cm-content")).to_contain_text("megabytes: 1}")
    asleep = psutil.Process(int(server.says(r"Process (\d+) sleeps on 1 MB")[1]))
    retype(page, SMALL)
    expect(shown(page, ".verdict")).to_be_visible()
    server.until(lambda: not asleep.is_running())
