"""The page, through what a person does in a browser."""

import json

import psutil
from playwright.sync_api import expect

import lrc_core
from lrc_core.report.text.findings import comparison_findings
from lrc_core.report.text.story import Storyteller
from lrc_core.report.text.words import verdict
from lrc_core.ruleset.bundled import bundled_rulesets

SMALL = "# Mine.\nplayers: 3  # A few\ntokens: 1\n"
MARKUP = "<img src=x onerror=alert(1)>{{7*7}}`${7*7}</script>"


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def shown(page, selector):
    return page.locator(f"{selector}:visible")


def retype(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text(text)


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.suggested_filename, started.value.path().read_text("utf-8")


def test_from_the_gallery_to_exact_odds_by_keyboard(visit):
    page = visit()
    expect(page.locator(".card")).to_have_count(len(bundled_rulesets()))
    page.get_by_role("button", name="Classic The printed rules.").press("Enter")
    expect(shown(page, ".method")).to_contain_text("6 players")
    for _ in range(3):
        field(page, "Players").press("ArrowDown")
    expect(shown(page, ".method")).to_contain_text("3 players; exact")
    expect(field(page, "Players")).to_be_focused()
    expect(page.locator(".cm-content")).to_contain_text("players: 3 # A count, or names")
    exact = lrc_core.solve(lrc_core.load_ruleset("classic", players=3))
    expect(shown(page, ".verdict")).to_contain_text(verdict(exact))
    for chart in ("Seat odds", "Game length", "How a game unfolds: tokens"):
        expect(page.get_by_alt_text(chart)).not_to_have_js_property("naturalWidth", 0)
    name, report = download(page, "Download the report")
    assert name == "classic.html" and verdict(exact) in report

    page.locator(".cm-content").press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Add a rule of your own")).to_be_focused()
    press(page, "Rules", "tab")
    page.get_by_role("button", name="Add a rule of your own").press("Enter")
    expect(page.locator(".rules")).to_contain_text("House rule my_rule")

    page.set_viewport_size({"width": 360, "height": 700})
    for pane, selector in {
        "Controls": "controls",
        "Ruleset": "editor",
        "Results": "results",
    }.items():
        press(page, pane, "tab")
        expect(page.locator(f".{selector}")).to_be_visible()
        assert shown(page, ".pane").count() == 1
        overflow = "[...document.querySelectorAll('html, .pane')].some(e => e.scrollWidth > 360)"
        assert not page.evaluate(overflow)


def test_editing_comparing_and_coming_back(visit):
    page = visit(SMALL, view="Compare")
    expect(field(page, "Tokens")).to_have_value("1")
    press(page, "Pin this variant")
    press(page, "Cash", "switch")
    field(page, "Stake").fill("0.25")
    expect(page.locator(".cm-content")).to_contain_text("stake: 0.25")
    assert download(page, "Download") == (
        "mine.yaml",
        f"{SMALL}rules:\n  - cash:\n      stake: 0.25\n",
    )

    retype(page, "players: 3\ntokens: 2\n")
    expect(field(page, "Tokens")).to_have_value("2")
    expect(page.get_by_role("switch", name="Cash")).not_to_be_checked()
    pinned = {"name": "pinned", "players": 3, "tokens": 1}
    exact = lrc_core.compare(pinned, pinned | {"name": "current", "tokens": 2}, exact=True)
    last_good = "".join(comparison_findings(exact))
    expect(shown(page, ".verdict:not(.stale *)")).to_have_text(last_good)
    expect(shown(page, ".method")).to_contain_text("exact")

    page.keyboard.insert_text("dcie: 2")
    expect(page.locator(".mistake")).to_have_text(
        "Line 3: there is no key 'dcie'. Did you mean 'dice'?"
    )
    expect(page.locator(".cm-line.wrong")).to_have_text("dcie: 2")
    assert shown(page, ".verdict").text_content() == last_good

    press(page, "Copy link")
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.reload()
    expect(page.locator(".cm-line.wrong")).to_have_text("dcie: 2")
    expect(shown(page, ".verdict")).to_have_text(last_good)
    press(page, "Go back to the pinned one")
    expect(page.locator(".cm-content")).to_contain_text("# Mine.")


def test_an_opened_file_is_only_data(visit, tmp_path):
    define = {"shout": {"says": MARKUP[:28], "when": "turn_start", "do": f'say "{MARKUP[:28]}"'}}
    keys = {"name": MARKUP, "players": [MARKUP, "Bo", "Cy"], "tokens": 1, "define": define}
    (tmp_path / "odd.yaml").write_text(json.dumps(keys), encoding="utf-16")
    page = visit()
    page.on("dialog", lambda dialog: page.close())
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files(tmp_path / "odd.yaml")
    expect(shown(page, ".tables")).to_contain_text(MARKUP)
    expect(page.locator(".switches")).to_contain_text("<i>on purpose</i>")
    press(page, "Play", "tab")
    expect(page.locator(".seat .name").first).to_have_text(MARKUP)
    press(page, "Next turn")
    expect(page.locator(".told")).to_contain_text(f"[shout] {MARKUP[:28]}")
    assert not page.locator("img[onerror]").count()

    retype(page, "extends: secret.yaml")
    expect(page.locator(".mistake")).to_contain_text("'secret.yaml' is not a bundled ruleset")
    assert "hush-hush" not in page.content()


def test_watching_a_game_and_taking_a_seat(visit):
    keys = {"players": ["Ann", "Bo", "Cy"], "tokens": 2, "rules": ["reroll"]}
    game = lrc_core.play(keys, seed=5)
    page = visit(json.dumps(keys), view="Play", seed=5)
    hands = page.locator(".seat .count")
    expect(hands).to_have_text(["2", "2", "2"])
    for turn in game.turns[1:3]:
        press(page, "Next turn")
        expect(hands).to_have_text([str(hand) for hand in turn.hands])
    press(page, "To the end")
    expect(page.locator(".question")).to_contain_text(Storyteller(game).ending())

    page.get_by_role("combobox", name="Take a seat").press("Enter")
    press(page, "Ann", "option")
    expect(page.locator(".question")).to_contain_text("roll again")
    page.locator(".question").get_by_role("button", name="yes").click()
    expect(page.locator(".told")).to_contain_text('Ann says yes to "roll again".')

    press(page, "Skill", "tab")
    expect(shown(page, ".verdict")).to_contain_text("A best player has a choice")


def test_a_runaway_variant_is_stopped_and_holds_up_nobody(visit, server):
    endless = "players: 3\nfaces: [dot, dot]\nmax_turns: 1000000000000\n"
    other, page = visit(SMALL, view="Rules"), visit(endless)
    expect(other.locator(".rules")).to_contain_text("3 players sit in a ring")
    expect(field(page, "Faces")).to_have_value("[dot, dot]")
    field(other, "Players").fill("4")
    expect(other.locator(".rules")).to_contain_text("4 players sit in a ring")
    expect(shown(page, ".q-spinner")).to_be_visible()
    with server.limited(MOST_SECONDS=2):
        expect(shown(page, ".failure")).to_contain_text("stopped at the limit of 2 seconds")
    expect(field(page, "Players")).to_have_value("3")

    retype(page, "rules: [hoard: {megabytes: 600}]")
    expect(field(page, "Megabytes")).to_have_value("600")
    with server.limited(MOST_MEMORY=500_000_000):
        expect(shown(page, ".failure")).to_contain_text("500 MB of memory")

    field(page, "Megabytes").fill("1")  # It now sleeps, within the limits.
    expect(page.locator(".cm-content")).to_contain_text("megabytes: 1}")
    asleep = psutil.Process(int(server.says(r"Process (\d+) sleeps on 1 MB")[1]))
    retype(page, SMALL)
    expect(shown(page, ".verdict")).to_be_visible()
    server.until(lambda: not asleep.is_running())
