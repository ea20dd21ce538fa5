"""The drawn table, in a browser."""

import itertools
import json

from playwright.sync_api import expect
from web.using import choose, current, held_back, press, shown, type_at_the_end

import lrc_core
from lrc_core.report.text.story import Storyteller

NAMES = ["Ann", "Bo", "Cy"]


def test_watching_a_game_of_ten(visit):
    keys = {"players": 10, "tokens": 2}
    game = lrc_core.play(keys, seed=5)
    page = visit(json.dumps(keys), view="Play", seed=5)
    hands = page.locator(".seat .count")
    expect(hands).to_have_text(["2"] * 10)
    for turn in game.turns[1:3]:
        press(page, "Next turn")
        expect(hands).to_have_text([str(hand) for hand in turn.hands])
    expect(shown(page, ".pane")).to_have_count(1)
    measure = """seats => seats.map(seat => ({
        ...seat.getBoundingClientRect().toJSON(), cut: seat.scrollWidth > seat.clientWidth}))"""
    for a, b in itertools.combinations(page.locator(".seat").evaluate_all(measure), 2):
        apart = [
            a[near] > b[far] or b[near] > a[far]
            for near, far in (("left", "right"), ("top", "bottom"))
        ]
        assert any(apart) and not a["cut"]
    press(page, "To the end")
    expect(page.locator(".question")).to_contain_text(Storyteller(game).ending())

    choose(page, "Take a seat", "Player 3")
    expect(page.get_by_text("You have no choice to make in this game.")).to_be_visible()
    expect(page.locator(".told")).to_contain_text("Seed 5")


def test_a_game_unfolds_to_my_question_and_takes_one_answer(visit):
    rule = {
        "says": "Cy pays a token to rob someone.",
        "when": "turn_start",
        "if": "player.seat == 3",
        "do": 'move 1 from pick("rob", others, seat(2)) to player',
    }
    keys = {"players": NAMES, "tokens": [4, 5, 3], "faces": ["dot"], "max_turns": 9}
    page = visit(json.dumps(keys | {"define": {"robbery": rule}}), 150, view="Play")
    expect(page.locator(".seat")).to_have_count(3)
    page.evaluate("""() => {
        window.seen = new Set();
        const note = () => seen.add(document.querySelector(".told b").textContent);
        new MutationObserver(note).observe(document.querySelector(".told"), {childList: true});
    }""")
    choose(page, "Take a seat", "Cy")
    question = current(page, ".question")
    expect(question).to_contain_text('asks you "rob".Cy pays a token to rob someone.')
    assert {"Turn 1", "Turn 2", "Turn 3"} <= set(page.evaluate("[...seen]"))
    expect(page.locator(".seat.you")).to_contain_text("Cy")
    expect(page.locator(".option")).to_have_text(["Ann4 tokens", "Bo5 tokens, the usual answer"])

    def answer_twice():
        for option in page.locator(".option").all():
            option.click()

    held_back(page, answer_twice)
    next_question = ["Ann3 tokens", "Bo5 tokens, the usual answer"]
    expect(page.locator(".option")).to_have_text(next_question)
    press(page, "Ruleset", "tab")
    type_at_the_end(page, " # A comment")
    expect(current(page, ".option")).to_have_text(next_question)
    page.reload()
    expect(current(page, ".option")).to_have_text(next_question)
